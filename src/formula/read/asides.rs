//! The part of the scanner that skips what is not mathematics: comments, continuations and equation numbers.

use super::letters::{is_among, is_letter};
use super::scan::{LIBRARIES, Scanner, after_spaces};
use super::tokens::{Gap, Token};

impl Scanner<'_> {
    fn skip_line(&mut self) {
        let is_one_line = self.is_lenient && !self.plain.text.trim_ascii().contains('\n');
        if let Some((before, _)) = self.rest.split_once('=').filter(|_| is_one_line) {
            let head = before.trim_ascii_end();
            let name = head.rsplit_once('(').filter(|_| head.ends_with(')')).map_or(head, |(name, _)| name);
            self.rest = &self.rest[name.rfind(' ').unwrap_or(0)..];
            self.warn("The line ends seem to be lost, so this comment was ended at the next definition.");
            self.push('\n');
        } else {
            self.take_while(|c| c != '\n');
        }
    }

    pub fn comment(&mut self) -> bool {
        if self.eat("/*") {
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
        } else if self.eat("#") {
            self.skip_line();
        } else {
            return false;
        }
        true
    }

    /// MATLAB's `...` joins two lines, unless it stands between the ends of a range.
    pub fn ellipsis(&mut self) -> bool {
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

    /// A book's `(2.1)`, set apart at the end of a line.
    pub fn equation_number(&mut self) -> bool {
        let Some(held) = self.rest.strip_prefix('(') else { return false };
        let after = held.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let before = &self.plain.text[..self.plain.text.len() - self.rest.len()];
        let is_apart = self.gap == Gap::Line || before.ends_with("   ") || self.last_kind() == ',';
        let is_complete =
            self.tokens.last().is_some_and(Token::ends_operand) || ",;".contains(self.last_kind());
        let ends_line = after.strip_prefix(')').is_some_and(|rest| after_spaces(rest).starts_with('\n'));
        let is_number = after.len() < held.len() && ends_line && is_apart && is_complete;
        if is_number {
            self.rest = &after[1..];
        }
        is_number
    }

    /// `%` is a remainder in C and Python, starts a comment in MATLAB and LaTeX, and marks Maxima's constants.
    pub fn percent(&mut self) {
        let next = after_spaces(self.rest);
        let word = next.split(|c| !is_letter(c)).next().unwrap_or("");
        if is_among(word, "pi e") && next.len() == self.rest.len() {
            return;
        }
        let is_prose = next[word.len()..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(is_letter));
        let is_known =
            is_among(word, LIBRARIES) || self.tokens.iter().take(1000).any(|token| token.word == word);
        if !self.follows_operand() || next.starts_with('\n') {
            self.skip_line();
        } else if !is_prose && (word.len() < 3 || is_known) {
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
