//! The pictures. Each is an SVG of exactly its box's size, so that text is never scaled.

pub mod front;
mod panel;
mod svg;
pub mod tree;

pub use crate::picture::chart::draw::FONT;
pub use panel::{ChartPanel, ChartTools, save_png};
pub use svg::{elements, px, rect, text, translate};

use super::highlight::{Highlight, use_highlighter};
use super::widgets::use_size;
use web_sys::Element;
use yew::prelude::*;

/// Forgets what is pointed at when `content` changes, or when the returned callback is called. A shape that
/// is redrawn from under the pointer never hears that it was left.
#[hook]
fn use_letting_go<T, C>(pointed: &UseStateHandle<Option<T>>, content: C) -> Callback<PointerEvent>
where
    T: 'static,
    C: PartialEq + 'static,
{
    let pointed = pointed.clone();
    let highlighter = use_highlighter();
    let let_go = Callback::from(move |()| {
        if pointed.is_some() {
            pointed.set(None);
            highlighter.set(Highlight::default());
        }
    });
    let on_change = let_go.clone();
    use_effect_with(content, move |_| on_change.emit(()));
    let_go.reform(|_| ())
}

/// Where the pointer is within an element.
fn pointer_in(node: &NodeRef, event: &MouseEvent) -> (f64, f64) {
    let Some(element) = node.cast::<Element>() else { return (0.0, 0.0) };
    let bounds = element.get_bounding_client_rect();
    // The page is zoomed on large screens.
    let zoom = bounds.width() / f64::from(element.client_width().max(1));
    (
        (f64::from(event.client_x()) - bounds.left()) / zoom,
        (f64::from(event.client_y()) - bounds.top()) / zoom,
    )
}

/// The exact values of whatever is pointed at. It lies over the legend, so it hides no data.
fn readout(lines: Option<(String, String)>) -> Html {
    lines
        .map(|(title, detail)| html! { <p class="readout" role="tooltip"><b>{title}</b>{" "}{detail}</p> })
        .unwrap_or_default()
}
