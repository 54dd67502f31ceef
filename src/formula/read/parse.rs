//! The grammar of expressions: operators, brackets and unwritten products. `calls` has names and functions.
//!
//! Wherever tools disagree on a reading, the one that is taken comes with a warning.

use super::MAX_NESTING;
use super::faults::{Fault, Warnings, fault, fault_at};
use super::syntax::{Expr, Form, Part};
use super::tokens::*;
use super::words::Scope;
use crate::text::parse_number;

pub type Parsed = Result<Expr, Fault>;

const COMPARISONS: &str = "<≤>≥≡≠";

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub index: usize,
    pub scope: Scope<'a>,
    pub warnings: &'a mut Warnings,
    depth: usize,
    /// Whether the next `|` after an operand closes an absolute value.
    is_in_bars: bool,
}

/// Reads all of `tokens`, which came from `text`, as one expression or as three with commas between.
pub fn parse(text: &str, tokens: &[Token], scope: Scope, warnings: &mut Warnings) -> Parsed {
    let tokens = scope.separate(tokens, warnings);
    let mut parser = Parser { text, tokens: &tokens, index: 0, scope, warnings, depth: 0, is_in_bars: false };
    let items = parser.list()?;
    if parser.index < tokens.len() {
        return Err(parser.unexpected());
    }
    parser.one_or_vector(items, 0)
}

impl<'a> Parser<'a> {
    pub fn kind(&self) -> char {
        kind_at(self.tokens, self.index)
    }

    pub fn eat(&mut self, kind: char) -> bool {
        let is_next = self.kind() == kind && self.index < self.tokens.len();
        self.index += usize::from(is_next);
        is_next
    }

    /// Whether the next token touches the one before it.
    pub fn is_tight(&self) -> bool {
        self.tokens.get(self.index).is_some_and(|token| token.gap == Gap::None)
    }

    /// A node for the tokens from `start` to here.
    pub fn node(&self, form: Form, operands: Vec<Expr>, start: usize) -> Expr {
        Expr(Box::new(Part { form, operands, span: span_of(&self.tokens[start..self.index]) }))
    }

    pub fn leaf(&self, form: Form, start: usize) -> Expr {
        self.node(form, Vec::new(), start)
    }

    pub fn unary(&self, form: Form, operand: Expr, start: usize) -> Expr {
        self.node(form, vec![operand], start)
    }

    pub fn binary(&self, operator: char, a: Expr, b: Expr, start: usize) -> Expr {
        self.node(Form::Chain(vec![operator]), vec![a, b], start)
    }

    pub fn chain(&self, operators: Vec<char>, mut operands: Vec<Expr>, start: usize) -> Expr {
        match operands.len() {
            1 => operands.swap_remove(0),
            _ => self.node(Form::Chain(operators), operands, start),
        }
    }

    pub fn warn(&mut self, start: usize, message: &str) {
        let end = self.index.max(start + 1).min(self.tokens.len());
        self.warnings.add(message, span_of(&self.tokens[start.min(end)..end]));
    }

    pub fn unexpected(&self) -> Fault {
        let Some(token) = self.tokens.get(self.index).or(self.tokens.last()) else {
            return fault("A value is missing.");
        };
        token.error(match token.kind {
            _ if self.index >= self.tokens.len() => "Something is missing after this.",
            '=' => {
                "Only a name can be defined. Solve this equation for z, or give x, y and z in two parameters."
            }
            '"' => super::scan::PROGRAM,
            '¬' => "Factorials are not understood. Write the product out.",
            _ => "This is out of place. Check the operators and brackets round it.",
        })
    }

    /// Runs `rule` one level deeper. Every cycle in the grammar passes through here.
    pub fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth > MAX_NESTING {
            return Err(super::too_deep(span_of(&self.tokens[self.index - 1..self.index])));
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    fn list(&mut self) -> Result<Vec<Expr>, Fault> {
        let mut items = Vec::new();
        loop {
            items.push(self.nested(Self::conditional)?);
            // Desmos and GeoGebra users, and those with decimal commas, separate with semicolons.
            if !(self.eat(',') || self.depth > 0 && self.eat(';')) || CLOSERS.contains(self.kind()) {
                return Ok(items);
            }
        }
    }

    fn one_or_vector(&self, mut items: Vec<Expr>, start: usize) -> Parsed {
        match items.len() {
            1 => Ok(items.swap_remove(0)),
            3 => Ok(self.node(Form::Vector, items, start)),
            _ => Err(fault_at(
                "Commas here should separate three coordinates: (x, y, z).",
                span_of(&self.tokens[start..self.index]),
            )),
        }
    }

    /// `c ? a : b`, `a if c else b`, `if c then a else b`, and Desmos's `{c: a, b}`.
    fn conditional(&mut self) -> Parsed {
        let start = self.index;
        let is_statement = self.kind() == IF && self.has_then();
        self.index += usize::from(is_statement);
        let first = self.operation(0)?;
        if self.eat(OVER) {
            let divisor = self.operation(0)?;
            return Ok(self.binary('/', first, divisor, start));
        }
        let (condition, chosen, separator) = if self.eat('?') {
            (first, self.nested(Self::conditional)?, if is_statement { ELSE } else { ':' })
        } else if self.eat(IF) {
            (self.operation(0)?, first, ELSE)
        } else if start > 0 && self.tokens[start - 1].is("{,") && self.eat(':') {
            (first, self.operation(0)?, ',')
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

    /// Operators that bind more loosely than a product, from the loosest.
    fn operation(&mut self, level: usize) -> Parsed {
        let Some(&kinds) = ["∨", "∧", COMPARISONS, "+-"].get(level) else { return self.product() };
        let start = self.index;
        let (mut operators, mut operands) = (Vec::new(), Vec::new());
        loop {
            operands.push(self.operation(level + 1)?);
            let (operator, length) = match self.kind() {
                '|' if self.is_double_bar() => ('∨', 2),
                '=' if self.depth > 1 => ('≡', 1),
                other => (other, 1),
            };
            if !kinds.contains(operator) {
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

    fn is_double_bar(&self) -> bool {
        !self.is_in_bars && self.kind() == '|' && kind_at(self.tokens, self.index + 1) == '|'
    }

    /// Whether a factor follows with no operator before it.
    pub fn is_at_factor(&self) -> bool {
        let is_closing_bar = self.kind() == '|' && (self.is_in_bars || self.is_double_bar());
        !is_closing_bar && !self.is_at_mod() && self.tokens.get(self.index).is_some_and(Token::starts_operand)
    }

    fn is_at_mod(&self) -> bool {
        let is_call =
            self.tokens.get(self.index + 1).is_some_and(|next| next.is(OPENERS) && next.gap == Gap::None);
        !is_call
            && self.tokens.get(self.index).is_some_and(|token| token.word == "mod")
            && !self.scope.owns("mod")
    }

    fn product(&mut self) -> Parsed {
        let start = self.index;
        let (mut operators, mut operands) = (Vec::new(), vec![self.signed()?]);
        loop {
            let operator = if self.is_at_mod() { '%' } else { self.kind() };
            if "*/%".contains(operator) {
                self.index += 1;
                operators.push(operator);
                let factor =
                    if operator == '/' { self.divisor(&operands[operands.len() - 1]) } else { self.signed() };
                operands.push(factor?);
            } else if self.is_at_factor() {
                operators.push('*');
                operands.push(self.unwritten_factor()?);
            } else {
                return Ok(self.chain(operators, operands, start));
            }
        }
    }

    pub fn unwritten_factor(&mut self) -> Parsed {
        let (before, next) = (self.index - 1, &self.tokens[self.index]);
        if next.kind == NUMBER && self.tokens[before].kind == NUMBER {
            return Err(next.error("Two numbers stand side by side. Put an operator between them."));
        } else if next.kind == NUMBER {
            self.warn(self.index, "This number was read as a factor. For a power, write ^ before it.");
        } else if next.kind == '|' && "+-".contains(kind_at(self.tokens, self.index + 1)) {
            self.warn(
                self.index,
                "This bar was read as opening an absolute value. To nest them, write abs(…).",
            );
        }
        self.power()
    }

    /// Number over number is a fraction; otherwise a product written without a space binds tighter than `/`.
    fn divisor(&mut self, dividend: &Expr) -> Parsed {
        let start = self.index;
        let mut factors = vec![self.signed()?];
        let unsigned = if matches!(dividend.form, Form::Negation) { &dividend.operands[0] } else { dividend };
        let is_fraction = matches!((&unsigned.form, &factors[0].form), (Form::Number(_), Form::Number(_)));
        if self.is_at_factor() && is_fraction && self.is_tight() {
            self.warn(start - 2, "This was read as a fraction times what follows: 1/2u is (1/2) u. For the other, write 1/(2u).");
        } else if self.is_at_factor() && !self.is_tight() && self.tokens[self.index].word == "π" {
            self.warn(
                start,
                "After a space, π is not part of the divisor: u/2 π is (u/2) π. For the other, write u/(2π).",
            );
        }
        while self.is_at_factor() && !is_fraction && self.is_tight() {
            factors.push(self.unwritten_factor()?);
        }
        if factors.len() > 1 {
            self.warn(
                start,
                "All of this was read as the divisor: u/2v is u/(2v). For the other, write (u/2) v.",
            );
        }
        Ok(self.chain(vec!['*'; factors.len() - 1], factors, start))
    }

    pub fn signed(&mut self) -> Parsed {
        let start = self.index;
        if self.eat('+') {
            self.nested(Self::signed)
        } else if self.eat('-') {
            let operand = self.nested(Self::signed)?;
            Ok(self.unary(Form::Negation, operand, start))
        } else if self.eat('¬') {
            // Python's `not` takes a whole comparison, and C's `!` is put before a bracket.
            let rule =
                if self.kind() == '(' { Self::signed } else { |parser: &mut Self| parser.operation(2) };
            let operand = self.nested(rule)?;
            Ok(self.binary('≡', operand, self.leaf(Form::Number(0.0), start), start))
        } else {
            self.power()
        }
    }

    pub fn power(&mut self) -> Parsed {
        let start = self.index;
        let mut base = self.atom()?;
        if self.eat('°') {
            base = self.unary(Form::Degrees, base, start);
        }
        if !self.eat('^') {
            return Ok(base);
        }
        let first = self.index;
        let exponent = self.nested(Self::signed)?;
        let is_bare = !self.tokens[self.index - 1].is(CLOSERS);
        let is_exponential = base.is_constant_named('e') || matches!(base.form, Form::Number(_));
        if matches!(&exponent.form, Form::Chain(_))
            && !self.tokens[first].is(OPENERS)
            && self.tokens[first].kind != FRACTION
        {
            self.warn(
                start,
                "Powers were taken from the right: a^b^c is a^(b^c). For the other, write (a^b)^c.",
            );
        } else if is_bare && self.is_tight() {
            let is_halved = self.kind() == '/' && (is_exponential || self.tokens[first].word == "1");
            if is_halved || is_exponential && self.is_at_factor() && !self.is_at_function() {
                self.warn(start, "The exponent ends here: e^2u is (e^2) u. For a longer one, write e^(2u).");
            }
        }
        Ok(self.binary('^', base, exponent, start))
    }

    pub fn atom(&mut self) -> Parsed {
        let start = self.index;
        let Some(token) = self.tokens.get(start) else { return Err(self.unexpected()) };
        match token.kind {
            NUMBER => {
                self.index += 1;
                let value =
                    parse_number(&token.word).ok_or_else(|| token.error("This number is too large."))?;
                Ok(self.leaf(Form::Number(value), start))
            }
            WORD | LIBRARY_WORD | IF => self.name(),
            FRACTION => {
                self.index += 1;
                let (above, below) = (self.nested(Self::atom)?, self.nested(Self::atom)?);
                Ok(self.binary('/', above, below, start))
            }
            _ if token.starts_operand() => self.group(),
            _ => Err(self.unexpected()),
        }
    }

    fn group(&mut self) -> Parsed {
        let (start, opener) = (self.index, self.kind());
        let items = self.bracketed()?;
        let held = self.one_or_vector(items, start)?;
        match opener {
            '|' | '⟦' => self.apply("abs", vec![held], start),
            '⌊' => self.apply("floor", vec![held], start),
            '⌈' => self.apply("ceil", vec![held], start),
            // Desmos's `{x < 1}` is 1 where it holds, and undefined elsewhere.
            _ if matches!(held.form, Form::Comparison(_)) && opener == '{' => {
                let one = self.leaf(Form::Number(1.0), start);
                self.apply("if", vec![held, one], start)
            }
            _ => Ok(held),
        }
    }

    /// The comma-separated items in the bracket that opens here.
    pub fn bracketed(&mut self) -> Result<Vec<Expr>, Fault> {
        let opener = &self.tokens[self.index];
        let closer = OPENERS
            .chars()
            .zip(CLOSERS.chars())
            .find(|pair| pair.0 == opener.kind)
            .map_or('|', |pair| pair.1);
        let unclosed = || opener.error("This bracket is not closed. Add its partner.");
        let was_in_bars = std::mem::replace(&mut self.is_in_bars, closer == '|');
        let end = skip(self.tokens, self.index);
        if closer != '|' && (end == self.index + 1 || self.tokens[end - 1].kind != closer) {
            return Err(unclosed());
        }
        self.index += 1;
        let items = self.list()?;
        self.is_in_bars = was_in_bars;
        match self.eat(closer) {
            true => Ok(items),
            false if closer == '|' || self.index == self.tokens.len() => Err(unclosed()),
            false => Err(self.unexpected()),
        }
    }
}
