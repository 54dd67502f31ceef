//! The choices of a frame in; GLSL out. What the lab shows is the very text that is compiled.
//!
//! The files in `shaders/` may use `#include`, `#if` over the names of features with `!`, `&&` and `||`,
//! `#lights` for a line that adds each light, and `varying` or `centroid` for what passes between the stages.
//! No number is a feature, so no number recompiles.

use crate::engines::{FULL, source_text};
use crate::scene::{Frame, Shading, View};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, source_text!("shaders/", $name))),*] };
}

/// Each shader's name and text.
const FILES: &[(&str, &str)] = files!(
    "scene.glsl" "varyings.glsl" "fetch.glsl" "lighting.glsl" "lines.glsl" "srgb.glsl"
    "surface.vert" "surface.frag" "stroke.vert" "stroke.frag"
);
const FULL_ENGINE_FILES: &[(&str, &str)] = if FULL {
    files!("pattern.glsl" "shadow.glsl" "environment.glsl" "depth.frag" "sky.vert" "sky.frag")
} else {
    &[]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Shadow,
    Sky,
    Surface,
    Strokes,
}

/// All that tells one program from another.
#[derive(Clone, PartialEq, Eq)]
pub struct Variant {
    stage: Stage,
    features: Vec<&'static str>,
    light_count: u8,
}

impl Variant {
    pub fn new(stage: Stage, frame: &Frame) -> Self {
        let is_surface = stage == Stage::Surface;
        let is_lit = is_surface && frame.is_filled && frame.view.is_lit();
        let (lighting, lines) = (&frame.lighting, &frame.lines);
        let views = |view| is_surface && frame.view == view && frame.is_filled;
        let whole_triangles = frame.uses_face_normals() || lines.wire_ink.is_some();
        let mirror = FULL && is_lit && frame.reflectivity.is_some();
        let pattern = frame.pattern.filter(|_| FULL && is_lit);
        let pattern_name =
            pattern.map_or("", |it| ["CHECKER", "BRICKS", "TRUCHET", "NOISE", "GRADIENT"][it.kind as usize]);
        let features = [
            ("WHOLE_TRIANGLES", whole_triangles && (is_surface || stage == Stage::Shadow)),
            ("FACE_NORMALS", frame.uses_face_normals() && (is_surface || stage == Stage::Shadow)),
            ("FLAT", is_lit && frame.shading == Shading::Flat),
            ("LIT_VERTICES", is_lit && frame.shading != Shading::Phong),
            ("LIT_PIXELS", is_lit && frame.shading == Shading::Phong),
            ("BLINN", is_lit && lighting.is_blinn),
            ("DISTANT_VIEWER", is_lit && lighting.distant_viewer.is_some()),
            ("SPOTS", is_lit && lighting.lights.iter().any(|light| light.spot.is_some())),
            ("SRGB", is_lit && lighting.is_srgb),
            ("SHADOWS", is_lit && frame.shadow.is_some()),
            ("PATTERN", pattern.is_some()),
            (pattern_name, pattern.is_some()),
            ("MIRROR", mirror),
            ("SPHERE_MAP", mirror && frame.environment.is_sphere_map),
            ("WIREFRAME", is_surface && lines.wire_ink.is_some()),
            ("CURVES", is_surface && lines.curves.is_some()),
            ("UNFILLED", is_surface && !frame.is_filled),
            ("VIEW_NORMALS", views(View::Normals)),
            ("VIEW_ERROR", views(View::NormalError)),
            ("VIEW_DEPTH", views(View::Depth)),
        ];
        Self {
            stage,
            features: features.iter().filter(|feature| feature.1).map(|feature| feature.0).collect(),
            light_count: if is_lit { lighting.lights.len() as u8 } else { 0 },
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.contains(&feature)
    }

    /// The vertex shader and the fragment shader.
    pub fn text(&self) -> [String; 2] {
        let [vertex, fragment] = match self.stage {
            Stage::Shadow => ["surface.vert", "depth.frag"],
            Stage::Sky => ["sky.vert", "sky.frag"],
            Stage::Surface => ["surface.vert", "surface.frag"],
            Stage::Strokes => ["stroke.vert", "stroke.frag"],
        };
        [(vertex, "out"), (fragment, "in")].map(|(file, varying)| {
            let mut text = String::from("#version 300 es\nprecision highp float;\nprecision highp int;\n\n");
            self.append(&mut text, file, varying);
            text
        })
    }

    fn append(&self, text: &mut String, file: &str, varying: &str) {
        let source = FILES
            .iter()
            .chain(FULL_ENGINE_FILES)
            .find(|(name, _)| *name == file)
            .map_or("", |(_, source)| source);
        // One bit for each open `#if`, set while its branch is left out.
        let mut skipping = 0_u32;
        for line in source.split_terminator('\n') {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("#if", condition) => skipping = skipping << 1 | u32::from(!self.holds(condition)),
                ("#else", _) => skipping ^= 1,
                ("#endif", _) => skipping >>= 1,
                _ if skipping != 0 || (line.is_empty() && text.ends_with("\n\n")) => {}
                ("#include", other) => self.append(text, other, varying),
                ("#lights", _) => self.append_lights(text),
                ("varying", declaration) => text.extend([varying, " ", declaration, "\n"]),
                ("centroid", declaration) => text.extend(["centroid ", varying, " ", declaration, "\n"]),
                _ => text.extend([line, "\n"]),
            }
        }
    }

    fn append_lights(&self, text: &mut String) {
        for light in 0..self.light_count {
            text.push_str("    I += shine(lights[");
            text.push(char::from(b'0' + light));
            text.push_str(if light == 0 {
                "], P, N, V, k_d) * unshadowed;\n"
            } else {
                "], P, N, V, k_d);\n"
            });
        }
    }

    /// Reads a condition from left to right.
    fn holds(&self, condition: &str) -> bool {
        let (mut holds, mut operator) = (false, "||");
        for word in condition.split(' ') {
            let value = word.strip_prefix('!').map_or(self.has(word), |name| !self.has(name));
            match word {
                "&&" | "||" => operator = word,
                _ if operator == "&&" => holds &= value,
                _ => holds |= value,
            }
        }
        holds
    }
}

/// The vertex and fragment shaders that draw the surface of this frame.
pub fn shader_text(frame: &Frame) -> [String; 2] {
    Variant::new(Stage::Surface, frame).text()
}
