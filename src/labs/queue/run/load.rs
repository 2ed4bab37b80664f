//! What some tasks take of one machine.

use crate::base::number::no_more;
use crate::labs::queue::model::TaskSpec;
use crate::scenario::{Machine, Task};

#[derive(Clone, Default)]
pub(crate) struct Load {
    tasks: u32,
    pub cores: f64,
    memory: f64,
    /// In the order of the machine's `resources`; empty until one is used.
    extras: Vec<f64>,
}

const MORE: f64 = 1.0;
const LESS: f64 = -1.0;

// A forecast spends most of its time here, and few tasks have extras.
impl Load {
    #[inline]
    pub fn add(&mut self, machine: &Machine, spec: &TaskSpec) {
        self.tasks += 1;
        self.shift(machine, spec, MORE);
    }

    #[inline]
    pub fn remove(&mut self, machine: &Machine, spec: &TaskSpec) {
        self.tasks -= 1;
        self.shift(machine, spec, LESS);
        // Starting from nothing sheds the rounding, so an eligible task always fits an empty machine.
        if self.tasks == 0 {
            (self.cores, self.memory) = (0.0, 0.0);
            self.extras.clear();
        }
    }

    #[inline]
    fn shift(&mut self, machine: &Machine, spec: &TaskSpec, sign: f64) {
        self.cores += sign * spec.cores;
        self.memory += sign * spec.memory;
        if let Some(task) = &spec.extras {
            self.shift_extras(machine, task, sign);
        }
    }

    #[cold]
    fn shift_extras(&mut self, machine: &Machine, task: &Task, sign: f64) {
        self.extras.resize(machine.resources.len(), 0.0);
        for (used, name) in self.extras.iter_mut().zip(machine.resources.keys()) {
            *used += sign * task.needs.get(name).unwrap_or(&0.0);
        }
    }

    #[inline]
    pub fn has_room(&self, machine: &Machine, spec: &TaskSpec) -> bool {
        no_more(self.cores + spec.cores, machine.cores)
            && machine.memory.is_none_or(|memory| no_more(self.memory + spec.memory, memory))
            && machine.slots.is_none_or(|slots| self.tasks < slots)
            && spec.extras.as_ref().is_none_or(|task| self.has_extras_for(machine, task))
    }

    #[cold]
    fn has_extras_for(&self, machine: &Machine, task: &Task) -> bool {
        let mut amounts = self.extras.iter().zip(&machine.resources);
        amounts.all(|(used, (name, &there))| no_more(used + task.needs.get(name).unwrap_or(&0.0), there))
    }
}
