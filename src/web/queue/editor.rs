//! Queue's columns, details and settings in the editor.

use crate::labs::menu;
use crate::scenario::{Machine, Scenario, Task};
use crate::web::app::{Action, use_editing};
use crate::web::editor::lists::{amounts, parse_amounts};
use crate::web::editor::{Column, LabEditor, Row};
use crate::web::widgets::{checkbox, fold_heading, parse_optional, parse_optional_whole, parse_whole};
use yew::prelude::*;

pub struct QueueEditor;

impl LabEditor for QueueEditor {
    fn settings(&self) -> Html {
        html! { <Settings /> }
    }

    fn machine_columns(&self, _: &Scenario) -> Vec<Column> {
        vec![
            ("Speed".into(), "Work done in a second"),
            ("Cores".into(), "It runs as many tasks together as its cores allow"),
            ("MB/s".into(), "Bandwidth: sending a task takes size ÷ bandwidth seconds"),
        ]
    }

    fn machine_cells(&self, row: &Row<Machine>) -> Html {
        html! { <>{row.speed()}{row.cores()}{row.bandwidth()}</> }
    }

    fn machine_details(&self, row: &Row<Machine>) -> Html {
        let slots =
            row.field("slots", row.value.slots.map(f64::from), parse_optional_whole, |machine, slots| {
                machine.slots = slots
            });
        html! { <><label>{"Memory, GiB"}{row.memory()}</label><label>{"Most tasks at once (slots)"}{slots}</label>{row.resources()}</> }
    }

    fn task_columns(&self) -> Vec<Column> {
        vec![
            ("Work".into(), "It runs for work ÷ speed seconds"),
            ("At".into(), "Its arrival, in seconds from the start"),
            ("Due".into(), "Its deadline, in seconds after its arrival"),
            ("P".into(), "Its priority; 1 is the highest"),
        ]
    }

    fn task_cells(&self, row: &Row<Task>) -> Html {
        let deadline =
            row.field("deadline", row.value.deadline, parse_optional, |task, value| task.deadline = value);
        let priority = row.field("priority", Some(row.value.priority.into()), parse_whole, |task, value| {
            task.priority = value
        });
        html! { <>{row.work()}{row.arrival()}{deadline}{priority}</> }
    }

    fn task_details(&self, row: &Row<Task>) -> Html {
        html! {
            <>
                <label>{"Size to send, MB"}{row.amount("size", row.value.size, |task, size| task.size = size)}</label>
                <label>{"Cores"}{row.cores()}</label>
                <label>{"Memory, GiB"}{row.memory()}</label>
                {row.needs()}
                {row.after()}
                {times(row)}
            </>
        }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("At: arrival. Due: deadline after it. P: priority.")
    }
}

fn times(row: &Row<Task>) -> Html {
    let parse = |text: &str| parse_amounts(text, "fast=30");
    row.line("Seconds by machine", "times", "fast=30", amounts(&row.value.times), parse, |task, times| {
        task.times = times
    })
}

#[component]
fn Settings() -> Html {
    let (editing, is_open) = (use_editing(), use_state_eq(|| true));
    let (policy, backfills) = (editing.item.policy, editing.scenario.queue.backfill);
    // Ageing is the difference between two policies, so its box changes the policy.
    let other = match policy {
        "qts" => "qts-static",
        "qts-static" => "qts",
        _ => "",
    };
    let ageing = menu::policies("queue").find(|item| item.policy == other).map(|item| {
        html! {
            <div class="setting">
                {checkbox("Ageing", policy == "qts", editing.act.reform(move |_| Action::Turn(item, None)))}
                <span class="hint">{"Long waits raise a priority"}</span>
            </div>
        }
    });
    html! {
        <section class={classes!("settings", "queue-settings", (!*is_open).then_some("shut"))} aria-label="Settings">
            <div class="section-head">{fold_heading("Queues", None, &is_open)}</div>
            {ageing}
            <div class="setting">
                {checkbox("Backfill", backfills, editing.on(move |scenario| scenario.queue.backfill = !backfills))}
                <span class="hint">{"Pass a blocked task, if harmless"}</span>
            </div>
        </section>
    }
}
