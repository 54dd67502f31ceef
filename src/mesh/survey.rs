//! A formula in; its rough size and place, from a few scattered points, out.
//!
//! Every tolerance of the mesher is relative to these figures. They do not depend on the grid.

use super::triangles::{Bounds, interpolate};
use super::vector::{distance, length};
use crate::formula::{Evaluator, LARGEST_COORDINATE, Outputs};

const WANTED_POINTS: usize = 64;
const MOST_TRIES: usize = 512;

#[derive(Clone, Copy)]
pub struct Survey {
    /// The box of the points that were tried.
    pub extent: Bounds,
    /// A box round the bulk of the surface. An asymptote does not widen it.
    pub fence: Bounds,
    /// A typical distance across the surface, above zero.
    pub size: f64,
    /// Factors that give ∂P/∂u and ∂P/∂v a typical length of one, and point them the way that i and j grow.
    pub tangent_scales: [f64; 2],
}

/// The n-th of a sequence of points that fills the unit square evenly and misses every simple fraction.
pub fn scattered(n: usize) -> [f64; 2] {
    let fraction = |step: f64| step * (n + 1) as f64 - (step * (n + 1) as f64).floor();
    // The reciprocals of the plastic number and of its square.
    [fraction(0.754_877_666_246_693), fraction(0.569_840_290_998_053)]
}

pub fn is_defined([x, y, z]: [f64; 3]) -> bool {
    x.abs() < LARGEST_COORDINATE && y.abs() < LARGEST_COORDINATE && z.abs() < LARGEST_COORDINATE
}

impl Survey {
    pub fn new(evaluator: &mut Evaluator, ranges: [[f64; 2]; 2]) -> Self {
        let samples = sorted_samples(evaluator, ranges);
        let quartile = |list: usize, which: usize| {
            samples[list].get(samples[list].len().saturating_sub(1) * which / 4).copied().unwrap_or(0.0)
        };
        let corner = |which| [quartile(0, which), quartile(1, which), quartile(2, which)];
        let [min, lower, median, upper, max] = [corner(0), corner(1), corner(2), corner(3), corner(4)];
        let size = positive_or(distance(lower, upper), positive_or(distance(min, max), 1.0));
        let [a, b, c] = [upper[0] - lower[0], upper[1] - lower[1], upper[2] - lower[2]];
        let middle_spread = positive_or(a.min(b).max(a.max(b).min(c)), size);
        let mut fence = Bounds { min: lower, max: upper };
        for axis in 0..3 {
            let pad = 2.0 * middle_spread;
            fence.min[axis] = lower[axis].max(median[axis] - pad) - pad;
            fence.max[axis] = upper[axis].min(median[axis] + pad) + pad;
            // Tukey's rule: an outlier lies more than 1.5 interquartile ranges outside the quartiles.
            let whisker = 1.5 * (upper[axis] - lower[axis]);
            if min[axis] > lower[axis] - whisker && max[axis] < upper[axis] + whisker && whisker > 3.0 * pad {
                (fence.min[axis], fence.max[axis]) = (lower[axis] - whisker, upper[axis] + whisker);
            }
        }
        let scale = |axis: usize| {
            (ranges[axis][1] - ranges[axis][0]).signum() / positive_or(quartile(3 + axis, 2), 1.0)
        };
        Self { extent: Bounds { min, max }, fence, size, tangent_scales: [scale(0), scale(1)] }
    }
}

/// x, y, z, |∂P/∂u| and |∂P/∂v| at points where the surface is defined, each in rising order.
fn sorted_samples(evaluator: &mut Evaluator, ranges: [[f64; 2]; 2]) -> [Vec<f64>; 5] {
    let mut lists: [Vec<f64>; 5] = [const { Vec::new() }; 5];
    let mut tries = 0;
    while tries < MOST_TRIES && lists[0].len() < WANTED_POINTS {
        let [s, t] = scattered(tries);
        tries += 1;
        evaluator.evaluate([interpolate(ranges[0], s), interpolate(ranges[1], t)], Outputs::WithTangents);
        let position @ [x, y, z] = evaluator.position();
        let values = [x, y, z, length(evaluator.tangent(0)), length(evaluator.tangent(1))];
        for (list, value) in lists.iter_mut().zip(&values) {
            if is_defined(position) && value.is_finite() {
                list.insert(list.partition_point(|other| other < value), *value);
            }
        }
    }
    lists
}

fn positive_or(value: f64, otherwise: f64) -> f64 {
    if value > 0.0 { value } else { otherwise }
}
