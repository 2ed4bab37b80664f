//! The editor's three views, and the buttons above them.

use super::graph::GraphView;
use super::grid::RowTable;
use super::text::TextView;
use crate::scenario::{Entry, Machine, Task};
use crate::web::app::{Action, Editing, use_editing};
use crate::web::dialogs::Dialog;
use crate::web::labs;
use crate::web::widgets::{icon_button, segments};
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
    let full = use_state_eq(|| None);
    let setter = full.setter();
    let set_full = Callback::from(move |list| setter.set(list));
    let tables = [(say!("Machines"), Some(Machine::LIST)), (say!("Tasks"), Some(Task::LIST))];
    let leave = set_full.clone();
    let onkeydown = full.is_some().then_some(move |event: KeyboardEvent| {
        if event.key() == verbatim!("Escape") && !event.default_prevented() {
            event.prevent_default();
            leave.emit(None);
        }
    });
    let class = classes!("editor", (*view != View::Tables).then_some("as-text"), full.map(|_| "full"));
    html! {
        <aside {class} aria-label={say!("Editor")} tabindex={full.map(|_| "-1")} {onkeydown}>
            <div class="editor-bar">
                if full.is_some() {
                    {segments(say!("Table"), &tables, *full, set_full.clone())}
                    {icon_button("undo", say!("Undo"), act.reform(|_| Action::Undo))}
                    {icon_button("redo", say!("Redo"), act.reform(|_| Action::Redo))}
                } else {
                    {segments(say!("View"), &views, *view, choose)}
                }
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Catalogue)))}>{say!("Catalogue")}</button>
                <button class="small" onclick={act.reform(|_| Action::Show(Some(Dialog::Generator)))}>{say!("Generate")}</button>
            </div>
            <div class="tables" hidden={*view != View::Tables}>
                <RowTable<Machine> layout={Rc::new((lab.machines)(&scenario))} full={*full} set_full={set_full.clone()} />
                <RowTable<Task> layout={Rc::new((lab.tasks)())} full={*full} {set_full} />
                if full.is_none() {
                    {(lab.settings)()}
                }
            </div>
            if *view == View::Graph {
                <GraphView />
            }
            <TextView is_shown={*view == View::Text} />
        </aside>
    }
}
