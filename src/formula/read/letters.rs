//! Unicode's many ways to write one character, and the many ways to write one name.

use super::tokens::has;
use crate::engines::FULL;

/// The names of α to ω, in Unicode's order. The final sigma has none.
pub const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron \
                         pi rho  sigma tau upsilon phi chi psi omega";

/// Each row is a plain character, then the characters that mean the same. A semicolon ends it.
const VARIANTS: &str = "-−–—‐‑‒―﹣;*×·⋅∙•∗✕⨯⋆;/÷∕⁄; \u{b}\u{c}\u{a0}\u{202f}\u{205f}\u{2062}\u{3000}⎧⎨⎩⎪;\
                        \n\r\u{85}\u{2028}\u{2029};|∣;^ˆ;°º˚;=≔←≡;→↦⟼;≤⩽≦;≥⩾≧;∈∊;⟨〈\u{2329};⟩〉\u{232a};(〖;)〗;}┤;\
                        .。;θϑ;φϕɸ;εϵ;ρϱ;μµ;hℎ;eℯⅇ;lℓ;iî;jĵ";
const INVISIBLE: &str = "\u{ad}\u{302}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{20d7}\u{feff}█";
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟⁿᵃᵇᵏᵐʳˢᵗᵘᵛˣʸ", "0123456789+-()/nabkmrstuvxy"];
const LOOK_ALIKES: [&str; 2] = ["аеіорсухѕАВЕКМНОРСТХοντυχ", "aeiopcyxsABEKMHOPCTXovtux"];

/// A text in plain characters, and where each of its bytes, and its end, lay in the original.
pub struct Plain {
    pub text: String,
    origins: Vec<usize>,
}

impl Plain {
    pub fn new(original: &str) -> Self {
        let mut plain = Self { text: String::new(), origins: Vec::new() };
        let mut was_raised = false;
        // The added line end closes a last exponent, and gives the original's end an entry.
        for (origin, character) in original.char_indices().chain([(original.len(), '\n')]) {
            let raised = translate(RAISED, character);
            if raised.is_some() != was_raised {
                was_raised = !was_raised;
                plain.text.push_str(if was_raised { "^(" } else { ")" });
            }
            if character == '\t' {
                plain.text.push_str("    ");
            } else if !has(INVISIBLE, character) {
                plain.text.push(raised.unwrap_or_else(|| fold(character)));
            }
            if FULL {
                plain.origins.resize(plain.text.len(), origin);
            }
        }
        if FULL {
            plain.origins.push(original.len());
        }
        plain
    }

    /// Only messages need places, so the light engine keeps none.
    pub fn origin(&self, index: usize) -> usize {
        if FULL { self.origins[index] } else { 0 }
    }
}

fn translate([from, to]: [&str; 2], character: char) -> Option<char> {
    Some(from.chars().zip(to.bytes()).find(|pair| pair.0 == character)?.1.into())
}

fn shifted(first: char, by: u32) -> char {
    char::from_u32(first as u32 + by).unwrap_or(first)
}

fn fold(character: char) -> char {
    let code = character as u32;
    let character = match code {
        0x20..0x7f => return character,
        0x2000..=0x200a => ' ',
        0x2080..=0x2089 => shifted('0', code - 0x2080),
        _ if !FULL => character,
        0xff01..=0xff5e => shifted('!', code - 0xff01),
        // Mathematical Alphanumeric Symbols: one alphabet after another, in bold, italic and so on.
        0x1d400..0x1d6a4 => match (code - 0x1d400) % 52 {
            index @ 0..26 => shifted('A', index),
            index => shifted('a', index - 26),
        },
        0x1d6a8..0x1d7ca => match (code - 0x1d6a8) % 58 {
            index @ 0..=24 => shifted('Α', index),
            index @ 26..=50 => shifted('α', index - 26),
            52 => 'ε',
            53 => 'θ',
            55 => 'φ',
            56 => 'ρ',
            _ => character,
        },
        0x1d7ce..=0x1d7ff => shifted('0', (code - 0x1d7ce) % 10),

        _ => character,
    };
    let mut row = ';';
    for other in VARIANTS.chars() {
        if row == ';' || other == ';' {
            row = other;
        } else if other == character {
            return row;
        }
    }
    character
}

pub fn is_cyrillic(character: char) -> bool {
    matches!(character, 'Ѐ'..='ӿ')
}

pub fn is_greek(character: char) -> bool {
    matches!(character, 'Α'..='Ω' | 'α'..='ω')
}

pub fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
        || is_greek(character)
        || FULL && (is_cyrillic(character) || matches!(character, 'À'..='ɏ' | 'ℝ' | '∞'))
}

/// The items of a list that single spaces separate.
pub fn listed(mut list: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = list.bytes().take_while(|byte| *byte != b' ').count();
        let item = list.get(..length).filter(|_| !list.is_empty());
        list = list.get(length + 1..).unwrap_or("");
        item
    })
}

/// Whether `word` is one of the space-separated `words`.
pub fn is_among(word: &str, words: &str) -> bool {
    listed(words).any(|other| other == word)
}

/// `word` with the Greek letter that it spells out as that letter: `theta0` is `θ0`.
pub fn canonical(word: &str) -> String {
    let length = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    match word.split_at_checked(length).and_then(|(stem, rest)| Some((greek_letter(stem)?, rest))) {
        Some((letter, rest)) => String::from(letter) + rest,
        None => word.into(),
    }
}

fn greek_letter(name: &str) -> Option<char> {
    let name = name.strip_prefix("var").unwrap_or(name);
    let is_capital = name.as_bytes().first()?.is_ascii_uppercase() && !name.eq_ignore_ascii_case("pi");
    let index = listed(GREEK).position(|other| other.eq_ignore_ascii_case(name))?;
    Some(shifted(if is_capital { 'Α' } else { 'α' }, index as u32))
}

/// Says so if `character` is a foreign letter that passes for a Latin one.
pub fn look_alike(character: char) -> Option<String> {
    let latin = translate(LOOK_ALIKES, character)?;
    let alphabet = if is_greek(character) { "Greek" } else { "Cyrillic" };
    Some(format!("“{character}” is a {alphabet} letter that only looks like “{latin}”. Type it again."))
}
