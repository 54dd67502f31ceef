//! Loads the images that `cube-map` and `sphere-map` name. The last good set stays until another has loaded.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{FileList, ImageData, Url};

use super::dom;
use super::figure::Figure;
use crate::diagnostic::Diagnostic;
use crate::scene::{EnvironmentImages, Image};
use crate::settings::{Key, Problem, Settings, image_name};

const KEYS: [Key; 2] = [Key::CUBE_MAP, Key::SPHERE_MAP];

#[derive(Default)]
struct Slot {
    addresses: Vec<String>,
    arrived: Vec<Option<Image>>,
    /// Tells the answers to the present request from those to an earlier one.
    request: u32,
    good: Option<Rc<EnvironmentImages>>,
    fault: Option<String>,
}

/// A slot for each key, for the first picture and then for the second.
#[derive(Default)]
pub struct Images {
    slots: [Slot; 4],
}

impl Images {
    /// Starts loading whatever the figure's settings name and is not here yet.
    pub fn request(&mut self, figure: &Figure) {
        let settings = figure.settings();
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let key = KEYS[index % 2];
            let owner = if index < 2 {
                Some(&*settings)
            } else {
                settings.variant().filter(|other| other.text(key) != settings.text(key))
            };
            let addresses = owner.map_or(Vec::new(), |owner| owner.image_addresses(key));
            if addresses == slot.addresses {
                continue;
            }
            let (request, good) = (slot.request + 1, slot.good.take().filter(|_| !addresses.is_empty()));
            *slot = Slot { request, good, ..Slot::default() };
            for (face, address) in addresses.into_iter().enumerate() {
                slot.addresses.push(address.into());
                slot.arrived.push(None);
                let weak = figure.weak();
                let done = Closure::once_into_js(move |outcome: JsValue| {
                    if let Some(figure) = weak.upgrade() {
                        figure.update_images(|images| images.slots[index].receive(request, face, outcome));
                    }
                });
                figure.shell().load_image(address, &done);
            }
        }
    }

    /// The images of the first picture and of the second. Each prefers those made for its kind of reflection.
    pub fn chosen(&self, settings: &Settings) -> [Option<Rc<EnvironmentImages>>; 2] {
        [(settings, 0), (settings.variant().unwrap_or(settings), 2)].map(|(settings, own)| {
            let preferred = usize::from(settings.choice(Key::REFLECTION) == "sphere");
            let named =
                [preferred, 1 - preferred].into_iter().filter(|&kind| settings.text(KEYS[kind]) != "none");
            named.flat_map(|kind| [own + kind, kind]).find_map(|index| self.slots[index].good.clone())
        })
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| {
            let key = if index < 2 { KEYS[index] } else { Key::COMPARE };
            Some(Problem::new(key.name(), Diagnostic::error(slot.fault.clone()?), ""))
        })
    }
}

impl Slot {
    fn receive(&mut self, request: u32, face: usize, outcome: JsValue) {
        if request != self.request || self.fault.is_some() {
            return;
        }
        if let Some(why) = outcome.as_string() {
            self.fault = Some(format!("The image “{}” {why}.", image_name(&self.addresses[face])));
            return;
        }
        let pixels: ImageData = outcome.unchecked_into();
        self.arrived[face] =
            Some(Image { width: pixels.width(), height: pixels.height(), rgba: pixels.data().0 });
        if self.arrived.iter().all(Option::is_some) {
            let images = self.arrived.drain(..).flatten().collect();
            match self.assemble(images) {
                Ok(images) => self.good = Some(Rc::new(images)),
                Err(fault) => self.fault = Some(fault),
            }
        }
    }

    fn assemble(&self, images: Vec<Image>) -> Result<EnvironmentImages, String> {
        let faces: [Image; 6] = match images.try_into() {
            Ok(faces) => faces,
            Err(mut ball) => return Ok(EnvironmentImages::sphere(ball.swap_remove(0))),
        };
        // Two faces that agree say what the size should be, so that the odd one out is the one named.
        let side = faces[usize::from(faces[1].width == faces[2].width)].width;
        match faces.iter().zip(&self.addresses).find(|(face, _)| [face.width, face.height] != [side; 2]) {
            Some((face, address)) => Err(format!(
                "The image “{}” is {} × {} pixels, but the faces must be equal squares: {side} × {side}.",
                image_name(address),
                face.width,
                face.height
            )),
            None => Ok(EnvironmentImages::cube(faces)),
        }
    }
}

/// The changes that show chosen or dropped files: one is a sphere map, more are a cube's faces.
pub fn changes_for_files(files: &FileList, settings: &Settings) -> Vec<(Key, String)> {
    let addresses: Vec<String> = (0..files.length())
        .filter_map(|index| {
            let file = files.get(index)?;
            let name =
                file.name().replace(|character: char| character.is_whitespace() || character == '#', "_");
            Some(format!("{}#{name}", Url::create_object_url_with_blob(&file).ok()?))
        })
        .collect();
    let is_ball = addresses.len() == 1;
    let reflection = if is_ball { "sphere" } else { "cube" };
    let mut changes = vec![(KEYS[usize::from(is_ball)], addresses.join(" "))];
    if settings.choice(Key::REFLECTION) != reflection {
        changes.push((Key::REFLECTION, reflection.into()));
    }
    changes
}

/// A key's images as another page must name them, or `None` for files that only this page can see.
pub fn portable_addresses(settings: &Settings, key: Key) -> Option<String> {
    let base = dom::document().base_uri().ok()??;
    let absolute = |address| {
        Url::new_with_base(address, &base).ok().map(|url| url.href()).filter(|url| !url.starts_with("blob:"))
    };
    let addresses: Vec<String> =
        settings.image_addresses(key).into_iter().map(absolute).collect::<Option<_>>()?;
    (!addresses.is_empty()).then(|| addresses.join(" "))
}
