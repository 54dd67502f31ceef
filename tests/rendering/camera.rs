//! Framing, and the moves that a pointer makes.

use lambent::scene::{Camera, Shot, dragged_light, light_positions};
use lambent::settings::vector_text;

use crate::{assert_near, settings, square, with_frame};

#[test]
fn the_automatic_camera_shows_the_whole_surface_at_any_aspect() {
    for link in [
        "surface=torus",
        "surface=dini",
        "formula=z = x y/4&elevation=90",
        "surface=box&projection=orthographic&fov=120",
        "surface=sphere&fov=5",
    ] {
        for size in [[20, 100], [100, 100], [500, 100]] {
            with_frame(&settings(link), Shot { size, ..square(0) }, |frame| {
                let places =
                    frame.mesh.positions.iter().map(|at| frame.camera.project(at.map(f64::from)).unwrap());
                let reach = places.flatten().fold(0.0, |most, share| (2.0 * share - 1.0).abs().max(most));
                assert!(
                    (0.25..0.95).contains(&reach),
                    "{link} at {size:?} reaches {reach} of the way to the edge"
                );
            });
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
fn the_orbiting_light_is_always_in_view() {
    for link in ["surface=torus", "surface=box", "surface=trefoil", "formula=z = sin(x) cos(y)"] {
        let settings = settings(link);
        for (aspect, step) in [0.7, 1.4].into_iter().flat_map(|it| (0..48).map(move |step| (it, step))) {
            let marker = light_positions(&settings, f64::from(step) / 4.0)[0].1;
            assert_near(&Camera::new(&settings, aspect).project(marker).unwrap(), &[0.5, 0.5], 0.48);
        }
    }
}
