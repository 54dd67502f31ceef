//! The lighting equation at points where it can be worked by hand.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::{FLOOR, assert_near, probe_at};

/// The red of the floor's centre, lit from 45° above at a distance of 2√2 unless `changes` say otherwise.
fn centre(changes: &str) -> f64 {
    probe_at(&format!("{FLOOR}&light1-position=2 0 2&{changes}"), [0.0, 0.0]).color.x
}

#[test]
fn each_factor_has_its_closed_form() {
    let shiny = "diffuse=0 0 0&specular=1 1 1";
    let cos = |degrees: f64| degrees.to_radians().cos();
    for (changes, expected) in [
        ("".into(), FRAC_1_SQRT_2),
        ("light1=off&ambient=0.5 0 0&ambient-light=0.4 1 1".into(), 0.2),
        (format!("{shiny}&shininess=4&model=phong"), 0.25),
        (format!("{shiny}&shininess=4&model=blinn-phong"), cos(22.5).powi(4)),
        (format!("{shiny}&shininess=0&camera=1 0 0.1"), 1.0),
        (format!("{shiny}&shininess=1&model=blinn-phong&light1-position=2 0 -0.1"), 0.0),
        ("light1-attenuation=1 0.5 0.25".into(), FRAC_1_SQRT_2 / (3.0 + 2_f64.sqrt())),
        ("light1=directional&light1-attenuation=9 9 9".into(), FRAC_1_SQRT_2),
        ("light1=headlight&light1-attenuation=1 0 1".into(), 0.5),
        ("light1=spot&light1-aim=2 0 0&light1-cutoff=46&light1-exponent=2".into(), FRAC_1_SQRT_2 / 2.0),
        ("light1=spot&light1-aim=2 0 0&light1-cutoff=44".into(), 0.0),
        ("light2=point&light2-position=0 0 1".into(), 1.0),
        ("camera=0 0 -1".into(), 0.0),
        ("camera=0 0 -1&light1-position=0 2 -2".into(), FRAC_1_SQRT_2),
        ("gamma=srgb".into(), 1.055 * FRAC_1_SQRT_2.powf(1.0 / 2.4) - 0.055),
        ("gamma=srgb&diffuse=0.5 0 0&light1-position=0 0 1".into(), 0.5),
        ("reflection=cube&environment=axes&reflectivity=0.4".into(), 0.6 * FRAC_1_SQRT_2 + 0.4 * 0.5),
        ("view=specular&specular=1 1 1&shininess=2".into(), 0.5),
    ] {
        let actual = centre(&changes);
        assert!((actual - expected).abs() < 1e-6, "{changes}: {actual}, not {expected}");
    }
}

#[test]
fn a_light_orbits_counter_clockwise_from_above() {
    for kind in ["point", "directional"] {
        let link = format!("{FLOOR}&light1={kind}&light1-position=2 0 2&light1-orbit=30&time=3");
        let to_light = probe_at(&link, [0.0, 0.0]).lights[0].to_light;
        assert_near(to_light.as_slice(), &[0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], 1e-9);
    }
}

#[test]
fn gouraud_clamps_each_corner_before_blending() {
    // Inverse-square light from just above the centre: 4 there, and 1/(2·1.25^1.5) one unit away.
    let link = format!("{FLOOR}&shading=gouraud&light1-position=0 0 0.5&light1-attenuation=0 0 1");
    let probe = probe_at(&link, [0.25, 0.25]);
    assert_near(&[probe.color.x], &[0.5 + 0.5 * 0.5 / 1.25_f64.powf(1.5)], 1e-6);
    let weights: Vec<f64> = probe.corners.iter().map(|corner| corner.weight).collect();
    assert_near(&weights, &[0.5, 0.25, 0.25], 1e-6);
}

#[test]
fn flat_shading_lights_the_centroid() {
    let probe = probe_at(&format!("{FLOOR}&shading=flat&light1-position=0 0 1"), [0.1, 0.1]);
    assert_near(probe.centroid.unwrap().as_slice(), &[1.0 / 3.0, 1.0 / 3.0, 0.0], 1e-6);
    assert_near(&[probe.color.x], &[3.0 / 11_f64.sqrt()], 1e-6);
}

#[test]
fn a_distant_viewer_is_the_same_everywhere() {
    let to_viewer = |viewer| probe_at(&format!("{FLOOR}&viewer={viewer}"), [1.0, 0.0]).to_viewer;
    assert_near(to_viewer("distant").as_slice(), &[0.0, 0.0, 1.0], 1e-9);
    assert_near(to_viewer("local").as_slice(), &[-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2], 1e-6);
}
