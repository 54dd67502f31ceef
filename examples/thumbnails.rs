//! Draws each gallery entry into `www/thumbnails/`, with the software renderer. `scripts/thumbnails` runs this.

use std::error::Error;
use std::fs::File;

use lambent::Figure;
use lambent::settings::gallery::GALLERY;

fn main() -> Result<(), Box<dyn Error>> {
    for entry in GALLERY {
        let figure =
            Figure::new(&[("surface", entry.name), ("show", "surface"), ("background", "transparent")])?;
        figure.render(160, 120)?.write_png(File::create(format!("www/thumbnails/{}.png", entry.name))?)?;
    }
    Ok(())
}
