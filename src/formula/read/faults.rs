//! Errors and warnings on their way out of the reader.

use std::ops::Range;

use crate::diagnostic::Diagnostic;

/// Boxed, so that each `?` moves one word: that saves kilobytes of wasm.
pub type Fault = Box<Diagnostic>;

pub fn fault(message: &str) -> Fault {
    Box::new(Diagnostic::error(message))
}

pub fn fault_at(message: &str, span: Range<usize>) -> Fault {
    placed(fault(message), &span)
}

pub fn placed(mut fault: Fault, span: &Range<usize>) -> Fault {
    fault.span = Some(span.clone());
    fault
}

/// The warnings of one reading: each said once, and few enough to read.
#[derive(Default)]
pub struct Warnings(pub Vec<Diagnostic>);

impl Warnings {
    pub fn add(&mut self, message: &str, span: Range<usize>) {
        if self.0.len() < 8 && self.0.iter().all(|other| other.message != message) {
            self.0.push(Diagnostic::warning(message).at(span));
        }
    }
}
