//! The grammar of choices, logic and comparisons: all that binds more loosely than a sum.

use super::parse::{Parsed, Parser};
use super::syntax::Form;
use super::tokens::*;

impl Parser<'_> {
    /// `c ? a : b`, `a if c else b`, `if c then a else b`, and Desmos's `{c: a, b}`.
    pub fn conditional(&mut self) -> Parsed {
        let start = self.index;
        let is_statement = self.kind() == IF && self.has_then();
        self.index += usize::from(is_statement);
        let first = self.logic(0)?;
        if self.eat(OVER) {
            let divisor = self.logic(0)?;
            return Ok(self.binary('/', first, divisor, start));
        }
        let (condition, chosen, separator) = if self.eat('?') {
            (first, self.nested(Self::conditional)?, if is_statement { ELSE } else { ':' })
        } else if is_statement {
            return Err(self.tokens[start].error("Write a choice as “x < 0 ? a : b”."));
        } else if self.eat(IF) {
            (self.logic(0)?, first, ELSE)
        } else if start > 0 && self.tokens[start - 1].is("{,") && self.eat(':') {
            (first, self.logic(0)?, ',')
        } else {
            return Ok(first);
        };
        let other = match self.eat(separator) {
            true => self.nested(Self::conditional)?,
            false if separator == ':' => return Err(self.unexpected()),
            false => self.leaf(Form::Number(f64::NAN), start),
        };
        Ok(self.node(Form::Choice, vec![condition, chosen, other], start))
    }

    /// Whether the `if` here has a `then`, rather than being the function `if(c, a, b)`.
    fn has_then(&self) -> bool {
        let after = skip(self.tokens, self.index + 1);
        inside(&self.tokens[self.index + 1..after]).is_none_or(|held| count(held, ",;") == 0)
    }

    /// From the loosest level: or, and, then comparisons.
    fn logic(&mut self, level: usize) -> Parsed {
        let Some(&kinds) = ["∨", "∧", COMPARISONS].get(level) else { return self.sum() };
        let start = self.index;
        let (mut operators, mut operands) = (Vec::new(), Vec::new());
        loop {
            operands.push(self.logic(level + 1)?);
            let (operator, length) = match self.kind() {
                '|' if self.is_double_bar() => ('∨', 2),
                '=' if self.depth > 1 => ('≡', 1),
                other => (other, 1),
            };
            if !has(kinds, operator) {
                break;
            }
            operators.push(operator);
            self.index += length;
        }
        if kinds == COMPARISONS && !operators.is_empty() {
            return Ok(self.node(Form::Comparison(operators), operands, start));
        }
        Ok(self.chain(operators, operands, start))
    }

    /// What follows a `not`. Python's takes a whole comparison, and C's `!` is put before a bracket.
    pub fn denial(&mut self, start: usize) -> Parsed {
        let rule = if self.kind() == '(' { Self::signed } else { |parser: &mut Self| parser.logic(2) };
        let operand = self.nested(rule)?;
        Ok(self.binary('≡', operand, self.leaf(Form::Number(0.0), start), start))
    }
}
