//! Keyboard shortcuts, and what every dialog does alike.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::page::{
    closest, copy, find, find_all, find_as, on, on_click, open_dialog, reset_copy_buttons, try_find,
};
use crate::web::dom::document;
use crate::web::figure::Figure;

/// Each key, and the element that it presses.
const SHORTCUTS: [(&str, &str); 14] = [
    (" ", "#pause"),
    ("r", "#reset-view"),
    ("f", "#full-screen"),
    ("p", "#toggle-panel"),
    ("g", "#open-gallery"),
    ("c", "#open-compare"),
    ("s", "#open-share"),
    ("e", "#open-export"),
    ("?", "#open-shortcuts"),
    ("1", "[name=shading][value=flat]"),
    ("2", "[name=shading][value=gouraud]"),
    ("3", "[name=shading][value=phong]"),
    ("w", "[name=show][value=wireframe]"),
    ("n", "[name=show][value=vertex-normals]"),
];

pub fn start(figure: &Rc<Figure>) {
    on_click("#open-shortcuts", figure, |_| open_dialog("#shortcuts"));
    on(&document(), "keydown", figure, |_, event: KeyboardEvent| {
        if let Some(selector) = shortcut(&event) {
            event.prevent_default();
            find_as::<HtmlElement>(selector).click();
        }
    });
    for dialog in find_all::<HtmlDialogElement>(&find("body"), "dialog") {
        on(&dialog, "close", figure, |_, _: Event| reset_copy_buttons());
        on(&dialog.clone(), "click", figure, move |_, event: Event| {
            if closest(&event, ".close").is_some() {
                dialog.close();
            }
            closest(&event, "[data-copy]").into_iter().for_each(copy);
        });
    }
}

fn shortcut(event: &KeyboardEvent) -> Option<&'static str> {
    // A browser that fills in a form sends a `keydown` that has no key.
    let key = event.dyn_ref::<KeyboardEvent>()?.key().to_lowercase();
    let within = |selector| closest(event, selector).is_some();
    if event.default_prevented()
        || event.alt_key()
        || within("textarea, [type=text]")
        || try_find("dialog[open]").is_some()
    {
        return None;
    }
    if event.ctrl_key() || event.meta_key() {
        return match (&*key, event.shift_key()) {
            ("z", false) => Some("#undo"),
            ("z", true) | ("y", false) => Some("#redo"),
            _ => None,
        };
    }
    let has_own_use = within("select") || (key == " " && within("button, summary, input:not([type=range])"));
    let enabled = find_as::<HtmlInputElement>("#single-keys").checked() && !has_own_use && !event.repeat();
    SHORTCUTS.iter().find(|(name, _)| enabled && *name == key).map(|(_, selector)| *selector)
}
