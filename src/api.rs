//! The promised Rust API: settings in, a mesh or a picture out.

use std::fmt;

use crate::export::page::image_addresses;
use crate::export::size::{self, LONGEST_PICTURE_SIDE, USUAL_SIZE};
use crate::mesh::{Mesher, normal_error};
use crate::scene::{Frame, Shot};
use crate::settings::{Key, Problem, Settings, link};
use crate::software;

const NO_IMAGES: &str = "Images are loaded only in a browser, so the built-in environment takes their place.";

/// A surface with its lights and camera, as `<lambent-figure>` shows it at the moment that `time` names.
pub struct Figure {
    settings: Settings,
    /// For the first picture, and for the second of a comparison.
    meshers: Vec<Mesher>,
}

/// Triangles over finite vertices. A point with several normals appears once for each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// In the surface's own units, with z up. On a whole grid, u varies fastest.
    pub positions: Vec<[f32; 3]>,
    /// Of length one.
    pub normals: Vec<[f32; 3]>,
    /// Parameter values.
    pub uv: Vec<[f32; 2]>,
    /// Counter-clockwise, seen from the side that ∂P/∂u × ∂P/∂v points to.
    pub triangles: Vec<[u32; 3]>,
}

/// What [`Figure::render`] draws.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, with the top row first. Alpha is not premultiplied.
    pub rgba: Vec<u8>,
}

/// A setting or a size that was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Figure {
    /// Takes the element's keys and their texts, such as `("shading", "gouraud")`, and builds the mesh.
    pub fn new(settings: &[(&str, &str)]) -> Result<Self, Error> {
        let pairs: Vec<_> = settings.iter().map(|&(key, text)| (key.into(), text.into())).collect();
        Self::from_pairs(&pairs)
    }

    /// Takes a link from the lab, or only what follows its `#`, such as `surface=sphere&u-steps=12`.
    pub fn from_link(link: &str) -> Result<Self, Error> {
        let is_bare_address = link.contains("://") && !link.contains(['#', '=']);
        Self::from_pairs(&link::pairs(if is_bare_address { "" } else { link }))
    }

    /// What was ignored, left out or read in one of two possible ways. Each starts with its key.
    pub fn warnings(&self) -> Vec<String> {
        let of_mesh =
            self.meshers[0].warnings().iter().map(|warning| format!("formula: {}", warning.message));
        let of_images = image_addresses(&self.settings).first().map(|_| format!("environment: {NO_IMAGES}"));
        self.settings.problems().map(describe).chain(of_mesh).chain(of_images).collect()
    }

    /// A copy of what is drawn.
    pub fn mesh(&self) -> Mesh {
        let drawn = self.meshers[0].mesh().expanded();
        Mesh { positions: drawn.positions, normals: drawn.normals, uv: drawn.uv, triangles: drawn.triangles }
    }

    /// Draws the figure with the software renderer. A side may have from 1 to 8192 pixels.
    pub fn render(&self, width: u32, height: u32) -> Result<Picture, Error> {
        let asked = [width, height].map(|side| Some(side.into()));
        let pixel_ratio = size::enlargement(
            size::choose(asked, USUAL_SIZE, LONGEST_PICTURE_SIDE).map_err(Error)?,
            USUAL_SIZE,
        );
        let pane = |pane, width| self.draw(pane, [width, height], pixel_ratio);
        let rgba = match self.comparison() {
            None => pane(0, width),
            Some("side") => {
                let [left, right] = [width / 2, width.div_ceil(2)];
                beside(&pane(0, left), &pane(1, right), left, width, height)
            }
            Some("wipe") => {
                let split = (f64::from(width) * self.settings.number(Key::COMPARE_SPLIT)).round() as u32;
                beside(&pane(0, width), &pane(1, width), split, width, height)
            }
            Some(_) => difference(pane(0, width), &pane(1, width)),
        };
        Ok(Picture { width, height, rgba })
    }

    fn from_pairs(pairs: &[(String, String)]) -> Result<Self, Error> {
        let settings = Settings::from_pairs(pairs);
        let errors: Vec<String> = settings.problems().filter(|it| it.is_error()).map(describe).collect();
        if !errors.is_empty() {
            return Err(Error(errors.join("\n")));
        }
        let built = |picture: &Settings| {
            let (mut mesher, recipe) = (Mesher::default(), picture.recipe(settings.number(Key::TIME)));
            if picture.choice(Key::VIEW) == "normal-error" {
                normal_error(&mut mesher, &recipe);
            }
            mesher.build(&recipe);
            mesher
        };
        let meshers = std::iter::once(&settings).chain(settings.variant()).map(built).collect();
        Ok(Self { settings, meshers })
    }

    fn comparison(&self) -> Option<&'static str> {
        self.settings.variant().map(|_| self.settings.choice(Key::COMPARE_MODE))
    }

    fn draw(&self, pane: usize, size: [u32; 2], pixel_ratio: f32) -> Vec<u8> {
        let (settings, mesher) =
            (self.settings.variant().filter(|_| pane == 1).unwrap_or(&self.settings), &self.meshers[pane]);
        let exact_normals = mesher.normal_error().map(|error| &*error.exact);
        let shot =
            Shot { size, pixel_ratio, time: self.settings.number(Key::TIME), images: None, exact_normals };
        let mut frame = Frame::new(settings, mesher.mesh(), shot);
        if self.comparison() == Some("difference") {
            // Only opaque pictures subtract to black along their antialiased edges.
            frame.background.get_or_insert_default();
        }
        software::render(&frame).rgba
    }
}

fn describe(problem: &Problem) -> String {
    format!("{}: {}", problem.key, problem.message)
}

/// Each row takes its first `split` pixels from the start of `left`'s, and the rest from the end of `right`'s.
fn beside(left: &[u8], right: &[u8], split: u32, width: u32, height: u32) -> Vec<u8> {
    let (from_left, from_right) = (4 * split as usize, 4 * (width - split) as usize);
    let rows = left.chunks(left.len() / height as usize).zip(right.chunks(right.len() / height as usize));
    rows.flat_map(|(left, right)| [&left[..from_left], &right[right.len() - from_right..]])
        .flatten()
        .copied()
        .collect()
}

fn difference(mut first: Vec<u8>, second: &[u8]) -> Vec<u8> {
    for (pixel, other) in first.chunks_mut(4).zip(second.chunks(4)) {
        (0..3).for_each(|channel| pixel[channel] = pixel[channel].abs_diff(other[channel]));
    }
    first
}

#[cfg(not(target_arch = "wasm32"))]
impl Picture {
    /// Encodes the picture as a PNG file.
    pub fn write_png(&self, file: impl std::io::Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        Ok(writer.finish()?)
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        text.debug_tuple("Figure").field(&link::encode(&self.settings.accepted_values())).finish()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        text.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
