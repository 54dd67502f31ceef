//! The wasm module of a page. Its exports are those of the library's `web` module.

use lambent as _;

fn main() {}
