//! A polyhedron in; its triangles, centred on the origin and facing outwards, out.
//!
//! It is laid out in (i, j) as a net of whole cells, so that wireframes and patterns work as on a grid.
//! The exact normal is radial on the geosphere, which stands for a sphere, and the face's on the others.

use std::f64::consts::PI;

use super::chains::Chains;
use super::facets::Weighting;
use super::grid::cell_triangles;
use super::recipe::{Normals, Polyhedron};
use super::triangles::{Mesh, Weld};
use super::vector::{UP, Vector, add_scaled, dot, narrow, scaled, unit, widen};
use crate::formula::graph::mix;

const MOST_SUBDIVISIONS: u32 = 128;

/// Fills in everything but the stamps.
pub fn build(polyhedron: Polyhedron, method: Normals, crease_deg: f64, mesh: &mut Mesh) {
    let net = net(polyhedron);
    let points = first_at_same_point(&net.positions);
    // The corners of all triangles, by the point that they are at.
    let mut corners_at = Chains::new(points.len());
    let (mut faces, mut shares) = (Vec::new(), Vec::new());
    let weighting = Weighting::new(method, 1.0);
    for (triangle, vertices) in net.triangles.iter().enumerate() {
        faces.push(net.face_normal(triangle));
        for (&vertex, &share) in vertices.iter().zip(&weighting.of_triangle(&net.positions, *vertices)) {
            corners_at.push(points[vertex as usize]);
            shares.push(share);
        }
    }
    let least_cosine = crease_deg.to_radians().cos() - 1e-6;
    let is_round = matches!(polyhedron, Polyhedron::Geosphere(_));
    let normal_at = |vertex: usize, face: [f32; 3]| {
        let mut sum = [0.0; 3];
        match method {
            Normals::Exact | Normals::Face => {
                sum = widen(if is_round { net.positions[vertex] } else { face })
            }
            _ => drop(corners_at.find(points[vertex], &mut |corner| {
                if dot(widen(face), widen(faces[corner / 3])) >= least_cosine {
                    sum = add_scaled(sum, 1.0, shares[corner]);
                }
                false
            })),
        }
        narrow(unit(sum).unwrap_or(UP))
    };
    *mesh = Mesh {
        steps: net.steps,
        ranges: [[0.0, 1.0]; 2],
        triangles: net.triangles.clone(),
        ..Mesh::default()
    };
    let mut copies = Chains::new(points.len());
    let mut first_copies = vec![u32::MAX; points.len()];
    for (corner, &vertex) in net.triangles.as_flattened().iter().enumerate() {
        let (vertex, normal) = (vertex as usize, normal_at(vertex as usize, faces[corner / 3]));
        // Flat faces share no vertices, so that each vertex has one exact normal.
        let known = copies.find(vertex, &mut |copy| is_round && mesh.normals[copy] == normal);
        mesh.triangles[corner / 3][corner % 3] = known.map(|copy| copy as u32).unwrap_or_else(|| {
            copies.push(vertex);
            let copy = mesh.push_vertex(net.positions[vertex], normal, net.loose_cells[vertex]);
            match &mut first_copies[points[vertex]] {
                first @ &mut u32::MAX => *first = copy,
                &mut onto => mesh.welds.push(Weld { vertex: copy, onto, flipped: false }),
            }
            copy
        });
    }
}

/// For each position, the index of the first that has the same bits.
fn first_at_same_point(positions: &[[f32; 3]]) -> Vec<usize> {
    let mut seen = Chains::new(positions.len());
    let mut firsts: Vec<usize> = Vec::new();
    for position in positions {
        let key = position.iter().fold(0, |hash, value| mix(hash, value.to_bits().into())) as usize;
        let same = seen.find(key, &mut |other| positions[other] == *position);
        firsts.push(same.map_or(firsts.len(), |other| firsts[other]));
        seen.push(key);
    }
    firsts
}

/// The polyhedron as separate square patches, without normals.
fn net(polyhedron: Polyhedron) -> Mesh {
    let (patches_across, n) = match polyhedron {
        Polyhedron::Box => (3, 1),
        Polyhedron::Icosahedron => (5, 1),
        Polyhedron::Geosphere(n) => (5, n.clamp(1, MOST_SUBDIVISIONS) as usize),
    };
    let mut net = Mesh { steps: [(patches_across * n) as u32, 2 * n as u32], ..Mesh::default() };
    for patch in 0..2 * patches_across {
        let (column, row, first) = (patch / 2, patch % 2, net.positions.len());
        for j in 0..=n {
            for i in 0..=n {
                let position = match polyhedron {
                    Polyhedron::Box => box_point(column, row, i, j),
                    _ => geosphere_point(column, row, i, j, n),
                };
                net.push_vertex(narrow(position), [0.0; 3], [(column * n + i) as f32, (row * n + j) as f32]);
                if i < n && j < n {
                    net.triangles.extend_from_slice(&cell_triangles(first + i, j, n + 1));
                }
            }
        }
    }
    net
}

/// A corner of the face of the cube [−1, 1]³ that is across `axis`, on the negative side if `row` is 1.
fn box_point(axis: usize, row: usize, i: usize, j: usize) -> Vector {
    let side = 1.0 - 2.0 * row as f64;
    let mut point = [side; 3];
    point[(axis + 1) % 3] = side * (2.0 * i as f64 - 1.0);
    point[(axis + 2) % 3] = 2.0 * j as f64 - 1.0;
    point
}

/// Point (i, j) of n × n on the upper or lower pair of faces of one of five strips from pole to pole.
fn geosphere_point(strip: usize, row: usize, i: usize, j: usize, n: usize) -> Vector {
    // Between the poles, ten corners zigzag round the axis at heights of ±1/√5.
    let ring = |k: usize| {
        let (angle, height) = (((2 * strip + k) % 10) as f64 * PI / 5.0, 0.2_f64.sqrt());
        [
            2.0 * height * angle.cos(),
            2.0 * height * angle.sin(),
            if k.is_multiple_of(2) { height } else { -height },
        ]
    };
    let corners = [UP, ring(0), ring(2), ring(1), ring(3), scaled(-1.0, UP)];
    let [origin, along_i, along_j, opposite] = [0, 1, 2, 3].map(|k| corners[2 * row + k]);
    let (apex, weights) =
        if i + j <= n { (origin, [n - i - j, i, j]) } else { (opposite, [i + j - n, n - j, n - i]) };
    // On an edge one weight is zero, so the faces on either side add the same two terms.
    let point = add_scaled(scaled(weights[0] as f64, apex), weights[1] as f64, along_i);
    unit(add_scaled(point, weights[2] as f64, along_j)).unwrap_or(UP)
}
