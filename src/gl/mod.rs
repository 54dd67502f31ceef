//! A `Frame` in; WebGL2 draw calls out. This module owns every GL object, and each frees itself on `Drop`.
//!
//! Only the shaders' text is built natively.

#[cfg(target_arch = "wasm32")]
mod buffers;
#[cfg(target_arch = "wasm32")]
mod objects;
#[cfg(target_arch = "wasm32")]
mod renderer;
mod source;
#[cfg(target_arch = "wasm32")]
mod uniforms;

#[cfg(target_arch = "wasm32")]
pub use {buffers::Buffers, renderer::Renderer};

pub use source::{Stage, Variant, shader_text};
