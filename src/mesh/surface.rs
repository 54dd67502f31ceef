//! Careful questions about a formula, answered in f64: the point, its normal and its limit at any (i, j).
//!
//! Places are fractional grid coordinates. Small distances are shares of the ranges of u and v.

use super::survey::{Survey, is_defined};
use super::triangles::{Bounds, interpolate};
use super::vector::{UP, Vector, add_scaled, cross, length, scaled, sub, unit};
use crate::formula::{Evaluator, Hazards, Outputs, POLE};

pub type Place = [f64; 2];

/// A distance that is more than any error in finding a break, and less than any feature.
pub const TINY: f64 = 1e-7;
/// A distance from 0/0 at which rounding no longer spoils the quotient or its derivative.
pub const SMALL: f64 = 2e-5;
/// The `branch` of every place where the formula gives no point.
pub const NO_BRANCH: u64 = 0;

/// Offsets round a place, in opposite pairs, clear of the grid's lines and diagonals and at two distances.
const AROUND: [Place; 8] = [
    [1.0, 0.61],
    [-1.0, -0.61],
    [-0.61, 1.0],
    [0.61, -1.0],
    [1.3, 2.1],
    [-1.3, -2.1],
    [-2.1, 1.3],
    [2.1, -1.3],
];

#[derive(Clone, Copy)]
pub struct Sample {
    pub place: Place,
    pub position: Vector,
    /// See [`Evaluator::branch`].
    pub branch: u64,
}

impl Sample {
    pub fn is_defined(&self) -> bool {
        is_defined(self.position)
    }
}

/// Why the surface stops somewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Hole,
    Jump,
    Asymptote,
}

pub struct Surface<'a> {
    pub evaluator: Evaluator<'a>,
    pub ranges: [[f64; 2]; 2],
    pub steps: [usize; 2],
    pub survey: Survey,
}

impl<'a> Surface<'a> {
    pub fn new(mut evaluator: Evaluator<'a>, ranges: [[f64; 2]; 2], steps: [u32; 2]) -> Self {
        let survey = Survey::new(&mut evaluator, ranges);
        Self { evaluator, ranges, steps: [steps[0] as usize, steps[1] as usize], survey }
    }

    pub fn parameter(&self, axis: usize, coordinate: f64) -> f64 {
        interpolate(self.ranges[axis], coordinate / self.steps[axis] as f64)
    }

    pub fn sample(&mut self, place: Place) -> Sample {
        self.evaluate(place, Outputs::Position);
        let position = self.evaluator.position();
        Sample {
            place,
            position,
            branch: if is_defined(position) { self.evaluator.branch() } else { NO_BRANCH },
        }
    }

    /// The sample at a vertex, whose position is the limit where the formula fails only at that very place.
    pub fn vertex(&mut self, place: Place) -> Sample {
        let sample = self.sample(place);
        let limit = if self.is_near_pole(place) {
            self.limit(place, SMALL)
        } else if !sample.is_defined() {
            // Rounding may have taken the end of a range just outside a function's domain.
            self.limit(place, 1e-14)
        } else {
            return sample;
        };
        Sample { place, position: limit.unwrap_or([f64::NAN; 3]), branch: NO_BRANCH }
    }

    /// What may happen in the box between two corners, or within `margin` of it.
    pub fn hazards(&mut self, low: Place, high: Place, margin: f64) -> Hazards {
        let (low, high) = (self.offset(low, [-1.0; 2], margin), self.offset(high, [1.0; 2], margin));
        let range = |axis| [self.parameter(axis, low[axis]), self.parameter(axis, high[axis])];
        self.evaluator.hazards([range(0), range(1)])
    }

    pub fn is_near_pole(&mut self, place: Place) -> bool {
        self.hazards(place, place, TINY) & POLE != 0
    }

    /// The point that the surface tends to from every side, judged from `radius` and from further off.
    pub fn limit(&mut self, place: Place, radius: f64) -> Result<Vector, Break> {
        const FURTHER: f64 = 16.0;
        let (near, far) = (self.box_around(place, radius)?, self.box_around(place, FURTHER * radius)?);
        let (near_size, far_size) = (sub(near.max, near.min), sub(far.max, far.min));
        for axis in 0..3 {
            if near_size[axis] > 0.9 * far_size[axis] && near_size[axis] > self.noise(axis) {
                return Err(Break::Jump);
            }
        }
        // At the end of a range the boxes are to one side, by a distance that goes with their radius.
        let (near, far) = (add_scaled(near.min, 0.5, near_size), add_scaled(far.min, 0.5, far_size));
        Ok(add_scaled(near, 1.0 / (FURTHER - 1.0), sub(near, far)))
    }

    /// A difference in one coordinate that is too small to be a break.
    pub fn noise(&self, axis: usize) -> f64 {
        let Bounds { min, max } = self.survey.extent;
        1e-5 * self.survey.size.min(max[axis] - min[axis]) + 1e-9 * (self.survey.size + max[axis].abs())
    }

    /// The unit normal; at a pole, cusp or tip, the mean of those round it.
    pub fn normal(&mut self, place: Place) -> Vector {
        let across = self.across(place);
        match unit(across) {
            Some(normal) if length(across) > 1e-9 => normal,
            _ => self.normal_around(place),
        }
    }

    pub fn normal_around(&mut self, place: Place) -> Vector {
        let (mut sum, mut any) = ([0.0; 3], None);
        for &direction in &AROUND[..4] {
            let near = self.offset(place, direction, SMALL);
            if self.contains(near)
                && let Some(normal) = unit(self.across(near)).or_else(|| self.normal_by_differences(near))
            {
                (sum, any) = (add_scaled(sum, 1.0, normal), Some(normal));
            }
        }
        // Where the surface turns inside out the normals cancel, and either side's will do.
        if length(sum) > 1e-3 { unit(sum) } else { any }.unwrap_or(UP)
    }

    /// For where a derivative overflows although the point does not.
    fn normal_by_differences(&mut self, place: Place) -> Option<Vector> {
        let here = self.sample(place).position;
        let mut step = |direction| sub(self.sample(self.offset(place, direction, TINY)).position, here);
        unit(cross(step([1.0, 0.0]), step([0.0, 1.0])))
    }

    /// ∂P/∂u × ∂P/∂v, typically of length one.
    fn across(&mut self, place: Place) -> Vector {
        self.evaluate(place, Outputs::WithTangents);
        let [along_u, along_v] = self.survey.tangent_scales;
        let across =
            cross(scaled(along_u, self.evaluator.tangent(0)), scaled(along_v, self.evaluator.tangent(1)));
        if is_defined(self.evaluator.position()) { across } else { [0.0; 3] }
    }

    fn box_around(&mut self, place: Place, radius: f64) -> Result<Bounds, Break> {
        let mut bounds = Bounds { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };
        for &direction in &AROUND {
            let near = self.offset(place, direction, radius);
            if self.contains(near) {
                let sample = self.sample(near);
                if !sample.is_defined() {
                    return Err(Break::Hole);
                }
                for axis in 0..3 {
                    bounds.min[axis] = bounds.min[axis].min(sample.position[axis]);
                    bounds.max[axis] = bounds.max[axis].max(sample.position[axis]);
                }
            }
        }
        Ok(bounds)
    }

    fn evaluate(&mut self, [i, j]: Place, outputs: Outputs) {
        self.evaluator.evaluate([self.parameter(0, i), self.parameter(1, j)], outputs);
    }

    fn offset(&self, [i, j]: Place, direction: Place, distance: f64) -> Place {
        [
            i + direction[0] * distance * self.steps[0] as f64,
            j + direction[1] * distance * self.steps[1] as f64,
        ]
    }

    fn contains(&self, [i, j]: Place) -> bool {
        0.0 <= i && i <= self.steps[0] as f64 && 0.0 <= j && j <= self.steps[1] as f64
    }
}
