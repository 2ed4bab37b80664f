//! The scenario as it is written.

use super::rule::Rule;
use super::settings::admit::AdmitSettings;
use super::settings::colocate::ColocateSettings;
use super::settings::place::PlaceSettings;
use super::settings::queue::QueueSettings;
use super::{Machine, PlanSettings, Task, total_copies};
use crate::base::json;
use serde::Serialize;
use std::rc::Rc;

pub const VERSION: u32 = 1;

record! {
    /// Machines, tasks and settings.
    Scenario,
    always_written: [version, machines, tasks],
    {
        /// The version of this format.
        version: u32 = VERSION;
        /// A title.
        name: String = String::new();
        /// Written before every sum of money; "$" by default.
        currency: String = String::from("$");
        // Rows are shared, so that each undo step of a large scenario costs only the pointers.
        machines: Vec<Rc<Machine>> = Vec::new();
        tasks: Vec<Rc<Task>> = Vec::new();
        plan: PlanSettings = PlanSettings::default();
        place: PlaceSettings = PlaceSettings::default();
        queue: QueueSettings = QueueSettings::default();
        colocate: ColocateSettings = ColocateSettings::default();
        admit: AdmitSettings = AdmitSettings::default();
    }
}

impl Scenario {
    /// The text of a scenario file.
    pub fn to_json(&self) -> String {
        json::readable(self)
    }

    /// These settings with other rows.
    pub(super) fn with_rows(&self, machines: Vec<Rc<Machine>>, tasks: Vec<Rc<Task>>) -> Self {
        Self {
            name: self.name.clone(),
            currency: self.currency.clone(),
            machines,
            tasks,
            plan: self.plan.clone(),
            place: self.place.clone(),
            queue: self.queue.clone(),
            colocate: self.colocate.clone(),
            admit: self.admit.clone(),
            ..*self
        }
    }

    pub fn rows(&self) -> usize {
        self.machines.len() + self.tasks.len()
    }

    /// About how long its compact JSON is, from a sample of its rows.
    pub fn estimated_bytes(&self) -> usize {
        const SAMPLE: usize = 200;
        fn estimate<T: Serialize>(rows: &[T]) -> usize {
            let stride = rows.len().div_ceil(SAMPLE).max(1);
            stride * json::compact(&Vec::from_iter(rows.iter().step_by(stride))).len()
        }
        estimate(&self.machines) + estimate(&self.tasks)
    }

    pub fn machine_count(&self) -> u64 {
        total_copies(&self.machines)
    }

    /// How many machines the rule holds for.
    pub fn machines_meeting(&self, rule: &Rule) -> u64 {
        total_copies(self.machines.iter().filter(|machine| rule.admits(machine)))
    }

    pub fn task_count(&self) -> u64 {
        total_copies(&self.tasks)
    }

    /// Admit's delta, unless the settings give one.
    pub fn default_delta(&self) -> f64 {
        self.tasks.iter().map(|task| task.value * f64::from(task.count)).fold(0.0, |a, b| a + b) / 10.0
    }
}
