//! A picture in memory.

use nalgebra_glm::DVec3;

use super::space::{mix, saturate};

/// Four bytes a pixel, red, green, blue and straight alpha, with the top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Image {
    /// An opaque square. `color` is asked for each pixel's centre, from −1 to 1 rightwards and downwards.
    pub fn square(side: u32, color: &dyn Fn(f64, f64) -> DVec3) -> Self {
        let place = |pixel: u32| f64::from(2 * pixel + 1) / f64::from(side) - 1.0;
        let mut rgba = Vec::with_capacity((4 * side * side) as usize);
        for pixel in 0..side * side {
            let color = color(place(pixel % side), place(pixel / side));
            rgba.extend_from_slice(&[to_byte(color.x), to_byte(color.y), to_byte(color.z), 255]);
        }
        Self { width: side, height: side, rgba }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let start = 4 * (y * self.width + x) as usize;
        [0, 1, 2, 3].map(|channel| self.rgba.get(start + channel).copied().unwrap_or(0))
    }

    /// The colour at a place from −1 to 1 rightwards and downwards, blended from the four nearest pixels.
    pub fn sample(&self, right: f64, down: f64) -> DVec3 {
        let locate = |place: f64, pixels: u32| {
            let last = pixels.saturating_sub(1);
            let at = (0.5 * (place + 1.0) * f64::from(pixels) - 0.5).max(0.0);
            ((at as u32).min(last), (at as u32).saturating_add(1).min(last), at.fract())
        };
        let ((left, right, across), (top, bottom, down)) =
            (locate(right, self.width), locate(down, self.height));
        let color = |x, y| {
            let [red, green, blue, _] = self.pixel(x, y);
            DVec3::new(red.into(), green.into(), blue.into())
        };
        let row = |y| mix(color(left, y), color(right, y), across);
        mix(row(top), row(bottom), down) / 255.0
    }
}

pub fn to_byte(channel: f64) -> u8 {
    (saturate(channel) * 255.0 + 0.5) as u8
}
