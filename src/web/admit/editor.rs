//! Admit's settings, and the fields of machines and tasks that it reads.

use crate::base::number::exact;
use crate::base::units::significant;
use crate::scenario::{Machine, Scenario, Stream, Task};
use crate::web::app::use_editing;
use crate::web::editor::{Column, LabEditor, Row};
use crate::web::widgets::{Field, fold_heading, parse_optional, parse_whole};
use yew::prelude::*;

pub struct AdmitEditor;

impl LabEditor for AdmitEditor {
    fn settings(&self) -> Html {
        html! { <Settings /> }
    }

    fn machine_columns(&self, _: &Scenario) -> Vec<Column> {
        vec![("Cores".into(), "What each adds to the pool"), ("GiB".into(), "Memory; unlimited if empty")]
    }

    fn machine_cells(&self, row: &Row<Machine>) -> Html {
        html! { <>{row.cores()}{row.memory()}</> }
    }

    fn machine_details(&self, row: &Row<Machine>) -> Html {
        html! { <><label>{"Speed"}{row.speed()}</label>{row.resources()}{row.outages()}</> }
    }

    fn machine_hint(&self, _: &Scenario) -> Option<&'static str> {
        Some("The machines that are up form one pool.")
    }

    fn task_columns(&self) -> Vec<Column> {
        vec![
            ("Value".into(), "What it is worth while it runs"),
            ("Cores".into(), "What it holds of the pool"),
            ("Stream".into(), "Who submitted it; click to change"),
        ]
    }

    fn task_cells(&self, row: &Row<Task>) -> Html {
        let (name, other) =
            if row.value.stream == Stream::Grid { ("grid", Stream::Local) } else { ("local", Stream::Grid) };
        html! {
            <>
                {row.amount("value", row.value.value, |task, value| task.value = value)}
                {row.cores()}
                <button class={classes!("stream", name)} aria-label={format!("Stream of {}: {name}", row.value.name)}
                    title="Move it to the other stream" onclick={row.on_click(move |task| task.stream = other)}>{name}</button>
            </>
        }
    }

    fn task_details(&self, row: &Row<Task>) -> Html {
        html! {
            <>
                <label>{"Work"}{row.work()}</label>
                <label>{"Arrival, s"}{row.arrival()}</label>
                <label>{"Memory, GiB"}{row.memory()}</label>
                {row.needs()}
                {row.after()}
            </>
        }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("A job runs for work ÷ the mean speed.")
    }
}

#[component]
fn Settings() -> Html {
    let (editing, is_open) = (use_editing(), use_state_eq(|| true));
    let settings = &editing.scenario.admit;
    let set_delta =
        editing.on_text("admit.delta".into(), parse_optional, |scenario, delta| scenario.admit.delta = delta);
    let parse_budget = |text: &str| (!text.trim().is_empty()).then(|| parse_whole(text)).transpose();
    let set_budget = editing
        .on_text("admit.budget".into(), parse_budget, |scenario, budget| scenario.admit.budget = budget);
    html! {
        <section class={classes!("settings", "admit-settings", (!*is_open).then_some("shut"))} aria-label="Settings">
            <div class="section-head">{fold_heading("Admission", None, &is_open)}</div>
            <div class="setting" title="By default a tenth of the value of all tasks">
                <span>{"Lead that splits the queue (delta)"}</span>
                <Field label="Delta" value={settings.delta.map(exact).unwrap_or_default()} apply={set_delta}
                    placeholder={AttrValue::from(significant(editing.scenario.default_delta(), 6))} />
            </div>
            <div class="setting" title="By default it depends on the size of the round">
                <span>{"Most nodes in a search (budget)"}</span>
                <Field label="Budget" value={settings.budget.map(|nodes| nodes.to_string()).unwrap_or_default()}
                    placeholder="automatic" apply={set_budget} />
            </div>
        </section>
    }
}
