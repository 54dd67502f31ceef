//! Links that people may have published, against the pictures that they gave. A later release must give the same.

use std::collections::BTreeSet;
use std::io::Cursor;

use lambent::Figure;
use lambent::settings::gallery::GALLERY;

/// Room for rounding, and for an edge that moves by a sample.
const LEVELS: u8 = 4;
const STRAY_PIXELS: usize = 12;

fn links() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("links.txt").lines().map(|line| line.split_once(' ').expect("a name and a link"))
}

/// How many pixels of the link's picture differ from the one kept under `name`.
fn changed_pixels(name: &str, link: &str) -> usize {
    let path = format!("{}/tests/published/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"));
    let file = std::fs::read(path).expect("a picture, which scripts/pictures draws for a new link");
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut kept = vec![0; reader.output_buffer_size().unwrap()];
    let size = reader.next_frame(&mut kept).unwrap();
    let drawn = Figure::from_link(link).unwrap().render(size.width, size.height).unwrap().rgba;
    let differ = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > LEVELS);
    kept.chunks(4).zip(drawn.chunks(4)).filter(differ).count()
}

#[test]
fn every_link_keeps_its_picture() {
    let changes = links().map(|(name, link)| (name, changed_pixels(name, link)));
    let changed: Vec<_> = changes.filter(|&(_, pixels)| pixels > STRAY_PIXELS).collect();
    assert_eq!(changed, []);
}

#[test]
fn a_small_change_of_a_default_would_be_noticed() {
    for link in ["shininess=40", "diffuse=0.7 0.5 0.18", "elevation=29", "model=blinn-phong", "time=0.2"] {
        assert!(changed_pixels("defaults", link) > STRAY_PIXELS, "{link}");
    }
}

#[test]
fn every_gallery_entry_has_a_link() {
    let kept: BTreeSet<_> = links().filter_map(|(name, _)| name.strip_prefix("gallery-")).collect();
    assert_eq!(kept, GALLERY.iter().map(|entry| entry.name).collect());
}
