//! What is wrong with a setting, in the form that a page is told.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Severity};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub key: String,
    pub severity: Severity,
    pub message: String,
    /// The place in the setting's text, in UTF-16 units as JavaScript counts.
    pub span: Option<Range<usize>>,
}

impl Problem {
    /// `text` is what the diagnostic's span points into.
    pub fn new(key: String, diagnostic: Diagnostic, text: &str) -> Self {
        let units = |end: usize| text.get(..end).unwrap_or(text).chars().map(char::len_utf16).sum();
        let Diagnostic { severity, message, span } = diagnostic;
        Self { key, severity, message, span: span.map(|span| units(span.start)..units(span.end)) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
