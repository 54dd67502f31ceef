//! The fast path: a surface in; the grid's vertices, triangles and box out, in SIMD.
//!
//! A vertex that f32 cannot be trusted with is marked by NaN, and then redone in f64.

use bytemuck::{cast, cast_slice};
use wide::{f32x4, u32x4};

use super::lanes::{Lanes, Packed};
use super::surface::Surface;
use super::survey::scattered;
use super::suspects::Suspects;
use super::triangles::{Bounds, Mesh};
use super::vector::{UP, distance, length, narrow};
use crate::formula::{BLOCK_POINTS, BLOCK_VECTORS, Block, LANES, Outputs, Rows};

/// Below this, |∂P/∂u × ∂P/∂v|² may be mostly rounding error. Its typical value is one.
const LEAST_ACROSS_SQUARED: f32x4 = f32x4::splat(1e-9);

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
    mesh.positions.resize(vertices, [0.0; 3]);
    mesh.normals.resize(vertices, [0.0; 3]);
}

/// Fills in the positions and, with tangents, the exact normals. Spends at most `allowance` of work in f64.
pub fn sample(
    surface: &mut Surface,
    suspects: &mut Suspects,
    outputs: Outputs,
    allowance: u64,
    mesh: &mut Mesh,
) {
    let (columns, vertices) = (surface.steps[0] + 1, mesh.positions.len());
    let limit = surface.evaluator.work + allowance;
    let us: Vec<f64> = (0..columns).map(|i| surface.parameter(0, i as f64)).collect();
    let mut rows = Rows::new(&mut surface.evaluator, outputs, &us);
    let scales = surface.survey.tangent_scales;
    // The last vector of a row spills into the next row, or into this padding.
    mesh.positions.resize(vertices + LANES, [0.0; 3]);
    mesh.normals.resize(vertices + LANES, [0.0; 3]);
    for j in 0..=surface.steps[1] {
        let v = surface.parameter(1, j as f64);
        rows.start_row(&mut surface.evaluator, v);
        for block in 0..columns.div_ceil(BLOCK_POINTS) {
            rows.run_block(block);
            let first = block * BLOCK_POINTS;
            let count = BLOCK_POINTS.min(columns - first);
            let span = j * columns + first..j * columns + first + count.next_multiple_of(LANES);
            let mut is_doubtful = store_positions(rows.vector(0, block), &mut mesh.positions[span.clone()]);
            if outputs == Outputs::WithTangents {
                let tangents = [rows.vector(1, block), rows.vector(2, block)];
                is_doubtful |= store_normals(tangents, scales, &mut mesh.normals[span]);
            }
            for i in first..if is_doubtful { first + count } else { first } {
                let vertex = j * columns + i;
                let normal = if outputs == Outputs::WithTangents { mesh.normals[vertex][0] } else { 0.0 };
                let [x, y, z] = mesh.positions[vertex];
                if !(x + y + z + normal).is_finite() && !suspects.is_void(i, j) {
                    redo(surface, suspects, [i, j], outputs, limit, mesh);
                }
            }
        }
    }
    mesh.positions.truncate(vertices);
    mesh.normals.truncate(vertices);
    if let Some(work_per_point) = work_if_imprecise(surface, mesh)
        && surface.evaluator.work + work_per_point * vertices as u64 <= limit
    {
        for vertex in 0..vertices {
            redo(surface, suspects, [vertex % columns, vertex / columns], outputs, limit, mesh);
        }
    }
}

/// Computes a vertex in f64 or, past the `limit` of work, makes the best of what it has.
fn redo(
    surface: &mut Surface,
    suspects: &mut Suspects,
    [i, j]: [usize; 2],
    outputs: Outputs,
    limit: u64,
    mesh: &mut Mesh,
) {
    let vertex = j * (surface.steps[0] + 1) + i;
    let place = [i as f64, j as f64];
    let mut normal = UP;
    if surface.evaluator.work <= limit {
        mesh.positions[vertex] = narrow(surface.sample(place).position);
        if outputs == Outputs::WithTangents {
            normal = surface.normal(place);
        }
    }
    mesh.normals[vertex] = narrow(normal);
    if !length(mesh.point(vertex as u32)).is_finite() {
        suspects.abandon(i, j);
    }
}

/// Tries a few vertices in f64. If f32 got one wrong, as it does where large terms cancel, gives the
/// work of redoing a vertex.
fn work_if_imprecise(surface: &mut Surface, mesh: &Mesh) -> Option<u64> {
    let [columns, rows] = [surface.steps[0] + 1, surface.steps[1] + 1];
    (0..24).find_map(|n| {
        let [s, t] = scattered(n);
        let (i, j) = ((s * columns as f64) as usize, (t * rows as f64) as usize);
        let before = surface.evaluator.work;
        let exact = surface.sample([i as f64, j as f64]).position;
        let error = distance(exact, mesh.point((j * columns + i) as u32));
        // With its normal, a vertex costs about four times what its position does.
        (error > 2e-5 * surface.survey.size + 3e-7 * length(exact))
            .then(|| 4 * (surface.evaluator.work - before))
    })
}

/// Returns whether some position is not finite.
fn store_positions(xyz: [&Block; 3], positions: &mut [[f32; 3]]) -> bool {
    let positions: &mut [Packed] = positions.as_chunks_mut().0;
    let mut poison = f32x4::ZERO;
    let mut index = 0;
    while index < positions.len() && index < BLOCK_VECTORS {
        let position = Lanes::read(xyz, index);
        poison |= position.zero_if_finite();
        positions[index] = position.pack();
        index += 1;
    }
    poison.is_nan().any()
}

/// Returns whether some normal is NaN.
fn store_normals([dp_du, dp_dv]: [[&Block; 3]; 2], scales: [f64; 2], normals: &mut [[f32; 3]]) -> bool {
    let normals: &mut [Packed] = normals.as_chunks_mut().0;
    let (along_u, along_v) = (f32x4::splat(scales[0] as f32), f32x4::splat(scales[1] as f32));
    let mut any_doubtful = f32x4::ZERO;
    let mut index = 0;
    while index < normals.len() && index < BLOCK_VECTORS {
        let across = Lanes::read(dp_du, index).times(along_u).cross(Lanes::read(dp_dv, index).times(along_v));
        let (normal, doubtful) = across.normalized(LEAST_ACROSS_SQUARED);
        any_doubtful |= doubtful;
        normals[index] = normal.pack();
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
    const TWO: u32x4 = u32x4::splat(2);
    triangles.resize(2 * cells_across * rows, [0; 3]);
    for j in 0..rows {
        let cell = |i| cell_triangles(i, j, cells_across + 1);
        let (pairs, odd) = triangles[2 * cells_across * j..][..2 * cells_across].as_chunks_mut::<4>();
        let [mut a, mut b, mut c]: [u32x4; 3] = cast([cell(0), cell(1)]);
        let mut index = 0;
        while index < pairs.len() {
            pairs[index] = cast([a, b, c]);
            (a, b, c) = (a + TWO, b + TWO, c + TWO);
            index += 1;
        }
        odd.copy_from_slice(&cell(cells_across - 1)[..odd.len()]);
    }
}

/// The box of the positions that are not NaN, or `None` if there are none.
pub fn bounds(positions: &[[f32; 3]]) -> Option<Bounds> {
    let (groups, rest) = positions.as_chunks::<LANES>();
    let mut padded = [[[f32::NAN; 3]; LANES]];
    padded[0][..rest.len()].copy_from_slice(rest);
    let mut low = [f32x4::splat(f32::INFINITY); 3];
    let mut high = [f32x4::splat(f32::NEG_INFINITY); 3];
    for groups in [groups, &padded] {
        let mut index = 0;
        while index < groups.len() {
            let [a, b, c]: [f32x4; 3] = cast(groups[index]);
            low = [lesser(low[0], a), lesser(low[1], b), lesser(low[2], c)];
            high = [greater(high[0], a), greater(high[1], b), greater(high[2], c)];
            index += 1;
        }
    }
    let mut bounds = Bounds { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };
    for (lane, (&low, &high)) in
        cast_slice::<_, f32>(&low).iter().zip(cast_slice::<_, f32>(&high)).enumerate()
    {
        bounds.min[lane % 3] = bounds.min[lane % 3].min(low.into());
        bounds.max[lane % 3] = bounds.max[lane % 3].max(high.into());
    }
    (bounds.min[0] <= bounds.max[0]).then_some(bounds)
}

/// Unlike `fast_min`, keeps `best` on every target when `value` is NaN.
#[inline(always)]
fn lesser(best: f32x4, value: f32x4) -> f32x4 {
    value.simd_lt(best).select(value, best)
}

#[inline(always)]
fn greater(best: f32x4, value: f32x4) -> f32x4 {
    value.simd_gt(best).select(value, best)
}
