//! A formula in; its rough size and place, from a few scattered points, out.
//!
//! Every tolerance of the mesher is relative to these figures. They do not depend on the grid.

use super::triangles::{Bounds, interpolate};
use super::vector::{distance, length, sub};
use crate::formula::{Evaluator, LARGEST_COORDINATE, Outputs};

const WANTED_POINTS: usize = 64;
const MOST_TRIES: usize = 512;
/// What is measured at each point: x, y, z, |∂P/∂u|, |∂P/∂v|, and how stretched the ranges are there.
const MEASURES: usize = 6;
const STRETCH: usize = 5;

#[derive(Clone, Copy)]
pub struct Survey {
    /// The box of the points that were tried.
    pub extent: Bounds,
    /// A box round the bulk of the surface. An asymptote does not widen it.
    pub fence: Bounds,
    /// The median of each coordinate.
    pub middle: [f64; 3],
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
        let samples = samples(evaluator, ranges);
        // For each measure: the least, the quartiles and the greatest.
        let mut quartiles = [[0.0; MEASURES]; 5];
        for measure in 0..MEASURES {
            let mut sorted: Vec<f64> = Vec::new();
            for sample in &samples {
                sorted.insert(sorted.partition_point(|&other| other < sample[measure]), sample[measure]);
            }
            for (which, quartile) in quartiles.iter_mut().enumerate() {
                let rank = sorted.len().saturating_sub(1) * which / 4;
                quartile[measure] = sorted.get(rank).copied().unwrap_or(0.0);
            }
        }
        let point = |&[x, y, z, ..]: &[f64; MEASURES]| [x, y, z];
        let [min, lower, middle, upper, max] = &quartiles;
        let extent = Bounds { min: point(min), max: point(max) };
        let spread @ [a, b, c] = sub(point(upper), point(lower));
        let size = positive_or(length(spread), positive_or(distance(extent.min, extent.max), 1.0));

        // The bulk is where the surface is least stretched, and as far again as it is wide.
        let pad = 2.0 * positive_or(a.min(b).max(a.max(b).min(c)), size);
        let mut fence = Bounds::EMPTY;
        for sample in &samples {
            if sample[STRETCH] <= lower[STRETCH] {
                fence.include(point(sample));
            }
        }
        for axis in 0..3 {
            (fence.min[axis], fence.max[axis]) = (fence.min[axis] - pad, fence.max[axis] + pad);
            // Tukey's rule: an outlier lies more than 1.5 interquartile ranges outside the quartiles.
            let (low, high) = (lower[axis] - 1.5 * spread[axis], upper[axis] + 1.5 * spread[axis]);
            if low < min[axis] && max[axis] < high {
                (fence.min[axis], fence.max[axis]) = (fence.min[axis].min(low), fence.max[axis].max(high));
            }
        }
        let scale =
            |axis: usize| (ranges[axis][1] - ranges[axis][0]).signum() / positive_or(middle[3 + axis], 1.0);
        Self { extent, fence, middle: point(middle), size, tangent_scales: [scale(0), scale(1)] }
    }
}

/// The measures of points where the surface is defined. A tangent that is not finite counts as zero.
fn samples(evaluator: &mut Evaluator, ranges @ [us, vs]: [[f64; 2]; 2]) -> Vec<[f64; MEASURES]> {
    let (mut samples, mut tries) = (Vec::new(), 0);
    while tries < MOST_TRIES && samples.len() < WANTED_POINTS {
        let [s, t] = scattered(tries);
        tries += 1;
        evaluator.evaluate([interpolate(us, s), interpolate(vs, t)], Outputs::WithTangents);
        let position @ [x, y, z] = evaluator.position();
        let speed =
            |axis| Some(length(evaluator.tangent(axis))).filter(|speed| speed.is_finite()).unwrap_or(0.0);
        let stretch = |axis: usize| speed(axis) * (ranges[axis][1] - ranges[axis][0]).abs();
        if is_defined(position) {
            samples.push([x, y, z, speed(0), speed(1), stretch(0) + stretch(1)]);
        }
    }
    samples
}

fn positive_or(value: f64, otherwise: f64) -> f64 {
    if value > 0.0 { value } else { otherwise }
}
