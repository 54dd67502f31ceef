//! Four three-vectors at once, one in each SIMD lane.

use bytemuck::cast;
use wide::f32x4;

use crate::formula::{Block, LANES};

/// A hot function that is to stay apart from its caller. A browser optimises a function between calls of it,
/// and a small one sooner and better, so inlining it would leave the first mesh to unoptimised code.
pub fn apart<Function>(function: Function) -> Function {
    std::hint::black_box(function)
}

#[derive(Clone, Copy)]
pub struct Lanes {
    x: f32x4,
    y: f32x4,
    z: f32x4,
}

impl Lanes {
    pub const ZERO: Self = Self { x: f32x4::ZERO, y: f32x4::ZERO, z: f32x4::ZERO };

    #[inline(always)]
    pub fn read([x, y, z]: [&Block; 3], index: usize) -> Self {
        Self { x: x[index].get(), y: y[index].get(), z: z[index].get() }
    }

    pub fn splat([x, y, z]: [f32; 3]) -> Self {
        Self { x: f32x4::splat(x), y: f32x4::splat(y), z: f32x4::splat(z) }
    }

    pub fn first(self) -> [f32; 3] {
        [self.x.to_array()[0], self.y.to_array()[0], self.z.to_array()[0]]
    }

    /// The four vectors of a vertex buffer from `first` on.
    #[inline(always)]
    pub fn load(buffer: &[[f32; 3]], first: usize) -> Self {
        let Some(packed) = buffer.get(first..).and_then(|rest| rest.first_chunk::<LANES>()) else {
            unreachable!()
        };
        let [a, b, c]: [f32x4; 3] = cast(*packed);
        let (a, b, c) = (a.to_array(), b.to_array(), c.to_array());
        Self {
            x: f32x4::from_array([a[0], a[3], b[2], c[1]]),
            y: f32x4::from_array([a[1], b[0], b[3], c[2]]),
            z: f32x4::from_array([a[2], b[1], c[0], c[3]]),
        }
    }

    #[inline(always)]
    pub fn store(self, buffer: &mut [[f32; 3]], first: usize) {
        let (x, y, z) = (self.x.to_array(), self.y.to_array(), self.z.to_array());
        let Some(packed) = buffer.get_mut(first..).and_then(|rest| rest.first_chunk_mut::<LANES>()) else {
            unreachable!()
        };
        *packed = cast([
            f32x4::from_array([x[0], y[0], z[0], x[1]]),
            f32x4::from_array([y[1], z[1], x[2], y[2]]),
            f32x4::from_array([z[2], x[3], y[3], z[3]]),
        ]);
    }

    /// Moves each vector one lane on, with the last of `before` coming in.
    #[inline(always)]
    pub fn shifted(self, before: Self) -> Self {
        Self { x: shifted(self.x, before.x), y: shifted(self.y, before.y), z: shifted(self.z, before.z) }
    }

    #[inline(always)]
    pub fn masked(self, mask: f32x4) -> Self {
        Self { x: self.x & mask, y: self.y & mask, z: self.z & mask }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }

    #[inline(always)]
    pub fn times(self, factor: f32x4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Zero in the lanes that are finite, and NaN in the others.
    #[inline(always)]
    pub fn zero_if_finite(self) -> f32x4 {
        (self.x + self.y + self.z) * f32x4::ZERO
    }

    /// Unit vectors, and a mask of the lanes that are NaN instead: too short or too long to be trusted.
    #[inline(always)]
    pub fn normalized(self, least_squared: f32x4) -> (Self, f32x4) {
        let squared = self.dot(self);
        let doubtful = !(squared.simd_gt(least_squared) & squared.simd_lt(const { f32x4::splat(1e36) }));
        (self.times((f32x4::ONE / squared.sqrt()) | doubtful), doubtful)
    }
}

#[inline(always)]
fn shifted(lanes: f32x4, before: f32x4) -> f32x4 {
    let [a, b, c, _] = lanes.to_array();
    f32x4::from_array([before.to_array()[3], a, b, c])
}
