//! A mesh in; its seams and poles, welded, out.
//!
//! Only the border of the grid is looked at. A side that shrinks to a point is a pole, and two border edges
//! that coincide are a seam, however they are shifted or reversed. Sheets that cross or touch share no
//! border edge, so they stay apart.

use super::chains::Chains;
use super::cut::Patch;
use super::grid::cell_triangles;
use super::survey::Survey;
use super::triangles::{Mesh, Weld};
use super::vector::{Vector, add_scaled, distance, dot};

/// How many edges near one another are compared, which bounds the work on a crumpled border.
const MOST_CANDIDATES: usize = 16;

/// An edge on the border of the grid, directed as in its triangle.
struct BorderEdge {
    ends: [u32; 2],
    points: [Vector; 2],
    triangle: [u32; 3],
    /// 0 and 1 for the ends of u, 2 and 3 for those of v.
    side: usize,
}

/// The triangles of the cells on the border, and every piece of a cut cell.
pub fn border_triangles([across, rows]: [usize; 2], patch: &Patch) -> Vec<[u32; 3]> {
    let mut triangles = patch.pieces.clone();
    for j in 0..rows {
        let mut i = 0;
        while i < across {
            for (half, &triangle) in cell_triangles(i, j, across + 1).iter().enumerate() {
                if !patch.drops(j * across + i, half) {
                    triangles.push(triangle);
                }
            }
            i = if j == 0 || j == rows - 1 { i + 1 } else { (i + 1).max(across - 1) };
        }
    }
    triangles
}

/// A bit for each side of the grid that a vertex is on.
fn sides(mesh: &Mesh, vertex: u32) -> u8 {
    let [i, j] = mesh.cell(vertex);
    let on = |coordinate: f32, axis: usize| {
        u8::from(coordinate == 0.0) | u8::from(coordinate == mesh.steps[axis] as f32) << 1
    };
    on(i, 0) | on(j, 1) << 2
}

/// Fills in `welds` and `closed`, and gives welded vertices the very same position.
pub fn weld(mesh: &mut Mesh, border: &[[u32; 3]], survey: &Survey) {
    let edges = border_edges(mesh, border);
    let mut tolerance = [0.0; 3];
    for (axis, tolerance) in tolerance.iter_mut().enumerate() {
        let (min, max) = (survey.extent.min[axis], survey.extent.max[axis]);
        *tolerance = 2e-5 * (max - min) + 2e-7 * (survey.size + min.abs().max(max.abs()));
    }
    let mut sets = Sets { index: Chains::new(2 * edges.len() + 1), members: Vec::new() };
    let mut is_pole = [false; 4];
    for (side, is_pole) in is_pole.iter_mut().enumerate() {
        let mut on_side = edges.iter().filter(|edge| edge.side == side).peekable();
        let Some(&first) = on_side.peek() else { continue };
        let is_at_pole = |point| coincide(first.points[0], point, tolerance);
        *is_pole = on_side.all(|edge| is_at_pole(edge.points[0]) && is_at_pole(edge.points[1]));
    }
    mesh.closed = [false; 2];
    let mut seen = Chains::new(2 * edges.len() + 1);
    for edge in &edges {
        // Ends that coincide give keys that differ by at most one.
        let middle = add_scaled(edge.points[0], 1.0, edge.points[1]);
        let key = dot(middle, [0.21 / tolerance[0], 0.16 / tolerance[1], 0.13 / tolerance[2]]).floor() as i64
            as usize;
        if is_pole[edge.side] {
            sets.join(edge.ends[0], edge.ends[1], false);
        }
        for near in if is_pole[edge.side] { 0..0 } else { 0..3 } {
            let mut tried = 0;
            seen.find(key.wrapping_add(near).wrapping_sub(1), &mut |other| {
                let other = &edges[other];
                if let Some(flipped) = edge.meets(other, mesh, tolerance).filter(|_| !is_pole[other.side]) {
                    sets.join(edge.ends[0], other.ends[usize::from(!flipped)], flipped);
                    sets.join(edge.ends[1], other.ends[usize::from(flipped)], flipped);
                    mesh.closed[edge.side / 2] |= edge.side ^ 1 == other.side;
                }
                tried += 1;
                tried == MOST_CANDIDATES
            });
        }
        seen.push(key);
    }
    mesh.welds.clear();
    for member in 0..sets.members.len() {
        let (root, flipped) = sets.root(member);
        if root != member {
            let weld = Weld { vertex: sets.members[member].vertex, onto: sets.members[root].vertex, flipped };
            mesh.positions[weld.vertex as usize] = mesh.positions[weld.onto as usize];
            mesh.welds.push(weld);
        }
    }
}

fn border_edges(mesh: &Mesh, border: &[[u32; 3]]) -> Vec<BorderEdge> {
    let mut edges = Vec::new();
    for &triangle @ [a, b, c] in border {
        let on = [sides(mesh, a), sides(mesh, b), sides(mesh, c)];
        for k in 0..3 {
            let (shared, ends) = (on[k] & on[(k + 1) % 3], [triangle[k], triangle[(k + 1) % 3]]);
            if shared != 0 {
                let points = [mesh.point(ends[0]), mesh.point(ends[1])];
                edges.push(BorderEdge { ends, points, triangle, side: shared.trailing_zeros() as usize });
            }
        }
    }
    edges
}

fn coincide(a: Vector, b: Vector, tolerance: Vector) -> bool {
    (a[0] - b[0]).abs() <= tolerance[0]
        && (a[1] - b[1]).abs() <= tolerance[1]
        && (a[2] - b[2]).abs() <= tolerance[2]
}

impl BorderEdge {
    /// If the two edges make a seam, whether the front of one side meets the back of the other.
    fn meets(&self, other: &Self, mesh: &Mesh, tolerance: Vector) -> Option<bool> {
        let same = |mine: usize, theirs: usize| {
            let (a, b) = (self.points[mine], other.points[theirs]);
            coincide(a, b, tolerance) && 4.0 * distance(a, b) < distance(self.points[0], self.points[1])
        };
        if same(0, 1) && same(1, 0) {
            return Some(false);
        }
        if !same(0, 0) || !same(1, 1) {
            return None;
        }
        // A surface that is traced twice lies on top of itself, which is no seam.
        let normal = |edge: &Self| mesh.plane_normal(edge.triangle).unwrap_or_default();
        (dot(normal(self), normal(other)) < 0.9).then_some(true)
    }
}

/// Disjoint sets of vertices, each of which knows whether it faces the same way as its set's root.
struct Sets {
    index: Chains,
    members: Vec<Member>,
}

#[derive(Clone, Copy)]
struct Member {
    vertex: u32,
    parent: usize,
    flipped: bool,
    /// For a root, the size of its set. The larger set adopts the smaller, which keeps the trees shallow.
    size: u32,
}

impl Sets {
    fn join(&mut self, a: u32, b: u32, flipped: bool) {
        let (a, b) = (self.member(a), self.member(b));
        let ((a, a_flipped), (b, b_flipped)) = (self.root(a), self.root(b));
        if a != b {
            let (child, parent) = if self.members[a].size <= self.members[b].size { (a, b) } else { (b, a) };
            self.members[parent].size += self.members[child].size;
            self.members[child].parent = parent;
            self.members[child].flipped = a_flipped ^ b_flipped ^ flipped;
        }
    }

    fn member(&mut self, vertex: u32) -> usize {
        let key = crate::formula::graph::mix(0, vertex.into()) as usize;
        self.index.find(key, &mut |member| self.members[member].vertex == vertex).unwrap_or_else(|| {
            self.index.push(key);
            self.members.push(Member { vertex, parent: self.members.len(), flipped: false, size: 1 });
            self.members.len() - 1
        })
    }

    fn root(&self, mut member: usize) -> (usize, bool) {
        let mut flipped = false;
        while self.members[member].parent != member {
            flipped ^= self.members[member].flipped;
            member = self.members[member].parent;
        }
        (member, flipped)
    }
}
