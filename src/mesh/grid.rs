//! The fast path: a surface in; the grid's vertices, triangles and box out, in SIMD.
//!
//! A vertex that f32 cannot be trusted with is marked by NaN, for `refine` to redo in f64.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::lanes::{Lanes, apart};
use super::refine::Refiner;
use super::surface::Surface;
use super::suspects::Suspects;
use super::triangles::{Bounds, Mesh};
use super::vector::widen;
use crate::formula::{BLOCK_POINTS, BLOCK_VECTORS, LANES, Outputs, Rows};

/// Sizes the buffers for a grid.
///
/// A wasm heap never shrinks, so they grow seldom, by doubling, and all together: freed side by side,
/// the old ones make room for the new. The spare sixteenth is for loose vertices.
pub fn reserve(mesh: &mut Mesh, vertices: usize) {
    if vertices + LANES > mesh.positions.capacity() {
        (mesh.positions, mesh.normals, mesh.triangles) = (Vec::new(), Vec::new(), Vec::new());
        let capacity = (vertices - vertices / 32 + LANES).next_power_of_two() / 16 * 17 + 2 * LANES;
        mesh.positions.reserve_exact(capacity);
        mesh.normals.reserve_exact(capacity);
        mesh.triangles.reserve_exact(2 * capacity);
    }
    mesh.resize(vertices);
}

/// Fills in the positions and, with tangents, the exact normals. Returns whether all are as precise as needed.
pub fn sample(surface: &mut Surface, suspects: &mut Suspects, outputs: Outputs, mesh: &mut Mesh) -> bool {
    let (columns, vertices) = (surface.steps[0] + 1, mesh.positions.len());
    let mut us = Vec::new();
    for i in 0..columns {
        us.push(surface.parameter(0, i as f64));
    }
    let mut rows = Rows::new(&mut surface.evaluator, outputs, &us);
    // The last vector of a row spills into the next row, or into this padding.
    mesh.resize(vertices + LANES);
    let mut refiner = Refiner::new(surface, suspects, outputs, mesh);
    for j in 0..=refiner.surface.steps[1] {
        apart(sample_row as fn(_, _, _, _))(&mut refiner, &mut rows, outputs, j);
    }
    refiner.redo_imprecise();
    refiner.mesh.resize(vertices);
    refiner.is_within_limit()
}

fn sample_row(refiner: &mut Refiner, rows: &mut Rows, outputs: Outputs, j: usize) {
    let (columns, v) = (refiner.surface.steps[0] + 1, refiner.surface.parameter(1, j as f64));
    rows.start_row(&mut refiner.surface.evaluator, v);
    for block in 0..columns.div_ceil(BLOCK_POINTS) {
        apart(Rows::run_block as fn(_, _))(&mut *rows, block);
        let first = block * BLOCK_POINTS;
        let end = columns.min(first + BLOCK_POINTS);
        let span = j * columns + first..j * columns + end.next_multiple_of(LANES);
        let mut is_doubtful = store_positions(rows, block, &mut refiner.mesh.positions[span.clone()]);
        if outputs == Outputs::WithTangents {
            let [along_u, along_v] = refiner.surface.survey.tangent_scales;
            let factors = [along_u as f32, along_v as f32, refiner.least_across_squared].map(f32x4::splat);
            is_doubtful |= store_normals(rows, block, factors, &mut refiner.mesh.normals[span]);
        }
        if is_doubtful {
            refiner.redo_marked(first, end, j);
        }
    }
}

/// Returns whether some position is not finite.
fn store_positions(rows: &Rows, block: usize, positions: &mut [[f32; 3]]) -> bool {
    let xyz = rows.vector(0, block);
    let mut poison = f32x4::ZERO;
    let mut index = 0;
    while index < positions.len() / LANES && index < BLOCK_VECTORS {
        let position = Lanes::read(xyz, index);
        poison |= position.zero_if_finite();
        position.store(positions, index * LANES);
        index += 1;
    }
    poison.is_nan().any()
}

/// Returns whether some normal is NaN.
fn store_normals(
    rows: &Rows,
    block: usize,
    [along_u, along_v, least_across_squared]: [f32x4; 3],
    normals: &mut [[f32; 3]],
) -> bool {
    let (dp_du, dp_dv) = (rows.vector(1, block), rows.vector(2, block));
    let mut any_doubtful = f32x4::ZERO;
    let mut index = 0;
    while index < normals.len() / LANES && index < BLOCK_VECTORS {
        let across = Lanes::read(dp_du, index).times(along_u).cross(Lanes::read(dp_dv, index).times(along_v));
        let (normal, doubtful) = across.normalized(least_across_squared);
        any_doubtful |= doubtful;
        normal.store(normals, index * LANES);
        index += 1;
    }
    any_doubtful.any()
}

/// The two triangles of cell (i, j), in a grid with this many columns of vertices.
pub fn cell_triangles(i: usize, j: usize, columns: usize) -> [[u32; 3]; 2] {
    let (below, above) = ((j * columns + i) as u32, ((j + 1) * columns + i) as u32);
    [[below, below + 1, above], [below + 1, above + 1, above]]
}

/// Writes the triangles of every cell, row by row.
pub fn triangulate([cells_across, rows]: [usize; 2], triangles: &mut Vec<[u32; 3]>) {
    triangles.resize(2 * cells_across * rows, [0; 3]);
    for j in 0..rows {
        apart(triangulate_row as fn(_, _))(j, &mut triangles[2 * cells_across * j..][..2 * cells_across]);
    }
}

fn triangulate_row(j: usize, triangles: &mut [[u32; 3]]) {
    const TWO: u32x4 = u32x4::splat(2);
    let cells_across = triangles.len() / 2;
    let cell = |i| cell_triangles(i, j, cells_across + 1);
    let (pairs, odd) = triangles.as_chunks_mut::<4>();
    let [mut a, mut b, mut c]: [u32x4; 3] = cast([cell(0), cell(1)]);
    let mut index = 0;
    while index < pairs.len() {
        pairs[index] = cast([a, b, c]);
        (a, b, c) = (a + TWO, b + TWO, c + TWO);
        index += 1;
    }
    odd.copy_from_slice(&cell(cells_across - 1)[..odd.len()]);
}

/// The box of the positions that are not NaN, or `None` if there are none.
pub fn bounds(positions: &[[f32; 3]]) -> Option<Bounds> {
    let drawn = positions.iter().find(|position| !position[0].is_nan())?;
    let (groups, rest) = positions.as_chunks::<LANES>();
    let mut extremes = [*drawn; 2 * LANES];
    // The last to be written are the likeliest to be in the cache.
    for run in groups.rchunks(4096) {
        apart(widen_extremes as fn(_, _))(&mut extremes, run);
    }
    let mut bounds = Bounds::EMPTY;
    for points in [rest, &extremes] {
        for &point in points {
            bounds.include(widen(point));
        }
    }
    Some(bounds)
}

/// `extremes` holds the lowest and then the highest coordinates at each place in a group.
fn widen_extremes(extremes: &mut [[f32; 3]; 2 * LANES], groups: &[[[f32; 3]; LANES]]) {
    let [mut low_a, mut low_b, mut low_c, mut high_a, mut high_b, mut high_c]: [f32x4; 6] = cast(*extremes);
    for group in groups {
        let [a, b, c]: [f32x4; 3] = cast(*group);
        (low_a, low_b, low_c) = (lesser(low_a, a), lesser(low_b, b), lesser(low_c, c));
        (high_a, high_b, high_c) = (greater(high_a, a), greater(high_b, b), greater(high_c, c));
    }
    *extremes = cast([low_a, low_b, low_c, high_a, high_b, high_c]);
}

/// Unlike `fast_min`, keeps `best` on every target when `value` is NaN.
#[inline(always)]
fn lesser(best: f32x4, value: f32x4) -> f32x4 {
    #[cfg(target_arch = "wasm32")]
    return cast(std::arch::wasm32::f32x4_pmin(cast(best), cast(value)));
    #[cfg(not(target_arch = "wasm32"))]
    value.simd_lt(best).select(value, best)
}

#[inline(always)]
fn greater(best: f32x4, value: f32x4) -> f32x4 {
    #[cfg(target_arch = "wasm32")]
    return cast(std::arch::wasm32::f32x4_pmax(cast(best), cast(value)));
    #[cfg(not(target_arch = "wasm32"))]
    value.simd_gt(best).select(value, best)
}
