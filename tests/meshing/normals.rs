//! Normals against libigl, SymPy and geometry.

use lambent::mesh::normal_error;
use serde_json::Value;

use super::*;

fn list(value: &Value) -> Vec<DVec3> {
    serde_json::from_value::<Vec<[f64; 3]>>(value.clone()).unwrap().into_iter().map(DVec3::from).collect()
}

#[test]
fn normals_and_their_errors_match_libigl_and_sympy() {
    let file: Value = serde_json::from_str(include_str!("normals.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let setting = |key: &str| case["settings"][key].as_str().unwrap();
        let steps = ["u-steps", "v-steps"].map(|key| setting(key).parse().unwrap());
        let exact = list(&case["normals"]["exact"]);
        for (name, method) in ["exact", "average", "area", "angle"].into_iter().zip(Normals::ALL) {
            let recipe = recipe(setting("formula"), [setting("u-range"), setting("v-range")], steps, method);
            let mut built = Built::new(format!("{} with {name}", case["id"]), &recipe);
            let expected = list(&case["normals"][name]);
            assert_eq!(built.drawn.normals.len(), expected.len());
            let gaps = built
                .drawn
                .normals
                .iter()
                .zip(&expected)
                .map(|(&ours, &theirs)| degrees(vector(ours), theirs));
            built.expect("the worst normal", largest(gaps), 0.0..=0.01);

            let errors: Vec<f64> = expected.iter().zip(&exact).map(|(&a, &b)| degrees(a, b)).collect();
            let (mean, max) = (errors.iter().sum::<f64>() / errors.len() as f64, largest(errors.into_iter()));
            let measured = normal_error(&mut built.mesher, &recipe).clone();
            built.expect("the mean error", measured.mean_deg, mean - 0.01..=mean + 0.01);
            built.expect("the largest error", measured.max_deg, max - 0.01..=max + 0.01);
        }
    }
}

#[test]
fn a_sphere_is_right_at_any_size_and_place_and_with_its_poles_anywhere() {
    let sizes = [("1", 0.0), ("10^-20", 0.0), ("10^25", 0.0), ("1", 1000.0)];
    for (radius, centre) in sizes {
        for (x, y, z, ranges) in [
            ("cos(v) cos(u)", "cos(v) sin(u)", "sin(v)", GLOBE),
            ("sin(u) cos(v)", "sin(u) sin(v)", "cos(u)", ["0, pi", "0, 2pi"]),
            ("sin(u) cos(v)", "sin(u) sin(v)", "-cos(u)", ["pi, 2pi", "0, 2pi"]),
            ("sin(u) cos(v)", "sin(u) sin(v)", "-cos(u)", ["pi, 0", "0, 2pi"]),
            ("sqrt(1 - v^2) cos(u)", "sqrt(1 - v^2) sin(u)", "v", ["0, 2pi", "-1, 1"]),
            ("cos(v) cos(u + v)", "cos(v) sin(u + v)", "sin(v)", GLOBE),
        ] {
            let text = format!("x = {centre} + ({radius})*{x}; y = ({radius})*{y}; z = ({radius})*({z})");
            for (method, tolerance) in [(Normals::Exact, 0.02), (Normals::Max, 0.05)] {
                let built = build(&text, ranges, [12, 9], method);
                let error = built.degrees_from(|position| position - DVec3::x() * centre);
                built.expect("the angle from radial", error, 0.0..=tolerance);
                built.expect_warning(None);
                assert_eq!(built.topology(), (2, 0), "{}", built.name);
            }
        }
    }
}

#[test]
fn a_fine_grid_is_as_right_as_a_coarse_one() {
    for method in [Normals::Exact, Normals::Average, Normals::Area, Normals::Angle, Normals::Max] {
        let built = build(SPHERE, GLOBE, [300, 301], method);
        built.expect("the angle from radial", built.degrees_from(|position| position), 0.0..=0.5);
    }
}

#[test]
fn tips_and_cusps_have_normals() {
    let disc = build("x = u cos(v); y = u sin(v); z = 0", ["0, 1", "0, 2pi"], [1, 12], Normals::Exact);
    disc.expect("the tilt", disc.degrees_from(|_| DVec3::z()), 0.0..=1e-3);
    let cone = build("x = u cos(v); y = u sin(v); z = -u", ["0, 1", "0, 2pi"], [4, 12], Normals::Exact);
    cone.expect("the angle from the faces", cone.degrees_from_faces(), 0.0..=11.0);
    let tip = build("z = sqrt(x^2 + y^2)", SQUARE, [2, 2], Normals::Exact);
    tip.expect("the tilt at the tip", degrees(vector(tip.drawn.normals[4]), DVec3::z()), 0.0..=1e-3);
    for method in Normals::ALL {
        build("x = (cos(u) cos(v))^3; y = (sin(u) cos(v))^3; z = sin(v)^3", GLOBE, [16, 8], method);
        build("x = u cos(v); y = u sin(v); z = u", ["-1, 1", "0, 2pi"], [4, 8], method);
        build("x = u + v; y = u + v; z = 0", SQUARE, [3, 3], method);
        build(TORUS, TURNS, [1, 1], method);
        build(TORUS, TURNS, [2, 2], method);
    }
}

#[test]
fn face_normals_share_vertices_until_expanded() {
    let built = build(TORUS, TURNS, [7, 5], Normals::Face);
    assert!(built.mesh().faceted);
    assert_eq!(built.mesh().positions.len(), 8 * 6);
    built.expect("the angle from the faces", built.degrees_from_faces(), 0.0..=1e-4);
    assert_eq!(build("z = 0 x", SQUARE, [4, 4], Normals::Face).drawn.positions.len(), 25);
}

#[test]
fn large_terms_that_cancel_are_computed_in_f64() {
    let built = build("z = x y - 1000000", ["1000, 1000.01", "1000, 1000.01"], [10, 10], Normals::Exact);
    for (vertex, position) in built.mesh().positions.iter().enumerate() {
        let [u, v] = built.mesh().uv(vertex as u32);
        built.expect("the error in z", f64::from(position[2]) - (u * v - 1e6), -1e-5..=1e-5);
    }
}
