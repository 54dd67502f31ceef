//! Meshes a torus, and draws it into poster.png.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let figure = lambent::Figure::new(&[
        ("formula", "x = (2 + cos v) cos u; y = (2 + cos v) sin u; z = sin v"),
        ("u-steps", "96"),
        ("v-steps", "48"),
        ("background", "#fff"),
    ])?;
    println!("{} triangles", figure.mesh().triangles.len());
    figure.render(640, 480)?.write_png(std::fs::File::create("poster.png")?)?;
    Ok(())
}
