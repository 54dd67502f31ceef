//! A mesh in; a table of its drawn vertices out, as they are lit. On a whole grid, u varies fastest.

use std::io::{self, Write};

use super::number::Numbers;
use crate::mesh::Mesh;

/// With face normals a cell takes up to six rows, and more than these would come to gigabytes.
const MOST_FACETS: usize = 2 * 1024 * 1024;

pub fn write(mesh: &Mesh, file: &mut impl Write) -> io::Result<()> {
    if mesh.faceted && mesh.triangles.len() > MOST_FACETS {
        return Err(io::Error::other(
            "With face normals, a table holds at most 1024 × 1024 cells. Use fewer steps.",
        ));
    }
    let drawn = mesh.expanded();
    writeln!(file, "u,v,x,y,z,nx,ny,nz")?;
    for ((&[u, v], &[x, y, z]), &[nx, ny, nz]) in drawn.uv.iter().zip(&drawn.positions).zip(&drawn.normals) {
        writeln!(file, "{}", Numbers(&[u, v, x, y, z, nx, ny, nz], ","))?;
    }
    Ok(())
}
