//! Draws each gallery entry into `www/thumbnails/`, with the software renderer. `scripts/thumbnails` runs this.

use std::error::Error;
use std::fs::File;

use lambent::mesh::Mesher;
use lambent::scene::{Frame, Shot};
use lambent::settings::Settings;
use lambent::settings::gallery::GALLERY;
use lambent::software;

const SIZE: [u32; 2] = [160, 120];

fn main() -> Result<(), Box<dyn Error>> {
    let mut mesher = Mesher::default();
    for entry in GALLERY {
        let look = "show=surface&background=transparent";
        let settings = Settings::from_link(&format!("surface={}&{look}", entry.name));
        if let Some(problem) = settings.problems().next() {
            return Err(format!("{}: {}", entry.name, problem.message).into());
        }
        mesher.build(&settings.recipe(0.0));
        let image =
            software::render(&Frame::new(&settings, mesher.mesh(), Shot { size: SIZE, ..Shot::default() }));
        let file = File::create(format!("www/thumbnails/{}.png", entry.name))?;
        let mut encoder = png::Encoder::new(file, image.width, image.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&image.rgba)?;
    }
    Ok(())
}
