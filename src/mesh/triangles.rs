//! The finished mesh. Every vertex that a triangle uses is finite and has a unit normal.
//!
//! A vertex that no triangle uses, in a hole, has NaN for its position.

use std::sync::atomic::{AtomicU64, Ordering};

use super::vector::{UP, cross, narrow, sub, unit, widen};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Bounds {
    pub(super) const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    /// Ignores NaN.
    pub(super) fn include(&mut self, point: [f64; 3]) {
        for (axis, &value) in point.iter().enumerate() {
            self.min[axis] = if value < self.min[axis] { value } else { self.min[axis] };
            self.max[axis] = if value > self.max[axis] { value } else { self.max[axis] };
        }
    }
}

/// Grid vertex (i, j) has index `j * (steps[0] + 1) + i`. Vertices on the edge of a hole or a jump
/// follow the grid's. A polyhedron has only such loose vertices, laid out as a net of `steps` whole cells.
#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// One for each position, unless the mesh is `faceted`.
    pub normals: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    /// Each triangle is lit with its own normal, so `normals` is not to be read.
    pub faceted: bool,
    pub steps: [u32; 2],
    pub ranges: [[f64; 2]; 2],
    /// The fractional (i, j) of each vertex after the grid's.
    pub loose_cells: Vec<[f32; 2]>,
    /// Whether the two ends of u, and of v, are joined.
    pub closed: [bool; 2],
    /// Vertices that are the same point of the surface as another.
    pub welds: Vec<Weld>,
    /// Changes with the vertices, and is never the same in two meshes.
    pub vertex_stamp: u64,
    /// Changes only when `triangles`, `steps` or `loose_cells` do, and is never the same in two meshes.
    pub index_stamp: u64,
}

/// `vertex` has the very position of `onto`, which is itself welded onto nothing.
#[derive(Clone, Copy)]
pub struct Weld {
    pub vertex: u32,
    pub onto: u32,
    /// The two have opposite fronts, as across the seam of a Möbius strip.
    pub flipped: bool,
}

pub(super) fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The value `share` of the way through `range`, exact at both ends.
pub(super) fn interpolate([from, to]: [f64; 2], share: f64) -> f64 {
    from * (1.0 - share) + to * share
}

impl Mesh {
    /// A vertex's place in the grid: (i, j), from zero to `steps`.
    pub fn cell(&self, vertex: u32) -> [f32; 2] {
        let on_grid = (self.positions.len() - self.loose_cells.len()) as u32;
        let columns = self.steps[0] + 1;
        match vertex.checked_sub(on_grid) {
            Some(loose) => self.loose_cells[loose as usize],
            None => [(vertex % columns) as f32, (vertex / columns) as f32],
        }
    }

    /// A vertex's parameter values.
    pub fn uv(&self, vertex: u32) -> [f64; 2] {
        let cell = self.cell(vertex);
        [0, 1].map(|axis| interpolate(self.ranges[axis], f64::from(cell[axis]) / f64::from(self.steps[axis])))
    }

    /// A triangle's unit normal. One of no area, at a pole, borrows that of the other half of its cell.
    pub fn face_normal(&self, triangle: usize) -> [f32; 3] {
        let of = |triangle| self.plane_normal(*self.triangles.get(triangle)?);
        narrow(of(triangle).or_else(|| of(triangle ^ 1)).unwrap_or(UP))
    }

    /// The unit normal of the triangle with these corners, if it has an area.
    pub(super) fn plane_normal(&self, [a, b, c]: [u32; 3]) -> Option<[f64; 3]> {
        unit(cross(sub(self.point(b), self.point(a)), sub(self.point(c), self.point(a))))
    }

    pub(super) fn point(&self, vertex: u32) -> [f64; 3] {
        widen(self.positions.as_slice()[vertex as usize])
    }

    pub(super) fn resize(&mut self, vertices: usize) {
        for buffer in [&mut self.positions, &mut self.normals] {
            // Doubling the large buffers for a few loose vertices would waste tens of megabytes.
            if vertices > buffer.capacity() {
                buffer.reserve_exact(vertices + vertices / 8 - buffer.len());
            }
            buffer.resize(vertices, [0.0; 3]);
        }
    }

    /// Adds a loose vertex.
    pub(super) fn push_vertex(&mut self, position: [f32; 3], normal: [f32; 3], cell: [f32; 2]) -> u32 {
        let vertex = self.positions.len();
        self.resize(vertex + 1);
        (self.positions[vertex], self.normals[vertex]) = (position, normal);
        self.loose_cells.push(cell);
        vertex as u32
    }
}
