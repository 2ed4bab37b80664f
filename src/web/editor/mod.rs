//! The sidebar, where the scenario is designed.

pub mod chips;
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

#[component]
pub fn Editor() -> Html {
    let Editing { act, item, .. } = use_editing();
    let shows_text = use_state_eq(|| false);
    let setter = shows_text.setter();
    let choose = Callback::from(move |choice| setter.set(choice));
    html! {
        <aside class={classes!("editor", shows_text.then_some("as-text"))} aria-label="Editor">
            <div class="editor-bar">
                {segments("View", &[("Tables", false), ("Text", true)], *shows_text, choose)}
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Catalogue)))}>{"Catalogue"}</button>
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Generator)))}>{"Generate"}</button>
            </div>
            <div class="tables" hidden={*shows_text}>
                <RowTable<Machine> />
                <RowTable<Task> />
                {lab::editor_of(item.lab).settings()}
            </div>
            <TextView is_shown={*shows_text} />
        </aside>
    }
}
