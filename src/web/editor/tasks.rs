//! The table of tasks.

use super::chips;
use super::lab::{Column, editor_of};
use super::table::{Kind, Row};
use crate::base::words::grouped;
use crate::scenario::rule::Rule;
use crate::scenario::{Scenario, Task};
use crate::web::app::{Action, Editing};
use crate::web::dialogs::Dialog;
use crate::web::highlight::{Highlight, Subject, task_colour};
use crate::web::widgets::{icon, single_click};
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

    fn why_count_is_fixed(&self) -> Option<&'static str> {
        self.daemon.then_some("A daemon has one copy on each node. To set a count, untick that in Place.")
    }

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.task
    }

    fn columns(editing: &Editing) -> Vec<Column> {
        editor_of(editing.item.lab).task_columns()
    }

    fn colour(index: usize) -> Option<String> {
        Some(task_colour(index))
    }

    fn cells(row: &Row<Self>) -> Html {
        editor_of(row.editing.item.lab).task_cells(row)
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let (task, scenario) = (row.index, &row.editing.scenario);
        let build = |rule| {
            single_click(row.editing.act.reform(move |()| Action::Show(Some(Dialog::Rule { task, rule }))))
        };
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
                row.on_click(move |task| drop(task.rules.remove(index))),
            )
        };
        html! {
            <div class="chips">
                <>{for row.value.rules.iter().enumerate().map(rule)}</>
                if is_open {
                    <button class="small" onclick={build(None)}>{icon("add")}{"Add rule"}</button>
                }
                {chips::labels(row, &row.value.labels, |task| &mut task.labels, is_open)}
            </div>
        }
    }

    fn details(row: &Row<Self>) -> Html {
        editor_of(row.editing.item.lab).task_details(row)
    }

    fn hint(editing: &Editing) -> Option<&'static str> {
        editor_of(editing.item.lab).task_hint()
    }
}
