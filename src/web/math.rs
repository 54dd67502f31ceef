//! Lends the browser's `Math` to `f64::sin` and its kin, so that the light engine need not download its own.
//!
//! The compiler calls these by their C names, and prefers ours to its built-in ones. No hot loop calls them.

macro_rules! from_browser {
    ($($name:ident($($argument:ident),+))*) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $name($($argument: f64),+) -> f64 {
                js_sys::Math::$name($($argument),+)
            }
        )*
    };
}

from_browser! {
    sin(x) cos(x) tan(x) atan(x) atan2(y, x) sinh(x) cosh(x) tanh(x) asinh(x) acosh(x)
    exp(x) log(x) log1p(x) cbrt(x) pow(x, y)
}
