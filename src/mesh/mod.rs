//! A shape and a grid in; triangles with unit normals out. docs/meshing.md explains the method.

mod breaks;
mod chains;
mod cut;
mod facets;
mod framing;
mod grid;
mod lanes;
mod mesher;
mod normal_error;
mod outputs;
mod polyhedra;
mod recipe;
mod refine;
mod seams;
mod surface;
mod survey;
mod suspects;
mod triangles;
mod vector;

pub use framing::Framing;
pub use mesher::{Mesher, framing};
pub use normal_error::{NormalError, normal_error};
pub use outputs::{Expanded, welded};
pub use recipe::{Normals, Polyhedron, Recipe, Shape};
pub use triangles::{Bounds, Mesh, Weld};
