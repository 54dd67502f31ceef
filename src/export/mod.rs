//! Settings, a mesh or a frame in; the bytes of a snippet or a file out. A person's text stays text in all.

pub mod csv;
pub mod glb;
pub mod mp4;
mod number;
pub mod obj;
pub mod orbit;
pub mod page;
pub mod size;
pub mod snippet;
mod solid;
pub mod stl;
pub mod svg;
