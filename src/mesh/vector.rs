//! Three-vectors as plain arrays. In f64, products of f32 coordinates neither overflow nor vanish.

pub type Vector = [f64; 3];

/// The normal of last resort, where a surface has none.
pub const UP: Vector = [0.0, 0.0, 1.0];

pub fn widen([x, y, z]: [f32; 3]) -> Vector {
    [x.into(), y.into(), z.into()]
}

pub fn narrow([x, y, z]: Vector) -> [f32; 3] {
    [x as f32, y as f32, z as f32]
}

/// a + `factor`·b.
pub fn add_scaled(a: Vector, factor: f64, b: Vector) -> Vector {
    [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]]
}

pub fn sub(a: Vector, b: Vector) -> Vector {
    add_scaled(a, -1.0, b)
}

pub fn scaled(factor: f64, a: Vector) -> Vector {
    add_scaled([0.0; 3], factor, a)
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    length(sub(a, b))
}

/// `None` for a vector that is zero or not finite.
pub fn unit(a: Vector) -> Option<Vector> {
    let length = length(a);
    (length > 1e-150 && length < f64::INFINITY).then(|| scaled(1.0 / length, a))
}
