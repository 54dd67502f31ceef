//! Numbers to text and back, and text into markup.
//!
//! Every conversion of a float goes through here. In a page the browser does them, which saves a download of 20 kB.

/// Reads a decimal such as `-1.5e3`. Anything else, or a value too large for an `f64`, is `None`.
pub fn parse_number(text: &str) -> Option<f64> {
    let is_decimal = |byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-');
    let value = decimal::read(text);
    (!text.is_empty() && text.bytes().all(is_decimal) && value.is_finite()).then_some(value)
}

/// Writes `value` to at most `digits` significant digits, without trailing zeros.
pub fn format_number(value: f64, digits: usize) -> String {
    let rounded = parse_number(&decimal::scientific(value, digits.clamp(1, 17) - 1)).unwrap_or(value);
    decimal::shortest(rounded + 0.0)
}

#[cfg(not(target_arch = "wasm32"))]
mod decimal {
    pub fn read(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }

    pub fn scientific(value: f64, places: usize) -> String {
        format!("{value:.places$e}")
    }

    /// With an exponent where JavaScript would use one.
    pub fn shortest(value: f64) -> String {
        if value == 0.0 || (1e-6..1e21).contains(&value.abs()) {
            format!("{value}")
        } else {
            format!("{value:e}")
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod decimal {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = Number)]
        pub fn read(text: &str) -> f64;

        #[wasm_bindgen(js_namespace = ["Number", "prototype", "toExponential"], js_name = call)]
        pub fn scientific(value: f64, places: usize) -> String;

        #[wasm_bindgen(js_name = String)]
        fn to_text(value: f64) -> String;
    }

    pub fn shortest(value: f64) -> String {
        let mut text = to_text(value);
        text.retain(|character| character != '+');
        text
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
