//! Text to an expression graph, its derivatives, and a tape that evaluates rows of points.

pub mod graph;
mod read;

pub use read::{Formula, MAX_LENGTH, NamedNumber, check_parameters, read, typeset};
