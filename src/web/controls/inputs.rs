//! The native inputs that suit each kind of setting: text in, to show; text out, as entered.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

use super::slider::{self, Logarithmic};
use crate::settings::gallery::GALLERY;
use crate::settings::{Choice, Kind};
use crate::web::dom::{append, set_attribute, set_flag, set_text};

/// Choices are buttons side by side if there are no more than this, and a menu otherwise.
const MOST_SEGMENTS: usize = 3;

pub(super) struct Inputs {
    kind: Kind,
    /// The slider, colour picker, switch, radio buttons or checkboxes, with the setting's name.
    pickers: Vec<HtmlInputElement>,
    menu: Option<HtmlSelectElement>,
    /// Holds the setting's exact text.
    field: Option<HtmlInputElement>,
    /// The good value that the inputs show, so that a drag elsewhere need not rewrite them.
    shown: RefCell<Option<String>>,
}

impl Inputs {
    pub fn new(row: &Element, name: &str, label: &str, kind: Kind) -> Self {
        let parent = append(row, "span", &[("class", "inputs")]);
        let mut inputs =
            Self { kind, pickers: Vec::new(), menu: None, field: None, shown: RefCell::new(None) };
        match kind {
            Kind::Number(scale) => {
                let range = input(&append(&parent, "span", &[("class", "slider")]), "range", name, label);
                slider::set_scale(&range, &scale);
                inputs.pickers.push(range);
                inputs.add_field(&parent, "", &[label, ", exact value"].concat());
                set_text(&append(&parent, "span", &[("class", "unit")]), scale.unit);
            }
            Kind::Switch => inputs.pickers.push(input(&parent, "checkbox", name, label)),
            Kind::Color | Kind::Background => {
                inputs.pickers.push(input(&parent, "color", name, label));
                inputs.add_field(&parent, "", &[label, ", as text"].concat());
            }
            Kind::OneOf(choices) if choices.len() > MOST_SEGMENTS => {
                inputs.add_menu(&parent, name, label, choices)
            }
            Kind::OneOf(choices) => inputs.add_buttons(&parent, ["segments", "radio"], name, label, choices),
            Kind::SomeOf(choices) => inputs.add_buttons(&parent, ["chips", "checkbox"], name, label, choices),
            Kind::GalleryName => {
                let mut choices = vec![("", "Your formula")];
                choices.extend(GALLERY.iter().map(|entry| (entry.name, entry.title)));
                inputs.add_menu(&parent, name, label, &choices);
            }
            _ => inputs.add_field(&parent, name, label),
        }
        inputs
    }

    fn add_field(&mut self, parent: &Element, name: &str, label: &str) {
        let field = input(parent, "text", name, label);
        set_attribute(&field, "spellcheck", "false");
        set_attribute(&field, "autocapitalize", "off");
        self.field = Some(field);
    }

    fn add_menu(&mut self, parent: &Element, name: &str, label: &str, choices: &[Choice]) {
        let menu = append(parent, "select", &[("name", name), ("aria-label", label)]);
        for (word, text) in choices {
            let option = append(&menu, "option", &[("value", word)]);
            set_text(&option, text);
            set_flag(&option, "disabled", word.is_empty());
        }
        self.menu = Some(menu.unchecked_into());
    }

    fn add_buttons(
        &mut self,
        parent: &Element,
        [class, kind]: [&str; 2],
        name: &str,
        label: &str,
        choices: &[Choice],
    ) {
        let group = append(parent, "span", &[("class", class), ("role", "group"), ("aria-label", label)]);
        for (word, text) in choices {
            let button = append(&group, "label", &[]);
            self.pickers.push(
                append(&button, "input", &[("type", kind), ("name", name), ("value", word)]).unchecked_into(),
            );
            set_text(&append(&button, "span", &[]), text);
        }
    }

    pub fn logarithmic(&self) -> Option<Logarithmic> {
        match self.kind {
            Kind::Number(scale) if scale.logarithmic => Some(Logarithmic::new(self.pickers.first()?, scale)),
            _ => None,
        }
    }

    /// The setting's text after a person has used `source`, one of these inputs.
    pub fn read(&self, source: &HtmlInputElement) -> String {
        self.shown.take();
        if let Some(field) = &self.field {
            field.set_default_value(&field.value());
        }
        match self.kind {
            Kind::Switch => (if source.checked() { "true" } else { "false" }).into(),
            Kind::SomeOf(_) => {
                let checked = self.pickers.iter().filter(|picker| picker.checked());
                let words: Vec<String> = checked.map(HtmlInputElement::value).collect();
                if words.is_empty() { "none".into() } else { words.join(" ") }
            }
            _ => self.menu.as_ref().map_or_else(|| source.value(), HtmlSelectElement::value),
        }
    }

    /// `text` and `color` are the value in force. Text that was `refused` stays in its field, to be mended.
    pub fn show(&self, text: &str, color: Option<[f64; 3]>, refused: Option<&str>) {
        let was_shown = self.shown.replace(refused.is_none().then(|| text.into()));
        if refused.is_none() && was_shown.as_deref() == Some(text) {
            return;
        }
        for picker in &self.pickers {
            match &self.kind {
                Kind::Number(scale) => slider::show(picker, scale, text),
                Kind::Switch => picker.set_checked(text == "true"),
                Kind::Color | Kind::Background => picker.set_value(&hexadecimal(color.unwrap_or([1.0; 3]))),
                _ => picker.set_checked(text.split(' ').any(|word| word == picker.value())),
            }
        }
        if let Some(menu) = &self.menu {
            menu.set_value(text);
        }
        if let Some(field) = &self.field {
            // The default value is the text last shown or sent, so unfinished typing survives other changes.
            let text = refused.unwrap_or(text);
            if field.default_value() != text {
                field.set_default_value(text);
                field.set_value(text);
            }
            set_attribute(field, "aria-invalid", if refused.is_some() { "true" } else { "false" });
        }
    }
}

fn input(parent: &Element, kind: &str, name: &str, label: &str) -> HtmlInputElement {
    let attributes = [("type", kind), ("aria-label", label), ("autocomplete", "off"), ("name", name)];
    append(parent, "input", &attributes[..if name.is_empty() { 3 } else { 4 }]).unchecked_into()
}

fn hexadecimal(color: [f64; 3]) -> String {
    let bytes = color.map(|channel| (channel * 255.0 + 0.5) as u32);
    let digits =
        bytes.iter().flat_map(|byte| [byte / 16, byte % 16]).filter_map(|digit| char::from_digit(digit, 16));
    ['#'].into_iter().chain(digits).collect()
}
