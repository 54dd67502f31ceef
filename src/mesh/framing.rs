//! A mesh on a fixed grid in; the measures that cameras, lights and patterns are fitted to out.

use super::triangles::{Bounds, Mesh};
use super::vector::{add_scaled, distance, scaled};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub bounds: Bounds,
    /// How far the surface reaches from the middle of its box.
    pub radius: f64,
    /// How many times longer the surface is along u than along v, where most of its area is.
    pub aspect: f64,
}

impl Framing {
    pub const UNIT: Self =
        Self { bounds: Bounds { min: [-1.0; 3], max: [1.0; 3] }, radius: 1.75, aspect: 1.0 };

    pub(super) fn new(mesh: &Mesh, bounds: Bounds) -> Self {
        let middle = add_scaled(scaled(0.5, bounds.min), 0.5, bounds.max);
        let vertices = 0..mesh.positions.len() as u32;
        let farthest = vertices.fold(0.0, |most, vertex| distance(mesh.point(vertex), middle).max(most));
        let mut weighted = [0.0; 2];
        for &[a, b, c] in mesh.triangles.iter().step_by(14) {
            // The first triangle of a whole cell has one side along u and one along v.
            if b == a + 1 {
                let [along_u, along_v] = [b, c].map(|end| distance(mesh.point(a), mesh.point(end)));
                weighted[0] += along_u * along_u * along_v;
                weighted[1] += along_u * along_v * along_v;
            }
        }
        Self {
            bounds,
            radius: farthest.min(distance(bounds.max, middle)),
            aspect: if weighted[1] > 0.0 { weighted[0] / weighted[1] } else { 1.0 },
        }
    }
}
