//! The windows that open over the page.

mod backup;
mod catalogue;
mod examples;
mod generator;
mod import;
mod recent;
mod rule;
mod share;

pub use import::pasted_files;
pub use share::{LinkBox, QrCode};

use super::app::{Action, use_editing};
use super::widgets::icon_button;
use crate::base::problem::Problem;
use crate::scenario::link::View;
use std::rc::Rc;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Catalogue,
    Examples,
    Export(View),
    Generator,
    Import(Rc<[gloo::file::File]>),
    Lessons,
    /// With a backup to restore, if one was dropped.
    Recent(Option<gloo::file::File>),
    /// Indices; without a rule it makes a new one.
    Rule {
        task: usize,
        rule: Option<usize>,
    },
    Share {
        /// Or why there can be none.
        link: Result<AttrValue, Problem>,
        step: u64,
    },
}

pub fn view(dialog: &Dialog) -> Html {
    let (title, content) = match dialog.clone() {
        Dialog::Catalogue => ("Catalogue of machines", html! { <catalogue::Catalogue /> }),
        Dialog::Examples => ("Examples", html! { <examples::Examples /> }),
        Dialog::Export(view) => ("Export", html! { <super::export::Export {view} /> }),
        Dialog::Generator => ("Generate a scenario", html! { <generator::Generator /> }),
        Dialog::Import(files) => ("Import", html! { <import::Import {files} /> }),
        Dialog::Lessons => ("Lessons", html! { <super::classroom::Course /> }),
        Dialog::Recent(backup) => ("Recent work", html! { <recent::Recent {backup} /> }),
        Dialog::Rule { task, rule } => ("Rule builder", html! { <rule::RuleBuilder {task} {rule} /> }),
        Dialog::Share { link, step } => ("Share", html! { <share::Share {link} {step} /> }),
    };
    html! { <Modal key={title} {title}>{content}</Modal> }
}

#[derive(PartialEq, Properties)]
struct Props {
    title: &'static str,
    children: Html,
}

#[component]
fn Modal(props: &Props) -> Html {
    let (act, node) = (use_editing().act, use_node_ref());
    use_effect_with(node.clone(), |node| {
        let opener = gloo::utils::document()
            .active_element()
            .and_then(|opener| wasm_bindgen::JsCast::dyn_into::<HtmlElement>(opener).ok());
        let dialog = node.cast::<HtmlDialogElement>().inspect(|dialog| drop(dialog.show_modal()));
        move || {
            dialog.inspect(HtmlDialogElement::close);
            opener.inspect(|opener| drop(opener.focus()));
        }
    });
    html! {
        <dialog ref={node} aria-label={props.title} oncancel={act.reform(|_| Action::Show(None))}>
            <h2>{props.title}</h2>
            {props.children.clone()}
            <div class="dismiss">{icon_button("close", "Close", act.reform(|_| Action::Show(None)))}</div>
        </dialog>
    }
}

/// The foot of a dialog that is a form: its error, if any, and its button.
pub fn submit_row(text: &'static str, error: Option<String>, is_ready: bool) -> Html {
    html! {
        <div class="submit">
            {error.map(|error| html! { <p class="error" role="alert">{error}</p> })}
            <button class="primary" disabled={!is_ready}>{text}</button>
        </div>
    }
}
