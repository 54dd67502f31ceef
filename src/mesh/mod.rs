//! A shape and a grid in; triangles with unit normals out.

mod recipe;
mod triangles;

pub use recipe::{Normals, Polyhedron, Recipe, Shape};
pub use triangles::{Bounds, Mesh};
