//! Settings, a mesh or a frame in; the bytes of a snippet or a file out. A person's text stays text in all.

pub mod mp4;
pub mod orbit;
pub mod page;
pub mod snippet;
