//! Settings as the form-encoded fragment of an address, and back.

use super::Key;

/// The names and texts in `shading=flat&paused`, with or without the address before it. A bare name is `true`.
pub fn pairs(link: &str) -> Vec<(String, String)> {
    let link = link.trim();
    // A colour's `#` may come unescaped, so only one before the first value ends the address.
    let is_address = |before: &str| before.split_once('=').is_none_or(|(name, _)| name.contains('?'));
    let fragment =
        link.split_once('#').filter(|(before, _)| is_address(before)).map_or(link, |(_, after)| after);
    let decode = |part: &str| {
        // Copied from a page's source, a link has `&amp;` between its settings.
        let part = part.strip_prefix("amp;").unwrap_or(part);
        let (name, text) = form_urlencoded::parse(part.as_bytes()).next()?;
        Some((name.into_owned(), if part.contains('=') { text.into_owned() } else { "true".into() }))
    };
    fragment.split('&').filter_map(decode).collect()
}

/// The fragment that holds these values, without its `#`.
pub fn encode(values: &[(Key, String)]) -> String {
    let mut link = String::new();
    for (key, text) in values {
        link.extend([if link.is_empty() { "" } else { "&" }, &key.name(), "="]);
        link.extend(form_urlencoded::byte_serialize(text.as_bytes()));
    }
    link
}

/// The values in a link whose names are keys.
pub fn known_values(link: &str) -> impl Iterator<Item = (Key, String)> + use<> {
    pairs(link).into_iter().filter_map(|(name, text)| Some((Key::named(&name)?, text)))
}
