//! What differs between the table of machines and that of tasks.

use super::Row;
use super::chips::{self, chip};
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::scenario::grid::GridRow;
use crate::scenario::rule::Rule;
use crate::scenario::{Machine, Taint, Task};
use crate::web::app::Action;
use crate::web::dialogs::Dialog;
use crate::web::highlight::{Highlight, Subject, task_colour};
use crate::web::widgets::{icon, single_click};
use yew::prelude::*;

pub struct TableWords {
    pub title: Wording,
    pub add: Wording,
    pub empty: Wording,
    pub grid: Wording,
    pub filter: Wording,
    pub filter_help: Wording,
    pub select_all: Wording,
    pub maximise: Wording,
    pub name_box: fn(usize) -> String,
}

pub trait RowKind: GridRow + PartialEq {
    const WORDS: TableWords;

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject>;
    fn colour(index: usize) -> Option<String>;
    /// Under the row, if it is open or the table is short.
    fn chips(row: &Row<Self>, is_open: bool) -> Html;
}

impl RowKind for Machine {
    const WORDS: TableWords = TableWords {
        title: say!(const "Machines"),
        add: say!(const "Add machine"),
        empty: say!(const "There are no machines yet."),
        grid: say!(const "Table of machines"),
        filter: say!(const "Filter machines"),
        filter_help: say!(const "A word, a label or a comparison: large zone=eu speed>2"),
        select_all: say!(const "Select all machines"),
        maximise: say!(const "Maximise the table of machines"),
        name_box: |number| say!("Name of machine {number}", number),
    };

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.machine
    }

    fn colour(_: usize) -> Option<String> {
        None
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let taint = |(index, taint): (usize, &Taint)| {
            let remove = row.on_click(move |machine| drop(machine.taints.remove(index)));
            let content = html! { <span>{say!("taint {taint}", taint)}</span> };
            chip(classes!("warning"), content, say!("Remove taint {taint}", taint), remove)
        };
        html! {
            <div class="chips">
                <>{for row.value.taints.iter().enumerate().map(taint)}</>
                {chips::labels(row, &row.value.labels, is_open)}
            </div>
        }
    }
}

impl RowKind for Task {
    const WORDS: TableWords = TableWords {
        title: say!(const "Tasks"),
        add: say!(const "Add task"),
        empty: say!(const "There are no tasks yet."),
        grid: say!(const "Table of tasks"),
        filter: say!(const "Filter tasks"),
        filter_help: say!(const "A word, a label or a comparison: align app=web work>2min"),
        select_all: say!(const "Select all tasks"),
        maximise: say!(const "Maximise the table of tasks"),
        name_box: |number| say!("Name of task {number}", number),
    };

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.task
    }

    fn colour(index: usize) -> Option<String> {
        Some(task_colour(index))
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let task = row.index;
        let scenario = &row.editing.scenario;
        let build = |rule| {
            single_click(row.editing.act.reform(move |()| Action::Show(Some(Dialog::Rule { task, rule }))))
        };
        let rule = |(index, rule): (usize, &Rule)| {
            let meeting = scenario.machines_meeting(rule);
            let [admitted, all] = [meeting, scenario.machine_count()].map(grouped);
            let title =
                say!("{rule}: {admitted} of {all} machines. Click to change it.", rule, admitted, all);
            let content = html! {
                <button {title} onclick={build(Some(index))}>
                    <span>{rule.to_string()}</span><small>{say!("{admitted} of {all}", admitted, all)}</small>
                </button>
            };
            let class = classes!(if meeting == 0 && !rule.prefer { "warning" } else { "rule" });
            let remove = row.on_click(move |task| drop(task.rules.remove(index)));
            chip(class, content, say!("Remove rule {rule}", rule), remove)
        };
        html! {
            <div class="chips">
                <>{for row.value.rules.iter().enumerate().map(rule)}</>
                if is_open {
                    <button class="small" onclick={build(None)}>{icon("add")}{say!("Add rule")}</button>
                }
                {chips::labels(row, &row.value.labels, is_open)}
            </div>
        }
    }
}
