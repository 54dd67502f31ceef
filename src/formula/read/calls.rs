//! The grammar of names and of functions, with or without brackets round their operands.

use super::faults::{Fault, fault_at};
use super::functions::{self, FUNCTIONS};
use super::letters::is_among;
use super::parse::{Parsed, Parser};
use super::syntax::{Expr, Form};
use super::tokens::*;
use super::words::{warn_of_arc, without_grid_capital};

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
        let is_called = self.is_tight() && "([".contains(self.kind()) && token.word.chars().count() > 1;
        match &form {
            Form::Defined(index) => self.defined(*index, start),
            Form::Free(name) if token.kind == LIBRARY_WORD || is_called && !self.scope.owns(name) => {
                Err(token.error(&self.scope.unknown(name)))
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
            .filter(|_| "([".contains(self.kind()));
        if wanted > 0 && !definition.is_in_block {
            let is_raised =
                self.kind() == '^' && kind_at(self.tokens, skip(self.tokens, self.index + 1)) == '(';
            let exponent = if is_raised { self.exponent()? } else { None };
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
                self.warn(start, &format!("“{name}” has no arguments, so this was read as a product."));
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
            format!("“{name}” does not take this number of values. Check the commas in its brackets.");
        fault_at(&message, span_of(&self.tokens[start..self.index]))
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
        Ok(Some(if is_negative { self.unary(Form::Negation, size, start) } else { size }))
    }

    fn raised(&self, base: Expr, exponent: Option<Expr>, start: usize) -> Expr {
        match exponent {
            Some(exponent) => self.binary('^', base, exponent, start),
            None => base,
        }
    }

    fn function(&mut self, word: &str, start: usize) -> Parsed {
        let token = &self.tokens[start];
        let source = self.text.get(token.span.clone()).unwrap_or("");
        let mut name = String::from(word);
        // The base in `log_2 u`, or the degree in `\sqrt[3]{u}`.
        let is_root = source == "\\sqrt" && self.kind() == '[';
        let second = if is_root || self.eat('_') { Some(self.nested(Self::atom)?) } else { None };
        if is_root {
            name = "root".into();
        }
        let mut exponent = self.exponent()?;
        let is_minus_one = |power: &Expr| {
            matches!(power.form, Form::Negation) && matches!(power.operands[0].form, Form::Number(1.0))
        };
        let inverse = format!("arc{}", functions::find(word).map_or("", |function| function.name()));
        if exponent.as_ref().is_some_and(is_minus_one) && functions::find(&inverse).is_some() {
            self.warn(start, &format!("This was read as {inverse}. For the reciprocal, write 1/{word}(…)."));
            (name, exponent) = (inverse, None);
        }
        let bracket = self.kind();
        let mut operands = if CALL_BRACKETS.contains(bracket) {
            self.bracketed()?
        } else if !self.is_at_factor() && bracket != '-' && bracket != '|' {
            return Err(
                token.error(&format!("“{word}” is a function. Give it something to work on: {word}(u)."))
            );
        } else {
            vec![self.nested(if is_among(word, "sqrt cbrt") {
                Self::radicand
            } else {
                Self::bare_operand
            })?]
        };
        let count = operands.len();
        let is_wolfram = bracket == '[' || word == "ArcTan";
        if is_wolfram && is_among(word, "ArcTan Log") {
            operands.swap(0, count - 1);
        } else if second.is_none() {
            self.warn_of_dialects(word, source, count, bracket == '(', start);
        }
        operands.extend(second);
        let call = self.apply(&name, operands, start)?;
        Ok(self.raised(call, exponent, start))
    }

    /// Names that mean one thing in one tool and another in the next.
    fn warn_of_dialects(
        &mut self,
        word: &str,
        source: &str,
        operands: usize,
        is_bracketed: bool,
        start: usize,
    ) {
        let a = self.scope.definition("a").map(|index| self.scope.definitions[index].body);
        let message = match word {
            "log" if operands == 2 => {
                "This was read as log(value, base). If the base comes first, swap them."
            }
            "log" if !is_bracketed || source == "\\log" => "“log” was read as ln. For base 10, write log10.",
            "sinc" if source != word => "“sinc” was read as sin(x)/x. For NumPy's, write sinc(pi x).",
            "acot" | "ArcCot" => "This was read as π/2 − arctan(x). For the other branch, write arctan(1/x).",
            "asin" | "acos" | "asinh" | "acosh"
                if source == word && a.is_some_and(|body| body.len() == 1) =>
            {
                return warn_of_arc(&word[1..], true, &self.tokens[start], self.warnings);
            }
            _ if word.len() == 2
                && source == word
                && self.scope.owns(&word[..1])
                && self.scope.owns(&word[1..]) =>
            {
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
        if self.is_tight() && self.is_at_factor() && !self.is_at_function() {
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

    /// What `sin` covers without a bracket: numbers and letters up to the next function, bracket or operator.
    fn bare_operand(&mut self) -> Parsed {
        let start = self.index;
        if self.is_at_function() || "|⟦".contains(self.kind()) {
            return self.power();
        }
        let (mut operators, mut factors) = (Vec::new(), vec![self.signed()?]);
        let (mut is_doubtful, mut is_coefficient) = (false, !matches!(factors[0].form, Form::Degrees));
        loop {
            is_coefficient &= factors[factors.len() - 1].is_literal();
            let (kind, next) = (self.kind(), self.index + 1);
            if self.is_at_factor() && self.is_plain_name(self.index) {
                is_doubtful |= !is_coefficient && (!self.is_tight() || self.tokens[start].kind == FRACTION);
                operators.push('*');
            } else if is_coefficient && (kind == '(' || kind == FRACTION) {
                is_doubtful |= kind == '(' && !self.is_tight();
                operators.push('*');
            } else if kind == '/'
                && self.is_tight()
                && (self.is_plain_name(next) || kind_at(self.tokens, next) == NUMBER)
            {
                is_doubtful = true;
                operators.push('/');
                self.index = next;
            } else {
                is_doubtful |= match kind {
                    '/' => !self.is_function(next),
                    '*' => is_coefficient,
                    _ => kind == '(' && self.is_tight(),
                };
                break;
            }
            factors.push(self.power()?);
        }
        if is_doubtful || count(&self.tokens[start..self.index], "^") > 0 {
            self.warn(start, "Just this was read as the function's operand. To be sure, add brackets: sin(u/2) or sin(u)/2.");
        }
        Ok(self.chain(operators, factors, start))
    }
}
