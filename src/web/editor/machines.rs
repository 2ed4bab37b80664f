//! The table of machines.

use super::chips;
use super::lab::{Column, editor_of};
use super::table::{Kind, Row};
use crate::scenario::{Machine, Scenario};
use crate::web::app::Editing;
use crate::web::highlight::{Highlight, Subject};
use std::rc::Rc;
use yew::prelude::*;

impl Kind for Machine {
    const TITLE: &str = "Machines";
    const NOUN: &str = "machine";
    const LIST: &str = "machines";

    fn all(scenario: &Scenario) -> &[Rc<Self>] {
        &scenario.machines
    }

    fn fresh() -> Self {
        Self { name: "machine".into(), price: 1.0, ..Self::default() }
    }

    fn count_mut(&mut self) -> &mut u32 {
        &mut self.count
    }

    fn why_count_is_fixed(&self) -> Option<&'static str> {
        None
    }

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.machine
    }

    fn columns(editing: &Editing) -> Vec<Column> {
        editor_of(editing.item.lab).machine_columns(&editing.scenario)
    }

    fn colour(_: usize) -> Option<String> {
        None
    }

    fn cells(row: &Row<Self>) -> Html {
        editor_of(row.editing.item.lab).machine_cells(row)
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let taint = |(index, taint): (usize, String)| {
            let remove = row.on_click(move |machine| drop(machine.taints.remove(index)));
            chips::chip(
                classes!("warning"),
                html! { <span>{format!("taint {taint}")}</span> },
                format!("Remove taint {taint}"),
                remove,
            )
        };
        html! {
            <div class="chips">
                <>{for row.value.taints.iter().map(ToString::to_string).enumerate().map(taint)}</>
                {chips::labels(row, &row.value.labels, |machine| &mut machine.labels, is_open)}
            </div>
        }
    }

    fn details(row: &Row<Self>) -> Html {
        editor_of(row.editing.item.lab).machine_details(row)
    }

    fn hint(editing: &Editing) -> Option<&'static str> {
        editor_of(editing.item.lab).machine_hint(&editing.scenario)
    }
}
