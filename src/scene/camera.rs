//! Where the picture is taken from. `auto` is resolved against the framing box, and a move gives a new camera.

use std::f64::consts::{FRAC_PI_2, TAU};

use nalgebra_glm::DVec3;

use crate::mesh::Framing;
use crate::settings::{Key, Settings};

use super::lens::{Frustum, Lens};
use super::light::automatic_offset;
use super::space::{Ball, Basis, corner_offsets, direction, length, middle, turned};

/// The share of the picture's width or height that the surface and its light's orbit may take.
const FILL: f64 = 0.94;
/// Orbiting stops just short of a pole, where the picture would flip.
const HIGHEST_RAD: f64 = FRAC_PI_2 - 1e-3;
/// The nearest and farthest that zooming takes the eye from its target, in radii.
const ZOOM_LIMITS: [f64; 2] = [1e-3, 1e3];

#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: [f64; 3],
    pub target: [f64; 3],
    /// Across and up.
    pub tan_half_fov: [f64; 2],
    pub is_orthographic: bool,
    ball: Ball,
}

impl Camera {
    pub fn new(settings: &Settings, aspect: f64) -> Self {
        let framing @ Framing { bounds, .. } = settings.framing();
        let radians = |key| settings.number(key).to_radians();
        let tan_half_height = (radians(Key::FOV) / 2.0).tan();
        let target = settings.vector(Key::TARGET).unwrap_or(middle(bounds).into());
        let mut camera = Self {
            eye: target,
            target,
            tan_half_fov: [aspect * tan_half_height, tan_half_height],
            is_orthographic: settings.choice(Key::PROJECTION) == "orthographic",
            ball: Ball::around(bounds),
        };
        camera.eye = settings.vector(Key::CAMERA).filter(|eye| *eye != target).unwrap_or_else(|| {
            let back = direction(radians(Key::AZIMUTH), radians(Key::ELEVATION));
            camera.standing(back * camera.fitting_distance(&framing, back)).eye
        });
        camera
    }

    /// The least distance at which the whole surface shows, in either projection, and under perspective
    /// the whole orbit of the first automatic light. No light's own settings move the camera.
    fn fitting_distance(&self, framing: &Framing, back: DVec3) -> f64 {
        let basis = Basis::facing(back);
        let [across, up] = self.tan_half_fov.map(|tan| FILL * tan);
        let to_fit = |point: DVec3| (point.x.abs() / across).max(point.y.abs() / up);
        let for_box = corner_offsets(framing.bounds)
            .map(|corner| basis.to_eye(corner))
            .fold(0.0, |most, corner| (to_fit(corner) + corner.z.max(0.0)).max(most));
        let for_ball = framing.radius * length(1.0, 1.0 / across.min(up));
        (0..32).fold(for_box.min(for_ball).max(1.2 * self.ball.radius), |most, step| {
            let light = basis.to_eye(automatic_offset(framing, 0, TAU * f64::from(step) / 32.0));
            most.max(to_fit(light) + light.z)
        })
    }

    /// After a drag to the right and downwards, which carries the near side of the surface along.
    pub fn orbited(&self, dx_rad: f64, dy_rad: f64) -> Self {
        let basis = self.basis();
        let elevation_rad = basis.back.z.atan2(basis.up.z) + dy_rad;
        let level_back = turned(basis.right, -FRAC_PI_2 - dx_rad);
        let back =
            direction(level_back.y.atan2(level_back.x), elevation_rad.clamp(-HIGHEST_RAD, HIGHEST_RAD));
        self.standing(back * self.distance())
    }

    /// After a drag to the right and downwards, in fractions of the picture's height. The surface follows it.
    pub fn panned(&self, dx: f64, dy: f64) -> Self {
        let shift = self.basis().to_world(-dx, dy, 0.0) * self.height_at(self.target.into());
        let [eye, target] = [self.eye, self.target].map(|point| (DVec3::from(point) + shift).into());
        Self { eye, target, ..*self }
    }

    /// Makes the surface look `factor` times as large.
    pub fn zoomed(&self, factor: f64) -> Self {
        let [nearest, farthest] = ZOOM_LIMITS.map(|radii| radii * self.ball.radius);
        self.standing(self.basis().back * (self.distance() / factor).max(nearest).min(farthest))
    }

    /// Where a point shows, in fractions of the picture from its top left. `None` behind the eye.
    pub fn project(&self, point: [f64; 3]) -> Option<[f64; 2]> {
        self.lens().project(point.into()).map(|[x, y, _]| [x, y])
    }

    /// The point that shows at `place` and is as deep as `level`.
    pub fn unproject(&self, place: [f64; 2], level: DVec3) -> DVec3 {
        let (eye, height) = (DVec3::from(self.eye), self.height_at(level));
        let width = height * self.tan_half_fov[0] / self.tan_half_fov[1];
        let basis = self.basis();
        eye + basis.to_world(
            (place[0] - 0.5) * width,
            (0.5 - place[1]) * height,
            basis.back.dot(&(level - eye)),
        )
    }

    /// The length that fills the picture's height at a point's depth.
    pub fn height_at(&self, point: DVec3) -> f64 {
        let level = if self.is_orthographic { self.target.into() } else { point };
        2.0 * self.tan_half_fov[1] * self.basis().back.dot(&(DVec3::from(self.eye) - level))
    }

    pub fn basis(&self) -> Basis {
        Basis::facing(self.offset())
    }

    pub fn lens(&self) -> Lens {
        let (eye, basis) = (DVec3::from(self.eye), self.basis());
        let to_target = self.distance() / self.ball.radius;
        let eye_scene = self.ball.to_scene(eye);
        let frustum = if self.is_orthographic {
            // Zooming moves the eye, which must not cut the surface, so the near plane may lie behind it.
            let depth = basis.back.dot(&eye_scene);
            let half_size = self.tan_half_fov.map(|tan| tan * to_target);
            Frustum { is_orthographic: true, half_size, near: depth - 200.0, far: depth + 200.0 }
        } else {
            // The farther the near plane, the finer the depth buffer.
            let near = (0.01 * to_target.min(1.0)).max(0.05 * (eye_scene.norm() - 1.0));
            Frustum { is_orthographic: false, half_size: self.tan_half_fov, near, far: 1e5 * near + 1e3 }
        };
        Lens::new(self.ball, eye, &basis, &frustum)
    }

    fn offset(&self) -> DVec3 {
        DVec3::from(self.eye) - DVec3::from(self.target)
    }

    fn distance(&self) -> f64 {
        self.offset().norm()
    }

    fn standing(&self, offset: DVec3) -> Self {
        Self { eye: (DVec3::from(self.target) + offset).into(), ..*self }
    }
}
