//! Positions in; vertex normals as weighted averages of the triangles round each point out.
//!
//! Inside a plain grid every vertex has the same six neighbours, which SIMD sums directly. On the border,
//! and all over a grid with cuts, triangles are summed one by one and then across the welds.

use wide::f32x4;

use super::lanes::{Lanes, Packed};
use super::recipe::Normals;
use super::seams::sides;
use super::surface::Surface;
use super::triangles::Mesh;
use super::vector::{UP, add_scaled, narrow, scaled, unit, widen};
use crate::formula::{LANES, simd};

/// A triangle has no area if its height is less than a millionth of its length.
const FLATNESS_SQUARED: f32x4 = f32x4::splat(1e-12);

/// Replaces the normals by facet averages. `border` is `None` for a grid with cuts. Where the facets have
/// no area or cancel out, the exact normal stands in, for at most `allowance` of work.
pub fn average(
    mesh: &mut Mesh,
    border: Option<&[[u32; 3]]>,
    method: Normals,
    surface: &mut Surface,
    allowance: u64,
) {
    let columns = mesh.steps[0] as usize + 1;
    let border = border.filter(|_| mesh.positions.len() >= 2 * columns + LANES);
    // Edges of about unit length keep their fourth powers within an f32.
    let scale = (f64::from(mesh.steps[0].min(mesh.steps[1])) / surface.survey.size) as f32;
    let all_sound = border.is_some() && average_inside(mesh, columns, method, scale);
    let all = std::mem::take(&mut mesh.triangles);
    let triangles = border.unwrap_or(&all);
    let mut summed = Vec::new();
    match border {
        Some(_) => summed.extend(triangles.as_flattened().iter().filter(|&&vertex| sides(mesh, vertex) != 0)),
        None => mesh.normals.fill([0.0; 3]),
    }
    for &vertex in &summed {
        mesh.normals[vertex as usize] = [0.0; 3];
    }
    for triangle in triangles {
        for (&vertex, share) in triangle.iter().zip(&corner_shares(&mesh.positions, *triangle, method, scale))
        {
            if border.is_none() || sides(mesh, vertex) != 0 {
                let sum = &mut mesh.normals[vertex as usize];
                *sum = [sum[0] + share[0], sum[1] + share[1], sum[2] + share[2]];
            }
        }
    }
    mesh.triangles = all;
    sum_across_welds(mesh);
    let limit = surface.evaluator.work + allowance;
    for index in 0..if all_sound { summed.len() } else { mesh.positions.len() } {
        let vertex: u32 = if all_sound { summed[index] } else { index as u32 };
        let normal = unit(widen(mesh.normals[vertex as usize])).unwrap_or_else(|| {
            let [i, j] = mesh.cell(vertex);
            let is_worthwhile = surface.evaluator.work <= limit && !mesh.point(vertex)[0].is_nan();
            if is_worthwhile { surface.normal([i.into(), j.into()]) } else { UP }
        });
        mesh.normals[vertex as usize] = narrow(normal);
    }
}

/// What a triangle adds to the normal at each of its corners.
pub fn corner_shares(positions: &[[f32; 3]], [a, b, c]: [u32; 3], method: Normals, scale: f32) -> Packed {
    let (a, b, c) = (positions[a as usize], positions[b as usize], positions[c as usize]);
    let (corners, scale) = (Lanes::unpack(&[a, b, c, a]), f32x4::splat(scale));
    let leaving = Lanes::unpack(&[b, c, a, b]).minus(corners).times(scale);
    let returning = Lanes::unpack(&[c, a, b, c]).minus(corners).times(scale);
    share(leaving, returning, method).pack()
}

/// The weighted normal of the triangle between two edges from a corner.
#[inline(always)]
fn share(a: Lanes, b: Lanes, method: Normals) -> Lanes {
    let across = a.cross(b);
    if matches!(method, Normals::Area) {
        return across;
    }
    let (across_squared, a_squared, b_squared) = (across.dot(across), a.dot(a), b.dot(b));
    let weight = match method {
        // Nelson Max, "Weights for computing vertex normals from facet normals", 1999.
        Normals::Max => f32x4::ONE / (a_squared * b_squared),
        Normals::Angle => simd::atan2(across_squared.sqrt(), a.dot(b)) / across_squared.sqrt(),
        _ => f32x4::ONE / across_squared.sqrt(),
    };
    let longest_squared = a_squared.fast_max(b_squared);
    across.times(weight & across_squared.simd_gt(FLATNESS_SQUARED * longest_squared * longest_squared))
}

/// Averages at every vertex that has a row above and below it; those at the ends of rows come out wrong.
/// Returns whether all are unit vectors.
fn average_inside(mesh: &mut Mesh, columns: usize, method: Normals, scale: f32) -> bool {
    let (positions, scale) = (&mesh.positions[..], f32x4::splat(scale));
    let last = positions.len() - columns - LANES;
    // Counter-clockwise from (i + 1, j) and back to it, counted from (i, j − 1).
    let ring = [columns + 1, 2 * columns, 2 * columns - 1, columns - 1, 0, 1, columns + 1];
    let mut any_doubtful = f32x4::ZERO;
    let mut next = columns;
    while next < last + LANES {
        let first = if next < last { next } else { last };
        let centre = load(positions, first);
        let mut edge = load(positions, first + 1).minus(centre).times(scale);
        let (mut sum, mut neighbour) = (Lanes::ZERO, 1);
        while neighbour < ring.len() {
            let following = load(positions, first - columns + ring[neighbour]).minus(centre).times(scale);
            sum = sum.plus(share(edge, following, method));
            (edge, neighbour) = (following, neighbour + 1);
        }
        let (normal, doubtful) = sum.normalized(const { f32x4::splat(1e-30) });
        any_doubtful |= doubtful;
        if let Some(normals) = mesh.normals[first..].first_chunk_mut() {
            *normals = normal.pack();
        }
        next += LANES;
    }
    !any_doubtful.any()
}

#[inline(always)]
fn load(positions: &[[f32; 3]], first: usize) -> Lanes {
    match positions[first..].first_chunk() {
        Some(packed) => Lanes::unpack(packed),
        None => unreachable!(),
    }
}

fn sum_across_welds(mesh: &mut Mesh) {
    for is_gathering in [true, false] {
        for weld in &mesh.welds {
            let (vertex, onto) = (weld.vertex as usize, weld.onto as usize);
            let (own, shared) = (widen(mesh.normals[vertex]), widen(mesh.normals[onto]));
            let sign = if weld.flipped { -1.0 } else { 1.0 };
            if is_gathering {
                mesh.normals[onto] = narrow(add_scaled(shared, sign, own));
            } else {
                mesh.normals[vertex] = narrow(scaled(sign, shared));
            }
        }
    }
}
