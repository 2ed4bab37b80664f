//! The scenario with every `count` spelled out: what the labs work on.

use super::{Entry, Machine, Scenario, Task};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeSet;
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

    /// The index of its kind, in a table with an entry for each of a cluster's `machines`.
    #[inline]
    pub fn among(self, kinds: usize) -> usize {
        if self.index() < kinds { self.index() } else { self.index() % kinds }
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
    /// It also stands for all the later copies of its row.
    is_elastic: bool,
}

pub struct Cluster {
    first_arrival: OnceCell<f64>,
    scenario: Scenario,
    machines: Vec<Instance>,
    tasks: Vec<Instance>,
    is_elastic: bool,
}

impl Cluster {
    /// The scenario must be valid, which bounds the counts.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            first_arrival: OnceCell::new(),
            machines: instances(&scenario.machines),
            tasks: instances(&scenario.tasks),
            scenario,
            is_elastic: false,
        }
    }

    /// The machines as Plan has them. With `plan.elastic`, `machines` lists only the first copy of each entry,
    /// and `copy_of` gives the others. Copies that a task names in `times` or `node` are listed too.
    pub fn for_plan(self) -> Self {
        if !self.scenario.plan.elastic || self.is_elastic {
            return self;
        }
        let tasks = || self.scenario.tasks.iter();
        let timed: BTreeSet<&String> = tasks().flat_map(|task| task.times.keys()).collect();
        let nodes: BTreeSet<&String> = tasks().flat_map(|task| &task.node).collect();
        let mut machines = Vec::new();
        for (row, entry) in (0..).zip(&self.scenario.machines).filter(|(_, entry)| entry.count > 0) {
            let is_named = |name: String| nodes.contains(&name) || (entry.count > 1 && timed.contains(&name));
            let named = (1..=entry.count).rfind(|&copy| is_named(entry.copy_name(copy))).unwrap_or(0);
            machines.extend((1..=named + 1).map(|copy| Instance { row, copy, is_elastic: copy > named }));
        }
        Self { machines, is_elastic: true, ..self }
    }

    /// The one of `machines` that it is a copy of.
    pub fn kind(&self, id: MachineId) -> MachineId {
        MachineId(id.among(self.machines.len()) as u32)
    }

    /// Whether there are any number of machines like it.
    #[inline]
    pub fn is_elastic(&self, id: MachineId) -> bool {
        self.instance(id).is_elastic
    }

    /// Counts from 0, which is the kind itself. Only an elastic kind has more.
    #[inline]
    pub fn copy_of(&self, kind: MachineId, copy: usize) -> MachineId {
        MachineId(kind.0 + (copy * self.machines.len()) as u32)
    }

    /// The opposite of `copy_of`.
    #[inline]
    pub fn copy_index(&self, id: MachineId) -> usize {
        if id.index() < self.machines.len() { 0 } else { id.index() / self.machines.len() }
    }

    pub fn has_machine(&self, id: MachineId) -> bool {
        id.index() < self.machines.len() || (!self.machines.is_empty() && self.is_elastic(id))
    }

    #[inline]
    fn instance(&self, id: MachineId) -> Instance {
        self.machines[id.among(self.machines.len())]
    }

    /// The name by which a task can single the machine out.
    pub(super) fn own_name(&self, id: MachineId) -> Option<String> {
        (!self.is_elastic(id)).then(|| self.machine(id).copy_name(self.instance(id).copy))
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
        self.instance(id).row as usize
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
        let copy = self.instance(id).copy;
        match self.is_elastic {
            true => format!("{}-{}", self.machine(id).name, copy as usize + self.copy_index(id)),
            false => self.machine(id).copy_name(copy),
        }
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
            self.own_name(machine)
                .and_then(|name| task.times.get(&name))
                .or_else(|| task.times.get(&entry.name))
        };
        listed.copied().or_else(|| task.total_work().map(|work| work / entry.speed))
    }
}

fn instances<E: Entry>(entries: &[Rc<E>]) -> Vec<Instance> {
    let copies = |(row, entry): (u32, &Rc<E>)| {
        (1..=entry.count()).map(move |copy| Instance { row, copy, is_elastic: false })
    };
    (0..).zip(entries).flat_map(copies).collect()
}
