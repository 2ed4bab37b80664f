//! The scenario with every `count` spelled out: what the labs work on.

use super::{Entry, Machine, Scenario, Task};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MachineId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TaskId(pub u32);

impl MachineId {
    /// Admit runs its jobs on all machines at once.
    pub const POOL: Self = Self(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl TaskId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Instance {
    row: u32,
    copy: u32,
}

pub struct Cluster {
    first_arrival: OnceCell<f64>,
    scenario: Scenario,
    machines: Vec<Instance>,
    tasks: Vec<Instance>,
}

impl Cluster {
    /// The scenario must be valid, which bounds the counts.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            first_arrival: OnceCell::new(),
            machines: instances(&scenario.machines),
            tasks: instances(&scenario.tasks),
            scenario,
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn machines(&self) -> impl ExactSizeIterator<Item = MachineId> + use<> {
        (0..self.machines.len() as u32).map(MachineId)
    }

    pub fn tasks(&self) -> impl ExactSizeIterator<Item = TaskId> + use<> {
        (0..self.tasks.len() as u32).map(TaskId)
    }

    /// The index in `scenario.machines` of the entry that the machine is a copy of.
    pub(crate) fn machine_row(&self, id: MachineId) -> usize {
        self.machines[id.index()].row as usize
    }

    pub fn task_row(&self, id: TaskId) -> usize {
        self.tasks[id.index()].row as usize
    }

    pub fn machine(&self, id: MachineId) -> &Machine {
        &self.scenario.machines[self.machine_row(id)]
    }

    pub fn task(&self, id: TaskId) -> &Task {
        &self.scenario.tasks[self.task_row(id)]
    }

    pub fn machine_name(&self, id: MachineId) -> String {
        if id == MachineId::POOL {
            return "pool".into();
        }
        self.machine(id).copy_name(self.machines[id.index()].copy)
    }

    pub fn task_name(&self, id: TaskId) -> String {
        self.task(id).copy_name(self.tasks[id.index()].copy)
    }

    /// 0 if there are no tasks.
    pub fn first_arrival(&self) -> f64 {
        *self.first_arrival.get_or_init(|| {
            let rows = self.scenario.tasks.iter().filter(|task| task.count > 0);
            rows.map(|task| task.arrival).reduce(f64::min).unwrap_or(0.0)
        })
    }

    /// How long the task runs on the machine, if the scenario says.
    pub fn seconds(&self, task: TaskId, machine: MachineId) -> Option<f64> {
        let task = self.task(task);
        let entry = self.machine(machine);
        let listed = if task.times.is_empty() {
            None
        } else {
            task.times.get(&self.machine_name(machine)).or_else(|| task.times.get(&entry.name))
        };
        listed.copied().or_else(|| task.total_work().map(|work| work / entry.speed))
    }
}

fn instances<E: Entry>(entries: &[Rc<E>]) -> Vec<Instance> {
    let copies = |(row, entry): (u32, &Rc<E>)| (1..=entry.count()).map(move |copy| Instance { row, copy });
    (0..).zip(entries).flat_map(copies).collect()
}
