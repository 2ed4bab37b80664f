//! A button among a chart's tools that opens a small box under it.

use crate::web::widgets::icon;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

pub(super) struct Dropdown {
    is_open: UseStateHandle<bool>,
    holder: NodeRef,
    opener: NodeRef,
}

#[hook]
pub(super) fn use_dropdown() -> Dropdown {
    Dropdown { is_open: use_state_eq(|| false), holder: use_node_ref(), opener: use_node_ref() }
}

impl Dropdown {
    /// Opens or shuts it, and gives its button the focus.
    pub(super) fn opening(&self) -> Callback<bool> {
        let is_open = self.is_open.setter();
        let opener = self.opener.clone();
        Callback::from(move |opens| {
            is_open.set(opens);
            opener.cast::<HtmlElement>().map(|button| button.focus());
        })
    }

    pub(super) fn view(&self, icon_name: &str, label: String, content: impl FnOnce() -> Html) -> Html {
        let was_open = *self.is_open;
        let onfocusout = {
            let holder = self.holder.clone();
            let is_open = self.is_open.setter();
            move |event: FocusEvent| {
                let next = event.related_target().and_then(|target| target.dyn_into::<Node>().ok());
                if !holder.cast::<Element>().is_some_and(|holder| holder.contains(next.as_ref())) {
                    is_open.set(false);
                }
            }
        };
        let open = self.opening();
        let onclick = open.reform(move |_| !was_open);
        let onkeydown = move |event: KeyboardEvent| {
            if was_open && event.key() == verbatim!("Escape") {
                event.prevent_default();
                open.emit(false);
            }
        };
        html! {
            <div class="chart-download" ref={self.holder.clone()} {onfocusout} {onkeydown}>
                <button type="button" class="icon-button" ref={self.opener.clone()} aria-label={label.clone()} title={label}
                    aria-expanded={was_open.to_string()} {onclick}>{icon(icon_name)}</button>
                if was_open {
                    // A click on its words, or in Safari on a button, would otherwise move the focus to nothing.
                    <div class="chart-formats" tabindex="-1">{content()}</div>
                }
            </div>
        }
    }
}
