//! The probe against the picture.

use lambent::scene::{probe, to_byte};
use lambent::software;

use crate::{FLOOR, assert_near, gap, settings, square, with_frame};

const CHOICES: [(&str, &[&str]); 12] = [
    ("surface", &["torus", "sphere", "box", "geosphere"]),
    ("shading", &["flat", "gouraud", "phong"]),
    ("normals", &["exact", "area", "face"]),
    ("projection", &["perspective", "orthographic"]),
    ("light1", &["point", "directional", "spot", "headlight"]),
    ("light2", &["off", "point"]),
    ("gamma", &["none", "srgb"]),
    ("shadows", &["false", "true"]),
    ("pattern", &["none", "checker", "bricks", "truchet", "noise", "gradient"]),
    ("reflection", &["none", "cube", "sphere"]),
    ("cull", &["none", "none", "front"]),
    ("view", &["lit", "lit", "lit", "diffuse", "normals", "depth"]),
];

#[test]
fn the_total_is_the_pixel() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..24 {
        let choices = CHOICES.map(|(key, words)| format!("{key}={}", words[random.usize(..words.len())]));
        let link = choices.join("&") + "&show=surface&u-steps=12&v-steps=8&subdivisions=2&pattern-scale=4";
        with_frame(&settings(&link), square(128), |frame| {
            let image = software::render(frame);
            let (mut hits, mut wrong) = (0, 0);
            for (x, y) in (0..256).map(|spot| (4 + 8 * (spot % 16), 4 + 8 * (spot / 16))) {
                let probed = probe::at_pixel(frame, [f64::from(x) + 0.5, f64::from(y) + 0.5]);
                hits += usize::from(probed.is_some());
                let color =
                    probed.map_or([0; 4], |it| [it.color.x, it.color.y, it.color.z, 1.0].map(to_byte));
                wrong += usize::from(gap(color, image.pixel(x, y)) > 2);
            }
            // A pixel on an edge blends two triangles.
            assert!(hits > 30 && wrong <= hits / 4, "{link}: {wrong} of {hits} spots differ");
        });
    }
}

#[test]
fn the_terms_add_up() {
    for shading in ["flat", "gouraud", "phong"] {
        let link = format!(
            "shading={shading}&light2=headlight&diffuse=0.2 0.1 0.1&specular=0.2 0.2 0.2&shininess=3"
        );
        let probe = crate::probe_at(&link, [5.0, 1.0]);
        let [first, second] = probe.lights[..] else { panic!("two lights are on") };
        assert!(first.specular.x > 0.0 && second.diffuse.x > 0.0);
        let sum = probe.ambient + first.diffuse + first.specular + second.diffuse + second.specular;
        assert_near(sum.as_slice(), probe.color.as_slice(), 1e-9);
        assert_near((probe.ambient + probe.diffuse + probe.specular).as_slice(), sum.as_slice(), 1e-9);
    }
}

#[test]
fn a_pinned_point_is_the_one_that_was_clicked() {
    for link in [
        "surface=torus",
        "surface=icosahedron",
        "formula=z = sqrt(1 - x^2 - y^2)&u-range=-1.1, 1.1&v-range=1.1, -1.1",
    ] {
        with_frame(&settings(link), square(200), |frame| {
            let clicked = probe::at_pixel(frame, [110.25, 121.75]).expect(link);
            let place = frame.camera.project(clicked.position.into()).unwrap();
            assert_near(&place, &[110.25 / 200.0, 121.75 / 200.0], 1e-6);
            let pinned = probe::at_parameters(frame, clicked.uv).expect(link);
            assert_near(pinned.position.as_slice(), clicked.position.as_slice(), 1e-4);
            assert_near(pinned.color.as_slice(), clicked.color.as_slice(), 1e-3);
        });
    }
}

#[test]
fn there_is_nothing_to_probe_off_the_surface() {
    with_frame(&settings(FLOOR), square(64), |frame| {
        assert!(probe::at_pixel(frame, [32.0, 32.0]).is_some());
        for place in [[-1.0, 5.0], [5.0, 64.0], [f64::NAN, 5.0], [1e30, -1e30]] {
            assert!(probe::at_pixel(frame, place).is_none());
            assert!(probe::at_parameters(frame, place).is_none());
        }
    });
}
