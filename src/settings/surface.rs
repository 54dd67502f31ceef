//! The keys that make up the shape, checked together: a range may use a number that the formula names.

use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::formula::{self, Formula, Program};
use crate::mesh::{self, Framing, Polyhedron, Shape};

use super::Key;
use super::key::PerKey;
use super::value::{Meaning, Value};

/// In the order that they are blamed for a fault that belongs to no one of them.
pub(super) const SHAPE_KEYS: [Key; 7] = [
    Key::FORMULA,
    Key::PARAMETERS,
    Key::U_RANGE,
    Key::V_RANGE,
    Key::NUMBERS,
    Key::SURFACE,
    Key::SUBDIVISIONS,
];

/// Why a shape was refused, and the key at fault if only one can be.
pub(super) type Fault = (Option<Key>, Diagnostic);

#[derive(Clone)]
pub(super) struct Surface {
    inputs: Vec<Value>,
    pub compiled: Option<(Rc<Formula>, Rc<Program>)>,
    pub shape: Shape,
    pub framing: Framing,
    pub warnings: Vec<(Key, Diagnostic)>,
}

impl Default for Surface {
    fn default() -> Self {
        let shape = Shape::Polyhedron(Polyhedron::Box);
        Self { inputs: Vec::new(), compiled: None, shape, framing: Framing::UNIT, warnings: Vec::new() }
    }
}

impl Surface {
    /// The surface that `values` describe, reusing whatever of this one still holds.
    pub fn updated(&self, values: &PerKey<Value>) -> Result<Self, Fault> {
        let inputs: Vec<Value> = SHAPE_KEYS.iter().map(|&key| values[key].clone()).collect();
        if inputs == self.inputs {
            return Ok(self.clone());
        }
        let mut next = Self { inputs, ..Self::default() };
        if values[Key::FORMULA].text.is_empty() {
            next.shape = Shape::Polyhedron(polyhedron(values));
        } else {
            let reads_alike = self.inputs.get(..2) == next.inputs.get(..2);
            let compiled =
                self.compiled.clone().filter(|_| reads_alike).map_or_else(|| compile(values), Ok)?;
            next.shape = next.parametric(&compiled, values)?;
            next.compiled = Some(compiled);
        }
        // A moving surface may have nothing to show at time 0.
        let framing = mesh::framing(&next.shape).or(next.uses_time().then_some(Framing::UNIT));
        const NOWHERE: &str = "The surface is not defined anywhere in these ranges of its parameters.";
        next.framing = framing.ok_or_else(|| (None, Diagnostic::error(NOWHERE)))?;
        Ok(next)
    }

    pub fn uses_time(&self) -> bool {
        self.compiled.as_ref().is_some_and(|(formula, _)| formula.uses_time)
    }

    fn parametric(
        &mut self,
        (formula, program): &(Rc<Formula>, Rc<Program>),
        values: &PerKey<Value>,
    ) -> Result<Shape, Fault> {
        let (numbers, unused) =
            formula.values(&values[Key::NUMBERS].text).map_err(|fault| (Some(Key::NUMBERS), fault))?;
        self.warnings.extend(formula.warnings.iter().map(|warning| (Key::FORMULA, warning.clone())));
        self.warnings.extend(unused.into_iter().map(|warning| (Key::NUMBERS, warning)));
        let mut range = |key: Key| {
            let (ends, warnings) = formula
                .range(range_text(formula, key, values), &numbers)
                .map_err(|fault| (Some(key), fault))?;
            self.warnings.extend(warnings.into_iter().map(|warning| (key, warning)));
            Ok(ends)
        };
        let ranges = [range(Key::U_RANGE)?, range(Key::V_RANGE)?];
        Ok(Shape::Parametric { program: program.clone(), numbers, ranges })
    }
}

/// A range's text, with `auto` replaced by what suits the formula.
pub(super) fn range_text<'a>(formula: &'a Formula, key: Key, values: &'a PerKey<Value>) -> &'a str {
    let text = &values[key].text;
    if text.trim().eq_ignore_ascii_case("auto") {
        &formula.default_ranges[usize::from(key == Key::V_RANGE)]
    } else {
        text
    }
}

fn compile(values: &PerKey<Value>) -> Result<(Rc<Formula>, Rc<Program>), Fault> {
    let parameters = &values[Key::PARAMETERS].text;
    formula::check_parameters(parameters).map_err(|fault| (Some(Key::PARAMETERS), fault))?;
    let formula =
        formula::read(&values[Key::FORMULA].text, parameters).map_err(|fault| (Some(Key::FORMULA), fault))?;
    let program = Program::new(&formula.graph, formula.xyz);
    Ok((Rc::new(formula), Rc::new(program)))
}

fn polyhedron(values: &PerKey<Value>) -> Polyhedron {
    match (&*values[Key::SURFACE].text, values[Key::SUBDIVISIONS].meaning) {
        ("geosphere", Meaning::Number(parts)) => Polyhedron::Geosphere(parts as u32),
        ("icosahedron", _) => Polyhedron::Icosahedron,
        _ => Polyhedron::Box,
    }
}
