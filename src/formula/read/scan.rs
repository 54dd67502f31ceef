//! Text to tokens. Comments, declarations and library prefixes go; what is left means the same in any notation.

use super::letters::{Plain, canonical, is_among, is_letter, look_alike};
use super::tokens::*;
use super::{MAX_LENGTH, MAX_NESTING};
use crate::diagnostic::Diagnostic;

/// Words that only declare the word after them.
const DECLARATIONS: &str = "const let var float double int auto local final static export def function fn new \
                            vec3 Vector3 mut val Let";
const LIBRARIES: &str = "Math math Mathf MathF np numpy jnp sp sympy torch std glm f32 f64 consts THREE \
                         MathUtils target";
const OWNERS: &str = "this self params";
const SET_UP: &str = "import syms set unset using clear clc";
const PROGRAM_CALLS: &str = "while range push append print printf plt ax fig surf mesh console document main";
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
const DIGRAPHS: [(&str, char); 27] = [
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
    ("`", ' '),
    ("\\\n", ' '),
];
const SYMBOLS: &str = "+-*/^=<>≤≥≠,;:?|@°∈→∧∨¬_";
const VULGAR_FRACTIONS: [(char, &str); 5] =
    [('½', "0.5"), ('¼', "0.25"), ('¾', "0.75"), ('⅓', "0.3333333333333333"), ('⅔', "0.6666666666666666")];

pub struct Scanner<'a> {
    plain: &'a Plain,
    /// The plain text that is yet to be read.
    pub rest: &'a str,
    /// Where the present token began, in the plain text.
    start: usize,
    pub gap: Gap,
    pub tokens: Vec<Token>,
    depth: usize,
    has_decimal_commas: bool,
    pub latex: super::latex::State,
    warnings: &'a mut Warnings,
}

/// Every bracket in the result is nested at most `MAX_NESTING` deep.
pub fn scan(text: &str, has_decimal_commas: bool, warnings: &mut Warnings) -> Result<Vec<Token>, Diagnostic> {
    if text.len() > MAX_LENGTH {
        return Err(Diagnostic::error(format!("This is too long: the limit is {MAX_LENGTH} bytes.")));
    }
    let plain = Plain::new(text);
    let mut scanner = Scanner {
        plain: &plain,
        rest: &plain.text,
        start: 0,
        gap: Gap::Line,
        tokens: Vec::new(),
        depth: 0,
        has_decimal_commas,
        latex: Default::default(),
        warnings,
    };
    while let Some(character) = scanner.rest.chars().next() {
        scanner.mark();
        scanner.token(character)?;
        if scanner.depth > MAX_NESTING {
            return Err(super::too_deep().at(scanner.span()));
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

    pub fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(message).at(self.span())
    }

    fn warn(&mut self, message: &str) {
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

    fn skip_line(&mut self) {
        self.take_while(|c| c != '\n');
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

    fn token(&mut self, character: char) -> Result<(), Diagnostic> {
        if starts_with_digit(self.rest.strip_prefix('.').unwrap_or(self.rest)) {
            self.number();
        } else if is_letter(character) {
            self.word()?;
        } else if ["++", "+=", "-=", "*=", "/="].iter().any(|change| self.eat(change)) {
            return Err(self.error(PROGRAM));
        } else if self.comment() || self.ellipsis() {
            self.push(' ');
        } else if let Some((_, kind)) = DIGRAPHS.iter().find(|(digraph, _)| self.eat(digraph)) {
            self.push(*kind);
        } else {
            self.rest = &self.rest[character.len_utf8()..];
            self.symbol(character)?;
        }
        Ok(())
    }

    fn symbol(&mut self, character: char) -> Result<(), Diagnostic> {
        match character {
            '\\' => self.command()?,
            '{' | '}' | '&' => self.latex_symbol(character),
            '%' => self.percent(),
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

    fn comment(&mut self) -> bool {
        if self.eat("/*") {
            self.skip_past("*/");
        } else if self.eat("(*") {
            self.skip_past("*)");
        } else if self.eat("//") {
            let next = after_spaces(self.rest);
            let is_short = !next.chars().take(3).all(is_letter) && !next.starts_with('\n');
            if self.follows_operand() && is_short {
                self.warn(
                    "“//” was read as the start of a comment. To divide and round down, write floor(a/b).",
                );
            }
            self.skip_line();
        } else if self.eat("#") || self.eat("const {") {
            self.skip_line();
        } else {
            return false;
        }
        true
    }

    /// MATLAB's `...` joins two lines, unless it stands between the ends of a range.
    fn ellipsis(&mut self) -> bool {
        if !self.eat("...") {
            return false;
        }
        self.rest = after_spaces(self.rest);
        if !self.eat("\n") && self.follows_operand() && !self.rest.starts_with(['+', '-', '*', '/', '.']) {
            self.push('‥');
        }
        self.take_while(|c| c == '\n');
        true
    }

    /// `%` is a remainder in C and Python, and starts a comment in MATLAB and LaTeX.
    fn percent(&mut self) {
        let next = after_spaces(self.rest);
        let word = next.split(|c| !is_letter(c)).next().unwrap_or("");
        let is_name =
            word.len() < 3 || is_among(word, LIBRARIES) || self.tokens.iter().any(|t| t.word == word);
        if !self.follows_operand() || next.starts_with('\n') {
            self.skip_line();
        } else if is_name {
            self.warn(
                "“%” was read as mod(a, b), which has the sign of b. For the sign of a, write fmod(a, b).",
            );
            self.push('%');
        } else {
            self.warn("“%” was read as the start of a comment. For a remainder, write mod(a, b).");
            self.skip_line();
        }
    }

    fn digits(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_digit())
    }

    fn number(&mut self) {
        let mut digits = String::from(self.digits());
        let is_comma = self.has_decimal_commas && self.rest.strip_prefix(',').is_some_and(starts_with_digit);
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

    fn word(&mut self) -> Result<(), Diagnostic> {
        let mut kind = WORD;
        let mut stem;
        loop {
            stem = self.take_while(|c| is_letter(c) || c.is_ascii_digit());
            let is_library = is_among(stem, LIBRARIES);
            let has_member = self.rest.trim_start_matches(['.', ':']).starts_with(is_letter);
            if !((is_library || is_among(stem, OWNERS)) && has_member && (self.eat(".") || self.eat("::"))) {
                break;
            }
            kind = if is_library { LIBRARY_WORD } else { WORD };
        }
        let name = self.name(stem);
        let next = after_spaces(self.rest);
        let is_before_word = next.len() < self.rest.len() && next.starts_with(is_letter);
        let line = next.split('\n').next().unwrap_or("");
        let is_loop =
            name == "for" && next.starts_with('(') && line.split(')').next().unwrap_or("").contains(';');
        if is_loop || is_among(&name, PROGRAM_CALLS) && next.starts_with(['(', '.']) {
            return Err(self.error(PROGRAM));
        }
        if name == "set" && next.get(1..).is_some_and(|key| key.starts_with("range")) {
            // gnuplot's `set urange [0:1]`.
            self.rest = &next[6..];
            self.push_word(WORD, &next[..1]);
            self.push('∈');
        } else if is_before_word && (is_among(&name, SET_UP) || name == "from" && self.gap == Gap::Line) {
            self.take_while(|c| c != '\n' && c != ';');
        } else if let Some((_, kind)) = KEYWORDS.iter().find(|(words, _)| is_among(&name, words)) {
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
