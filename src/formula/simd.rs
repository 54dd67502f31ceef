//! The functions of the formula language on four f32 values at once.
//!
//! Each is within 5e-7 of the truth, relative to the result or, for sin and cos, to 1; `tan`, `pow` and
//! `cbrt` lose more, as docs/performance.md states. Where it cannot keep that promise a function gives
//! NaN, and the mesher redoes the point in f64. Polynomials are Taylor series after a range reduction.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LOG2_E, PI};

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::graph::{Binary, Unary};

/// Beyond this, multiples of `PI_PARTS` are no longer exact.
pub const LARGEST_ANGLE: f32 = 8192.0;
/// π and ln 2 as sums whose leading terms have so few bits that their multiples are exact (Cody and Waite).
const PI_PARTS: [f32; 3] = [201.0 / 64.0, 2029.0 / 2_097_152.0, 1.509_958e-7];
const LN_2_PARTS: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
/// Adding 1.5·2²³ rounds a number and leaves the integer in the low bits of the sum.
const ROUNDER: f32 = 12_582_912.0;
const MANTISSA_BITS: i32 = 23;

macro_rules! splat {
    ($value:expr) => {
        const { f32x4::splat($value) }
    };
}

/// Horner's rule, lowest power first.
macro_rules! polynomial {
    ($x:expr; $last:expr) => { splat!($last) };
    ($x:expr; $first:expr, $($rest:expr),+) => { splat!($first) + $x * polynomial!($x; $($rest),+) };
}

const ZERO: f32x4 = splat!(0.0);
const ONE: f32x4 = splat!(1.0);

pub fn unary(op: Unary, x: f32x4) -> f32x4 {
    match op {
        Unary::Neg => -x,
        Unary::Abs => x.abs(),
        Unary::Sign => with_sign_of(x, x.abs().simd_gt(ZERO).select(ONE, x)),
        Unary::Floor => x.floor(),
        Unary::Sqrt => x.sqrt(),
        Unary::Cbrt => with_sign_of(x, binary(Binary::Pow, x.abs(), splat!(1.0 / 3.0))),
        Unary::Exp => exp(x),
        Unary::Ln => ln(x),
        Unary::Sin | Unary::Cos => sine(x, f32x4::splat(phase(op))),
        Unary::Tan => unary(Unary::Sin, x) / unary(Unary::Cos, x),
        Unary::Asin => atan2(x, ((ONE - x) * (ONE + x)).sqrt()),
        Unary::Acos => atan2(((ONE - x) * (ONE + x)).sqrt(), x),
        Unary::Atan => atan2(x, ONE),
        Unary::Sinh => sinh(x),
        Unary::Cosh => {
            let growth = exp(x.abs());
            splat!(0.5) * (growth + ONE / growth)
        }
        Unary::Tanh => {
            let sinh = sinh(clamp(x, splat!(10.0)));
            sinh / (ONE + sinh * sinh).sqrt()
        }
        Unary::Asinh => with_sign_of(x, ln_1p(x.abs() + x * x / (ONE + (ONE + x * x).sqrt()))),
        Unary::Acosh => ln_1p(x - ONE + (x - ONE).sqrt() * (x + ONE).sqrt()),
        Unary::Atanh => with_sign_of(x, splat!(0.5) * ln_1p((x + x).abs() / (ONE - x.abs()))),
    }
}

pub fn binary(op: Binary, a: f32x4, b: f32x4) -> f32x4 {
    let unless_undefined = |value: f32x4| value | a.is_nan() | b.is_nan();
    match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Pow => {
            let size = exp(b * ln(a.abs()));
            let negative = a.simd_lt(ZERO);
            if negative.any() { negative.select(size * power_of_minus_one(b), size) } else { size }
        }
        Binary::Atan2 => atan2(a, b),
        Binary::Min => unless_undefined(a.fast_min(b)),
        Binary::Max => unless_undefined(a.fast_max(b)),
        Binary::Less => unless_undefined(a.simd_lt(b) & ONE),
        Binary::Equal => unless_undefined(a.simd_eq(b) & ONE),
    }
}

#[inline(always)]
pub fn select(test: f32x4, yes: f32x4, no: f32x4) -> f32x4 {
    test.simd_eq(ZERO).select(no, yes) | test.is_nan()
}

/// The half-turns to add to an angle for [`sine`] to compute `op`.
pub fn phase(op: Unary) -> f32 {
    if op == Unary::Cos { 0.5 } else { 0.0 }
}

/// sin(x + `phase`·π).
#[inline(always)]
pub fn sine(x: f32x4, phase: f32x4) -> f32x4 {
    let rounded = x * splat!(FRAC_1_PI) + phase + splat!(ROUNDER);
    let turns = rounded - splat!(ROUNDER) - phase;
    let r = x - turns * splat!(PI_PARTS[0]) - turns * splat!(PI_PARTS[1]) - turns * splat!(PI_PARTS[2]);
    let r2 = r * r;
    let series =
        polynomial!(r2; -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0);
    let sign_if_odd: f32x4 = cast(cast::<_, i32x4>(rounded) << 31);
    ((r + r * r2 * series) ^ sign_if_odd) | x.abs().simd_gt(splat!(LARGEST_ANGLE))
}

pub fn atan2(y: f32x4, x: f32x4) -> f32x4 {
    let (small, large) = (x.abs().fast_min(y.abs()), x.abs().fast_max(y.abs()));
    // Past tan π/8, measure from the diagonal instead of from the axis.
    let is_wide = small.simd_gt(large * splat!(0.414_213_57));
    let t = (small - (large & is_wide)) / (large + (small & is_wide));
    let t2 = t * t;
    let series =
        polynomial!(t2; -1.0 / 3.0, 0.2, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0);
    let in_octant = t + t * t2 * series + (splat!(FRAC_PI_4) & is_wide);
    let in_quadrant = y.abs().simd_gt(x.abs()).select(splat!(FRAC_PI_2) - in_octant, in_octant);
    with_sign_of(y, x.simd_lt(ZERO).select(splat!(PI) - in_quadrant, in_quadrant)) | x.is_nan() | y.is_nan()
}

/// Zero below e⁻⁸⁷ and NaN above e⁸⁷.
fn exp(x: f32x4) -> f32x4 {
    const LIMIT: f32x4 = splat!(87.0);
    let rounded = clamp(x, LIMIT) * splat!(LOG2_E) + splat!(ROUNDER);
    let doublings = rounded - splat!(ROUNDER);
    let r = x - doublings * splat!(LN_2_PARTS[0]) - doublings * splat!(LN_2_PARTS[1]);
    let series = polynomial!(r; 1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0);
    let power: f32x4 = cast((cast::<_, i32x4>(rounded) << MANTISSA_BITS) + cast::<_, i32x4>(ONE));
    x.simd_lt(-LIMIT).select(ZERO, series * power) | x.simd_gt(LIMIT)
}

/// NaN for zero and subnormal numbers too.
fn ln(x: f32x4) -> f32x4 {
    // x = 2^doublings · m, with m between √½ and √2.
    let bits: i32x4 = cast(x);
    let doublings = (bits - cast::<_, i32x4>(splat!(FRAC_1_SQRT_2))) >> MANTISSA_BITS;
    let m: f32x4 = cast(bits - (doublings << MANTISSA_BITS));
    let s = (m - ONE) / (m + ONE);
    let s2 = s * s;
    let ln_m = s * polynomial!(s2; 2.0, 2.0 / 3.0, 0.4, 2.0 / 7.0, 2.0 / 9.0);
    let doublings = f32x4::from_i32x4(doublings);
    let is_normal = x.simd_ge(splat!(f32::MIN_POSITIVE)) & x.simd_le(splat!(f32::MAX));
    (ln_m + doublings * splat!(LN_2_PARTS[1]) + doublings * splat!(LN_2_PARTS[0])) | !is_normal
}

/// ln(1 + x), with the rounding of the sum divided out (Goldberg 1991, theorem 4).
fn ln_1p(x: f32x4) -> f32x4 {
    let sum = ONE + x;
    sum.simd_eq(ONE).select(x, ln(sum) * (x / (sum - ONE)))
}

fn sinh(x: f32x4) -> f32x4 {
    let x2 = x * x;
    let near_zero = x + x * x2 * polynomial!(x2; 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362_880.0);
    let growth = exp(x.abs());
    x2.simd_lt(ONE).select(near_zero, with_sign_of(x, splat!(0.5) * (growth - ONE / growth)))
}

/// (−1)^exponent for whole exponents, thirds and fifths. The rest are left to f64.
fn power_of_minus_one(exponent: f32x4) -> f32x4 {
    let rounded = exponent * splat!(15.0) + splat!(ROUNDER);
    let is_fraction = ((rounded - splat!(ROUNDER)) / splat!(15.0)).simd_eq(exponent);
    let sign_if_odd: f32x4 = cast(cast::<_, i32x4>(rounded) << 31);
    (ONE ^ sign_if_odd) | !(is_fraction & exponent.abs().simd_lt(splat!(1000.0)))
}

/// Leaves NaN as it is.
#[inline(always)]
fn clamp(x: f32x4, limit: f32x4) -> f32x4 {
    x.abs().simd_gt(limit).select(with_sign_of(x, limit), x)
}

/// `size`, which is not negative, with the sign of `x`.
#[inline(always)]
fn with_sign_of(x: f32x4, size: f32x4) -> f32x4 {
    size | (x & splat!(-0.0))
}
