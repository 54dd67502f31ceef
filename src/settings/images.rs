//! The addresses of a person's own environment images, put in order by their file names.

use crate::diagnostic::Diagnostic;

use super::numbers::span_of;

/// The usual names of each face, in the order +x, −x, +y, −y, +z, −z.
const FACE_NAMES: [&[&str]; 6] = [
    &["px", "posx", "xpos", "positivex", "right", "rt"],
    &["nx", "negx", "xneg", "negativex", "left", "lf"],
    &["py", "posy", "ypos", "positivey", "top", "up"],
    &["ny", "negy", "yneg", "negativey", "bottom", "down", "dn"],
    &["pz", "posz", "zpos", "positivez", "front", "ft"],
    &["nz", "negz", "zneg", "negativez", "back", "bk"],
];

/// What to call an image in a message: its fragment if it has one, as a dropped file does, else its file.
pub fn image_name(address: &str) -> &str {
    match address.rsplit_once('#') {
        Some((_, fragment)) => fragment,
        None if address.starts_with("data:") => "data:",
        None => address.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or(address),
    }
}

/// One address, or six in the order of the faces. Six that name no face at all are taken in that order.
pub(super) fn addresses(text: &str, count: usize) -> Result<Vec<&str>, Diagnostic> {
    if count == 1 {
        return Ok(vec![text.trim()]);
    }
    let given: Vec<&str> =
        text.split_whitespace().map(|address| address.trim_end_matches(',')).take(64).collect();
    if given.len() == count && given.iter().all(|address| face_of(address).is_none()) {
        return Ok(given);
    }
    let mut faces = vec![""; count];
    for address in given {
        let refuse = |why: &str| {
            Diagnostic::error(["“", image_name(address), why].concat()).at(span_of(address, text))
        };
        let face =
            face_of(address).ok_or_else(|| refuse("” names no face. Use px, nx, py, ny, pz and nz."))?;
        if !std::mem::replace(&mut faces[face], address).is_empty() {
            return Err(refuse("” is a second image for the same face."));
        }
    }
    match faces.iter().position(|address| address.is_empty()) {
        Some(face) => Err(Diagnostic::error(format!(
            "A face is missing: no image is named {}.",
            FACE_NAMES[face].join(" or ")
        ))),
        None => Ok(faces),
    }
}

/// The face that the last telling word of a file's name stands for: `sky_PosX.jpg`, `skyRight.png`, `pos-x.png`.
fn face_of(address: &str) -> Option<usize> {
    let name = image_name(address).to_ascii_lowercase();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let words: Vec<&str> = stem.split(|character: char| !character.is_ascii_alphabetic()).collect();
    (1..=words.len()).rev().find_map(|end| {
        let (last, joined) = (words[end - 1], words[end.saturating_sub(2)..end].concat());
        // A two-letter name inside a longer word, as in "canopy", is a coincidence.
        let matches = |name: &&str| last == *name || (name.len() > 2 && joined.ends_with(name));
        FACE_NAMES.iter().position(|names| names.iter().any(matches))
    })
}
