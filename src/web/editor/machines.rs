//! The table of machines.

use super::chips;
use super::table::{Kind, Row};
use crate::scenario::{Machine, Scenario};
use crate::web::highlight::{Highlight, Subject};
use crate::web::widgets::parse_optional;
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

    fn subject(highlight: &mut Highlight) -> &mut Option<Subject> {
        &mut highlight.machine
    }

    fn columns(scenario: &Scenario) -> Vec<(String, &'static str)> {
        vec![
            ("Speed".into(), "Work done in a second"),
            (
                format!(
                    "{}/{}",
                    scenario.currency,
                    if scenario.currency.chars().count() > 1 { "h" } else { "hour" }
                ),
                "The price of an hour",
            ),
        ]
    }

    fn colour(_: usize) -> Option<String> {
        None
    }

    fn cells(row: &Row<Self>) -> Html {
        html! {
            <>
                {row.amount("speed", row.value.speed, |machine, speed| machine.speed = speed)}
                {row.amount("price", row.value.price, |machine, price| machine.price = price)}
            </>
        }
    }

    fn chips(row: &Row<Self>, is_open: bool) -> Html {
        let taint = |(index, taint): (usize, String)| {
            let remove = row.on(move |machine| drop(machine.taints.remove(index)));
            chips::chip(
                classes!("warning"),
                html! { <span>{format!("taint {taint}")}</span> },
                format!("Remove taint {taint}"),
                remove,
            )
        };
        html! {
            <div class="chips">
                {for row.value.taints.iter().map(ToString::to_string).enumerate().map(taint)}
                {chips::labels(row, &row.value.labels, |machine| &mut machine.labels, is_open)}
            </div>
        }
    }

    fn details(row: &Row<Self>) -> Html {
        let memory =
            row.field("memory", row.value.memory, parse_optional, |machine, memory| machine.memory = memory);
        html! {
            <>
                <label>{"Cores"}{row.amount("cores", row.value.cores, |machine, cores| machine.cores = cores)}</label>
                <label>{"Memory, GiB"}{memory}</label>
                if let Some(cores) = row.value.whole_cores() {
                    <button class="small" title="They share its price and its memory" onclick={row.on(Machine::split_by_core)}>
                        {format!("Split into {cores} machines, one per core")}
                    </button>
                }
            </>
        }
    }

    fn hint(scenario: &Scenario) -> Option<&'static str> {
        let has_cores = scenario.machines.iter().any(|machine| machine.whole_cores().is_some());
        has_cores.then_some(
            "Plan runs one task at a time on a machine, whatever its cores. Open a row to split it by core.",
        )
    }
}
