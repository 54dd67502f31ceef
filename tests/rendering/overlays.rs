//! Lines, normals, axes and markers.

use crate::{FLOOR, picture, settings, square, with_frame};

/// The number of green arrows and of red ones. Each arrow is two strokes.
fn arrows(link: &str) -> [usize; 2] {
    with_frame(&settings(&format!("{link}&show=face-normals vertex-normals")), square(64), |frame| {
        let green = frame.strokes.iter().filter(|stroke| stroke.color[1] > stroke.color[0]).count();
        [green / 2, (frame.strokes.len() - green) / 2]
    })
}

#[test]
fn every_face_and_vertex_of_a_coarse_mesh_has_its_normal() {
    assert_eq!(arrows("formula=z = x y&u-steps=4&v-steps=3"), [24, 20]);
    // A triangle of no area, at a pole, has no normal.
    assert_eq!(arrows("surface=sphere&u-steps=6&v-steps=4")[0], 48 - 12);
    assert_eq!(arrows("surface=icosahedron")[0], 20);
}

#[test]
fn normals_are_thinned_evenly_on_a_dense_mesh() {
    for steps in [48, 240] {
        assert_eq!(arrows(&format!("formula=z = x y&u-steps={steps}&v-steps={steps}")), [24 * 24, 25 * 25]);
    }
}

#[test]
fn curves_follow_the_grid_and_the_wireframe_adds_the_diagonals() {
    // On the floor's two by two cells: the middle of a line of each family, of a diagonal, and of nothing.
    let spots = [(32, 16), (16, 32), (16, 16), (8, 24)];
    let inked = |show: &str| {
        let image = picture(&format!("{FLOOR}&show={show}"), 65);
        spots.map(|(x, y)| image.pixel(x, y))
    };
    let [along_v, along_u, diagonal, bare] = inked("curves");
    assert!(along_v[2] > along_v[0] && along_u[0] > along_u[2], "V curves are blue and U curves red");
    assert_eq!([diagonal[3], bare[3]], [0, 0]);
    assert_eq!(inked("wireframe").map(|pixel| pixel[3] > 100), [true, true, true, false]);
}

#[test]
fn the_surface_hides_a_light_behind_it() {
    let centre = |height: &str| {
        picture(&format!("{FLOOR}&diffuse=0 0 0&show=surface lights&light1-position=0 0 {height}"), 65)
            .pixel(32, 32)
    };
    assert!(centre("0.5")[0] > 240);
    assert_eq!(centre("-0.5"), [0, 0, 0, 255]);
}
