//! The class through which the element's JavaScript holds a figure. Freeing it drops the figure.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::figure::Figure;
use super::picture::{Place, Presence};
use super::reports;
use super::shell::Shell;
use crate::engines::FULL;
use crate::settings::{Key, Kind};

#[wasm_bindgen]
pub struct Handle {
    figure: Rc<Figure>,
}

impl Handle {
    pub fn figure(&self) -> Rc<Figure> {
        self.figure.clone()
    }
}

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(shell: Shell, attributes: Vec<String>) -> Handle {
        console_error_panic_hook::set_once();
        Self { figure: Figure::new(shell, &settings_among(attributes)) }
    }

    pub fn set(&self, changes: Vec<String>) {
        self.figure.set(&in_pairs(changes));
    }

    #[wasm_bindgen(js_name = setAttributes)]
    pub fn set_attributes(&self, attributes: Vec<String>) {
        let changes = settings_among(attributes);
        if !changes.is_empty() {
            self.figure.set(&changes);
        }
    }

    pub fn get(&self, key: &str) -> Option<String> {
        Key::named(key).map(|key| self.figure.text(key))
    }

    pub fn problems(&self) -> JsValue {
        reports::problems(&self.figure.problems())
    }

    pub fn place(&self, width: f64, height: f64, pixel_ratio: f64, presence: u8) {
        let presence = [Presence::Far, Presence::Near, Presence::Visible][usize::from(presence.min(2))];
        self.figure.move_to(Place { size: [width, height], pixel_ratio, presence });
    }

    pub fn flush(&self) {
        self.figure.flush();
    }

    pub fn stats(&self) -> JsValue {
        reports::stats(&self.figure)
    }

    pub fn mesh(&self) -> JsValue {
        if FULL { self.figure.with_mesh(reports::mesh) } else { JsValue::NULL }
    }

    pub fn probe(&self, x: f64, y: f64) -> JsValue {
        let probe = if FULL { self.figure.probe_at([x, y]) } else { None };
        probe.map_or(JsValue::NULL, |probe| super::probe::report(&probe))
    }

    pub fn snapshot(&self) -> JsValue {
        let settings = self.figure.settings();
        let clock = vec![(Key::TIME, self.figure.text(Key::TIME))];
        reports::list([settings.accepted_values(), settings.written_values(), clock].iter().map(|values| {
            reports::list(values.iter().flat_map(|(key, text)| [key.name().into(), text.into()]))
        }))
    }
}

fn in_pairs(flat: Vec<String>) -> Vec<(String, String)> {
    let mut texts = flat.into_iter();
    std::iter::from_fn(|| texts.next().zip(texts.next())).collect()
}

/// Leaves out attributes such as `class`, but keeps a misspelt key so that it is reported.
fn settings_among(attributes: Vec<String>) -> Vec<(String, String)> {
    let mut pairs = in_pairs(attributes);
    pairs.retain_mut(|(name, text)| {
        let Some(key) = Key::resembling(name) else { return false };
        if text == " " && matches!(key.setting().kind, Kind::Switch) {
            *text = "true".into();
        }
        true
    });
    pairs
}
