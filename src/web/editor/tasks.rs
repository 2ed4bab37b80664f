//! The table of tasks.

use super::chips;
use super::table::{Kind, Row};
use crate::base::words::grouped;
use crate::scenario::rule::Rule;
use crate::scenario::{Scenario, Task};
use crate::web::app::Action;
use crate::web::dialogs::Dialog;
use crate::web::highlight::{Highlight, Subject, task_colour};
use crate::web::widgets::{icon, parse_amount, parse_optional};
use std::rc::Rc;
use yew::prelude::*;

impl Kind for Task {
    const TITLE: &str = "Tasks";
    const NOUN: &str = "task";
    const LIST: &str = "tasks";

    fn all(scenario: &Scenario) -> &[Rc<Self>] {
        &scenario.tasks
    }

    fn fresh() -> Self {
        Self { name: "task".into(), work: Some(600.0), ..Self::default() }
    }

    fn count_mut(&mut self) -> &mut u32 {
        &mut self.count
    }

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.task
    }

    fn columns(_: &Scenario) -> Vec<(String, &'static str)> {
        vec![("Work".into(), "It runs for work ÷ speed seconds")]
    }

    fn colour(index: usize) -> Option<String> {
        Some(task_colour(index))
    }

    fn cells(row: &Row<Self>) -> Html {
        // Clearing the box on the way to another number must not turn the task into a service.
        let may_be_empty =
            row.value.work.is_none() || !row.value.times.is_empty() || !row.value.phases.is_empty();
        let parse =
            move |text: &str| if may_be_empty { parse_optional(text) } else { parse_amount(text).map(Some) };
        row.field("work", row.value.work, parse, |task, work| task.work = work)
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let (task, scenario) = (row.index, &row.editing.scenario);
        let build = |rule| row.editing.act.reform(move |_| Action::Show(Some(Dialog::Rule { task, rule })));
        let rule = |(index, rule): (usize, &Rule)| {
            let admitted = scenario.machines_meeting(rule);
            let share = format!("{} of {}", grouped(admitted), grouped(scenario.machine_count()));
            let content = html! {
                <button title={format!("{rule}: {share} machines. Click to change it.")} onclick={build(Some(index))}>
                    <span>{rule.to_string()}</span><small>{share}</small>
                </button>
            };
            let class = classes!(if admitted == 0 && !rule.prefer { "warning" } else { "rule" });
            chips::chip(
                class,
                content,
                format!("Remove rule {rule}"),
                row.on(move |task| drop(task.rules.remove(index))),
            )
        };
        html! {
            <div class="chips">
                {for row.value.rules.iter().enumerate().map(rule)}
                if is_open {
                    <button class="small" onclick={build(None)}>{icon("add")}{"Add rule"}</button>
                }
                {chips::labels(row, &row.value.labels, |task| &mut task.labels, is_open)}
            </div>
        }
    }

    fn details(row: &Row<Self>) -> Html {
        html! {
            <>
                <label>{"Cores"}{row.amount("cores", row.value.cores, |task, cores| task.cores = cores)}</label>
                <label>{"Memory, GiB"}{row.amount("memory", row.value.memory, |task, memory| task.memory = memory)}</label>
            </>
        }
    }

    fn hint(_: &Scenario) -> Option<&'static str> {
        Some("A task runs for work ÷ speed seconds.")
    }
}
