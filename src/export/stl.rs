//! A mesh in; binary STL out, in the surface's own units and axes.

use std::io::{self, Write};

use super::solid::Solid;
use crate::mesh::Mesh;

pub fn write(mesh: &Mesh, file: &mut impl Write) -> io::Result<()> {
    let solid = Solid::new(mesh)?;
    // A header that began with "solid" would be taken for the text form.
    write!(file, "{:80}", "Binary STL from Lambent")?;
    file.write_all(&(solid.faces.len() as u32).to_le_bytes())?;
    for &face in &solid.faces {
        let [a, b, c] = solid.corners(face).map(|vertex| solid.position(vertex));
        let vectors = [solid.face_normal(face), a, b, c].map(|vector| vector.map(f32::to_le_bytes));
        file.write_all(vectors.as_flattened().as_flattened())?;
        file.write_all(&[0; 2])?;
    }
    Ok(())
}
