//! How new text becomes the values in force.

use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::engines::FULL;

use super::gallery::GALLERY;
use super::key::PerKey;
use super::numbers::is_blank;
use super::surface::{Fault, SHAPE_KEYS, Surface};
use super::value::{Meaning, Value, longest, no_such_setting};
use super::{Key, Problem, Settings, link};

const MOST_STRAYS: usize = 8;

thread_local! {
    static DEFAULTS: PerKey<Value> = {
        let mut defaults = PerKey::default();
        for key in Key::all() {
            defaults[key] = Value::read(key, key.default_text()).unwrap_or_default();
        }
        defaults
    };
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_pairs(&[])
    }
}

impl Settings {
    /// Reads a link, or its fragment: `shading=gouraud&u-steps=12`.
    pub fn from_link(link: &str) -> Self {
        Self::from_pairs(&link::pairs(link))
    }

    pub fn from_pairs(pairs: &[(String, String)]) -> Self {
        let mut settings = Self {
            written: PerKey::default(),
            accepted: PerKey::default(),
            in_force: PerKey::default(),
            surface: Surface::default(),
            problems: Vec::new(),
            strays: Vec::new(),
            variant: None,
        };
        settings.set_named(pairs);
        settings
    }

    /// Changes several settings in one step. Empty text unsets a key.
    pub fn set(&mut self, changes: &[(Key, String)]) {
        for (key, text) in changes {
            self.write(*key, text);
        }
        self.resolve();
    }

    /// As `set`, with a warning for each name that is no key.
    pub fn set_named(&mut self, changes: &[(String, String)]) {
        self.strays.clear();
        for (name, text) in changes {
            match Key::named(name) {
                Some(key) => self.write(key, text),
                None if self.strays.len() < MOST_STRAYS => {
                    let name: String = name.chars().take(40).collect();
                    let warning = Diagnostic::warning(no_such_setting(&name));
                    self.strays.push(Problem::new(name, warning, ""));
                }
                None => {}
            }
        }
        self.resolve();
    }

    fn write(&mut self, key: Key, text: &str) {
        // Of a text far past its limit, keep only enough to refuse it again.
        let kept = &text[..text.floor_char_boundary(4 * longest(key))];
        self.written[key] = (!kept.chars().all(is_blank)).then(|| Rc::from(kept));
    }

    /// Every written text is tried afresh, so one that failed only because of another setting recovers with it.
    fn resolve(&mut self) {
        self.problems.clear();
        let last_good = self.accepted.clone();
        for key in Key::all() {
            match &self.written[key] {
                Some(text) if last_good[key].as_ref().is_some_and(|value| value.text == *text) => {}
                Some(text) => match Value::read(key, text) {
                    Ok(value) => self.accepted[key] = Some(value),
                    Err(fault) => self.problems.push(Problem::new(key.name(), fault, text)),
                },
                None => self.accepted[key] = None,
            }
        }
        while let Err(fault) = self.apply_accepted() {
            if self.accepted == last_good {
                break;
            }
            self.retreat(fault, &last_good);
        }
        for (key, warning) in self.surface.warnings.clone() {
            // A warning about the last good text would mark the wrong place in the refused one.
            if !self.problems.iter().any(|problem| problem.key == key.name()) {
                self.problems.push(Problem::new(key.name(), warning, &self.in_force[key].text));
            }
        }
        if FULL {
            self.resolve_variant();
        }
    }

    fn apply_accepted(&mut self) -> Result<(), Fault> {
        self.in_force = layered(&self.accepted);
        self.surface = self.surface.updated(&self.in_force)?;
        let at = |key| self.vector(key);
        if at(Key::CAMERA).is_some() && at(Key::CAMERA) == at(Key::TARGET) {
            return Err((
                Some(Key::CAMERA),
                Diagnostic::error("The camera and its target must be different points."),
            ));
        }
        self.recipe(0.0).check().map_err(|fault| (None, fault))
    }

    /// Reports a fault, and takes back the first new value that could have caused it.
    fn retreat(&mut self, (blamed, fault): Fault, last_good: &PerKey<Option<Value>>) {
        let related: &[Key] = if blamed == Some(Key::CAMERA) { &[Key::TARGET] } else { &SHAPE_KEYS };
        let mut suspects = blamed.into_iter().chain(related.iter().copied()).chain(Key::all());
        let Some(culprit) = suspects.find(|&key| self.accepted[key] != last_good[key]) else { return };
        let reported = blamed.unwrap_or(culprit);
        if !self.problems.iter().any(|problem| problem.key == reported.name()) {
            self.problems.push(Problem::new(reported.name(), fault, &self.in_force[reported].text));
        }
        self.accepted[culprit] = last_good[culprit].clone();
    }

    fn resolve_variant(&mut self) {
        let previous = self.variant.take();
        if self.text(Key::COMPARE) == "none" {
            return;
        }
        let mut variant = previous.unwrap_or_else(|| Box::new(self.clone()));
        for key in Key::all() {
            // Both pictures share a camera, so a second gallery entry does not bring its own view.
            let shared = matches!(key, Key::AZIMUTH | Key::ELEVATION).then(|| &self.in_force[key]);
            variant.written[key] = shared.or(self.accepted[key].as_ref()).map(|value| value.text.clone());
        }
        variant.written[Key::COMPARE] = None;
        variant.set_named(&link::pairs(self.text(Key::COMPARE)));
        variant.surface.framing = self.surface.framing;
        for problem in variant.problems.iter().filter(|problem| problem.is_error()) {
            let fault = Diagnostic::error(format!("{}: {}", problem.key, problem.message));
            self.problems.push(Problem::new(Key::COMPARE.name(), fault, ""));
        }
        self.variant = Some(variant);
    }
}

/// What was set, over the gallery entry, over the defaults.
fn layered(accepted: &PerKey<Option<Value>>) -> PerKey<Value> {
    let mut values = DEFAULTS.with(PerKey::clone);
    if accepted[Key::FORMULA].is_some() {
        values[Key::SURFACE] = Value::default();
    }
    if let Meaning::Chosen(index) = accepted[Key::SURFACE].as_ref().unwrap_or(&values[Key::SURFACE]).meaning {
        values[Key::FORMULA] = Value::text(GALLERY[index].formula);
        for &(key, text) in GALLERY[index].settings {
            values[key] = Value::read(key, text).unwrap_or_default();
        }
    }
    for key in Key::all() {
        if let Some(value) = &accepted[key] {
            values[key] = value.clone();
        }
    }
    values
}
