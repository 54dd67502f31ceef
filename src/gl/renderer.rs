//! What all the figures of a page share: programs, environment maps and shadow maps.
//!
//! Others may use the same context between two frames, so a frame sets all the state that it relies on.

use glow::HasContext;

use crate::engines::FULL;
use crate::scene::environment::{Environment, MapKey};
use crate::scene::shadow::{self, Shadow};
use crate::scene::{Cull, Frame, Stroke};

use super::buffers::Buffers;
use super::objects::{Buffer, Gl, Owned, Texture, Unit, compile};
use super::source::{Stage, Variant};
use super::uniforms;

/// The oldest is let go when there are more than these.
const MOST_PROGRAMS: usize = 48;
const MOST_MAPS: usize = 6;

pub struct Renderer {
    gl: Gl,
    vertex_array: Owned<glow::VertexArray>,
    uniforms: Buffer,
    strokes: Texture,
    programs: Vec<(Variant, Owned<glow::Program>)>,
    /// The most recently used is last.
    maps: Vec<((MapKey, bool), Texture)>,
    shadow_target: Owned<glow::Framebuffer>,
    /// With its number of layers.
    shadow_maps: Option<(Texture, usize)>,
}

impl Renderer {
    /// `None` if the context is lost.
    pub fn new(context: web_sys::WebGl2RenderingContext) -> Option<Self> {
        if context.is_context_lost() {
            return None;
        }
        let gl = Gl::new(glow::Context::from_webgl2_context(context));
        Some(Self {
            vertex_array: Owned::new(&gl, HasContext::create_vertex_array, HasContext::delete_vertex_array)
                .ok()?,
            uniforms: Buffer::new(&gl).ok()?,
            strokes: Texture::new(&gl, Unit::Strokes).ok()?,
            programs: Vec::new(),
            maps: Vec::new(),
            shadow_target: Owned::new(&gl, HasContext::create_framebuffer, HasContext::delete_framebuffer)
                .ok()?,
            shadow_maps: None,
            gl,
        })
    }

    /// Draws with premultiplied alpha. The canvas's bottom left pixel is `corner` of the picture, from its own.
    pub fn draw(&mut self, buffers: &mut Buffers, frame: &Frame, corner: [u32; 2]) -> Result<(), String> {
        unsafe { self.gl.bind_vertex_array(Some(self.vertex_array.handle)) }
        if FULL && let Some(shadow) = frame.shadow.as_ref().filter(|_| frame.shows_mesh()) {
            self.draw_shadow_maps(buffers, frame, shadow)?;
        }
        self.uniforms.set_uniforms(&uniforms::block(frame, &frame.lens).0);
        let background = frame.background.map_or([0.0; 4], |color| [color.x, color.y, color.z, 1.0]);
        self.clear(None, corner, frame.size, background.map(|channel| channel as f32));

        if FULL && let Some(sky) = &frame.sky {
            self.bind_map(sky)?;
            self.begin(Stage::Sky, frame)?;
            unsafe { self.gl.draw_arrays(glow::TRIANGLES, 0, 3) }
        }
        if frame.shows_mesh() {
            if FULL && frame.reflectivity.is_some() {
                self.bind_map(&frame.environment)?;
            }
            let variant = self.begin(Stage::Surface, frame)?;
            buffers.draw(&self.gl, frame, &variant)?;
        }
        if !frame.strokes.is_empty() {
            self.begin(Stage::Strokes, frame)?;
            self.draw_strokes(&frame.strokes);
        }
        Ok(())
    }

    fn clear(
        &self,
        target: Option<glow::Framebuffer>,
        [left, bottom]: [u32; 2],
        [width, height]: [u32; 2],
        [red, green, blue, alpha]: [f32; 4],
    ) {
        let gl = &self.gl;
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, target);
            gl.viewport(-(left as i32), -(bottom as i32), width as i32, height as i32);
            gl.depth_mask(true);
            gl.clear_color(red, green, blue, alpha);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Sets the state and the program of a stage.
    fn begin(&mut self, stage: Stage, frame: &Frame) -> Result<Variant, String> {
        let variant = Variant::new(stage, frame);
        let known = self.programs.iter().position(|(other, _)| *other == variant);
        let gl = &self.gl;
        let program = recall(&mut self.programs, known, MOST_PROGRAMS, || {
            Ok((variant.clone(), compile(gl, &variant)?))
        })?;
        let is_opaque = stage != Stage::Strokes && !variant.has("UNFILLED");
        unsafe {
            gl.use_program(Some(program.1.handle));
            for (switch, is_on) in [
                (glow::DEPTH_TEST, stage == Stage::Shadow || (stage != Stage::Sky && frame.depth_test)),
                (glow::CULL_FACE, stage == Stage::Surface && frame.cull != Cull::None),
                (glow::BLEND, !is_opaque),
            ] {
                if is_on { gl.enable(switch) } else { gl.disable(switch) }
            }
            gl.depth_mask(is_opaque);
            gl.cull_face(if frame.cull == Cull::Front { glow::FRONT } else { glow::BACK });
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        Ok(variant)
    }

    fn draw_shadow_maps(
        &mut self,
        buffers: &mut Buffers,
        frame: &Frame,
        shadow: &Shadow,
    ) -> Result<(), String> {
        let (gl, layers, side) = (self.gl.clone(), shadow.lenses.len(), shadow::SIDE as i32);
        let (maps, _) = match &mut self.shadow_maps {
            Some(made) if made.1 >= layers => made,
            too_few => {
                let maps = Texture::new(&gl, Unit::ShadowMaps)?;
                unsafe {
                    gl.tex_storage_3d(
                        glow::TEXTURE_2D_ARRAY,
                        1,
                        glow::DEPTH_COMPONENT24,
                        side,
                        side,
                        layers as i32,
                    )
                }
                too_few.insert((maps, layers))
            }
        };
        maps.bind();
        let (maps, target) = (Some(maps.object.handle), Some(self.shadow_target.handle));
        let variant = self.begin(Stage::Shadow, frame)?;
        for (layer, lens) in (0..).zip(&shadow.lenses) {
            unsafe {
                gl.bind_framebuffer(glow::FRAMEBUFFER, target);
                gl.framebuffer_texture_layer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, maps, 0, layer);
            }
            self.clear(target, [0; 2], [shadow::SIDE; 2], [0.0; 4]);
            self.uniforms.set_uniforms(&uniforms::block(frame, lens).0);
            buffers.draw(&gl, frame, &variant)?;
        }
        Ok(())
    }

    fn bind_map(&mut self, environment: &Environment) -> Result<(), String> {
        let key = (environment.map_key(), environment.is_sphere_map);
        let known = self.maps.iter().position(|(other, _)| *other == key);
        let make = || {
            let map = Texture::new(
                &self.gl,
                if environment.is_sphere_map { Unit::SphereMap } else { Unit::CubeMap },
            )?;
            environment.for_each_map_image(&mut |face, image| map.set_image(face, image));
            Ok((key, map))
        };
        recall(&mut self.maps, known, MOST_MAPS, make)?.1.bind();
        Ok(())
    }

    fn draw_strokes(&self, strokes: &[Stroke]) {
        let mut texels = Vec::new();
        for &Stroke { ends: [start, end], color: [red, green, blue], opacity, blur } in strokes {
            texels.extend_from_slice(&[start, end, [red, green, blue, opacity], [blur; 4]]);
        }
        self.strokes.bind();
        self.strokes.set_array(bytemuck::cast_slice(&texels));
        unsafe { self.gl.draw_arrays(glow::TRIANGLES, 0, 6 * strokes.len() as i32) }
    }
}

/// Finds or makes an item of a cache that keeps the `most` that were last used.
fn recall<Item>(
    cache: &mut Vec<Item>,
    known: Option<usize>,
    most: usize,
    make: impl FnOnce() -> Result<Item, String>,
) -> Result<&Item, String> {
    let item = match known {
        Some(place) => cache.remove(place),
        None => make()?,
    };
    if cache.len() == most {
        cache.remove(0);
    }
    cache.push(item);
    Ok(&cache[cache.len() - 1])
}
