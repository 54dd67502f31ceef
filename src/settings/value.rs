//! One setting's text to its typed value. Text that depends on other settings is checked in `surface`.

use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::engines::FULL;
use crate::formula;
use crate::text::format_number;

use super::gallery::GALLERY;
use super::numbers::{color, is_blank, scalar, span_of, tuple};
use super::setting::{Choice, Kind};
use super::{Key, images, link};

const LONGEST_TEXT: usize = 4_000;
/// Room for images written as `data:` addresses.
const LONGEST_ADDRESSES: usize = 32_000_000;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Value {
    pub text: Rc<str>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Meaning {
    /// The text itself, or a word such as `auto` that stands for no value.
    #[default]
    Text,
    Number(f64),
    Numbers([f64; 3]),
    /// An index into the choices.
    Chosen(usize),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self { text: text.into(), meaning: Meaning::Text }
    }

    pub fn read(key: Key, text: &str) -> Result<Self, Diagnostic> {
        if text.len() > longest(key) {
            return Err(Diagnostic::error(format!("This is too long: the limit is {} bytes.", longest(key))));
        }
        let trimmed = text.trim_matches(is_blank);
        let numbers = |numbers| Self { text: trimmed.into(), meaning: Meaning::Numbers(numbers) };
        let kind = &key.setting().kind;
        if let Some(word) = word_for_nothing(kind).filter(|word| word.eq_ignore_ascii_case(trimmed)) {
            return Ok(Self::text(word));
        }
        match kind {
            Kind::Number(scale) => scalar(text, scale)
                .map(|value| Self { text: format_number(value, 15).into(), meaning: Meaning::Number(value) }),
            // XHTML has no bare attributes, and writes `paused="paused"`.
            Kind::Switch if trimmed == key.setting().name => Self::read(key, "true"),
            Kind::Switch => one_of(&[("false", "Off"), ("true", "On")], text),
            Kind::OneOf(choices) => one_of(choices, text),
            Kind::SomeOf(choices) => some_of(choices, text),
            Kind::Color | Kind::Background => color(text).map(numbers),
            Kind::Position => tuple(text, 3, "Write three numbers, x y z, or auto.").map(numbers),
            Kind::Point => tuple(text, 2, "Write two numbers, u v, or none.").map(numbers),
            Kind::Attenuation => attenuation(text).map(numbers),
            Kind::GalleryName => gallery_name(text),
            Kind::Changes => check_changes(text).map(|()| Self::text(trimmed)),
            Kind::Controls => check_controls(text).map(|()| Self::text(trimmed)),
            Kind::Images(count) if FULL => images::addresses(text, *count).map(|_| Self::text(trimmed)),
            Kind::Images(_) | Kind::Formula | Kind::Text => Ok(Self::text(text)),
        }
    }
}

/// The most bytes that a key's text may have.
pub(super) fn longest(key: Key) -> usize {
    match key.setting().kind {
        Kind::Images(_) => LONGEST_ADDRESSES,
        Kind::Changes => 4 * formula::MAX_LENGTH,
        _ if key == Key::FORMULA => formula::MAX_LENGTH,
        _ => LONGEST_TEXT,
    }
}

/// The items of a list, which spaces or commas separate.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| is_blank(character) || matches!(character, ',' | ';'))
        .filter(|word| !word.is_empty())
}

fn word_for_nothing(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Position => Some("auto"),
        Kind::Background => Some("transparent"),
        Kind::SomeOf(_) | Kind::Point | Kind::Changes | Kind::Controls | Kind::Images(_) => Some("none"),
        _ => None,
    }
}

/// Whether two names differ only in case and punctuation, as `Blinn–Phong` and `blinn-phong` do.
pub(super) fn same_name(written: &str, name: &str) -> bool {
    let letters =
        |text| str::chars(text).filter(|c| !is_blank(*c) && !matches!(c, '-' | '–' | '_' | '"' | '\''));
    letters(written).map(|c| c.to_ascii_lowercase()).eq(letters(name).map(|c| c.to_ascii_lowercase()))
}

fn find_choice(choices: &[Choice], word: &str, text: &str) -> Result<usize, Diagnostic> {
    choices.iter().position(|(name, label)| same_name(word, name) || same_name(word, label)).ok_or_else(
        || {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            Diagnostic::error(format!("“{word}” is not one of {}.", names.join(", "))).at(span_of(word, text))
        },
    )
}

fn one_of(choices: &[Choice], text: &str) -> Result<Value, Diagnostic> {
    let index = find_choice(choices, text.trim_matches(is_blank), text)?;
    Ok(Value { text: choices[index].0.into(), meaning: Meaning::Chosen(index) })
}

fn some_of(choices: &[Choice], text: &str) -> Result<Value, Diagnostic> {
    let mut names = Vec::new();
    for word in words(text) {
        names.push(choices[find_choice(choices, word, text)?].0);
    }
    Ok(Value::text(&names.join(" ")))
}

fn gallery_name(text: &str) -> Result<Value, Diagnostic> {
    let choices: Vec<Choice> = GALLERY.iter().map(|entry| (entry.name, entry.title)).collect();
    one_of(&choices, text)
}

fn attenuation(text: &str) -> Result<[f64; 3], Diagnostic> {
    const WANTED: &str = "Write three numbers, k₀ k₁ k₂, none negative and not all zero.";
    let terms = tuple(text, 3, WANTED)?;
    let usable = terms.iter().all(|&term| term >= 0.0) && terms != [0.0; 3];
    if usable { Ok(terms) } else { Err(Diagnostic::error(WANTED).at(0..text.len())) }
}

pub(super) fn no_such_setting(name: &str) -> String {
    match Key::resembling(name) {
        Some(near) => format!("There is no setting “{name}”. Did you mean {}?", near.name()),
        None => format!("There is no setting “{name}”."),
    }
}

fn check_changes(text: &str) -> Result<(), Diagnostic> {
    for (name, value) in link::pairs(text) {
        let key = Key::named(&name).ok_or_else(|| Diagnostic::error(no_such_setting(&name)))?;
        if key == Key::COMPARE {
            return Err(Diagnostic::error("The second picture cannot have a comparison of its own."));
        }
        if !value.is_empty() {
            Value::read(key, &value)
                .map_err(|fault| Diagnostic::error(format!("{name}: {}", fault.message)))?;
        }
    }
    Ok(())
}

fn check_controls(text: &str) -> Result<(), Diagnostic> {
    match words(text).find(|word| !word.starts_with('$') && *word != "auto" && Key::named(word).is_none()) {
        Some(word) => {
            Err(Diagnostic::error(no_such_setting(word) + " Write a named number as $a.")
                .at(span_of(word, text)))
        }
        None => Ok(()),
    }
}
