//! The finished mesh. Every vertex that a triangle uses is finite and has a unit normal.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

/// Grid vertex (i, j) has index `j * (steps[0] + 1) + i`. Vertices on the edge of a hole or a jump
/// follow the grid's; a polyhedron has only such loose vertices, and one step each way.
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
    /// Changes with the vertices, and is never the same in two meshes.
    pub vertex_stamp: u64,
    /// Changes only when `triangles`, `steps` or `loose_cells` do, and is never the same in two meshes.
    pub index_stamp: u64,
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
        [0, 1].map(|axis| {
            let [from, to] = self.ranges[axis];
            from + (to - from) * f64::from(cell[axis]) / f64::from(self.steps[axis])
        })
    }
}
