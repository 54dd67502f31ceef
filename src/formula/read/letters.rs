//! Unicode's many ways to write one character, and the many ways to write one name.

/// The names of α to ω, in Unicode's order. The final sigma has none.
pub const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron \
                         pi rho  sigma tau upsilon phi chi psi omega";

/// Each row is a plain character, then the characters that mean the same.
const VARIANTS: [&str; 21] = [
    "-−–—‐‑‒﹣",
    "*×·⋅∙•∗✕⨯",
    "/÷∕⁄",
    " \t\u{b}\u{c}\u{a0}\u{202f}\u{205f}\u{2062}\u{3000}",
    "\n\r\u{85}\u{2028}\u{2029}",
    "|∣",
    "^ˆ",
    "°º˚",
    "=≔←",
    "→↦⟼",
    "≤⩽≦",
    "≥⩾≧",
    "∈∊",
    "⟨〈\u{2329}",
    "⟩〉\u{232a}",
    "θϑ",
    "φϕɸ",
    "εϵ",
    "ρϱ",
    "μµ",
    "hℎ",
];
const INVISIBLE: &str = "\u{ad}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{2061}\u{20d7}\u{feff}";
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟⁿᵃᵇᵏᵐʳˢᵗᵘᵛˣʸ", "0123456789+-()/nabkmrstuvxy"];
const LOOK_ALIKES: [&str; 2] = ["аеіорсухѕАВЕКМНОРСТХοντυχ", "aeiopcyxsABEKMHOPCTXovtux"];

/// A text in plain characters, and where each of its bytes, and its end, lay in the original.
pub struct Plain {
    pub text: String,
    pub origins: Vec<usize>,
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
            if !INVISIBLE.contains(character) {
                plain.text.push(raised.unwrap_or_else(|| fold(character)));
            }
            plain.origins.resize(plain.text.len(), origin);
        }
        plain.origins.push(original.len());
        plain
    }
}

fn translate([from, to]: [&str; 2], character: char) -> Option<char> {
    to.chars().nth(from.chars().position(|other| other == character)?)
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
        0x212f | 0x2147 => 'e',
        _ => character,
    };
    VARIANTS
        .iter()
        .find(|row| row.contains(character))
        .and_then(|row| row.chars().next())
        .unwrap_or(character)
}

pub fn is_greek(character: char) -> bool {
    matches!(character, 'Α'..='Ω' | 'α'..='ω')
}

pub fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || is_greek(character) || matches!(character, 'À'..='ɏ' | 'ℝ' | '∞')
}

/// Whether `word` is one of the space-separated `words`.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

/// The one form of a name: `theta_0`, `θ₀` and `theta0` are all `θ0`.
pub fn canonical(word: &str) -> String {
    let stem = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (mut name, mut rest) = (String::new(), word);
    if let Some(letter) = greek_letter(&word[..stem]) {
        name.push(letter);
        rest = &word[stem..];
    }
    for character in rest.chars() {
        if character.is_ascii_digit() && name.ends_with('_') {
            name.pop();
        }
        name.push(character);
    }
    name
}

fn greek_letter(name: &str) -> Option<char> {
    let name = name.strip_prefix("var").or(name.strip_prefix("Curly")).unwrap_or(name);
    let index = GREEK.split(' ').position(|other| !other.is_empty() && other.eq_ignore_ascii_case(name))?;
    let is_capital = name.as_bytes()[0].is_ascii_uppercase() && !name.eq_ignore_ascii_case("pi");
    Some(shifted(if is_capital { 'Α' } else { 'α' }, index as u32))
}

/// Says so if `character` is a foreign letter that passes for a Latin one.
pub fn look_alike(character: char) -> Option<String> {
    let latin = translate(LOOK_ALIKES, character)?;
    let alphabet = if is_greek(character) { "Greek" } else { "Cyrillic" };
    Some(format!("“{character}” is a {alphabet} letter that only looks like “{latin}”. Type it again."))
}
