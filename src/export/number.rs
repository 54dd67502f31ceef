//! Numbers as a text file holds them: with the fewest digits that read back as the same `f32`.

use std::fmt::{Display, Formatter, Result};

/// Some numbers, and what goes between them.
pub struct Numbers<'a>(pub &'a [f32], pub &'a str);

impl Display for Numbers<'_> {
    fn fmt(&self, text: &mut Formatter) -> Result {
        for (index, &number) in self.0.iter().enumerate() {
            text.write_str(if index == 0 { "" } else { self.1 })?;
            match number.abs() {
                0.0 => text.write_str("0"),
                1e-4..1e9 => write!(text, "{number}"),
                _ => write!(text, "{number:e}"),
            }?;
        }
        Ok(())
    }
}
