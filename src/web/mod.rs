//! DOM events in, pictures out. www/ holds the element's shell; everything that it decides is here.

mod annotations;
mod chrome;
mod clock;
mod controls;
pub mod dom;
pub mod figure;
mod frames;
mod gestures;
mod gpu;
pub mod handle;
mod images;
mod keyboard;
mod navigation;
mod pace;
mod painter;
mod picture;
mod reports;
mod shell;
