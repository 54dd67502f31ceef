//! Draws a frame through the page's one WebGL context, and copies the result to a figure's own canvas.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, WebGl2RenderingContext};

use crate::gl::{Buffers, Renderer};
use crate::scene::Frame;

struct Gpu {
    context: WebGl2RenderingContext,
    renderer: Renderer,
}

thread_local! {
    static GPU: RefCell<Option<Gpu>> = const { RefCell::new(None) };
}

/// A mesh on the GPU, and the context that it lives in.
#[derive(Default)]
pub struct Upload {
    context: Option<WebGl2RenderingContext>,
    buffers: Buffers,
}

pub const LOST: &str = "The browser took the graphics context away. Fewer steps may help.";

/// Draws `frame`, which is `size` pixels, with its left edge at `left` in `target`.
pub fn draw(
    context: &WebGl2RenderingContext,
    upload: &mut Upload,
    frame: &Frame,
    size: [u32; 2],
    target: &CanvasRenderingContext2d,
    left: f64,
) -> Result<(), String> {
    if upload.context.as_ref() != Some(context) {
        *upload = Upload { context: Some(context.clone()), buffers: Buffers::default() };
    }
    let canvas = fitted_canvas(context, size)?;
    let drawn = GPU.with_borrow_mut(|gpu| {
        if gpu.as_ref().is_none_or(|gpu| gpu.context != *context) {
            *gpu = Renderer::new(context.clone()).map(|renderer| Gpu { context: context.clone(), renderer });
        }
        gpu.as_mut().map_or(Ok(()), |gpu| gpu.renderer.draw(&mut upload.buffers, frame))
    });
    if context.is_context_lost() {
        return Err(LOST.into());
    }
    drawn?;
    let [width, height] = size.map(f64::from);
    // GL counts rows from the bottom.
    let top = f64::from(canvas.height()) - height;
    target
        .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &canvas, 0.0, top, width, height, left, 0.0, width, height,
        )
        .map_err(|_| LOST.into())
}

/// Resizing is slow and so is a canvas with much to spare, so figures of like size share one that fits them all.
fn fitted_canvas(
    context: &WebGl2RenderingContext,
    [width, height]: [u32; 2],
) -> Result<HtmlCanvasElement, String> {
    let canvas: HtmlCanvasElement = context.canvas().unwrap_throw().unchecked_into();
    let present = [canvas.width(), canvas.height()];
    let grown = [width.max(present[0]), height.max(present[1])];
    let wanted = if grown[0] * grown[1] > 2 * width * height { [width, height] } else { grown };
    if wanted != present {
        canvas.set_width(wanted[0]);
        canvas.set_height(wanted[1]);
    }
    let granted = [context.drawing_buffer_width(), context.drawing_buffer_height()].map(|side| side as u32);
    if granted == wanted || context.is_context_lost() {
        Ok(canvas)
    } else {
        Err(format!("This device cannot draw {width} × {height} pixels at once."))
    }
}
