//! The editor's three views, and the buttons above them.

use super::graph::GraphView;
use super::table::RowTable;
use super::text::TextView;
use crate::scenario::{Machine, Task};
use crate::web::app::{Action, Editing, use_editing};
use crate::web::dialogs::Dialog;
use crate::web::labs;
use crate::web::widgets::segments;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Tables,
    Graph,
    Text,
}

#[component]
pub fn Editor() -> Html {
    let Editing { act, item, scenario, .. } = use_editing();
    let lab = labs::editor(item.lab);
    let view = use_state_eq(|| View::Tables);
    let setter = view.setter();
    let choose = Callback::from(move |choice| setter.set(choice));
    let views = [(say!("Tables"), View::Tables), (say!("Graph"), View::Graph), (say!("Text"), View::Text)];
    html! {
        <aside class={classes!("editor", (*view != View::Tables).then_some("as-text"))} aria-label={say!("Editor")}>
            <div class="editor-bar">
                {segments(say!("View"), &views, *view, choose)}
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Catalogue)))}>{say!("Catalogue")}</button>
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Generator)))}>{say!("Generate")}</button>
            </div>
            <div class="tables" hidden={*view != View::Tables}>
                <RowTable<Machine> layout={Rc::new((lab.machines)(&scenario))} />
                <RowTable<Task> layout={Rc::new((lab.tasks)())} />
                {(lab.settings)()}
            </div>
            if *view == View::Graph {
                <GraphView />
            }
            <TextView is_shown={*view == View::Text} />
        </aside>
    }
}
