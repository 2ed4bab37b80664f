//! Controls that more than one part of the page uses.

mod field;
mod gestures;
mod icon;
mod numbers;
mod select;
mod size;

pub use field::Field;
pub use gestures::{is_repeated_click, own_undo, single_click};
pub use icon::icon;
pub use numbers::{
    decimal_mark, parse_amount, parse_in, parse_optional, parse_optional_money, parse_optional_seconds,
    parse_optional_whole, parse_seconds, parse_whole, plain_amount,
};
pub use select::Select;
pub use size::use_size;

use std::fmt::Display;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, FocusOptions, HtmlElement, HtmlInputElement};
use yew::prelude::*;

pub(super) fn icon_button(name: &str, label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    let label = label.into();
    html! { <button type="button" class="icon-button" aria-label={&label} title={label} {onclick}>{icon(name)}</button> }
}

/// A row of buttons, one of which is pressed.
pub(super) fn segments<T: Copy + PartialEq + 'static>(
    label: impl Display,
    choices: &[(impl Display, T)],
    chosen: T,
    choose: Callback<T>,
) -> Html {
    let button = |&(ref text, value): &(_, T)| {
        let pressed = (value == chosen).to_string();
        let onclick = choose.reform(move |_| value);
        html! { <button type="button" aria-pressed={pressed} {onclick}>{ToString::to_string(text)}</button> }
    };
    html! { <div class="segments" role="group" aria-label={label.to_string()}>{for choices.iter().map(button)}</div> }
}

pub(super) fn checkbox(label: impl Display, checked: bool, change: Callback<bool>) -> Html {
    let onchange = change.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{label.to_string()}</label> }
}

/// A plain text box. `Field` is the one that checks its text.
pub(super) fn text_box(
    label: impl Display,
    text: &UseStateHandle<String>,
    suggestions: Option<&'static str>,
) -> Html {
    let setter = text.setter();
    let oninput = move |event: InputEvent| setter.set(input_value(&event));
    html! {
        <label class="labelled">
            <span>{label.to_string()}</span>
            <input value={(**text).clone()} list={suggestions} autocomplete="off" spellcheck="false" {oninput} />
        </label>
    }
}

pub(super) fn input_value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A plain `focus` scrolls to the element, and an embedding page with it.
pub(super) fn focus(node: &NodeRef) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    node.cast::<HtmlElement>().inspect(|element| drop(element.focus_with_options(&options)));
}

/// Scrolls a box until one of its descendants is well in sight. `scrollIntoView` would move the page too.
pub(super) fn reveal(scroller: &NodeRef, selector: &'static str) {
    // Measuring now would lay the page out in the middle of its update.
    let scroller = scroller.clone();
    let later = Closure::once_into_js(move || scroll_to(&scroller, selector));
    let _ = gloo::utils::window().request_animation_frame(later.unchecked_ref());
}

fn scroll_to(scroller: &NodeRef, selector: &str) {
    const MARGIN: f64 = 40.0;
    let Some(scroller) = scroller.cast::<Element>() else { return };
    let Ok(Some(target)) = scroller.query_selector(selector) else { return };
    let outer = scroller.get_bounding_client_rect();
    let inner = target.get_bounding_client_rect();
    let shift = |room_before: f64, room_after: f64| (MARGIN - room_after).max(0.0).min(room_before - MARGIN);
    scroller.scroll_by_with_x_and_y(
        shift(inner.left() - outer.left(), outer.right() - inner.right()),
        shift(inner.top() - outer.top(), outer.bottom() - inner.bottom()),
    );
}

/// A section's heading, which folds the section away.
pub(super) fn fold_heading(
    title: impl Display,
    total: Option<String>,
    is_open: &UseStateHandle<bool>,
) -> Html {
    let setter = is_open.setter();
    let opens = !**is_open;
    html! {
        <h2>
            <button class="quiet" aria-expanded={is_open.to_string()} onclick={move |_| setter.set(opens)}>
                {icon("more")}{title.to_string()}<span class="total">{total}</span>
            </button>
        </h2>
    }
}
