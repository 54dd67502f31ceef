//! A lighting lab for surfaces that you type.

#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod gl;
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
