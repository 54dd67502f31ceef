//! Recipes in; meshes out, in buffers that are kept from one to the next.

use super::cut::{Omissions, Patch, cut};
use super::framing::Framing;
use super::normal_error::NormalError;
use super::recipe::{Normals, Recipe, Shape};
use super::surface::{Break, Surface};
use super::suspects::Suspects;
use super::triangles::{Bounds, Mesh, new_stamp};
use super::vector::{distance, length};
use super::{facets, grid, polyhedra, seams};
use crate::diagnostic::Diagnostic;
use crate::formula::{Evaluator, Outputs};

/// How much work each irregular stage may do in f64: about half a second.
const ALLOWANCE: u64 = 120_000_000;
/// Cells each way for [`framing`]. Its many divisors put vertices at the extremes of round shapes.
const FRAMING_STEPS: u32 = 96;
/// This many times its size from the origin, an f32 rounds a point by about a pixel.
const MOST_REMOTENESS: f64 = 2e4;

/// In the order of [`Break`].
const BREAK_WARNINGS: [&str; 3] = [
    "The formula is undefined in places, which are left as holes.",
    "The surface jumps, and is left open where it does.",
    "The surface runs off to infinity, and is cut short near its asymptotes.",
];
const UNTRACED_WARNING: &str = "The surface has too many breaks to trace on this grid, so whole triangles are left out. Use fewer steps.";
const IMPRECISE_WARNING: &str = "This formula needs more precision than there is time for on this grid, so parts of the surface are wrong. Use fewer steps.";
const REMOTE_WARNING: &str =
    "The surface is so far from the origin for its size that its points are visibly rounded. Move it nearer.";
const EMPTY_WARNING: &str =
    "There is nothing to draw: the formula is undefined or broken in every cell of this grid.";

#[derive(Default)]
pub struct Mesher {
    recipe: Option<Recipe>,
    mesh: Mesh,
    /// What the triangles of `mesh` were made from, if it is a grid.
    layout: Option<Layout>,
    bounds: Option<Bounds>,
    warnings: Vec<Diagnostic>,
    pub(super) normal_error: Option<NormalError>,
}

#[derive(PartialEq)]
struct Layout {
    steps: [usize; 2],
    patch: Patch,
}

impl Mesher {
    /// The mesh for `recipe`, which should have passed [`Recipe::check`]. Repeating a recipe costs nothing.
    pub fn build(&mut self, recipe: &Recipe) -> &Mesh {
        if !self.has_built(recipe) {
            self.rebuild(recipe, ALLOWANCE);
        }
        &self.mesh
    }

    /// The mesh last built.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// What the last mesh leaves out.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The box of the drawn vertices; a point at the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or_default()
    }

    /// The last mesh's error, if it has been measured.
    pub fn normal_error(&self) -> Option<&NormalError> {
        self.normal_error.as_ref()
    }

    pub fn has_built(&self, recipe: &Recipe) -> bool {
        self.recipe.as_ref() == Some(recipe)
    }

    /// Returns the box to frame instead of the mesh's own, if it has an asymptote.
    fn rebuild(&mut self, recipe: &Recipe, allowance: u64) -> Option<Bounds> {
        let (mut omissions, mut fence) = (Omissions::default(), None);
        match &recipe.shape {
            Shape::Polyhedron(polyhedron) => {
                polyhedra::build(*polyhedron, recipe.normals, recipe.crease_deg, &mut self.mesh);
                (self.layout, self.mesh.index_stamp) = (None, new_stamp());
                self.bounds = grid::bounds(&self.mesh.positions);
            }
            Shape::Parametric { program, numbers, ranges } => {
                let mut surface = Surface::new(
                    Evaluator::new(program, numbers, recipe.time),
                    *ranges,
                    recipe.steps,
                    allowance,
                );
                (self.mesh.steps, self.mesh.ranges) = (recipe.steps, *ranges);
                omissions = self.build_grid(&mut surface, recipe.normals);
                fence = omissions.breaks[Break::Asymptote as usize].then_some(surface.survey.fence);
            }
        }
        self.mesh.faceted = recipe.normals == Normals::Face;
        self.mesh.vertex_stamp = new_stamp();
        self.warnings = warnings(omissions, self.bounds);
        (self.recipe, self.normal_error) = (Some(recipe.clone()), None);
        fence
    }

    fn build_grid(&mut self, surface: &mut Surface, normals: Normals) -> Omissions {
        let (mesh, steps) = (&mut self.mesh, surface.steps);
        let old_cells = std::mem::take(&mut mesh.loose_cells);
        let outputs = if normals == Normals::Exact { Outputs::WithTangents } else { Outputs::Position };

        grid::reserve(mesh, (steps[0] + 1) * (steps[1] + 1));
        let mut suspects = Suspects::find(surface);
        let is_precise = grid::sample(surface, &mut suspects, outputs, mesh);
        let (patch, omissions) = cut(surface, suspects, mesh);

        let layout = Layout { steps, patch };
        if self.layout.as_ref() != Some(&layout) || mesh.triangles.is_empty() || mesh.loose_cells != old_cells
        {
            grid::triangulate(steps, &mut mesh.triangles);
            layout.patch.apply(&mut mesh.triangles);
            mesh.index_stamp = new_stamp();
        }
        layout.patch.erase_unused(mesh);

        let border = seams::border_triangles(steps, &layout.patch);
        seams::weld(mesh, &border, &surface.survey);
        self.bounds = grid::bounds(&mesh.positions);
        if !matches!(normals, Normals::Exact | Normals::Face) {
            facets::average(mesh, &layout.patch, normals, surface);
        }
        self.layout = Some(layout);
        Omissions { imprecise: !is_precise, ..omissions }
    }
}

fn warnings(omissions: Omissions, bounds: Option<Bounds>) -> Vec<Diagnostic> {
    let (is_empty, Bounds { min, max }) = (bounds.is_none(), bounds.unwrap_or_default());
    let mut warnings = Vec::new();
    let mut warn = |applies: bool, message: &str| {
        if applies {
            warnings.push(Diagnostic::warning(message));
        }
    };
    warn(is_empty, EMPTY_WARNING);
    for (&is_found, message) in omissions.breaks.iter().zip(&BREAK_WARNINGS) {
        warn(is_found && !is_empty, message);
    }
    warn(omissions.untraced, UNTRACED_WARNING);
    warn(omissions.imprecise, IMPRECISE_WARNING);
    warn(length(min) > MOST_REMOTENESS * distance(min, max), REMOTE_WARNING);
    warnings
}

/// The box that cameras and lights are placed by: the shape's own at time 0, on a fixed grid, or that of
/// its bulk if it has an asymptote. `None` if it is defined nowhere.
pub fn framing(shape: &Shape) -> Option<Framing> {
    let recipe = Recipe {
        shape: shape.clone(),
        time: 0.0,
        steps: [FRAMING_STEPS; 2],
        normals: Normals::Face,
        crease_deg: 0.0,
    };
    let mut mesher = Mesher::default();
    let fence = mesher.rebuild(&recipe, ALLOWANCE / 8);
    let mut bounds = mesher.bounds?;
    if let Some(fence) = fence {
        for axis in 0..3 {
            bounds.min[axis] = bounds.min[axis].max(fence.min[axis]).min(bounds.max[axis]);
            bounds.max[axis] = bounds.max[axis].min(fence.max[axis]).max(bounds.min[axis]);
        }
    }
    Some(Framing::new(&mesher.mesh, bounds))
}
