//! A range input whose value is always the setting's own, even on a logarithmic scale.
//!
//! Screen readers, arrow keys and scripts therefore meet true numbers. The style sheet draws the thumb at
//! `--travel`, and on a logarithmic scale the pointer's place is turned into a value here.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, KeyboardEvent, PointerEvent};

use crate::lab::slider::{logarithmic_value, travel};
use crate::settings::Scale;
use crate::text::{format_number, parse_number};
use crate::web::dom::{set_attribute, set_style};

/// As in controls.css.
const THUMB_PX: f64 = 16.0;

pub(super) fn set_scale(range: &HtmlInputElement, scale: &Scale) {
    for (name, value) in [("min", scale.slider[0]), ("max", scale.slider[1]), ("step", scale.step)] {
        set_attribute(range, name, &format_number(value, 12));
    }
}

pub(super) fn show(range: &HtmlInputElement, scale: &Scale, text: &str) {
    range.set_value(text);
    set_attribute(range, "aria-valuetext", [text, " ", scale.unit].concat().trim_end());
    if let (Some(track), Some(value)) = (range.parent_element(), parse_number(text)) {
        set_style(&track, "--travel", &format_number(travel(scale, value), 4));
    }
}

/// A slider on which the pointer, Page Up and Page Down follow a logarithmic scale.
pub(super) struct Logarithmic {
    range: HtmlInputElement,
    scale: Scale,
    /// The value that a pointer has chosen, while it is down.
    held: Cell<Option<f64>>,
}

impl Logarithmic {
    pub const EVENTS: [&str; 6] = ["input", "change", "keydown", "pointerdown", "pointermove", "pointerup"];

    pub fn new(range: &HtmlInputElement, scale: Scale) -> Self {
        Self { range: range.clone(), scale, held: Cell::new(None) }
    }

    /// Takes one of `EVENTS` from the slider, and says whether it moved the value without an `input` event.
    pub fn handle(&self, kind: &str, event: &Event) -> bool {
        let pointer: &PointerEvent = event.unchecked_ref();
        match (kind, self.held.get()) {
            ("keydown", _) => return self.page(event.unchecked_ref()),
            ("pointerdown", _) if pointer.button() == 0 => {
                self.held.set(Some(self.range.value_as_number()));
                // Capture fails only for a pointer that has already gone.
                self.range.set_pointer_capture(pointer.pointer_id()).ok();
                // A finger may be about to scroll, so it counts only once it moves sideways or lifts.
                return pointer.pointer_type() != "touch" && self.follow(pointer);
            }
            ("pointermove", Some(_)) if pointer.buttons() != 0 => return self.follow(pointer),
            ("pointerup", Some(_)) => return self.follow(pointer),
            // The browser also moves the value under a pointer, but linearly.
            ("input", Some(value)) if event.is_trusted() => self.range.set_value_as_number(value),
            ("change", Some(value)) if event.is_trusted() => {
                self.range.set_value_as_number(value);
                self.held.set(None);
            }
            _ => self.held.set(None),
        }
        false
    }

    fn follow(&self, pointer: &PointerEvent) -> bool {
        let track = self.range.get_bounding_client_rect();
        let along = f64::from(pointer.client_x()) - track.left() - THUMB_PX / 2.0;
        let value = logarithmic_value(&self.scale, along / (track.width() - THUMB_PX));
        self.range.set_value_as_number(value);
        self.held.replace(Some(value)) != Some(value)
    }

    fn page(&self, key: &KeyboardEvent) -> bool {
        self.held.set(None);
        let factor = match &*key.key() {
            "PageUp" => 2.0,
            "PageDown" => 0.5,
            _ => return false,
        };
        key.prevent_default();
        self.range.set_value_as_number(self.range.value_as_number() * factor);
        true
    }
}
