//! Text to tokens, which mean the same in any notation. This part reads plain notation; `code`, `latex` and
//! `asides` read the rest.

use std::ops::Range;

use super::faults::{Fault, Message, Warnings, fault, fault_at, only_in_full};
use super::letters::{Plain, canonical, is_letter};
use super::tokens::*;
use super::{MAX_LENGTH, MAX_NESTING};
use crate::engines::FULL;

pub struct Scanner<'a> {
    pub plain: &'a Plain,
    /// The plain text that is yet to be read.
    pub rest: &'a str,
    /// Where the present token began, in the plain text.
    start: usize,
    pub gap: Gap,
    pub tokens: Vec<Token>,
    depth: usize,
    /// Whether commas between digits are decimal points, and a comment that lost its line end stops at a definition.
    pub is_lenient: bool,
    /// Whether a `<` has opened a vector.
    pub is_in_angles: bool,
    /// Whether the whole text is between quotes.
    pub is_quoted: bool,
    /// Whether definitions are written with `:=`, so that a colon may end one.
    pub is_maple: bool,
    pub latex: super::latex::State,
    warnings: &'a mut Warnings,
}

/// Every bracket in the result is nested at most `MAX_NESTING` deep.
pub fn scan(text: &str, is_lenient: bool, warnings: &mut Warnings) -> Result<Vec<Token>, Fault> {
    if text.len() > MAX_LENGTH {
        return Err(fault(|| format!("This is too long: the limit is {MAX_LENGTH} bytes.")));
    }
    let plain = Plain::new(text);
    let mut scanner = Scanner {
        plain: &plain,
        rest: &plain.text,
        start: 0,
        gap: Gap::Line,
        tokens: Vec::new(),
        depth: 0,
        is_lenient,
        is_in_angles: false,
        is_quoted: false,
        is_maple: false,
        latex: Default::default(),
        warnings,
    };
    if FULL {
        scanner.open_paste();
    }
    while let Some(character) = scanner.rest.chars().next() {
        scanner.mark();
        scanner.token(character)?;
        if scanner.depth + scanner.latex.environments.len() > MAX_NESTING {
            return Err(super::too_deep(&scanner.span()));
        }
    }
    Ok(scanner.tokens)
}

pub fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(' ')
}

pub fn is_in_word(character: char) -> bool {
    is_letter(character) || character.is_ascii_digit()
}

impl<'a> Scanner<'a> {
    pub fn mark(&mut self) {
        self.start = self.plain.text.len() - self.rest.len();
    }

    fn span(&self) -> Range<usize> {
        self.plain.origin(self.start)..self.plain.origin(self.plain.text.len() - self.rest.len())
    }

    pub fn error(&self, message: impl Message) -> Fault {
        fault_at(message, &self.span())
    }

    #[inline(always)]
    pub fn warn(&mut self, message: impl Message) {
        self.warnings.add(message, &self.span());
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let (text, mut characters) = (self.rest, self.rest.chars());
        while characters.next().is_some_and(is_wanted) {
            self.rest = characters.as_str();
        }
        text.get(..text.len() - self.rest.len()).unwrap_or("")
    }

    pub fn skip_character(&mut self) {
        let mut characters = self.rest.chars();
        characters.next();
        self.rest = characters.as_str();
    }

    pub fn push_word(&mut self, kind: char, word: &str) {
        self.tokens.push(Token { kind, word: word.into(), gap: self.gap, span: self.span() });
        self.gap = Gap::None;
    }

    /// A space or a line end only widens the gap before the next token.
    pub fn push(&mut self, kind: char) {
        match kind {
            '\n' => self.gap = Gap::Line,
            ' ' if self.gap == Gap::None => self.gap = Gap::Space,
            ' ' => {}
            // Books from Eastern Europe repeat the operator at which they break a line.
            '+' | '-' | '*' | '=' if self.gap == Gap::Line && kind == self.last_kind() => {
                if kind == '-' {
                    self.warn(
                        "The minus that ends one line and starts the next was read as one. For two, write +.",
                    );
                }
            }
            _ => self.push_word(kind, ""),
        }
        self.depth = (self.depth + usize::from(has(OPENERS, kind))).saturating_sub(has(CLOSERS, kind).into());
    }

    pub fn last_kind(&self) -> char {
        self.tokens.last().map_or(';', |token| token.kind)
    }

    fn token(&mut self, character: char) -> Result<(), Fault> {
        if starts_with_digit(self.rest.strip_prefix(".").unwrap_or(self.rest)) {
            self.number();
        } else if is_letter(character) {
            self.word()?;
        } else if FULL && (self.aside() || self.digraph()?) {
        } else if self.eat("**") {
            self.push('^');
        } else if (self.gap != Gap::None || !self.tokens.last().is_some_and(Token::ends_operand))
            && self.eat("^(3)√")
        {
            self.push_word(LIBRARY_WORD, "cbrt");
        } else if self.eat("#define ") {
            only_in_full()?;
            self.macro_head();
        } else if self.eat("#") {
            self.skip_line();
        } else {
            self.skip_character();
            match character {
                '√' => self.push_word(LIBRARY_WORD, "sqrt"),
                '|' if FULL && self.is_at_or() => self.push('∨'),
                _ if has(" \n+-*/^=,;|()[]°∈", character) => self.push(character),
                _ => {
                    only_in_full()?;
                    self.symbol(character)?;
                }
            }
        }
        Ok(())
    }

    fn number(&mut self) {
        let is_digit = |character: char| character.is_ascii_digit();
        let mut digits = String::from(self.take_while(is_digit));
        let is_comma = FULL && self.is_lenient && self.rest.strip_prefix(',').is_some_and(starts_with_digit);
        if !self.rest.starts_with("..")
            && (self.eat(".") || FULL && self.eat("{,}") || is_comma && self.eat(","))
        {
            let decimals = self.take_while(is_digit);
            digits = digits + "." + decimals;
            if is_comma && (decimals.len() == 3 || self.last_kind() != '=') {
                self.warn(|| {
                    format!("The comma was read as a decimal point: {digits}. Write a point to be sure.")
                });
            }
        }
        let before = self.rest;
        if self.eat("e") || self.eat("E") {
            let marker = if !self.eat("+") && self.eat("-") { "e-" } else { "e" };
            match self.take_while(is_digit) {
                "" => self.rest = before,
                power => digits = digits + marker + power,
            }
        }
        self.push_word(NUMBER, &digits);
    }

    /// The rest of a name, without the `_` that ends a Mathematica pattern.
    pub fn name(&mut self, stem: &str) -> String {
        let mut name = String::from(stem);
        while !stem.eq_ignore_ascii_case("log") && (self.eat("_") || FULL && self.eat(" _")) {
            let below = if FULL { self.subscript() } else { self.take_while(is_in_word).into() };
            if !below.is_empty() {
                name = name + if starts_with_digit(&below) { "" } else { "_" } + &below;
            }
        }
        canonical(&name)
    }

    fn word(&mut self) -> Result<(), Fault> {
        let kind = if FULL { self.skip_owners() } else { WORD };
        let stem = self.take_while(is_in_word);
        let name = self.name(stem);
        if name == "in" {
            self.push('∈');
        } else if !(FULL && self.keyword(&name)?) {
            self.push_word(kind, &name);
        }
        Ok(())
    }
}
