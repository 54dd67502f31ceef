//! The grammar of expressions: operators, brackets and unwritten products. `calls` has names and functions,
//! and `conditions` has choices.
//!
//! Wherever tools disagree on a reading, the one that is taken comes with a warning.

use super::MAX_NESTING;
use super::faults::{Fault, Message, Warnings, fault, fault_at};
use super::syntax::{Expr, Form, Part};
use super::tokens::*;
use super::words::Scope;
use crate::engines::FULL;
use crate::text::parse_number;

pub type Parsed = Result<Expr, Fault>;

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub index: usize,
    pub scope: Scope<'a>,
    pub warnings: &'a mut Warnings,
    pub depth: usize,
    /// Whether the next `|` after an operand closes an absolute value.
    is_in_bars: bool,
}

/// Reads all of `tokens`, which came from `text`, as one expression or as three with commas between.
pub fn parse(text: &str, tokens: &[Token], scope: Scope, warnings: &mut Warnings) -> Parsed {
    let tokens = scope.separate(text, tokens, warnings)?;
    let mut parser = Parser { text, tokens: &tokens, index: 0, scope, warnings, depth: 0, is_in_bars: false };
    let items = parser.list()?;
    if parser.index < tokens.len() {
        return Err(parser.unexpected());
    }
    if items.len() > 1 && parser.is_like_decimal(0) {
        parser.warn(0, "The commas were read as separating x, y and z. For a decimal, write a point.");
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

    pub fn span_from(&self, start: usize) -> std::ops::Range<usize> {
        span_of(self.tokens.get(start..self.index).unwrap_or_default())
    }

    /// A node for the tokens from `start` to here.
    pub fn node(&self, form: Form, operands: Vec<Expr>, start: usize) -> Expr {
        Expr(Box::new(Part { form, operands, span: self.span_from(start) }))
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

    /// Marks the tokens from `start` to here, or the one at `start` if there are none.
    #[inline(always)]
    pub fn warn(&mut self, start: usize, message: impl Message) {
        let marked = self.tokens.get(start..self.index.max(start + 1));
        self.warnings.add(message, &span_of(marked.unwrap_or_default()));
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
            '"' => super::code::PROGRAM,
            ':' => "A colon is out of place here. To divide, write /. Start a title or a comment with #.",
            '¬' => "Factorials are not understood. Write the product out.",
            _ => "This is out of place. Check the operators and brackets round it.",
        })
    }

    /// Runs `rule` one level deeper. Every cycle in the grammar passes through here.
    pub fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth > MAX_NESTING {
            return Err(super::too_deep(&self.span_from(self.index - 1)));
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    fn list(&mut self) -> Result<Vec<Expr>, Fault> {
        let (mut items, mut separator) = (Vec::new(), None);
        loop {
            items.push(self.nested(if FULL { Self::conditional } else { Self::sum })?);
            // Desmos and GeoGebra users, and those with decimal commas, separate with semicolons.
            let kind = *separator.get_or_insert(self.kind());
            if !(has(",;", kind) && self.eat(kind)) || has(CLOSERS, self.kind()) {
                return Ok(items);
            }
        }
    }

    /// Whether the tokens at `index` are like `0,5`, where a list may hide a decimal comma.
    pub fn is_like_decimal(&self, index: usize) -> bool {
        matches!(self.tokens.get(index..index + 3), Some([whole, comma, rest])
            if whole.kind == NUMBER && comma.kind == ',' && rest.kind == NUMBER && rest.gap == Gap::None)
    }

    fn one_or_vector(&self, mut items: Vec<Expr>, start: usize) -> Parsed {
        match items.len() {
            1 => Ok(items.swap_remove(0)),
            3 => Ok(self.node(Form::Vector, items, start)),
            _ => Err(fault_at(
                "Commas here should separate three coordinates: (x, y, z).",
                &self.span_from(start),
            )),
        }
    }

    pub fn sum(&mut self) -> Parsed {
        let start = self.index;
        let (mut operators, mut operands) = (Vec::new(), Vec::new());
        loop {
            operands.push(self.product()?);
            if !has("+-", self.kind()) {
                return Ok(self.chain(operators, operands, start));
            }
            operators.push(self.kind());
            self.index += 1;
        }
    }

    pub fn is_double_bar(&self) -> bool {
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
            if has("*/%", operator) {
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
        } else if next.kind == '|' && has("+-", kind_at(self.tokens, self.index + 1)) {
            self.warn(
                self.index,
                "This bar was read as opening an absolute value. To nest them, write abs(…).",
            );
        } else if next.kind == '(' && !self.is_tight() && self.is_number_in_brackets(self.index) {
            self.warn(
                self.index + 1,
                "This was read as a factor. If it is the number of an equation, remove it.",
            );
        } else if FULL
            && next.kind == FRACTION
            && self.tokens[before].kind == NUMBER
            && self.is_number_in_brackets(self.index + 1)
            && self.is_number_in_brackets(self.index + 4)
        {
            self.warn(before, "This was read as a product. For a mixed number, write + before the fraction.");
        }
        self.power()
    }

    fn is_number_in_brackets(&self, index: usize) -> bool {
        kind_at(self.tokens, index + 1) == NUMBER && has(CLOSERS, kind_at(self.tokens, index + 2))
    }

    /// Number over number is a fraction; otherwise a product written without a space binds tighter than `/`.
    fn divisor(&mut self, dividend: &Expr) -> Parsed {
        let start = self.index;
        let mut factors = vec![self.signed()?];
        let is_fraction = dividend.is_number() && factors[0].is_number();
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
        } else if FULL && self.eat('¬') {
            self.denial(start)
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
        let is_exponential = matches!(base.form, Form::Number(_) | Form::Constant((_, std::f64::consts::E)));
        let written = &self.tokens[first..self.index];
        if matches!(exponent.form, Form::Chain(_)) && count(written, "^") > 0 {
            self.warn(
                start,
                "Powers were taken from the right: a^b^c is a^(b^c). For the other, write (a^b)^c.",
            );
        } else if is_bare && self.is_tight() {
            let is_halved = self.kind() == '/' && (is_exponential || self.tokens[self.index - 1].word == "1");
            let may_go_on = is_exponential || !exponent.is_number();
            if is_halved || may_go_on && self.is_at_factor() && !self.is_at_function() {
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
            FRACTION if FULL => {
                self.index += 1;
                let (above, below) = (self.nested(Self::atom)?, self.nested(Self::atom)?);
                if matches!(&self.tokens[self.index - 1], Token { kind: NUMBER, word, .. } if word.len() > 1)
                {
                    self.warn(
                        self.index - 1,
                        "All of this was read as the divisor. To be sure, put it in braces.",
                    );
                }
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
            _ if !FULL => Ok(held),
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
        let mut partners = OPENERS.chars().zip(CLOSERS.chars());
        let closer = partners.find(|pair| pair.0 == opener.kind).map_or('|', |pair| pair.1);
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
