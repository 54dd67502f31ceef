//! The few DOM operations that figures and the lab are built from. Text set here is never read as markup.

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, Window};

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// Milliseconds on the clock that animation frames use.
pub fn now_ms() -> f64 {
    window().performance().unwrap_throw().now()
}

pub fn create(tag: &str, attributes: &[(&str, &str)]) -> Element {
    create_in("http://www.w3.org/1999/xhtml", tag, attributes)
}

/// Creates an element as the last child of `parent`.
pub fn append(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Element {
    adopt(parent, create(tag, attributes))
}

pub fn append_svg(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Element {
    adopt(parent, create_in("http://www.w3.org/2000/svg", tag, attributes))
}

pub fn append_math(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Element {
    adopt(parent, create_in("http://www.w3.org/1998/Math/MathML", tag, attributes))
}

fn create_in(namespace: &str, tag: &str, attributes: &[(&str, &str)]) -> Element {
    let element = document().create_element_ns(Some(namespace), tag).unwrap_throw();
    for (name, value) in attributes {
        set_attribute(&element, name, value);
    }
    element
}

fn adopt(parent: &Element, child: Element) -> Element {
    parent.append_child(&child).unwrap_throw();
    child
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

/// Adds or removes an attribute that has no value, such as `hidden`.
pub fn set_flag(element: &Element, name: &str, on: bool) {
    element.toggle_attribute_with_force(name, on).unwrap_throw();
}

/// Leaves equal text alone, so that a screen reader does not announce it again.
pub fn set_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// A strict content policy refuses a `style` attribute, but allows this.
pub fn set_style(element: &Element, property: &str, value: &str) {
    element.unchecked_ref::<web_sys::HtmlElement>().style().set_property(property, value).unwrap_throw();
}

/// An event listener that is removed when dropped. Its handler may be re-entered, and may drop it.
pub struct Listener {
    target: EventTarget,
    kind: &'static str,
    handler: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// `E` is the type that events of this kind have.
    pub fn new<E: JsCast>(target: &EventTarget, kind: &'static str, handler: impl Fn(E) + 'static) -> Self {
        Self::boxed(target, kind, Box::new(move |event| handler(event.unchecked_into())))
    }

    fn boxed(target: &EventTarget, kind: &'static str, handler: Box<dyn Fn(Event)>) -> Self {
        let handler = Closure::wrap(handler);
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        target
            .add_event_listener_with_callback_and_add_event_listener_options(
                kind,
                handler.as_ref().unchecked_ref(),
                &options,
            )
            .unwrap_throw();
        Self { target: target.clone(), kind, handler }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.target
            .remove_event_listener_with_callback(self.kind, self.handler.as_ref().unchecked_ref())
            .unwrap_throw();
    }
}

/// A call made later, unless this is dropped first.
pub struct Timer {
    id: i32,
    _action: Closure<dyn Fn(Event)>,
}

impl Timer {
    pub fn new(delay_ms: f64, action: impl Fn() + 'static) -> Self {
        let action: Closure<dyn Fn(Event)> = Closure::wrap(Box::new(move |_| action()));
        let id = window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(
                action.as_ref().unchecked_ref(),
                delay_ms as i32,
            )
            .unwrap_throw();
        Self { id, _action: action }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        window().clear_timeout_with_handle(self.id);
    }
}
