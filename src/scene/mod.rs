//! Settings and a mesh in; a `Frame` out, which is all that a renderer needs to draw one picture.
//!
//! Everything here is in the surface's own units and axes, in double precision. Each formula has a twin
//! in `shaders/` with the same symbols, and the browser tests hold the two against each other.

mod camera;
pub mod environment;
pub mod facet;
mod frame;
mod image;
pub mod lens;
pub mod light;
pub mod lighting;
pub mod lines;
mod overlay;
pub mod pattern;
pub mod probe;
pub mod scan;
pub mod shadow;
mod skies;
mod space;
mod stroke;

pub use camera::Camera;
pub use environment::EnvironmentImages;
pub use facet::HEAT;
pub use frame::{Cull, Frame, Shading, Shot, View};
pub use image::{Image, to_byte};
pub use light::{dragged_light, light_positions};
pub use space::{Ball, Basis, direction, middle};
pub use stroke::Stroke;
