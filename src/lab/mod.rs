//! What the controls and the lab decide, apart from the page: settings in, changes of settings or markup out.

pub mod charts;
pub mod editing;
pub mod equation;
pub mod history;
pub mod offers;
pub mod places;
pub mod presets;
pub mod shelf;
pub mod slider;
pub mod study;
