//! Shapes as elements that the page can update in place and listen to.

use crate::picture::chart::draw::{Entry, Form, Medium, Px, SWATCH_MIDDLE, Shape, attributes};
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub(super) fn element(shape: &Shape) -> VTag {
    let mut element = VTag::new(shape.form.tag());
    attributes(shape, Medium::Page, &mut |name, value| element.add_attribute(name, value.to_string()));
    if let Form::Text { text, .. } = &shape.form {
        element.add_child(text.into());
    }
    element
}

pub fn elements(shapes: &[Shape]) -> Html {
    shapes.iter().map(|shape| Html::from(element(shape))).collect()
}

/// Each key shows a square of this side from the middle of its entry's shapes.
pub(super) fn legend(entries: &[Entry], side: f64, notes: &[String]) -> Html {
    let (x, y) = SWATCH_MIDDLE;
    let square = format!("{} {} {side} {side}", x - side / 2.0, y - side / 2.0);
    let item = |entry: &Entry| {
        html! { <li><svg class="key" viewBox={square.clone()} aria-hidden="true">{elements(&entry.shapes)}</svg>{&entry.words}</li> }
    };
    html! { <ul class="legend">{for entries.iter().map(item)}{for notes.iter().map(|note| html! { <li>{note}</li> })}</ul> }
}

/// A coordinate as an attribute.
pub fn px(value: f64) -> String {
    Px(value).to_string()
}

/// Draws everything in a box of this size larger by a factor.
pub(super) fn view_box((width, height): (f64, f64), scale: f64) -> String {
    format!("0 0 {:.2} {:.2}", width.max(1.0) / scale, height.max(1.0) / scale)
}

/// As a style, so that the style sheets can animate the move.
pub(super) fn moved(x: f64, y: f64) -> String {
    format!("transform:translate({}px,{}px)", Px(x), Px(y))
}

pub fn translate(x: f64, y: f64) -> String {
    format!("translate({} {})", Px(x), Px(y))
}

/// A rectangle that the style sheets paint.
pub fn rect(class: impl Into<Classes>, x: f64, y: f64, width: f64, height: f64) -> Html {
    html! { <rect class={class.into()} x={px(x)} y={px(y)} width={px(width.max(0.0))} height={px(height.max(0.0))} /> }
}

/// Text that the style sheets paint, centred on `y`.
pub fn text(class: &'static str, x: f64, y: f64, content: impl Into<AttrValue>) -> Html {
    html! { <text {class} x={px(x)} y={px(y)}>{content.into()}</text> }
}
