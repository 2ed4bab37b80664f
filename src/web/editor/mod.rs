//! The sidebar, where the scenario is designed.

pub mod chips;
mod graph;
mod lab;
pub mod lists;
mod machines;
mod table;
mod tasks;
mod text;

pub use lab::{Column, LabEditor};
pub use table::Row;

use super::app::{Action, Editing, use_editing};
use super::dialogs::Dialog;
use super::widgets::segments;
use crate::scenario::{Machine, Task};
use table::RowTable;
use text::TextView;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Tables,
    Graph,
    Text,
}

#[component]
pub fn Editor() -> Html {
    let Editing { act, item, .. } = use_editing();
    let view = use_state_eq(|| View::Tables);
    let setter = view.setter();
    let choose = Callback::from(move |choice| setter.set(choice));
    html! {
        <aside class={classes!("editor", (*view != View::Tables).then_some("as-text"))} aria-label="Editor">
            <div class="editor-bar">
                {segments("View", &[("Tables", View::Tables), ("Graph", View::Graph), ("Text", View::Text)], *view, choose)}
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Catalogue)))}>{"Catalogue"}</button>
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Generator)))}>{"Generate"}</button>
            </div>
            <div class="tables" hidden={*view != View::Tables}>
                <RowTable<Machine> />
                <RowTable<Task> />
                {lab::editor_of(item.lab).settings()}
            </div>
            if *view == View::Graph {
                <graph::GraphView />
            }
            <TextView is_shown={*view == View::Text} />
        </aside>
    }
}
