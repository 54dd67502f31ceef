//! What the crate promises, used through its public names alone.

use lambent::{Figure, Picture};

/// A plane that fills the picture with its ambient colour.
const WALL: &str =
    "formula=z = 0 x y&u-range=-9, 9&v-range=-9, 9&camera=0 0 1&light1=off&ambient-light=1 1 1";

fn pixel(picture: &Picture, x: u32, y: u32) -> &[u8] {
    &picture.rgba[4 * (y * picture.width + x) as usize..][..4]
}

#[test]
fn the_mesh_is_that_of_the_moment_asked_for() {
    let figure =
        Figure::new(&[("formula", "z = time x + 0 y"), ("time", "2"), ("u-steps", "3"), ("v-steps", "1")]);
    let mesh = figure.unwrap().mesh();
    assert_eq!((mesh.positions.len(), mesh.triangles[0]), (8, [0, 1, 4]));
    for (([x, y, z], normal), uv) in mesh.positions.into_iter().zip(mesh.normals).zip(mesh.uv) {
        assert!((z - 2.0 * x).abs() < 1e-6 && uv == [x, y] && (normal[2] - 0.2_f32.sqrt()).abs() < 1e-6);
    }
}

#[test]
fn a_comparison_is_drawn_in_each_layout() {
    let (first, second, apart) = ([255, 51, 0, 255], [51, 51, 255, 255], [204, 0, 255, 255]);
    for (mode, split) in
        [("side", 5), ("wipe&compare-split=0.25", 3), ("wipe&compare-split=0", 0), ("difference", 0)]
    {
        let link = format!("{WALL}&ambient=1 0.2 0&compare=ambient%3D0.2 0.2 1&compare-mode={mode}");
        let figure = Figure::from_link(&link).unwrap();
        let picture = figure.render(11, 4).unwrap();
        assert_eq!((picture.rgba.len(), figure.render(1, 1).unwrap().rgba.len()), (4 * 11 * 4, 4));
        for x in 0..11 {
            let expected = if mode == "difference" { apart } else { [second, first][usize::from(x < split)] };
            assert_eq!(pixel(&picture, x, 3), expected, "{mode} at {x}");
        }
    }
}

#[test]
fn errors_and_warnings_name_their_keys() {
    let refusal = Figure::from_link("formula=z = sin(&u-steps=0").unwrap_err().to_string();
    assert!(refusal.lines().count() == 2 && refusal.contains("formula: ") && refusal.contains("u-steps: "));
    let warnings =
        Figure::from_link("formula=z = sqrt(x y)&shadng=flat&sphere-map=ball.png").unwrap().warnings();
    let keys: Vec<_> = warnings.iter().map(|warning| warning.split(':').next().unwrap()).collect();
    assert_eq!(keys, ["shadng", "formula", "environment"]);
    for (width, height) in [(0, 1), (1, 8193), (u32::MAX, u32::MAX)] {
        assert!(Figure::new(&[]).unwrap().render(width, height).unwrap_err().to_string().contains("8192"));
    }
}

#[test]
fn the_labs_bare_address_is_the_default_figure() {
    let figure = Figure::from_link("https://example.org/lambent/").unwrap();
    assert!(figure.warnings().is_empty() && figure.mesh() == Figure::new(&[]).unwrap().mesh());
}
