//! A lighting lab for surfaces that you type.

#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod gl;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod mesh;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod software;
#[doc(hidden)]
pub mod text;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod web;

/// Whether this is the full engine. The light one drops whatever only a test of this leads to.
const FULL: bool = cfg!(feature = "full");
