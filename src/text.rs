//! Numbers to text and back, and text into markup.
//!
//! Every conversion of a float goes through here, so that the wasm build carries one of each.

/// Reads a decimal such as `-1.5e3`. Anything else, or a value too large for an `f64`, is `None`.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Writes `value` to at most `digits` significant digits, without trailing zeros.
pub fn format_number(value: f64, digits: usize) -> String {
    let rounded = parse_number(&format!("{value:.*e}", digits.max(1) - 1)).unwrap_or(value) + 0.0;
    if rounded == 0.0 || (1e-6..1e21).contains(&rounded.abs()) {
        format!("{rounded}")
    } else {
        format!("{rounded:e}")
    }
}

/// Makes `text` safe inside an HTML or XML element, or a quoted attribute.
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            other => escaped.push(other),
        }
    }
    escaped
}
