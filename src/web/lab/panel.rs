//! Fills the panel's sections from the settings table.
//!
//! A setting goes into the element that names it in `data-place`, if there is one. Otherwise it goes into its
//! group's `data-first` if it is prominent, and its `data-more` if not.

use std::rc::Rc;

use web_sys::{Element, Event, HtmlInputElement};

use super::page::{Markup, find, find_as, on, on_click, try_find};
use super::row::Row;
use crate::formula::typeset;
use crate::settings::Key;
use crate::web::controls::Refresh;
use crate::web::dom::{set_flag, set_text};
use crate::web::figure::Figure;

pub struct Panel {
    rows: Vec<Row>,
    typeset: Markup,
}

impl Panel {
    pub fn start(figure: &Rc<Figure>) -> Rc<Self> {
        let rows = Key::all().filter_map(|key| Some(Row::new(figure, &place(key)?, key))).collect();
        let chooser: HtmlInputElement = find_as("#image-files");
        on(&chooser.clone(), "change", figure, move |figure, _: Event| {
            chooser.files().iter().for_each(|files| figure.use_images(files));
            // Otherwise the same files could not be chosen again.
            chooser.set_value("");
        });
        on_click("#clear-images", figure, |figure| {
            figure.change(&[(Key::CUBE_MAP, String::new()), (Key::SPHERE_MAP, String::new())]);
        });
        Rc::new(Self { rows, typeset: Markup::new("#typeset") })
    }
}

/// Lights have cards of their own, and the Share dialog has a list for `controls`.
fn place(key: Key) -> Option<Element> {
    let setting = key.setting();
    if key.light().is_some() || key == Key::CONTROLS {
        return None;
    }
    let part = if setting.prominent { "first" } else { "more" };
    try_find(&format!("[data-place~={}]", setting.name))
        .or_else(|| try_find(&format!("[data-{part}={:?}]", setting.group)))
}

impl Refresh for Panel {
    fn refresh(&self, figure: &Figure) {
        self.rows.iter().for_each(|row| row.refresh(figure));
        let settings = figure.settings();
        let [formula, parameters] = [Key::FORMULA, Key::PARAMETERS].map(|key| settings.text(key));
        self.typeset.show(typeset(formula, parameters, settings.named_values()).unwrap_or_default());
        let names = settings.formula().into_iter().flat_map(|formula| &formula.parameters);
        for (key, name) in ["u-range", "v-range"].into_iter().zip(names) {
            set_text(&find(&format!("[data-key={key}] .label")), &format!("{name} from, to"));
        }
        let has_images = [Key::CUBE_MAP, Key::SPHERE_MAP].iter().any(|&key| settings.written(key).is_some());
        set_flag(&find("#clear-images"), "hidden", !has_images);
    }
}
