//! The probe on a page: arrows on the surface, a table of terms, and `probe()`'s answer.

mod arrows;
mod readout;
mod report;
mod terms;

use web_sys::Element;

pub use report::report;

use super::dom;
use super::figure::Figure;
use crate::settings::Key;
use readout::Readout;

pub struct ProbeView {
    arrows: Element,
    readout: Readout,
}

impl ProbeView {
    pub fn new(figure: &Figure) -> Self {
        let arrows = dom::append_svg(
            &figure.shell().picture(),
            "svg",
            &[("class", "arrows"), ("aria-hidden", "true")],
        );
        Self { arrows, readout: Readout::new(figure) }
    }

    pub fn readout(&self) -> Element {
        self.readout.root.clone()
    }

    /// Follows the picture that is shown. A comparison has a table for each of its pictures.
    pub fn refresh(&self, figure: &Figure) {
        let settings = figure.settings();
        let panes = if settings.variant().is_some() { 2 } else { 1 };
        self.arrows.set_text_content(None);
        let mut rows = Vec::new();
        for pane in 0..panes {
            let Some((probe, camera)) = figure.pinned_probe(pane) else { continue };
            let own = settings.variant().filter(|_| pane == 1).unwrap_or(&settings);
            let size = figure.pane_at([0.0; 2]).2;
            let is_beside = pane == 1 && settings.choice(Key::COMPARE_MODE) == "side";
            let left = if is_beside { size[0] } else { 0.0 };
            let under_point = camera
                .project(probe.position.into())
                .map(|[across, _]| figure.pane_at([left + across * size[0], 0.0]).0);
            if under_point == Some(pane) {
                arrows::draw(&self.arrows, &probe, &camera, terms::highlight_name(own), left, size);
            }
            let title = ["Probe", "First picture", "Second picture"][if panes == 1 { 0 } else { 1 + pane }];
            // Under a wipe, the table of the picture that shows at the point comes first.
            let place = if under_point == Some(pane) && !is_beside { 0 } else { rows.len() };
            rows.splice(place..place, terms::rows(title, &probe, own, camera.eye.into()));
        }
        self.readout.show(&rows, figure);
    }
}
