//! The sidebar, where the scenario is designed.

mod chips;
mod machines;
mod settings;
mod table;
mod tasks;
mod text;

use super::app::{Action, use_editing};
use super::dialogs::Dialog;
use super::widgets::segments;
use crate::scenario::{Machine, Task};
use settings::Settings;
use table::RowTable;
use text::TextView;
use yew::prelude::*;

#[component]
pub fn Editor() -> Html {
    let act = use_editing().act;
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
                <Settings />
            </div>
            <TextView is_shown={*shows_text} />
        </aside>
    }
}
