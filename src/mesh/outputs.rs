//! A working mesh in; the forms that scripts and files want out.

use super::chains::Chains;
use super::triangles::Mesh;

/// The drawn vertices, each with one normal. Every value is finite.
#[derive(Clone, Default)]
pub struct Expanded {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Parameter values.
    pub uv: Vec<[f32; 2]>,
    pub triangles: Vec<[u32; 3]>,
    /// For each vertex, the one of the working mesh that it is a copy of.
    pub sources: Vec<u32>,
}

impl Mesh {
    /// A copy without unused vertices, in which a point appears once for each normal that it has.
    /// Unless the mesh is faceted, the vertices keep their order.
    pub fn expanded(&self) -> Expanded {
        let mut expanded = Expanded { triangles: self.triangles.clone(), ..Expanded::default() };
        let mut copies = Chains::new(self.positions.len());
        for vertex in 0..if self.faceted { 0 } else { self.positions.len() } {
            if !self.positions[vertex][0].is_nan() {
                copies.push(vertex);
                expanded.push(self, vertex as u32, self.normals[vertex]);
            }
        }
        for (triangle, vertices) in self.triangles.iter().enumerate() {
            let face = self.faceted.then(|| self.face_normal(triangle));
            for (corner, &vertex) in vertices.iter().enumerate() {
                let normal = face.unwrap_or(self.normals[vertex as usize]);
                let known = copies.find(vertex as usize, &mut |copy| expanded.normals[copy] == normal);
                expanded.triangles[triangle][corner] = known.unwrap_or_else(|| {
                    copies.push(vertex as usize);
                    expanded.push(self, vertex, normal)
                }) as u32;
            }
        }
        expanded
    }
}

impl Expanded {
    fn push(&mut self, mesh: &Mesh, vertex: u32, normal: [f32; 3]) -> usize {
        let [u, v] = mesh.uv(vertex);
        self.positions.push(mesh.positions[vertex as usize]);
        self.normals.push(normal);
        self.uv.push([u as f32, v as f32]);
        self.sources.push(vertex);
        self.sources.len() - 1
    }
}

/// For each vertex, the one that stands for its point across seams, poles and creases.
///
/// With these as its indices, and without the triangles that then repeat one, a closed surface is watertight.
pub fn welded(mesh: &Mesh) -> Vec<u32> {
    let mut representatives: Vec<u32> = (0..mesh.positions.len() as u32).collect();
    for weld in &mesh.welds {
        representatives[weld.vertex as usize] = weld.onto;
    }
    representatives
}
