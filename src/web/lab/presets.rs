//! The buttons for rigs, materials and comparisons. Each is pressed while its preset is in force.

use std::rc::Rc;

use web_sys::{Element, Event};

use super::page::{append_text, find, on, set_state};
use crate::lab::presets::{COMPARISONS, MATERIALS, Preset, RIGS};
use crate::settings::{Key, link};
use crate::web::controls::Refresh;
use crate::web::dom::set_style;
use crate::web::figure::Figure;

pub struct Presets {
    buttons: Vec<(Element, &'static Preset)>,
}

impl Presets {
    pub fn start(figure: &Rc<Figure>) -> Rc<Self> {
        let mut buttons = Vec::new();
        for (selector, presets) in [("#rigs", RIGS), ("#materials", MATERIALS), ("#comparisons", COMPARISONS)]
        {
            for preset in presets {
                let button = append_text(&find(selector), "button", "", preset.title);
                on(&button, "click", figure, |figure, _: Event| {
                    figure.change(&preset.changes(&figure.settings()))
                });
                buttons.push((button, preset));
            }
        }
        for (button, material) in buttons.iter().skip(RIGS.len()).take(MATERIALS.len()) {
            paint_swatch(button, material);
        }
        Rc::new(Self { buttons })
    }
}

/// lab.css draws a ball in these colours.
fn paint_swatch(button: &Element, material: &Preset) {
    for key in [Key::DIFFUSE, Key::SPECULAR] {
        let own = link::known_values(material.values).find(|(other, _)| *other == key);
        let channels = own.as_ref().map_or(key.default_text(), |(_, text)| text);
        set_style(button, &format!("--ball-{}", key.name()), &format!("color(srgb {channels})"));
    }
}

impl Refresh for Presets {
    fn refresh(&self, figure: &Figure) {
        let settings = figure.settings();
        for (button, preset) in &self.buttons {
            set_state(button, "aria-pressed", preset.is_in_force(&settings));
        }
    }
}
