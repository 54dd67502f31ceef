//! Formulas as people write them.
//!
//! Under `--no-default-features` these test the light engine, which may leave a text to the full one but never
//! read it differently.

#[cfg(feature = "full")]
mod errors;
#[cfg(feature = "full")]
mod numbers;
mod pastes;
mod plain;
mod samples;

use lambent::diagnostic::Diagnostic;
use lambent::formula::graph::Inputs;
use lambent::formula::{Formula, NEEDS_FULL_ENGINE};

fn is_left_to_full_engine(error: &Diagnostic) -> bool {
    !cfg!(feature = "full") && error.message == NEEDS_FULL_ENGINE
}

fn point(formula: &Formula, [u, v]: [f64; 2]) -> [f64; 3] {
    let numbers: Vec<f64> = formula.numbers.iter().map(|number| number.value).collect();
    formula.xyz.map(|node| formula.graph.evaluate(node, Inputs { u, v, time: 0.0, numbers: &numbers }))
}
