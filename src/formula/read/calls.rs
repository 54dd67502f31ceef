//! The grammar of names and of functions, with or without brackets round their operands.

use super::faults::{Fault, fault_at, only_in_full};
use super::functions::{self, FUNCTIONS, WRITTEN_WITH_POWERS};
use super::letters::is_among;
use super::parse::{Parsed, Parser};
use super::syntax::{Expr, Form};
use super::tokens::*;
use super::words::{warn_of_arc, without_grid_capital};
use crate::engines::FULL;

const CALL_BRACKETS: &str = "([{";

impl Parser<'_> {
    fn is_function(&self, index: usize) -> bool {
        let Some(token) = self.tokens.get(index).filter(|token| token.is_word()) else { return false };
        // `th` is tanh before an operand, and otherwise short for theta.
        let is_theta = token.word == "th"
            && !self.tokens.get(index + 1).is_some_and(|next| next.starts_operand() || next.kind == '^');
        (token.kind == LIBRARY_WORD || !self.scope.owns(&token.word))
            && !is_theta
            && functions::find(&token.word).is_some()
    }

    pub fn is_at_function(&self) -> bool {
        self.is_function(self.index)
    }

    pub fn name(&mut self) -> Parsed {
        let start = self.index;
        let token = &self.tokens[start];
        let is_function = token.kind == IF || self.is_at_function();
        self.index += 1;
        if is_function {
            return self.function(if token.kind == IF { "if" } else { &token.word }, start);
        }
        let form = self.meaning(&token.word, token.kind == LIBRARY_WORD);
        let is_called = self.is_tight() && has("([", self.kind()) && token.word.chars().nth(1).is_some();
        match &form {
            Form::Defined(index) => self.defined(*index, start),
            Form::Free(name) if token.kind == LIBRARY_WORD || is_called && !self.scope.owns(name) => {
                Err(token.error(|| self.scope.unknown(name, is_called)))
            }
            _ => Ok(self.leaf(form, start)),
        }
    }

    /// What a word that is no function stands for. The formula's own names come before the language's.
    fn meaning(&self, word: &str, is_from_library: bool) -> Form {
        let small = without_grid_capital(word);
        let name = if self.scope.owns(word) { word } else { &small };
        let is_own = !is_from_library && self.scope.owns(name);

        if is_own {
            let argument = self.scope.arguments.iter().position(|argument| *argument == name);
            argument
                .map(Form::Argument)
                .or(self.scope.definition(name).map(Form::Defined))
                .unwrap_or(Form::Free(small))
        } else if let Some(constant) = functions::constant(name).filter(|_| is_from_library || name != "τ") {
            Form::Constant(constant)
        } else if name == "time" {
            Form::Time
        } else {
            self.scope.unit_vector(name).map_or(Form::Free(small), Form::UnitVector)
        }
    }

    /// A use of one of the formula's own definitions. Left without operands, a function takes its arguments' names.
    fn defined(&mut self, index: usize, start: usize) -> Parsed {
        let definition = &self.scope.definitions[index];
        let (name, wanted) = (definition.name, definition.arguments.len());
        let bracket = inside(&self.tokens[self.index..skip(self.tokens, self.index)])
            .filter(|_| has("([", self.kind()));
        if wanted > 0 && !definition.is_in_block {
            let power = self.index + 1 + usize::from(kind_at(self.tokens, self.index + 1) == '-');
            let is_raised = self.kind() == '^' && kind_at(self.tokens, skip(self.tokens, power)) == '(';
            let exponent = if is_raised { self.exponent()? } else { None };
            if exponent.as_ref().is_some_and(is_minus_one) {
                let message =
                    || format!("Inverses are not worked out. For the reciprocal, write 1/{name}(…).");
                return Err(fault_at(message, &self.span_from(start)));
            }
            if bracket.is_some() || is_raised {
                let operands = self.bracketed()?;
                if operands.len() != wanted {
                    return Err(self.wrong_count(name, start));
                }
                let call = self.node(Form::Defined(index), operands, start);
                return Ok(self.raised(call, exponent, start));
            }
        } else if let Some(held) = bracket.filter(|held| held.iter().all(|t| t.kind == WORD || t.kind == ','))
        {
            if count(held, ",") == 1 {
                self.index += held.len() + 2; // `w(u, v)` only says what w depends on.
            } else if held.len() == 1 && self.is_tight() {
                self.warn(start, || format!("“{name}” has no arguments, so this was read as a product."));
            }
        }
        let operands = definition.arguments.iter().map(|argument| {
            let form = match self.meaning(argument, false) {
                Form::Defined(other) if !self.scope.definitions[other].arguments.is_empty() => {
                    Form::Free((*argument).into())
                }
                form => form,
            };
            self.leaf(form, start)
        });
        Ok(self.node(Form::Defined(index), operands.collect(), start))
    }

    fn wrong_count(&self, name: &str, start: usize) -> Fault {
        let message =
            || format!("“{name}” does not take this number of values. Check the commas in its brackets.");
        fault_at(message, &self.span_from(start))
    }

    /// The language's function `name` applied to `operands`.
    pub fn apply(&self, name: &str, operands: Vec<Expr>, start: usize) -> Parsed {
        match FUNCTIONS.iter().find(|function| function.is_spelled(name) && function.takes(operands.len())) {
            Some(function) => Ok(self.node(Form::Function(function), operands, start)),
            None => Err(self.wrong_count(name, start)),
        }
    }

    /// The power in `sin^2 u`.
    fn exponent(&mut self) -> Result<Option<Expr>, Fault> {
        if !self.eat('^') {
            return Ok(None);
        }
        let start = self.index;
        let is_negative = self.eat('-');
        let size = self.nested(Self::atom)?;
        if self.tokens[start].kind == NUMBER && matches!(size.form, Form::Number(11.0..)) {
            self.warn(start, "All these digits were read as the power. To be sure, add brackets: sin^2(2u).");
        }
        Ok(Some(if is_negative { self.unary(Form::Negation, size, start) } else { size }))
    }

    fn raised(&self, base: Expr, exponent: Option<Expr>, start: usize) -> Expr {
        match exponent {
            Some(exponent) => self.binary('^', base, exponent, start),
            None => base,
        }
    }

    fn function(&mut self, word: &str, start: usize) -> Parsed {
        let mut name = word;
        // The base in `log_2 u` or Maple's `log[2](u)`, or the degree in `\sqrt[3]{u}`.
        let is_indexed = FULL
            && self.kind() == '['
            && (self.source(start) == "\\sqrt"
                || is_among(word, "log root") && kind_at(self.tokens, skip(self.tokens, self.index)) == '(');
        let mut second =
            if is_indexed || FULL && self.eat('_') { Some(self.nested(Self::atom)?) } else { None };
        if is_indexed && word == "sqrt" {
            name = "root";
        } else if FULL && is_among(word, "atan arctan") {
            second = None; // SymPy's `\operatorname{atan}_{2}`.
        }
        let mut exponent = self.exponent()?;
        if exponent.as_ref().is_some_and(is_minus_one) {
            only_in_full()?;
            let inverse = functions::find(word)
                .and_then(|function| functions::find(&format!("arc{}", function.name())));
            if let Some(inverse) = inverse {
                (name, exponent) = (inverse.name(), None);
                self.warn(start, || {
                    format!("This was read as {name}. For the reciprocal, write 1/{word}(…).")
                });
            }
        }
        let (first, bracket) = (self.index, self.kind());
        let mut operands = if has(CALL_BRACKETS, bracket) {
            self.bracketed()?
        } else if !self.is_at_factor() && bracket != '-' && bracket != '|' {
            let message = || format!("“{word}” is a function. Give it something to work on: {word}(u).");
            return Err(self.tokens[start].error(message));
        } else {
            vec![self.nested(if is_among(word, "sqrt cbrt") {
                Self::radicand
            } else {
                Self::bare_operand
            })?]
        };
        if has("({", bracket) && is_among(word, WRITTEN_WITH_POWERS) {
            self.look_past_bracket(&mut operands, first)?;
        }
        if (bracket == '[' || word == "ArcTan") && is_among(word, "ArcTan Log") {
            operands.reverse();
        } else if second.is_none() {
            self.warn_of_dialects(word, operands.len(), first, start);
        }
        if let Some(second) = second {
            operands.push(second);
        }
        let call = self.apply(name, operands, start)?;
        Ok(self.raised(call, exponent, start))
    }

    /// The text that the token at `index` came from.
    fn source(&self, index: usize) -> &str {
        self.text.get(self.tokens[index].span.clone()).unwrap_or("")
    }

    /// In print an operand may go on after its bracket, which opened at `first`: cos(n + 1)u, or `\sin{2}u`.
    fn look_past_bracket(&mut self, operands: &mut Vec<Expr>, first: usize) -> Result<(), Fault> {
        let is_unseen = FULL && self.tokens[first].kind == '{' && kind_at(self.tokens, first + 1) != '(';
        let is_followed = self.is_plain_name(self.index) && (is_unseen || self.is_tight());
        let [operand] = &operands[..] else { return Ok(()) };
        let mut is_fixed = true;
        operand.walk(&mut |part| is_fixed &= !matches!(part.form, Form::Free(_) | Form::Argument(_)));
        let is_sum = matches!(&operand.form, Form::Chain(operators) if has("+-", operators[0]));
        if is_unseen && is_followed && operand.is_literal() {
            let factors = std::mem::take(operands);
            operands.push(self.rest_of_operand(factors, first)?);
        } else if is_followed && is_fixed && (is_sum || is_unseen) || is_unseen && self.kind() == '^' {
            self.warn(
                first,
                "Just this was read as the function's operand. For more, add brackets: cos((n + 1) u).",
            );
        }
        Ok(())
    }

    /// Names that mean one thing in one tool and another in the next.
    fn warn_of_dialects(&mut self, word: &str, operands: usize, first: usize, start: usize) {
        let is_own = |name: Option<&str>| name.is_some_and(|name| self.scope.owns(name));
        let is_bare = self.tokens[start].kind == WORD;
        let message = match word {
            "log" | "Log" if operands == 2 => {
                "This was read as log(value, base). If the base comes first, swap them."
            }
            "log" if kind_at(self.tokens, first) != '(' || FULL && self.source(start) == "\\log" => {
                "“log” was read as ln. For base 10, write log10."
            }
            "sinc" if !is_bare => "“sinc” was read as sin(x)/x. For NumPy's, write sinc(pi x).",
            "ATAN2" => "This was read as atan2(y, x). A spreadsheet puts x first: if so, swap them.",
            "acot" | "ArcCot" => "This was read as π/2 − arctan(x). For the other branch, write arctan(1/x).",
            "atan" | "arctan" if self.is_like_decimal(first + 1) => {
                "This was read as atan2(y, x). For a decimal, write a point."
            }
            _ if is_bare && is_among(word, "asin acos asinh acosh") && is_own(Some("a")) => {
                return warn_of_arc(word, true, &self.tokens[start], self.warnings);
            }
            _ if is_bare && word.len() == 2 && is_own(word.get(..1)) && is_own(word.get(1..)) => {
                "These two letters were read as a function. For a product, put a space between them."
            }
            _ => return,
        };
        self.warn(start, message);
    }

    /// What `√` covers without a bracket: one factor.
    fn radicand(&mut self) -> Parsed {
        let start = self.index;
        let radicand = self.signed()?;
        let is_cut_short = match self.kind() {
            // Text copied from a PDF loses the bar over √(u² + v²).
            '+' | '-' => matches!(radicand.form, Form::Chain(_)),
            '/' => self.is_tight() && !radicand.is_literal(),
            _ if self.is_tight() => self.is_at_factor() && !self.is_at_function(),
            _ => !radicand.is_literal() && self.is_at_factor() && self.is_plain_name(self.index),
        };
        if is_cut_short {
            self.warn(start, "The root ends here: √2u is (√2) u. For a longer one, write √(2u).");
        }
        Ok(radicand)
    }

    /// Whether the token at `index` is a name that a bare operand runs on to.
    fn is_plain_name(&self, index: usize) -> bool {
        let Some(Token { kind: WORD, word, .. }) = self.tokens.get(index) else { return false };
        let definition = self.scope.definition(word).map(|index| &self.scope.definitions[index]);
        let is_own_function = definition.is_some_and(|own| !own.arguments.is_empty() && !own.is_in_block);
        word != "e" && !is_own_function && !self.is_function(index) && self.scope.unit_vector(word).is_none()
    }

    fn is_at_root(&self) -> bool {
        self.tokens.get(self.index).is_some_and(|token| token.word == "sqrt")
    }

    /// What `sin` covers without a bracket: numbers and letters up to the next function, bracket or operator.
    fn bare_operand(&mut self) -> Parsed {
        let start = self.index;
        if self.is_at_function() && !self.is_at_root() || has("|⟦", self.kind()) {
            return self.power();
        }
        let first = self.signed()?;
        self.rest_of_operand(vec![first], start)
    }

    fn rest_of_operand(&mut self, mut factors: Vec<Expr>, start: usize) -> Parsed {
        let (mut operators, mut is_doubtful, mut is_coefficient) = (Vec::new(), false, true);
        while let [.., last] = &factors[..] {
            let is_angle = matches!(last.form, Form::Degrees);
            is_coefficient &= last.is_literal() && !is_angle;
            let is_in_divisor = operators.last() == Some(&'/')
                && self.is_tight()
                && !matches!(&factors[..], [.., above, below] if above.is_number() && below.is_number());
            let (kind, next) = (self.kind(), self.index + 1);
            let operator = if self.is_at_factor() && self.is_plain_name(self.index) && !is_angle {
                is_doubtful |= !is_coefficient && (!self.is_tight() || self.tokens[start].kind == FRACTION);
                if is_in_divisor { '/' } else { '*' }
            } else if is_coefficient
                && self.is_at_factor()
                && kind != NUMBER
                && (self.is_at_root() || !self.is_at_function())
            {
                is_doubtful |= kind != FRACTION && !self.is_tight();
                '*'
            } else if kind == '/'
                && self.is_tight()
                && (self.is_plain_name(next) || kind_at(self.tokens, next) == NUMBER)
            {
                (self.index, is_doubtful) = (next, true);
                '/'
            } else {
                is_doubtful |= match kind {
                    '/' => !self.is_function(next),
                    '(' | FRACTION => self.is_tight(),
                    _ => is_coefficient && (kind == '*' || self.is_at_factor()),
                };
                break;
            };
            operators.push(operator);
            factors.push(self.power()?);
        }
        if is_doubtful || count(&self.tokens[start..self.index], "^") > 0 {
            self.warn(start, "Just this was read as the function's operand. To be sure, add brackets: sin(u/2) or sin(u)/2.");
        }
        Ok(self.chain(operators, factors, start))
    }
}

fn is_minus_one(power: &Expr) -> bool {
    matches!((&power.form, &*power.operands), (Form::Negation, [size]) if matches!(size.form, Form::Number(1.0)))
}
