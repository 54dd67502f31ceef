//! Positions in; vertex normals as weighted averages of the triangles round each point out.
//!
//! The grid's triangles are summed four cells at a time, the pieces of cut cells one by one, and then the
//! sums are pooled across the welds.

use std::f32::consts::PI;

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::cut::Patch;
use super::lanes::{self, Lanes};
use super::recipe::Normals;
use super::surface::Surface;
use super::triangles::Mesh;
use super::vector::{UP, Vector, add_scaled, narrow, scaled, unit, widen};
use crate::formula::{LANES, simd};

/// A triangle has no area if its height is less than a millionth of its length.
const FLATNESS_SQUARED: f32x4 = f32x4::splat(1e-12);

/// Replaces the normals by facet averages. Where the facets have no area or cancel out, the exact normal
/// stands in.
pub fn average(mesh: &mut Mesh, patch: &Patch, method: Normals, surface: &mut Surface) {
    let (vertices, [across, rows]) = (mesh.positions.len(), surface.steps);
    // Edges of about unit length keep their fourth powers within an f32.
    let weighting = Weighting::new(method, across.min(rows) as f64 / surface.survey.size);
    mesh.resize(vertices + LANES);
    let mut from_below = vec![Lanes::ZERO; across / LANES + 1];
    for j in 0..=rows {
        let first = j * (across + 1);
        let (lower, upper) = (&mesh.positions[first..], &mesh.positions[(j + 1).min(rows) * (across + 1)..]);
        let row =
            Row { lower, upper, cells: if j < rows { across } else { 0 }, dropped: patch.row(j, across) };
        lanes::apart(sum_row as fn(_, _, _, _))(
            &row,
            &weighting,
            &mut from_below[..],
            &mut mesh.normals[first..],
        );
    }
    mesh.normals[(across + 1) * (rows + 1)..].fill([0.0; 3]);
    for &triangle in &patch.pieces {
        for (&vertex, &share) in triangle.iter().zip(&weighting.of_triangle(&mesh.positions, triangle)) {
            let sum = &mut mesh.normals[vertex as usize];
            *sum = narrow(add_scaled(widen(*sum), 1.0, share));
        }
    }
    sum_across_welds(mesh);
    mesh.resize(vertices);
    let (mut vertex, limit) = (0, surface.work_limit());
    while vertex < vertices {
        vertex += lanes::apart(normalize_while_sound as fn(_) -> _)(&mut mesh.normals[vertex..]);
        let end = vertices.min(vertex + LANES);
        while vertex < end {
            if !mesh.point(vertex as u32)[0].is_nan() {
                let normal = unit(widen(mesh.normals[vertex])).unwrap_or_else(|| {
                    let [i, j] = mesh.cell(vertex as u32);
                    if surface.evaluator.work <= limit { surface.normal([i.into(), j.into()]).0 } else { UP }
                });
                mesh.normals[vertex] = narrow(normal);
            }
            vertex += 1;
        }
    }
}

pub struct Weighting {
    method: Normals,
    scale: f32x4,
}

impl Weighting {
    pub fn new(method: Normals, scale: f64) -> Self {
        Self { method, scale: f32x4::splat(scale as f32) }
    }

    /// What a triangle adds to the normal at each of its corners.
    pub fn of_triangle(&self, positions: &[[f32; 3]], [a, b, c]: [u32; 3]) -> [Vector; 3] {
        let corner = |vertex: u32| Lanes::splat(positions[vertex as usize]);
        let (across, weights) = self.shares(&corner(a), &corner(b), &corner(c));
        let share = |corner: usize| scaled(weights[corner].to_array()[0].into(), widen(across.first()));
        [share(0), share(1), share(2)]
    }

    /// For four triangles, twice the area as a vector, and what it is multiplied by at each corner.
    fn shares(&self, &a: &Lanes, &b: &Lanes, &c: &Lanes) -> (Lanes, [f32x4; 3]) {
        let (ab, ac, bc) =
            (b.minus(a).times(self.scale), c.minus(a).times(self.scale), c.minus(b).times(self.scale));
        let across = ab.cross(ac);
        if matches!(self.method, Normals::Area) {
            return (across, [f32x4::ONE, f32x4::ONE, f32x4::ONE]);
        }
        let (across_squared, ab_squared, ac_squared) = (across.dot(across), ab.dot(ab), ac.dot(ac));
        let longest_squared = ab_squared.fast_max(ac_squared);
        let has_area = across_squared.simd_gt(FLATNESS_SQUARED * longest_squared * longest_squared);
        // Nelson Max, "Weights for computing vertex normals from facet normals", 1999.
        if matches!(self.method, Normals::Max) {
            let bc_squared = bc.dot(bc);
            let common = (f32x4::ONE / (ab_squared * ac_squared * bc_squared)) & has_area;
            return (across, [common * bc_squared, common * ac_squared, common * ab_squared]);
        }
        let length = across_squared.sqrt();
        let to_unit = (f32x4::ONE / length) & has_area;
        if matches!(self.method, Normals::Average) {
            return (across, [to_unit, to_unit, to_unit]);
        }
        let at_b = simd::atan2(length, -ab.dot(bc)) & has_area;
        let at_c = simd::atan2(length, ac.dot(bc)) & has_area;
        (across, [to_unit * (const { f32x4::splat(PI) } - at_b - at_c), to_unit * at_b, to_unit * at_c])
    }
}

/// A row of cells. Its slices run on past its end.
struct Row<'a> {
    lower: &'a [[f32; 3]],
    upper: &'a [[f32; 3]],
    cells: usize,
    /// See [`Patch::dropped`].
    dropped: &'a [u8],
}

/// Writes the sums of a row's lower vertices. `from_below` holds what the row before added to them, and is
/// left with what this one adds to its upper vertices.
fn sum_row(row: &Row, weighting: &Weighting, from_below: &mut [Lanes], sums: &mut [[f32; 3]]) {
    const FIRST_HALVES: u32x4 = u32x4::from_array([1, 1 << 8, 1 << 16, 1 << 24]);
    let (mut lower_before, mut upper_before) = (Lanes::ZERO, Lanes::ZERO);
    let mut i = 0;
    for carried in from_below {
        let mut dropped = if i + LANES <= row.cells { 0 } else { !0 << (8 * row.cells.saturating_sub(i)) };
        let mut lane = 0;
        while lane < LANES && i + lane < row.dropped.len() {
            dropped |= u32::from(row.dropped[i + lane]) << (8 * lane);
            lane += 1;
        }
        let dropped: u32x4 = cast([dropped; LANES]);
        let (b, c) = (Lanes::load(row.lower, i + 1), Lanes::load(row.upper, i));
        let kept = |dropped: u32x4, (across, weights): (Lanes, [f32x4; 3])| {
            (across.masked(cast((dropped & FIRST_HALVES).simd_eq(u32x4::ZERO))), weights)
        };
        let (first, [at_a, at_b, at_c]) = kept(dropped, weighting.shares(&Lanes::load(row.lower, i), &b, &c));
        let (second, [at_d, also_c, also_b]) =
            kept(dropped >> 1, weighting.shares(&Lanes::load(row.upper, i + 1), &c, &b));
        let (lower_right, upper_right) = (first.times(at_b).plus(second.times(also_b)), second.times(at_d));
        first.times(at_a).plus(lower_right.shifted(lower_before)).plus(*carried).store(sums, i);
        *carried = first.times(at_c).plus(second.times(also_c)).plus(upper_right.shifted(upper_before));
        (lower_before, upper_before, i) = (lower_right, upper_right, i + LANES);
    }
}

/// Stops at the first four that f32 cannot make unit vectors of, and returns how many it has done.
fn normalize_while_sound(sums: &mut [[f32; 3]]) -> usize {
    let mut done = 0;
    while done + LANES <= sums.len() {
        let (normal, doubtful) = Lanes::load(sums, done).normalized(const { f32x4::splat(1e-30) });
        if doubtful.any() {
            break;
        }
        normal.store(sums, done);
        done += LANES;
    }
    done
}

fn sum_across_welds(mesh: &mut Mesh) {
    let normals = &mut mesh.normals[..];
    for is_gathering in [true, false] {
        for weld in &mesh.welds {
            let (vertex, onto) = (weld.vertex as usize, weld.onto as usize);
            let (own, shared) = (widen(normals[vertex]), widen(normals[onto]));
            let sign = if weld.flipped { -1.0 } else { 1.0 };
            if is_gathering {
                normals[onto] = narrow(add_scaled(shared, sign, own));
            } else {
                normals[vertex] = narrow(scaled(sign, shared));
            }
        }
    }
}
