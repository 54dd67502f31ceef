//! Framing, and the moves that a pointer makes.

use lambent::scene::{Camera, dragged_light, light_positions};
use lambent::settings::vector_text;

use crate::{assert_near, settings};

#[test]
fn the_automatic_camera_shows_the_whole_box_at_any_aspect() {
    for link in
        ["surface=torus", "formula=z = 9x y&elevation=90", "surface=box&projection=orthographic&fov=120"]
    {
        let settings = settings(link);
        let bounds = settings.framing();
        for (aspect, corner) in
            [0.2, 1.0, 5.0].into_iter().flat_map(|it| (0..8).map(move |corner| (it, corner)))
        {
            let point = [0, 1, 2].map(|axis| [bounds.min, bounds.max][corner >> axis & 1][axis]);
            assert_near(&Camera::new(&settings, aspect).project(point).unwrap(), &[0.5, 0.5], 0.5);
        }
    }
}

#[test]
fn z_is_up_or_else_y() {
    let place = |eye: &str, point| {
        Camera::new(&settings(&format!("camera={eye}&target=0 0 0&fov=90")), 1.0).project(point).unwrap()
    };
    assert_near(&place("0 -10 0", [2.0, 0.0, 4.0]), &[0.6, 0.3], 1e-9);
    assert_near(&place("0 0 10", [2.0, 4.0, 0.0]), &[0.6, 0.3], 1e-9);
    assert_near(&place("0 0 -10", [2.0, 4.0, 0.0]), &[0.4, 0.3], 1e-9);
}

#[test]
fn the_surface_follows_the_pointer() {
    let camera = Camera::new(&settings("camera=0 -10 0&target=0 0 0"), 2.0);
    assert_near(&camera.panned(0.2, 0.1).project([0.0; 3]).unwrap(), &[0.6, 0.6], 1e-9);
    assert_near(&camera.zoomed(2.0).eye, &[0.0, -5.0, 0.0], 1e-9);
    assert_near(
        &camera.orbited(90_f64.to_radians(), 30_f64.to_radians()).eye,
        &[-75_f64.sqrt(), 0.0, 5.0],
        1e-9,
    );
    let overhead = camera.orbited(0.0, 9.0);
    assert!(overhead.eye[1] < 0.0 && overhead.eye[2] > 9.99, "it stops short of the pole");
}

#[test]
fn a_dragged_light_comes_to_lie_under_the_pointer() {
    for link in ["light1=point", "light1=spot&projection=orthographic", "light1=directional"] {
        let before = settings(link);
        let camera = Camera::new(&before, 1.5);
        let position = dragged_light(&before, &camera, 0, 7.0, [0.6, 0.3]);
        let after = settings(&format!("{link}&light1-position={}", vector_text(&position, 9)));
        assert_near(&camera.project(light_positions(&after, 7.0)[0].1).unwrap(), &[0.6, 0.3], 1e-6);
    }
}

#[test]
fn the_orbiting_light_is_in_view_most_of_the_time() {
    for link in ["surface=torus", "surface=sphere", "formula=z = sin(x) cos(y)"] {
        let settings = settings(link);
        let camera = Camera::new(&settings, 1.4);
        let shows = |second: &u32| {
            let place = camera.project(light_positions(&settings, f64::from(*second) / 4.0)[0].1).unwrap();
            place.iter().all(|share| (0.0..1.0).contains(share))
        };
        assert!((0..48).filter(shows).count() >= 36, "{link}");
    }
}
