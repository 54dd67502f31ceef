//! What the light engine leaves out. A figure that asks for any of it moves to the full engine.
//!
//! Both engines are built from the same code. Whatever only a test of [`FULL`] leads to is dropped from the light one.

use crate::formula::NEEDS_FULL_ENGINE;
use crate::settings::{Key, Settings};

pub const FULL: bool = cfg!(feature = "full");

/// The settings that only the full engine can show, unless they keep their defaults.
const EXTRAS: [Key; 8] = [
    Key::SHADOWS,
    Key::PATTERN,
    Key::REFLECTION,
    Key::SKY,
    Key::CUBE_MAP,
    Key::SPHERE_MAP,
    Key::COMPARE,
    Key::PROBE,
];

/// A control counts as well as a value, since changing engines would take the control from under a reader's hand.
/// The software renderer is left out too, but only drawing shows whether it is needed.
pub fn needs_upgrade(settings: &Settings) -> bool {
    let has_control = |key: Key| settings.lists(Key::CONTROLS, key.setting().name);
    !FULL
        && (EXTRAS.iter().any(|&key| has_control(key) || settings.text(key) != key.default_text())
            || [Key::FORMULA, Key::PARAMETERS, Key::U_RANGE, Key::V_RANGE, Key::VIEW]
                .into_iter()
                .any(has_control)
            || settings.problems().any(|problem| problem.message == NEEDS_FULL_ENGINE)
            || settings.choice(Key::VIEW) == "normal-error")
}

/// A shader's or a style sheet's text: whole in the full engine, and without comments or indentation in the light one.
macro_rules! source_text {
    ($($path:literal),+) => {{
        const WHOLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $($path),+));
        const BARE: ([u8; WHOLE.len()], usize) = $crate::engines::without_comments(WHOLE.as_bytes());
        const KEPT: [u8; BARE.1] = *BARE.0.first_chunk().unwrap();
        match str::from_utf8(&KEPT) {
            Ok(bare) if !$crate::engines::FULL => bare,
            _ => WHOLE,
        }
    }};
}
pub(crate) use source_text;

/// What is kept, and its length.
pub const fn without_comments<const LENGTH: usize>(text: &[u8]) -> ([u8; LENGTH], usize) {
    let (mut kept, mut length, mut at) = ([0; LENGTH], 0, 0);
    while at < text.len() {
        match text.split_at(at).1 {
            [b'/', b'/', ..] => {
                while text[at + 1] != b'\n' {
                    at += 1;
                }
            }
            [b'/', b'*', ..] => {
                while !matches!(text.split_at(at).0, [.., b'*']) || text[at] != b'/' {
                    at += 1;
                }
            }
            [b' ' | b'\n', ..] if length == 0 || kept[length - 1] == b'\n' => {}
            _ => {
                kept[length] = text[at];
                length += 1;
            }
        }
        at += 1;
    }
    (kept, length)
}
