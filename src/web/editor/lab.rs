//! What each lab adds to the editor, so that the fields it reads are the ones in sight.

use super::table::Row;
use crate::scenario::{Machine, Scenario, Task};
use crate::web::admit::AdmitEditor;
use crate::web::colocate::ColocateEditor;
use crate::web::place::PlaceEditor;
use crate::web::plan::PlanEditor;
use crate::web::queue::QueueEditor;
use crate::web::widgets::{parse_amount, parse_optional};
use yew::prelude::*;

/// A heading, and its explanation. A table has room for two or three after name and count.
pub type Column = (String, &'static str);

pub trait LabEditor {
    /// A `section.settings`.
    fn settings(&self) -> Html;

    fn machine_columns(&self, scenario: &Scenario) -> Vec<Column> {
        let hour = if scenario.currency.chars().count() > 1 { "h" } else { "hour" };
        vec![
            ("Speed".into(), "Work done in a second"),
            (format!("{}/{hour}", scenario.currency), "The price of an hour"),
        ]
    }

    fn machine_cells(&self, row: &Row<Machine>) -> Html {
        html! { <>{row.speed()}{row.price()}</> }
    }

    /// Shown when the row is opened.
    fn machine_details(&self, row: &Row<Machine>) -> Html {
        html! {
            <>
                <label>{"Cores"}{row.cores()}</label>
                <label>{"Memory, GiB"}{row.memory()}</label>
                {row.split()}
            </>
        }
    }

    fn machine_hint(&self, _: &Scenario) -> Option<&'static str> {
        None
    }

    fn task_columns(&self) -> Vec<Column> {
        vec![("Work".into(), "It runs for work ÷ speed seconds")]
    }

    fn task_cells(&self, row: &Row<Task>) -> Html {
        row.work()
    }

    fn task_details(&self, row: &Row<Task>) -> Html {
        html! { <><label>{"Cores"}{row.cores()}</label><label>{"Memory, GiB"}{row.memory()}</label></> }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("A task runs for work ÷ speed seconds.")
    }
}

pub fn editor_of(lab: &str) -> &'static dyn LabEditor {
    match lab {
        "place" => &PlaceEditor,
        "queue" => &QueueEditor,
        "colocate" => &ColocateEditor,
        "admit" => &AdmitEditor,
        _ => &PlanEditor,
    }
}

impl Row<Machine> {
    pub fn speed(&self) -> Html {
        self.amount("speed", self.value.speed, |machine, speed| machine.speed = speed)
    }

    pub fn price(&self) -> Html {
        self.amount("price", self.value.price, |machine, price| machine.price = price)
    }

    pub fn cores(&self) -> Html {
        self.amount("cores", self.value.cores, |machine, cores| machine.cores = cores)
    }

    pub fn memory(&self) -> Html {
        self.field("memory", self.value.memory, parse_optional, |machine, memory| machine.memory = memory)
    }

    pub fn bandwidth(&self) -> Html {
        self.field("bandwidth", self.value.bandwidth, parse_optional, |machine, rate| {
            machine.bandwidth = rate
        })
    }

    pub fn split(&self) -> Option<Html> {
        let cores = self.value.whole_cores()?;
        Some(html! {
            <button class="small" title="They share its price and its memory" onclick={self.on_click(Machine::split_by_core)}>
                {format!("Split into {cores} machines, one per core")}
            </button>
        })
    }
}

impl Row<Task> {
    pub fn work(&self) -> Html {
        // Clearing the box on the way to another number must not turn the task into a service.
        let task = &self.value;
        let may_be_empty = task.work.is_none() || !task.times.is_empty() || !task.phases.is_empty();
        let parse =
            move |text: &str| if may_be_empty { parse_optional(text) } else { parse_amount(text).map(Some) };
        self.field("work", task.total_work(), parse, |task, work| task.work = work)
    }

    pub fn cores(&self) -> Html {
        self.amount("cores", self.value.cores, |task, cores| task.cores = cores)
    }

    pub fn memory(&self) -> Html {
        self.amount("memory", self.value.memory, |task, memory| task.memory = memory)
    }

    pub fn arrival(&self) -> Html {
        self.amount("arrival", self.value.arrival, |task, arrival| task.arrival = arrival)
    }
}
