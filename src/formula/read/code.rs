//! The part of the scanner that reads the words and symbols of programs, and of the prose round a formula.

use super::faults::Fault;
use super::functions;
use super::letters::{is_among, is_cyrillic, is_letter, look_alike};
use super::scan::{Scanner, after_spaces, is_in_word};
use super::tokens::*;

/// Words that only declare the word after them.
const DECLARATIONS: &str = "const let var float double int auto local final static export def function fn new \
                            vec3 Vector3 mut val Let highp mediump GLfloat public private void plot";
pub const LIBRARIES: &str =
    "Math math Mathf MathF np numpy jnp sp sym sympy torch std glm f32 f64 consts THREE MathUtils";
const OWNERS: &str = "this self params";
/// Words that start a statement of no interest.
const SET_UP: &str = "import syms set unset using clear close";
const PROGRAM_CALLS: &str = "while range push append print printf plt plot_surface surf mesh console";
pub const PROGRAM: &str = "This looks like a whole program. Keep only the lines that define x, y and z and the names that they use.";

const KEYWORDS: [(&str, char); 11] = [
    ("from є", '∈'),
    ("to", '‥'),
    ("and und et и і та", '∧'),
    ("or oder", '∨'),
    ("not", '¬'),
    ("if falls wenn если якщо", IF),
    ("then", '?'),
    ("else sonst", ELSE),
    ("return", RETURN),
    ("where for with splot wobei mit für donde con para avec où pour где де при для", WHERE),
    ("clc restart end", ';'),
];

/// Symbols of several characters. Those that become a space mean nothing here.
const DIGRAPHS: [(&str, char); 35] = [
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
    ("<>", '≠'),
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
    ("(float)", ' '),
    ("(double)", ' '),
    ("$", ' '),
    ("`", ' '),
    ("\\\n", ' '),
    ("&#10;", '\n'),
    ("<br>", '\n'),
    (":<math>", '\n'),
    ("<math>", '\n'),
    ("</math>", '\n'),
    ("'use strict'", ' '),
];
const VULGAR_FRACTIONS: [(char, &str); 8] = [
    ('½', "0.5"),
    ('¼', "0.25"),
    ('¾', "0.75"),
    ('⅓', "0.3333333333333333"),
    ('⅔', "0.6666666666666666"),
    ('⅕', "0.2"),
    ('⅙', "0.16666666666666666"),
    ('⅛', "0.125"),
];
/// How far back a comparison is looked for, in tokens.
const LOOK_BACK: usize = 100;

impl Scanner<'_> {
    pub fn follows_operand(&self) -> bool {
        self.gap != Gap::Line && self.tokens.last().is_some_and(Token::ends_operand)
    }

    pub fn follows_comparison(&self) -> bool {
        let recent = self.tokens.iter().rev().take(LOOK_BACK).take_while(|token| !token.is("=;|"));
        self.follows_operand() && recent.into_iter().any(|token| token.is(COMPARISONS))
    }

    /// Whether the `|` just read is NumPy's, as in `(u < 0) | (v < 0)`.
    pub fn is_at_or(&self) -> bool {
        let is_in_bracket = |token: &&Token| !token.is("(|");
        let mut held = self.tokens.iter().rev().take(LOOK_BACK).take_while(is_in_bracket);
        self.last_kind() == ')' && after_spaces(self.rest).starts_with('(') && held.any(|t| t.is(ORDERINGS))
    }

    /// Whether `name =` or `name :=` comes next.
    pub fn is_head(text: &str) -> bool {
        let text = after_spaces(text);
        let after = after_spaces(text.trim_start_matches(is_in_word));
        text.starts_with(is_letter) && after.trim_start_matches(':').starts_with('=')
    }

    pub fn digraph(&mut self) -> Result<bool, Fault> {
        let is_increment =
            self.rest.strip_prefix("++").is_some_and(|rest| after_spaces(rest).starts_with([';', ')', '\n']));
        if is_increment && self.eat("++") || ["+=", "-=", "*=", "/="].iter().any(|change| self.eat(change)) {
            return Err(self.error(PROGRAM));
        } else if let Some((_, kind)) = DIGRAPHS.iter().find(|(digraph, _)| self.eat(digraph)) {
            self.push(*kind);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads a `character` that plain notation lacks.
    pub fn symbol(&mut self, character: char) -> Result<(), Fault> {
        match character {
            '\\' => self.command()?,
            '{' | '}' | '&' | '~' => self.latex_symbol(character)?,
            '%' => self.percent(),
            '\u{2061}' => self.end_of_function_name(),
            '<' if matches!(self.last_kind(), '=' | ';' | '→') => {
                self.is_in_angles = true;
                self.push('⟨');
            }
            '>' if self.is_in_angles => {
                self.is_in_angles = false;
                self.push('⟩');
            }
            '∛' => self.push_word(LIBRARY_WORD, "cbrt"),
            '\'' | '′' | '’' if self.follows_operand() && self.gap == Gap::None => {
                return Err(self.error("Derivatives, primes and transposes are not understood. Write it out, or use a plain name."));
            }
            '"' | '\'' => {
                self.skip_past(character.encode_utf8(&mut [0; 4]));
                self.push('"');
            }
            // Maple ends a statement with a colon, and Word separates the rows of an array with `@`.
            ':' if self.is_maple
                && (Self::is_head(self.rest) || after_spaces(self.rest).starts_with('\n')) =>
            {
                self.push(';');
            }
            '@' if self.follows_operand() && Self::is_head(self.rest) => self.push(';'),
            // A full stop between two letters is a product, as in French books. Others end a sentence.
            '.' => self.push(if self.rest.starts_with(|c| is_letter(c) || c == '(') { '*' } else { ';' }),
            _ if ["<>≤≥≠:?@→∧∨¬_", OPENERS, CLOSERS].iter().any(|set| has(set, character)) => {
                self.push(character)
            }
            _ => match VULGAR_FRACTIONS.iter().find(|(fraction, _)| *fraction == character) {
                Some((_, digits)) => self.push_word(NUMBER, digits),
                None => {
                    return Err(
                        self.error(|| format!("“{character}” has no meaning in a formula. Remove it."))
                    );
                }
            },
        }
        Ok(())
    }

    /// Copied from a page, sin² u loses its raising, but an invisible mark still follows the power: `sin 2 ⁡ u`.
    fn end_of_function_name(&mut self) {
        let is_circular = |word: &str| is_among(word, functions::WRITTEN_WITH_POWERS);
        let power = match &mut self.tokens[..] {
            [.., name, sign, power]
                if is_circular(&name.word) && sign.kind == '-' && power.kind == NUMBER =>
            {
                2
            }
            [.., name, power] if is_circular(&name.word) && power.kind == NUMBER => 1,
            [.., name] if name.word.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(is_circular) => {
                let digit = name.word.split_off(name.word.len() - 1);
                self.push_word(NUMBER, &digit);
                1
            }
            _ => return,
        };
        self.push('^');
        let first = self.tokens.len() - power - 1;
        self.tokens[first..].rotate_right(1);
        self.tokens[first].span = self.tokens[first + 1].span.clone();
    }

    /// The `R` of C's `#define R 3`, as `R =`.
    pub fn macro_head(&mut self) {
        self.rest = after_spaces(self.rest);
        self.mark();
        let stem = self.take_while(is_in_word);
        let name = self.name(stem);
        if name.is_empty() || self.rest.starts_with('(') {
            return self.skip_line();
        }
        self.push_word(WORD, &name);
        self.push('=');
    }

    /// Skips `Math.`, `this.`, the `p.` of `p.x =` and the like, and gives the kind of the word after them.
    pub fn skip_owners(&mut self) -> char {
        let mut kind = WORD;
        loop {
            let before = self.rest;
            let owner = self.take_while(is_in_word);
            let is_library = is_among(owner, LIBRARIES);
            let is_point = [".x", ".y", ".z"].iter().any(|axis| self.rest.starts_with(axis))
                && !self.follows_operand()
                && Self::is_head(&self.rest[1..])
                && !self.rest[2..].starts_with(is_in_word);
            let has_member = self.rest.trim_start_matches(['.', ':']).starts_with(is_letter);
            if self.rest.starts_with(".set(") {
                self.output(owner);
            } else if !(has_member && (is_library || is_point || is_among(owner, OWNERS))) {
                self.rest = before;
                return kind;
            }
            if !(self.eat(".") || self.eat("::")) {
                self.rest = before;
                return kind;
            }
            kind = if is_library { LIBRARY_WORD } else { WORD };
        }
    }

    /// three.js gives a function a third argument, and `target.set(x, y, z)` is its `return`.
    fn output(&mut self, target: &str) {
        let is_argument =
            |three: &[Token]| three[0].kind == ',' && three[1].word == target && three[2].kind == ')';
        if let Some(at) = self.tokens.windows(3).position(is_argument) {
            self.tokens.drain(at..at + 2);
        }
        if !matches!(self.last_kind(), RETURN | '=' | '→') {
            self.push(RETURN);
        }
    }

    /// Acts on `name` if it is no name of mathematics, and says whether it was such a word.
    pub fn keyword(&mut self, name: &str) -> Result<bool, Fault> {
        let next = after_spaces(self.rest);
        let is_before_word = next.len() < self.rest.len() && next.starts_with(is_letter);
        let is_operand = next.starts_with(['=', '+', '*', '/', '^', ')']) || has("*/^+-", self.last_kind());
        let keyword = KEYWORDS.iter().find(|(words, _)| is_among(name, words)).map(|(_, kind)| *kind);
        let is_loop =
            name == "for" && next.starts_with('(') && next.split(')').next().unwrap_or("").contains(';');
        if is_loop || is_among(name, PROGRAM_CALLS) && next.starts_with(['(', '.']) && !next.starts_with(".*")
        {
            return Err(self.error(PROGRAM));
        } else if name == "set" && next.get(1..).is_some_and(|key| key.starts_with("range")) {
            // gnuplot's `set urange [0:1]`.
            self.rest = &next[6..];
            self.push_word(WORD, &next[..1]);
            self.push('∈');
        } else if is_before_word && (is_among(name, SET_UP) || name == "from" && self.gap == Gap::Line)
            || name == "const" && next.starts_with('{')
            || is_among(name, "with w") && (next.starts_with("lines") || next.starts_with("pm3d"))
            || name == "title" && next.starts_with(['"', '\''])
            || name == "function" && (next.starts_with('[') || Self::is_head(next))
            || name == "var" && next.starts_with('(')
            || name == "with" && next.starts_with("(plots")
        {
            self.take_while(|c| c != '\n' && c != ';');
        } else if name == "uv" && (self.rest.starts_with(".x") || self.rest.starts_with(".y")) {
            let parameter = if self.rest.starts_with(".x") { "u" } else { "v" };
            self.rest = &self.rest[2..];
            self.push_word(WORD, parameter);
        } else if let Some(kind) = keyword.filter(|kind| !is_operand || matches!(*kind, '¬' | IF))
            && !(name == "where" && self.rest.starts_with('('))
        {
            self.push_keyword(kind);
            if name == "splot" {
                self.name_last(name);
            }
        } else if is_among(name, DECLARATIONS)
            && (is_before_word || next.starts_with('[') || name == "function")
        {
            // A declaration starts a statement even where the line ends were lost.
            self.push(if self.follows_operand() { '\n' } else { ' ' });
        } else {
            self.check_alphabet(name)?;
            return Ok(false);
        }
        Ok(true)
    }

    /// Tells `tidy` which word the last token stands for.
    pub fn name_last(&mut self, word: &str) {
        if let Some(last) = self.tokens.last_mut() {
            last.word = word.into();
        }
    }

    /// A Cyrillic word may be a name, unless it could pass for a Latin one.
    fn check_alphabet(&self, name: &str) -> Result<(), Fault> {
        let is_plainly_cyrillic = name.chars().any(|c| is_cyrillic(c) && look_alike(c).is_none());
        match name.chars().filter(|c| is_cyrillic(*c)).find_map(look_alike) {
            Some(message) if !is_plainly_cyrillic => Err(self.error(&*message)),
            _ => Ok(()),
        }
    }
}
