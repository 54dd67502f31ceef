//! Text to an expression graph, its derivatives, and a tape that evaluates rows of points.

pub mod graph;
