//! DOM events in, pictures out. www/ holds the element's shell; everything that it decides is here.

mod annotations;
mod chrome;
mod clock;
pub mod controls;
pub mod dom;
#[cfg(feature = "full")]
mod export;
pub mod figure;
mod frames;
mod gestures;
mod gpu;
pub mod handle;
mod images;
mod keyboard;
#[cfg(feature = "full")]
mod lab;
#[cfg(not(feature = "full"))]
mod math;
mod navigation;
mod pace;
mod painter;
mod picture;
mod probe;
mod reports;
mod shell;
