//! Text to tokens. Comments, declarations and library prefixes go; what is left means the same in any notation.

use super::faults::{Fault, Warnings, fault, fault_at};
use super::letters::{Plain, canonical, is_among, is_letter, look_alike};
use super::tokens::*;
use super::{MAX_LENGTH, MAX_NESTING};

/// Words that only declare the word after them.
const DECLARATIONS: &str = "const let var float double int auto local final static export def function fn new \
                            vec3 Vector3 mut val Let";
pub const LIBRARIES: &str = "Math math Mathf MathF np numpy jnp sp sympy torch std glm f32 f64 consts THREE \
                         MathUtils target";
const OWNERS: &str = "this self params";
const SET_UP: &str = "import syms set unset using clear clc";
const PROGRAM_CALLS: &str = "while range push append print printf plt plot_surface surf mesh console";
pub const PROGRAM: &str = "This looks like a whole program. Keep only the lines that define x, y and z and the names that they use.";

const KEYWORDS: [(&str, char); 11] = [
    ("in", '∈'),
    ("from", '∈'),
    ("to", '‥'),
    ("and", '∧'),
    ("or", '∨'),
    ("not", '¬'),
    ("if", IF),
    ("then", '?'),
    ("else", ELSE),
    ("return", RETURN),
    ("where for with splot", WHERE),
];

/// Symbols of several characters. Those that become a space mean nothing here.
const DIGRAPHS: [(&str, char); 29] = [
    ("**", '^'),
    (".*", '*'),
    ("./", '/'),
    (".^", '^'),
    ("..", '‥'),
    ("…", '‥'),
    (":=", '='),
    ("<- ", '='),
    ("===", '≡'),
    ("==", '≡'),
    ("!==", '≠'),
    ("!=", '≠'),
    ("~=", '≠'),
    ("<=", '≤'),
    (">=", '≥'),
    ("=>", '→'),
    ("->", '→'),
    ("&&", '∧'),
    ("!", '¬'),
    ("^\\circ", '°'),
    ("^{\\circ}", '°'),
    ("^{\\circ }", '°'),
    (": number", ' '),
    (": float", ' '),
    ("$", ' '),
    ("~", ' '),
    ("&#10;", '\n'),
    ("`", ' '),
    ("\\\n", ' '),
];
const SYMBOLS: &str = "+-*/^=<>≤≥≠,;:?|@°∈→∧∨¬_";
const VULGAR_FRACTIONS: [(char, &str); 5] =
    [('½', "0.5"), ('¼', "0.25"), ('¾', "0.75"), ('⅓', "0.3333333333333333"), ('⅔', "0.6666666666666666")];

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
    is_in_angles: bool,
    pub latex: super::latex::State,
    warnings: &'a mut Warnings,
}

/// Every bracket in the result is nested at most `MAX_NESTING` deep.
pub fn scan(text: &str, is_lenient: bool, warnings: &mut Warnings) -> Result<Vec<Token>, Fault> {
    if text.len() > MAX_LENGTH {
        return Err(fault(&format!("This is too long: the limit is {MAX_LENGTH} bytes.")));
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
        latex: Default::default(),
        warnings,
    };
    while let Some(character) = scanner.rest.chars().next() {
        scanner.mark();
        scanner.token(character)?;
        if scanner.depth + scanner.latex.environments.len() > MAX_NESTING {
            return Err(super::too_deep(scanner.span()));
        }
    }
    Ok(scanner.tokens)
}

fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(' ')
}

impl<'a> Scanner<'a> {
    pub fn mark(&mut self) {
        self.start = self.plain.text.len() - self.rest.len();
    }

    fn span(&self) -> std::ops::Range<usize> {
        self.plain.origins[self.start]..self.plain.origins[self.plain.text.len() - self.rest.len()]
    }

    pub fn error(&self, message: &str) -> Fault {
        fault_at(message, self.span())
    }

    pub fn warn(&mut self, message: &str) {
        self.warnings.add(message, self.span());
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn skip_past(&mut self, end: &str) {
        while !self.eat(end) && !self.rest.is_empty() {
            let mut characters = self.rest.chars();
            characters.next();
            self.rest = characters.as_str();
        }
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
            _ => self.push_word(kind, ""),
        }
        self.depth =
            (self.depth + usize::from(OPENERS.contains(kind))).saturating_sub(CLOSERS.contains(kind).into());
    }

    pub fn last_kind(&self) -> char {
        self.tokens.last().map_or(';', |token| token.kind)
    }

    pub fn follows_operand(&self) -> bool {
        self.gap != Gap::Line && self.tokens.last().is_some_and(Token::ends_operand)
    }

    fn follows_comparison(&self) -> bool {
        let held = self.tokens.iter().rev().take_while(|token| !token.is("(|"));
        self.last_kind() == ')' && held.take(MAX_NESTING).any(|token| token.is(ORDERINGS))
    }

    fn token(&mut self, character: char) -> Result<(), Fault> {
        if starts_with_digit(self.rest.strip_prefix('.').unwrap_or(self.rest)) {
            self.number();
        } else if is_letter(character) {
            self.word()?;
        } else if ["++", "+=", "-=", "*=", "/="].iter().any(|change| self.eat(change)) {
            return Err(self.error(PROGRAM));
        } else if self.comment() || self.ellipsis() || self.equation_number() {
            self.push(' ');
        } else if let Some((_, kind)) = DIGRAPHS.iter().find(|(digraph, _)| self.eat(digraph)) {
            self.push(*kind);
        } else {
            self.rest = &self.rest[character.len_utf8()..];
            self.symbol(character)?;
        }
        Ok(())
    }

    fn symbol(&mut self, character: char) -> Result<(), Fault> {
        match character {
            '\\' => self.command()?,
            '{' | '}' | '&' => self.latex_symbol(character),
            '%' => self.percent(),
            '<' if matches!(self.last_kind(), '=' | ';') => {
                self.is_in_angles = true;
                self.push('⟨');
            }
            '>' if self.is_in_angles => {
                self.is_in_angles = false;
                self.push('⟩');
            }
            // NumPy's `(u < 0) | (v < 0)`.
            '|' if self.rest.starts_with(" (") && self.follows_comparison() => self.push('∨'),
            '√' => self.push_word(LIBRARY_WORD, "sqrt"),
            '∛' => self.push_word(LIBRARY_WORD, "cbrt"),
            '"' => {
                self.skip_past("\"");
                self.push('"');
            }
            // A full stop between two letters is a product, as in French books. Others end a sentence.
            '.' => self.push(if self.rest.starts_with(|c| is_letter(c) || c == '(') { '*' } else { ';' }),
            _ if [SYMBOLS, OPENERS, CLOSERS, " \n"].iter().any(|set| set.contains(character)) => {
                self.push(character);
            }
            _ => match VULGAR_FRACTIONS.iter().find(|(fraction, _)| *fraction == character) {
                Some((_, digits)) => self.push_word(NUMBER, digits),
                None => {
                    let unknown = || format!("“{character}” has no meaning in a formula. Remove it.");
                    return Err(self.error(&look_alike(character).unwrap_or_else(unknown)));
                }
            },
        }
        Ok(())
    }

    fn digits(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_digit())
    }

    fn number(&mut self) {
        let mut digits = String::from(self.digits());
        let is_comma = self.is_lenient && self.rest.strip_prefix(',').is_some_and(starts_with_digit);
        if !self.rest.starts_with("..") && (self.eat(".") || self.eat("{,}") || is_comma && self.eat(",")) {
            let decimals = self.digits();
            digits = [&digits, ".", decimals].concat();
            if is_comma && (decimals.len() == 3 || self.last_kind() != '=') {
                self.warn(&format!(
                    "The comma was read as a decimal point: {digits}. Write a point to be sure."
                ));
            }
        }
        let after = |marker: &str| self.rest.strip_prefix(marker).is_some_and(starts_with_digit);
        if let Some(marker) = ["e", "e-", "e+", "E", "E-", "E+"].into_iter().find(|marker| after(marker)) {
            self.eat(marker);
            digits = [&digits, marker, self.digits()].concat();
        }
        self.push_word(NUMBER, &digits);
    }

    /// The rest of a name, with LaTeX's `_{…}` but without the `_` that ends a Mathematica pattern.
    pub fn name(&mut self, stem: &str) -> String {
        let mut name = String::from(stem);
        if !stem.eq_ignore_ascii_case("log") && (self.eat("_") || self.eat(" _")) {
            name.push('_');
            if self.rest.starts_with('{') {
                name.extend(self.group().chars().filter(|c| is_letter(*c) || c.is_ascii_digit()));
            } else {
                name.push_str(self.take_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_'));
            }
        }
        canonical(name.trim_end_matches('_'))
    }

    fn word(&mut self) -> Result<(), Fault> {
        let mut kind = WORD;
        let mut stem;
        loop {
            stem = self.take_while(|c| is_letter(c) || c.is_ascii_digit());
            let is_library = is_among(stem, LIBRARIES);
            let has_member = self.rest.trim_start_matches(['.', ':']).starts_with(is_letter);
            let is_point =
                [".x =", ".y =", ".z ="].iter().any(|coordinate| self.rest.starts_with(coordinate));
            if !((is_library || is_point || is_among(stem, OWNERS))
                && has_member
                && (self.eat(".") || self.eat("::")))
            {
                break;
            }
            kind = if is_library { LIBRARY_WORD } else { WORD };
        }
        let name = self.name(stem);
        let next = after_spaces(self.rest);
        let is_before_word = next.len() < self.rest.len() && next.starts_with(is_letter);

        let is_loop =
            name == "for" && next.starts_with('(') && next.split(')').next().unwrap_or("").contains(';');
        if is_loop || is_among(&name, PROGRAM_CALLS) && next.starts_with(['(', '.']) {
            return Err(self.error(PROGRAM));
        }
        if name == "set" && next.get(1..).is_some_and(|key| key.starts_with("range")) {
            // gnuplot's `set urange [0:1]`.
            self.rest = &next[6..];
            self.push_word(WORD, &next[..1]);
            self.push('∈');
        } else if is_before_word && (is_among(&name, SET_UP) || name == "from" && self.gap == Gap::Line)
            || name == "const" && next.starts_with('{')
            || name == "with" && (next.starts_with("lines") || next.starts_with("pm3d"))
        {
            self.take_while(|c| c != '\n' && c != ';');
        } else if let Some((_, kind)) = KEYWORDS.iter().find(|(words, _)| is_among(&name, words))
            && !(name == "where" && self.rest.starts_with('('))
        {
            self.push_keyword(*kind);
        } else if is_among(&name, DECLARATIONS)
            && (is_before_word || next.starts_with('[') || name == "function")
        {
            // A declaration starts a statement even where the line ends were lost.
            self.push(if self.follows_operand() { '\n' } else { ' ' });
        } else {
            self.push_word(kind, &name);
        }
        Ok(())
    }
}
