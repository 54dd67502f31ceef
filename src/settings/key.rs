//! A key names one setting: a row of the table and, for a row that every light has, which light.

use super::setting::Setting;
use super::table::TABLE;
use super::value::same_name;

pub const LIGHTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) row: u8,
    /// Counted from zero.
    pub(super) light: u8,
}

impl Key {
    /// Every key, in the table's order.
    pub fn all() -> impl Iterator<Item = Key> {
        (0..TABLE.len() * LIGHTS)
            .map(|slot| Key { row: (slot / LIGHTS) as u8, light: (slot % LIGHTS) as u8 })
            .filter(|key| key.light == 0 || key.light().is_some())
    }

    pub fn named(name: &str) -> Option<Key> {
        Self::all().find(|key| key.has_name(name))
    }

    /// The key of this name, or of one that differs from it only in case and punctuation.
    pub fn resembling(name: &str) -> Option<Key> {
        Self::named(name).or_else(|| Self::all().find(|key| same_name(name, &key.name())))
    }

    /// The same setting of another light, counted from zero: `Key::LIGHT_AIM.of(2)` is `light3-aim`.
    pub const fn of(self, light: usize) -> Key {
        Key { row: self.row, light: light as u8 }
    }

    /// The light that this key belongs to, counted from zero.
    pub fn light(self) -> Option<usize> {
        self.setting().name.starts_with("lightN").then_some(self.light.into())
    }

    pub fn setting(self) -> &'static Setting {
        &TABLE[usize::from(self.row)]
    }

    pub fn name(self) -> String {
        self.name_bytes().map(char::from).collect()
    }

    /// The label, with the light that it belongs to: "Light 2 diffuse".
    pub fn title(self) -> String {
        let label = self.setting().label;
        self.light()
            .map_or(label.into(), |light| format!("Light {} {}", light + 1, label.to_ascii_lowercase()))
    }

    pub fn default_text(self) -> &'static str {
        let setting = self.setting();
        setting.later_default.filter(|_| self.light > 0).unwrap_or(setting.default)
    }

    fn has_name(self, name: &str) -> bool {
        self.name_bytes().eq(name.bytes())
    }

    fn name_bytes(self) -> impl Iterator<Item = u8> {
        self.setting().name.bytes().map(move |byte| if byte == b'N' { b'1' + self.light } else { byte })
    }
}

/// One value for each key.
#[derive(Clone, PartialEq)]
pub(super) struct PerKey<T>(Vec<T>);

impl<T: Clone + Default> Default for PerKey<T> {
    fn default() -> Self {
        Self(vec![T::default(); TABLE.len() * LIGHTS])
    }
}

impl<T> std::ops::Index<Key> for PerKey<T> {
    type Output = T;

    #[inline(never)]
    fn index(&self, key: Key) -> &T {
        &self.0[usize::from(key.light) * TABLE.len() + usize::from(key.row)]
    }
}

impl<T> std::ops::IndexMut<Key> for PerKey<T> {
    fn index_mut(&mut self, key: Key) -> &mut T {
        &mut self.0[usize::from(key.light) * TABLE.len() + usize::from(key.row)]
    }
}
