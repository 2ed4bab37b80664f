//! The line between two parts of the page, which the pointer and the arrow keys move.

use crate::scenario::arrangement::SHARES;
use web_sys::{DomRect, Element};
use yew::prelude::*;

/// Percent for a press of an arrow key.
const KEY_STEP: f64 = 4.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: String,
    /// Selectors for its siblings on either side.
    pub between: [String; 2],
    pub is_upright: bool,
    /// The first one's share of their room, in percent.
    pub share: u32,
    #[prop_or_default]
    pub style: Option<String>,
    pub change: Callback<u32>,
}

#[component]
pub fn Divider(props: &Props) -> Html {
    let between = props.between.clone();
    let &Props { is_upright, share, .. } = props;
    let node = use_node_ref();
    let change =
        props.change.reform(|share: f64| (share.round() as u32).clamp(*SHARES.start(), *SHARES.end()));
    let onpointerdown = {
        let node = node.clone();
        move |event: PointerEvent| {
            node.cast::<Element>().inspect(|line| drop(line.set_pointer_capture(event.pointer_id())));
        }
    };
    let onpointermove = {
        let node = node.clone();
        let change = change.clone();
        move |event: PointerEvent| {
            let held = node.cast::<Element>().filter(|line| line.has_pointer_capture(event.pointer_id()));
            let [Some(first), Some(second)] = between.each_ref().map(|side| bounds(held.as_ref()?, side))
            else {
                return;
            };
            let (from, to, at) = if is_upright {
                (first.left(), second.right(), event.client_x())
            } else {
                (first.top(), second.bottom(), event.client_y())
            };
            change.emit(100.0 * (f64::from(at) - from) / (to - from));
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => -KEY_STEP,
            "ArrowRight" | "ArrowDown" => KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        change.emit(f64::from(share) + step);
    };
    html! {
        <div class="divider" ref={node} style={props.style.clone()} role="separator" tabindex="0" aria-label={props.label.clone()}
            aria-orientation={if is_upright { "vertical" } else { "horizontal" }} aria-valuenow={share.to_string()}
            aria-valuemin={SHARES.start().to_string()} aria-valuemax={SHARES.end().to_string()}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}

fn bounds(line: &Element, selector: &str) -> Option<DomRect> {
    let side = line.parent_element()?.query_selector(selector).ok()??;
    Some(side.get_bounding_client_rect())
}
