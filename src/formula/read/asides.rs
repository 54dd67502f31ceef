//! The part of the scanner that skips what is not mathematics: comments, continuations and equation numbers.

use super::code::LIBRARIES;
use super::functions;
use super::letters::{is_among, is_letter};
use super::scan::{Scanner, after_spaces};
use super::tokens::{Gap, NUMBER, Token};
use crate::engines::FULL;

impl Scanner<'_> {
    /// Notes what the text as a whole says of its notation, and skips the quotes if it is all one string.
    pub fn open_paste(&mut self) {
        let text = self.rest.trim_ascii();
        self.latex.is_latex = text.contains('\\');
        self.is_maple = text.contains(":=");
        self.is_quoted = text
            .strip_prefix('"')
            .and_then(|held| held.strip_suffix('"'))
            .is_some_and(|held| !held.contains('"'));
    }

    pub fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
    }

    pub fn skip_line(&mut self) {
        let is_one_line = FULL && self.is_lenient && !self.plain.text.trim_ascii().contains('\n');
        if is_one_line && let Some((before, _)) = self.rest.split_once('=') {
            let head = before.trim_ascii_end();
            let name = head.rsplit_once('(').filter(|_| head.ends_with(')')).map_or(head, |(name, _)| name);
            self.rest = &self.rest[name.rfind(' ').unwrap_or(0)..];
            self.warn("The line ends seem to be lost, so this comment was ended at the next definition.");
            self.push('\n');
        } else {
            self.take_while(|c| c != '\n');
        }
    }

    /// Skips an aside, and says whether there was one.
    pub fn aside(&mut self) -> bool {
        let is_aside = self.comment() || self.ellipsis() || self.equation_number();
        if is_aside {
            self.push(' ');
        }
        is_aside
    }

    fn comment(&mut self) -> bool {
        if self.eat("\"\"\"") {
            self.skip_past("\"\"\"");
        } else if self.eat("```") {
            // The fence round code in Markdown, with the language's name.
            if self.rest.trim_start_matches(is_letter).starts_with('\n') {
                self.take_while(is_letter);
            }
        } else if self.is_quoted && self.eat("\"") {
        } else if self.eat("/*") {
            self.skip_past("*/");
        } else if self.eat("(*") {
            self.skip_past("*)");
        } else if self.eat("//") {
            let next = after_spaces(self.rest);
            let is_short = !next.chars().take(3).all(is_letter) && !next.starts_with('\n');
            if self.follows_operand() && is_short {
                self.warn(
                    "“//” was read as the start of a comment. To divide and round down, write floor(a/b).",
                );
            }
            self.skip_line();
        } else {
            return false;
        }
        true
    }

    /// MATLAB's `...` joins two lines, unless it stands between the ends of a range.
    fn ellipsis(&mut self) -> bool {
        if !self.eat("...") {
            return false;
        }
        self.rest = after_spaces(self.rest);
        if self.eat("%") {
            self.skip_line();
        }
        if self.follows_operand() && !self.rest.starts_with(['\n', '+', '-', '*', '/', '.']) {
            self.push('‥');
        }
        self.take_while(|c| c == '\n');
        true
    }

    /// A book's `(2.1)`, set apart at the end of a line or before a definition.
    fn equation_number(&mut self) -> bool {
        let Some(held) = self.rest.strip_prefix('(') else { return false };
        let Some(after) = held.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').strip_prefix(')')
        else {
            return false;
        };
        let before = &self.plain.text[..self.plain.text.len() - self.rest.len()];
        let is_apart = self.gap == Gap::Line || before.ends_with("   ") || ",;".contains(self.last_kind());
        let is_complete =
            |last: &Token| last.ends_operand() && functions::find(&last.word).is_none() || last.is(",;");
        let ends_statement = after_spaces(after).starts_with('\n') || Self::is_head(after);
        let is_number = !held.starts_with(')')
            && ends_statement
            && is_apart
            && self.tokens.last().is_none_or(is_complete);
        if is_number {
            self.rest = after;
        }
        is_number
    }

    /// `%` is a remainder in C and Python, starts a comment in MATLAB and LaTeX, and marks Maxima's constants.
    pub fn percent(&mut self) {
        let next = after_spaces(self.rest);
        let word = next.split(|c| !is_letter(c)).next().unwrap_or("");
        if is_among(word, "pi e") && next.len() == self.rest.len() && !self.follows_operand() {
            return;
        }
        let is_prose = next[word.len()..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(is_letter));
        let is_known =
            is_among(word, LIBRARIES) || self.tokens.iter().take(1000).any(|token| token.word == word);
        let may_be_per_cent = self.last_kind() == NUMBER && self.gap == Gap::None;
        if !self.follows_operand() || next.starts_with('\n') && !may_be_per_cent {
            self.skip_line();
        } else if !is_prose && !next.starts_with('\n') && (word.len() < 3 || is_known) {
            self.warn(
                "“%” was read as mod(a, b), which has the sign of b. For the sign of a, write fmod(a, b).",
            );
            self.push('%');
        } else {
            self.warn("“%” was read as the start of a comment. For a remainder, write mod(a, b).");
            self.skip_line();
        }
    }
}
