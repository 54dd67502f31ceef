//! A projection from the surface's units to clip space, for the camera or for a shadow map.

use nalgebra_glm::DVec3;

use super::space::{Ball, Basis};

#[derive(Clone, Copy)]
pub struct Lens {
    pub ball: Ball,
    /// The rows of the matrix from scene space to clip space.
    pub rows: [[f64; 4]; 4],
}

/// What a lens takes in. Lengths are in radii of the ball.
pub struct Frustum {
    pub is_orthographic: bool,
    /// Half the width and height: under perspective, at a depth of one.
    pub half_size: [f64; 2],
    pub near: f64,
    pub far: f64,
}

impl Lens {
    pub fn new(ball: Ball, eye: DVec3, basis: &Basis, frustum: &Frustum) -> Self {
        let &Frustum { is_orthographic, half_size, near, far } = frustum;
        let eye_scene = ball.to_scene(eye);
        let row = |axis: DVec3, scale: f64, offset: f64| {
            [scale * axis.x, scale * axis.y, scale * axis.z, offset - scale * axis.dot(&eye_scene)]
        };
        let (sum, span) = (far + near, far - near);
        let (z, w) = if is_orthographic {
            (row(basis.back, -2.0 / span, -sum / span), [0.0, 0.0, 0.0, 1.0])
        } else {
            (row(basis.back, -sum / span, -2.0 * far * near / span), row(basis.back, -1.0, 0.0))
        };
        let rows = [row(basis.right, 1.0 / half_size[0], 0.0), row(basis.up, 1.0 / half_size[1], 0.0), z, w];
        Self { ball, rows }
    }

    pub fn clip(&self, point: DVec3) -> [f64; 4] {
        let point = self.ball.to_scene(point);
        self.rows.map(|[x, y, z, w]| x * point.x + y * point.y + z * point.z + w)
    }

    /// Where a point falls, in fractions of the picture from its top left, with its depth from −1 to 1.
    /// A point nearer than the near plane falls nowhere.
    pub fn project(&self, point: DVec3) -> Option<[f64; 3]> {
        let [x, y, z, w] = self.clip(point);
        (z >= -w).then(|| [0.5 + 0.5 * x / w, 0.5 - 0.5 * y / w, z / w])
    }
}
