//! Queue's columns and settings in the editor.

use crate::labs::menu;
use crate::labs::queue::FIELDS;
use crate::scenario::{Machine, MachineField, Scenario, Task, TaskField};
use crate::web::app::{Action, use_editing};
use crate::web::editor::{LabEditor, Layout, SettingsSection, column};
use crate::web::widgets::checkbox;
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

#[component]
fn Settings() -> Html {
    let editing = use_editing();
    let policy = editing.item.policy;
    // Ageing is the difference between two policies, so its box changes the policy.
    let other = match policy {
        "qts" => "qts-static",
        "qts-static" => "qts",
        _ => "",
    };
    let set_backfill = editing.on_value(|scenario, is_on| scenario.queue.backfill = is_on);
    html! {
        <SettingsSection title={say!("Queues")} class="queue-settings">
            if let Some(item) = menu::policies("queue").find(|item| item.policy == other) {
                <div class="setting">
                    {checkbox(say!("Ageing"), policy == "qts", editing.act.reform(move |_| Action::Turn(item, None)))}
                    <span class="hint">{say!("Long waits raise a priority")}</span>
                </div>
            }
            <div class="setting">
                {checkbox(say!("Backfill"), editing.scenario.queue.backfill, set_backfill)}
                <span class="hint">{say!("Pass a blocked task, if harmless")}</span>
            </div>
        </SettingsSection>
    }
}
