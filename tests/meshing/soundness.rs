//! Whatever the formula, the mesh is finite with unit normals, and covers what is defined and no more.

use lambent::formula::graph::Inputs;

use super::*;

const WILD: &[&str] = &[
    "(A + B)",
    "(A - B)",
    "(A * B)",
    "(A/B)",
    "(A^B)",
    "(A^2)",
    "(A^-1.5)",
    "(A^(1/3))",
    "(1000 * A)",
    "sin(A)",
    "cos(pi * A)",
    "tan(A)",
    "asin(A)",
    "acos(A)",
    "atan2(A, B)",
    "exp(A)",
    "ln(A)",
    "sinh(A)",
    "tanh(A)",
    "acosh(A)",
    "atanh(A)",
    "sqrt(A)",
    "abs(A)",
    "sign(A)",
    "floor(A)",
    "mod(A, B)",
    "max(A, B)",
    "(A < B ? u : A)",
    "(A == B)",
    "if(A > 0, B)",
];

#[test]
fn any_formula_gives_a_sound_mesh() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..600 {
        let mut coordinate = |depth| random_expression(&mut random, WILD, depth);
        let text = format!("x = u + {}; y = v + {}; z = {}", coordinate(0), coordinate(1), coordinate(3));
        let ranges =
            [(); 2].map(|()| random.choice(["-1, 1", "0, 2pi", "2, -2", "0, 0.001", "-300, 700"]).unwrap());
        let steps = [(); 2].map(|()| random.choice([1, 2, 4, 7, 12]).unwrap());
        let built = build(&text, ranges, steps, random.choice(Normals::ALL).unwrap());
        let covered = built.share_of_ranges();
        built.expect("the share of the ranges", covered, 0.0..=1.0001);
        assert!(covered > 0.9999 || !built.mesher.warnings().is_empty(), "{}: no warning", built.name);
    }
}

#[test]
fn a_mesh_covers_the_share_of_its_ranges_that_is_defined() {
    const ROOTS: &[&str] = &["(A + B)", "(A - B)", "(A * B)", "sin(A)", "sqrt(A)", "asin(A)", "ln(A + 0.1)"];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..80 {
        let text = format!("x = u; y = v; z = {}", random_expression(&mut random, ROOTS, 3));
        let formula = read(&text, "auto").unwrap();
        let is_defined = |point: &u32| {
            let [u, v] =
                [point % 200, point / 200].map(|index| (f64::from(index) + random.f64()) / 100.0 - 1.0);
            formula.graph.evaluate(formula.xyz[2], Inputs { u, v, time: 0.0, numbers: &[] }).is_finite()
        };
        let share = (0..40_000).filter(is_defined).count() as f64 / 40_000.0;
        let built = build(&text, SQUARE, [32, 31], Normals::Exact);
        built.expect("the share of the ranges", built.share_of_ranges(), share - 0.005..=share + 0.005);
    }
}
