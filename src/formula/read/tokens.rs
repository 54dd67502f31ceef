//! The tokens that every notation is reduced to, and ways to take a run of them apart.

use std::ops::Range;

use super::faults::{Fault, Message, fault_at};
use crate::engines::FULL;

pub const NUMBER: char = '0';
pub const WORD: char = 'a';
/// A word from a library, such as `Math.cos`: never one of the formula's own names.
pub const LIBRARY_WORD: char = 'A';
pub const IF: char = 'I';
pub const ELSE: char = 'E';
pub const RETURN: char = 'R';
/// `where`, `for` and `with`, which lead from one statement to the next.
pub const WHERE: char = 'W';
/// LaTeX's `\frac`.
pub const FRACTION: char = 'F';
/// TeX's `\over`, which divides all before it by all after it.
pub const OVER: char = 'O';

/// Partners are at the same place in each. `⟦ ⟧` are bars that are known to open and to close.
pub const OPENERS: &str = "([{⟨⌊⌈⟦";
pub const CLOSERS: &str = ")]}⟩⌋⌉⟧";
pub const ORDERINGS: &str = "<≤>≥";
pub const COMPARISONS: &str = "<≤>≥≡≠";

/// Whether `character` is in `set`. This is far less wasm than `str::contains`.
pub fn has(set: &str, character: char) -> bool {
    set.chars().any(|other| other == character)
}

/// What lies between a token and the one before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    Space,
    Line,
}

#[derive(Clone)]
pub struct Token {
    /// One of the constants above, or the symbol itself. `≡` is `==`, and `‥` joins the ends of a range.
    pub kind: char,
    /// A word's canonical name, or a number's digits.
    pub word: String,
    pub gap: Gap,
    pub span: Range<usize>,
}

impl Token {
    pub fn is(&self, kinds: &str) -> bool {
        has(kinds, self.kind)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, WORD | LIBRARY_WORD)
    }

    pub fn starts_operand(&self) -> bool {
        self.is_word() || self.is(OPENERS) || matches!(self.kind, NUMBER | FRACTION | '|')
    }

    pub fn ends_operand(&self) -> bool {
        self.is_word() || self.is(CLOSERS) || matches!(self.kind, NUMBER | '|' | '°')
    }

    #[inline(always)]
    pub fn error(&self, message: impl Message) -> Fault {
        fault_at(message, &self.span)
    }
}

/// The kind of the token at `index`; past the end, that of the end of a statement.
pub fn kind_at(tokens: &[Token], index: usize) -> char {
    tokens.get(index).map_or(';', |token| token.kind)
}

pub fn span_of(tokens: &[Token]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) if FULL => first.span.start..last.span.end,
        _ => 0..0,
    }
}

/// The index after the token at `index`, or after the whole bracket that it opens.
pub fn skip(tokens: &[Token], mut index: usize) -> usize {
    let mut depth = 0;
    while let Some(token) = tokens.get(index) {
        depth += i32::from(token.is(OPENERS)) - i32::from(token.is(CLOSERS));
        index += 1;
        if depth <= 0 {
            break;
        }
    }
    index
}

/// The parts between those `separators` that are outside all brackets.
pub fn split<'a>(tokens: &'a [Token], separators: &str) -> Vec<&'a [Token]> {
    let (mut parts, mut start, mut index) = (Vec::new(), 0, 0);
    while index < tokens.len() {
        if tokens[index].is(separators) {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
        index = skip(tokens, index);
    }
    parts.push(&tokens[start..]);
    parts
}

/// How many tokens of these `kinds` are outside all brackets.
pub fn count(tokens: &[Token], kinds: &str) -> usize {
    split(tokens, kinds).len() - 1
}

/// What is inside the bracket, if `tokens` are one bracket.
pub fn inside(tokens: &[Token]) -> Option<&[Token]> {
    match tokens {
        [first, inner @ .., last] if first.is(OPENERS) && last.is(CLOSERS) => {
            (skip(tokens, 0) == tokens.len()).then_some(inner)
        }
        _ => None,
    }
}

pub fn is_triple(tokens: &[Token]) -> bool {
    inside(tokens).is_some_and(|held| count(held, ",;") == 2)
}

/// The name, if `tokens` are one name.
pub fn lone_name(tokens: &[Token]) -> Option<&Token> {
    match tokens {
        [name] if name.kind == WORD => Some(name),
        _ => None,
    }
}
