//! What a word means, and how letters that were written together (`uv`, `rcosθ`) come apart.

use super::faults::Warnings;
use super::functions::{self, FUNCTIONS};
use super::letters::{GREEK, canonical, is_among, is_greek, look_alike};
use super::statements::Definition;
use super::tokens::*;

/// A longer word is a name, not a product. This bounds the search for its factors.
const MAX_JOINED: usize = 24;
/// The functions that books write without brackets, and so up against other letters.
const BRACKETLESS: &str = "sin sen cos tan tg cot ctg sec csc sinh senh cosh tanh coth sech sh ch th asin acos atan \
                           arcsin arccos arctan arctg exp ln log sqrt abs Sin Cos Tan";

/// The names that one expression can see.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub arguments: &'a [&'a str],
    pub definitions: &'a [Definition<'a>],
    /// The parameters, where the setting or a stated range names them.
    pub parameters: &'a [&'a str],
    /// The letters that stand alone somewhere in the formula.
    pub letters: &'a [&'a str],
}

/// MATLAB and NumPy write a grid of x as X.
pub fn without_grid_capital(name: &str) -> String {
    if is_among(name, "U V X Y Z") { name.to_ascii_lowercase() } else { name.into() }
}

impl Scope<'_> {
    pub fn definition(&self, name: &str) -> Option<usize> {
        self.definitions.iter().position(|definition| definition.name == name)
    }

    pub fn owns(&self, name: &str) -> bool {
        self.arguments.contains(&name) || self.parameters.contains(&name) || self.definition(name).is_some()
    }

    /// The axis of i, j or k, in a formula that uses all three and defines none.
    pub fn unit_vector(&self, name: &str) -> Option<usize> {
        let units = ["i", "j", "k"];
        let axis = units.iter().position(|unit| *unit == name)?;
        units.iter().all(|unit| self.letters.contains(unit) && !self.owns(unit)).then_some(axis)
    }

    fn own_names(&self) -> Vec<&str> {
        let mut names = [self.arguments, self.parameters, self.letters].concat();
        names.extend(self.definitions.iter().map(|definition| definition.name));
        names
    }

    /// `tokens` with each unknown word that is a product of known ones taken apart.
    pub fn separate(&self, tokens: &[Token], warnings: &mut Warnings) -> Vec<Token> {
        let mut separated: Vec<Token> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let word = &*token.word;
            if token.kind != WORD || self.owns(word) || is_built_in(word) || word.len() > MAX_JOINED {
                separated.push(token.clone());
                continue;
            }
            let follows_decimal = separated.last().is_some_and(|last| last.word.contains('.'));
            if word == "f" && token.gap == Gap::None && follows_decimal {
                continue; // C's `0.5f`.
            }
            let pieces = self.pieces(word, tokens.get(index + 1)).unwrap_or_else(|| vec![word]);
            let mut gap = token.gap;
            for (place, piece) in pieces.iter().enumerate() {
                let kind = if piece.as_bytes()[0].is_ascii_digit() { NUMBER } else { WORD };
                let after_a =
                    if *piece == "a" { pieces.get(place + 1).copied() } else { piece.strip_prefix('a') };
                if kind == NUMBER && pieces[place - 1] != "sqrt" {
                    let name = pieces[place - 1];
                    let message = format!(
                        "“{name}{piece}” was read as {name}({piece} …). For a power, write {name}^{piece}."
                    );
                    warnings.add(&message, token.span.clone());
                } else if let Some(name) = after_a.filter(|name| is_among(name, "sin cos tan sinh cosh tanh"))
                {
                    warn_of_arc(name, *piece != "a", token, warnings);
                }
                separated.push(Token { kind, word: canonical(piece), gap, span: token.span.clone() });
                gap = Gap::None;
            }
        }
        separated
    }

    /// Splits `word` wholly into known pieces, longest first. Only beside a function may a letter be new.
    fn pieces<'w>(&self, word: &'w str, next: Option<&Token>) -> Option<Vec<&'w str>> {
        // Before a bracket, `sinn` is a slip of the finger.
        let is_called = next.is_some_and(|next| next.kind == '(' && next.gap == Gap::None);
        let is_raised = next.is_some_and(|next| next.kind == '^');
        let mut names = self.own_names();
        names.extend(GREEK.split(' ').filter(|name| name.len() > 2 || *name == "pi"));
        // From the right: for each place, the length of the piece that starts there, and whether it is a function.
        let mut best = [(0, false); MAX_JOINED + 1];
        for (start, letter) in word.char_indices().rev() {
            let rest = &word[start..];
            let follows_function = (0..start)
                .any(|from| word.get(from..start).is_some_and(|before| is_among(before, BRACKETLESS)));
            let mut found = (0, false);
            let mut offer = |length: usize, is_function| {
                if length > found.0 && (length == rest.len() || best[start + length].0 > 0) {
                    found = (length, is_function);
                }
            };
            for name in names.iter().filter(|name| rest.starts_with(**name)) {
                offer(name.len(), false);
            }
            let is_a_factor =
                letter == 'a' && !rest.starts_with("ar") && !rest.starts_with("ab") && self.owns("a");
            for spelling in
                BRACKETLESS.split(' ').filter(|spelling| rest.starts_with(spelling) && !is_a_factor)
            {
                offer(spelling.len(), true);
            }
            let is_first_factor = start == 0 && best[letter.len_utf8()].1;
            if letter.is_ascii_digit() {
                offer(
                    usize::from(follows_function) * rest.bytes().take_while(u8::is_ascii_digit).count(),
                    false,
                );
            } else if letter == 'e' {
                offer(usize::from(is_raised && rest == "e"), false);
            } else if is_greek(letter)
                || "uvxyzUVXYZ".contains(letter)
                || follows_function && !is_called
                || is_first_factor
            {
                offer(letter.len_utf8(), false);
            }
            best[start] = found;
        }
        let (mut pieces, mut start) = (Vec::new(), 0);
        while start < word.len() {
            let end = start + best[start].0;
            pieces.push(word.get(start..end).filter(|piece| !piece.is_empty())?);
            start = end;
        }
        Some(pieces)
    }

    /// The message for a name that means nothing, with the nearest name that does.
    pub fn unknown(&self, name: &str) -> String {
        let mut known = self.own_names();
        known.push("time");
        FUNCTIONS.iter().for_each(|function| known.extend(function.spellings.split(' ')));
        let near = known.iter().find(|other| **other != name && is_near(name.as_bytes(), other.as_bytes()));
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let advice = if let Some(message) = name.chars().filter(|c| *c != 'τ').find_map(look_alike) {
            message
        } else if stem.len() < name.len() && (self.owns(stem) || is_among(stem, "u v x y")) {
            format!("For a power, write {stem}^{}.", &name[stem.len()..])
        } else if let Some(near) = near {
            format!("Did you mean “{near}”?")
        } else if name == "t" {
            "The clock is called “time”.".into()
        } else {
            format!("Give it a value, as in “{name} = 1”.")
        };
        format!("“{name}” is not defined. {advice}")
    }
}

pub fn warn_of_arc(name: &str, is_inverse: bool, token: &Token, warnings: &mut Warnings) {
    let (inverse, product) = (format!("arc{name}"), format!("a {name}"));
    let [read, other] = if is_inverse { [inverse, product] } else { [product, inverse] };
    warnings.add(
        &format!("“a{name}” was read as “{read}”. If you mean “{other}”, write that."),
        token.span.clone(),
    );
}

fn is_built_in(word: &str) -> bool {
    word == "time" || functions::constant(word).is_some() || functions::find(word).is_some()
}

/// Whether two words differ only in letter case or, if long enough to tell, by one slip of a finger.
fn is_near(a: &[u8], b: &[u8]) -> bool {
    let same = a.iter().zip(b).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let differ_at = |skip_a: usize, skip_b: usize| {
        a.get(same + skip_a..).is_some_and(|a| Some(a) == b.get(same + skip_b..))
    };
    let is_swap = differ_at(2, 2) && a[same] == b[same + 1] && a[same + 1] == b[same];
    differ_at(0, 0)
        || a.len().min(b.len()) > 2 && (differ_at(1, 1) || differ_at(1, 0) || differ_at(0, 1) || is_swap)
}
