//! The surfaces that `surface` names. Their names and looks are part of what people have published.

use super::Key;
use super::setting::lab_only;

pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    /// One line on what it is.
    pub about: &'static str,
    /// Empty for a polyhedron, which is made by name.
    pub formula: &'static str,
    /// Ranges, steps and view. `azimuth` and `elevation` give a view that still fits any picture.
    pub settings: &'static [(Key, &'static str)],
}

pub static GALLERY: &[Entry] = &[
    Entry {
        name: "torus",
        title: "Torus",
        about: lab_only("A circle swept round an axis in its own plane."),
        formula: "R = 2\nr = 0.8\nx = (R + r cos v) cos u\ny = (R + r cos v) sin u\nz = r sin v",
        settings: &[(Key::U_RANGE, "0, 2pi"), (Key::V_RANGE, "0, 2pi"), (Key::V_STEPS, "32")],
    },
    Entry {
        name: "sphere",
        title: "Sphere",
        about: lab_only("Longitude and latitude, with a pole at each end of v."),
        formula: "R = 1\nx = R cos v cos u\ny = R cos v sin u\nz = R sin v",
        settings: &[(Key::U_RANGE, "0, 2pi"), (Key::V_RANGE, "-pi/2, pi/2"), (Key::V_STEPS, "32")],
    },
    Entry {
        name: "box",
        title: "Box",
        about: lab_only("Six flat faces, which averaged normals wrongly round off."),
        formula: "",
        settings: &[(Key::CREASE, "30")],
    },
    Entry {
        name: "icosahedron",
        title: "Icosahedron",
        about: lab_only("Twenty equal triangles, five at each vertex."),
        formula: "",
        settings: &[(Key::CREASE, "30")],
    },
    Entry {
        name: "geosphere",
        title: "Geosphere",
        about: lab_only("A subdivided icosahedron pushed out to a sphere: even triangles and no poles."),
        formula: "",
        settings: &[],
    },
];
