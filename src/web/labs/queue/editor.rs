//! Queue's columns in the editor.

use super::settings::Settings;
use crate::labs::queue::FIELDS;
use crate::scenario::{Machine, MachineField, Scenario, Task, TaskField};
use crate::web::editor::{LabEditor, Layout, column};
use yew::prelude::*;

pub const EDITOR: LabEditor = LabEditor { machines, tasks, settings: || html! { <Settings /> } };

fn machines(_: &Scenario) -> Layout<Machine> {
    let columns = vec![
        column(MachineField::Speed, say!("Speed"), say!("Work done in a second")),
        column(MachineField::Cores, say!("Cores"), say!("It runs as many tasks together as its cores allow")),
        column(
            MachineField::Bandwidth,
            say!("MB/s"),
            say!("Bandwidth: sending a task takes size ÷ bandwidth seconds"),
        ),
    ];
    Layout::new(&FIELDS.machines, columns, None)
}

fn tasks() -> Layout<Task> {
    let columns = vec![
        column(TaskField::Work, say!("Work"), say!("It runs for work ÷ speed seconds")),
        column(TaskField::Arrival, say!("At"), say!("Its arrival, in seconds from the start")),
        column(TaskField::Deadline, say!("Due"), say!("Its deadline, in seconds after its arrival")),
        column(TaskField::Priority, say!("P"), say!("Its priority; 1 is the highest")),
    ];
    Layout::new(&FIELDS.tasks, columns, Some(say!("At: arrival. Due: deadline after it. P: priority.")))
}
