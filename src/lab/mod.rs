//! What the controls and the lab decide, apart from the page: settings in, changes of settings or markup out.

pub mod editing;
pub mod slider;
