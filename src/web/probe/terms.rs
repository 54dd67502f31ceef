//! A probe in; the rows of its table out, in the order that a program would compute them.

use nalgebra_glm::DVec3;

use super::number;
use crate::scene::lighting::{LightTerms, Material};
use crate::scene::probe::Probe;
use crate::scene::to_byte;
use crate::settings::{Key, Settings};
use crate::text::format_number;

#[derive(Clone, Default, PartialEq)]
pub struct Row {
    /// `heading`, `subheading`, a term's name or `total`; empty for a plain quantity.
    pub class: &'static str,
    pub name: String,
    /// Symbols with spaces between them; `_` marks a subscript and `^` an exponent.
    pub symbols: &'static str,
    /// The symbols with their numbers put in, or a remark.
    pub working: String,
    pub value: String,
    pub swatch: Option<DVec3>,
}

pub fn highlight_name(settings: &Settings) -> &'static str {
    if settings.choice(Key::MODEL) == "phong" { "R" } else { "H" }
}

pub fn rows(title: &str, probe: &Probe, settings: &Settings) -> Vec<Row> {
    let [u, v] = probe.uv.map(|value| format_number(value, 4).replace('-', "−"));
    let side = if probe.is_back { ", on a back face: N is turned round" } else { "" };
    let mut rows =
        vec![heading("heading", format!("{title} at u = {u}, v = {v}{side}")), total(probe, settings)];
    rows.push(term(
        "ambient",
        "Ambient",
        "k_a i_a",
        format!("{} × {}", factor(probe.material.k_a), factor(probe.i_a)),
        probe.ambient,
    ));
    if probe.corners.is_empty() {
        for light in &probe.lights {
            rows.extend(light_terms(light, &probe.material, settings));
        }
    } else {
        let blended = |class, name, color| term(class, name, "", "blended from the corners".into(), color);
        rows.extend([
            blended("diffuse", "Diffuse", probe.diffuse),
            blended("specular", "Specular", probe.specular),
        ]);
    }
    if let Some(reflection) = probe.reflection {
        let working = format!("along {}; its share is {}", vector(reflection.ray), number(reflection.share));
        rows.push(term("reflection", "Reflection", "", working, reflection.color));
    }
    rows.extend(probe.normal_error_deg.map(|error| quantity("Normal error", "", number(error) + "°")));
    if probe.corners.is_empty() {
        rows.push(heading(
            "subheading",
            if probe.centroid.is_some() { "Vectors, at the triangle’s centroid" } else { "Vectors" }.into(),
        ));
        rows.extend(site(probe.centroid.unwrap_or(probe.position), probe.normal, probe.to_viewer));
        rows.extend(probe.lights.iter().flat_map(|light| light_vectors(light, settings)));
    } else {
        rows.extend(corners(probe, settings));
    }
    rows
}

fn total(probe: &Probe, settings: &Settings) -> Row {
    let steps = [
        (true, if probe.corners.is_empty() { "the sum, clamped" } else { "the corners, weighted" }),
        (probe.reflection.is_some(), "mixed with the reflection"),
        (settings.choice(Key::GAMMA) == "srgb", "encoded from linear light"),
    ];
    let how = match settings.choice(Key::VIEW) {
        "lit" => {
            steps.iter().filter(|(applies, _)| *applies).map(|(_, step)| *step).collect::<Vec<_>>().join(", ")
        }
        _ => settings.label(Key::VIEW).to_ascii_lowercase(),
    };
    let [red, green, blue] = [0, 1, 2].map(|channel| to_byte(probe.color[channel]));
    term("total", "Pixel", "I", format!("{how}: {red}, {green}, {blue} of 255"), probe.color)
}

/// Gouraud lights only the corners, so they are where a student's own numbers must agree.
fn corners(probe: &Probe, settings: &Settings) -> Vec<Row> {
    let named = || ["a", "b", "c"].into_iter().zip(&probe.corners);
    let colors = named().map(|(name, corner)| {
        term(
            "corner",
            &format!("Corner {name}"),
            "",
            format!("weight {}", number(corner.weight)),
            corner.color,
        )
    });
    let mut rows: Vec<Row> = colors.collect();
    for (name, corner) in named() {
        rows.push(heading("subheading", format!("At corner {name}")));
        rows.extend(corner.lights.iter().flat_map(|light| light_terms(light, &probe.material, settings)));
        rows.extend(site(corner.position, corner.normal, corner.to_viewer));
        rows.extend(corner.lights.iter().flat_map(|light| light_vectors(light, settings)));
    }
    rows
}

fn site(position: DVec3, normal: DVec3, to_viewer: DVec3) -> [Row; 3] {
    // A tiny surface would round to nothing but zeros.
    let is_tiny = position.amax() < 0.01;
    let place = if is_tiny { bracketed(position, |part| format_number(part, 4)) } else { vector(position) };
    [
        quantity("Point", "P", place),
        quantity("Normal", "N", vector(normal)),
        quantity("To viewer", "V", vector(to_viewer)),
    ]
}

fn light_vectors(light: &LightTerms, settings: &Settings) -> Vec<Row> {
    let name = highlight_name(settings);
    let mut rows = vec![
        quantity(&format!("To light {}", light.number + 1), "L", vector(light.to_light)),
        quantity(if name == "R" { "Reflected" } else { "Halfway" }, name, vector(light.highlight)),
    ];
    rows.extend(
        light
            .distance
            .filter(|_| light.attenuation != 1.0)
            .map(|distance| quantity("Distance", "d", format_number(distance, 5))),
    );
    rows
}

fn light_terms(light: &LightTerms, material: &Material, settings: &Settings) -> [Row; 2] {
    let dimming: String =
        [("attenuation", light.attenuation), ("spot", light.spot), ("shadow", light.unshadowed)]
            .iter()
            .filter(|(_, share)| *share != 1.0)
            .map(|(name, share)| format!(" × {} ({name})", number(*share)))
            .collect();
    let working = |k: DVec3, i: DVec3, cosine: String| {
        if light.n_dot_l > 0.0 {
            format!("{} × {} × {cosine}{dimming}", factor(k), factor(i))
        } else {
            format!("N·L = {}, so the light is behind", number(light.n_dot_l))
        }
    };
    let cosine = if light.h < 0.0 { format!("max({}, 0)", number(light.h)) } else { number(light.h) };
    let highlight = format!("{cosine}^{}", format_number(material.shininess, 5));
    let symbols =
        if highlight_name(settings) == "R" { "k_s i_s ( R · V )^α" } else { "k_s i_s ( N · H )^α" };
    let has_others = (0..crate::settings::LIGHTS)
        .any(|other| other != light.number && settings.choice(Key::LIGHT.of(other)) != "off");
    let named = |term: &str| if has_others { format!("{term} {}", light.number + 1) } else { term.into() };
    [
        term(
            "diffuse",
            &named("Diffuse"),
            "k_d i_d ( N · L )",
            working(material.k_d, light.i_d, number(light.n_dot_l)),
            light.diffuse,
        ),
        term(
            "specular",
            &named("Specular"),
            symbols,
            working(material.k_s, light.i_s, highlight),
            light.specular,
        ),
    ]
}

fn heading(class: &'static str, name: String) -> Row {
    Row { class, name, ..Row::default() }
}

fn quantity(name: &str, symbols: &'static str, value: String) -> Row {
    Row { name: name.into(), symbols, value, ..Row::default() }
}

fn term(class: &'static str, name: &str, symbols: &'static str, working: String, color: DVec3) -> Row {
    Row { class, name: name.into(), symbols, working, value: vector(color), swatch: Some(color) }
}

fn vector(vector: DVec3) -> String {
    bracketed(vector, number)
}

/// A colour within a product: short, and a single number if it is a grey.
fn factor(color: DVec3) -> String {
    let short = |channel| format_number(channel, 3);
    if color.min() == color.max() { short(color.x) } else { bracketed(color, short) }
}

fn bracketed(vector: DVec3, write: impl Fn(f64) -> String) -> String {
    format!("({},\u{a0}{},\u{a0}{})", write(vector.x), write(vector.y), write(vector.z))
}
