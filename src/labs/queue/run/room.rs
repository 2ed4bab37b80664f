//! What runs on one machine, and when there will be room for more.

use crate::base::instant::no_later;
use crate::base::number::no_more;
use crate::labs::queue::model::{Model, QueuedTask, TaskSpec};
use crate::scenario::{Machine, TaskId};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub(crate) struct Running {
    pub task: TaskId,
    pub row: u32,
    pub finish: f64,
}

#[derive(Clone, Default)]
struct Load {
    tasks: u32,
    cores: f64,
    memory: f64,
    /// In the order of the machine's `resources`; empty until one is used.
    extras: Vec<f64>,
}

const MORE: f64 = 1.0;
const LESS: f64 = -1.0;

impl Load {
    fn add(&mut self, machine: &Machine, spec: &TaskSpec) {
        self.tasks += 1;
        self.shift(machine, spec, MORE);
    }

    fn remove(&mut self, machine: &Machine, spec: &TaskSpec) {
        self.tasks -= 1;
        // Starting from nothing sheds the rounding, so an eligible task always fits an empty machine.
        if self.tasks == 0 { *self = Self::default() } else { self.shift(machine, spec, LESS) }
    }

    fn shift(&mut self, machine: &Machine, spec: &TaskSpec, sign: f64) {
        self.cores += sign * spec.cores;
        self.memory += sign * spec.memory;
        if let Some(task) = &spec.extras {
            self.extras.resize(machine.resources.len(), 0.0);
            for (used, name) in self.extras.iter_mut().zip(machine.resources.keys()) {
                *used += sign * task.needs.get(name).unwrap_or(&0.0);
            }
        }
    }

    fn has_room(&self, machine: &Machine, spec: &TaskSpec) -> bool {
        no_more(self.cores + spec.cores, machine.cores)
            && machine.memory.is_none_or(|memory| no_more(self.memory + spec.memory, memory))
            && machine.slots.is_none_or(|slots| self.tasks < slots)
            && spec.extras.as_ref().is_none_or(|task| {
                let mut amounts = self.extras.iter().zip(&machine.resources);
                amounts
                    .all(|(used, (name, &there))| no_more(used + task.needs.get(name).unwrap_or(&0.0), there))
            })
    }
}

/// When a task will fit, and what the machine will hold once it has started.
pub(crate) struct Reservation {
    pub time: f64,
    load: Load,
}

#[derive(Clone)]
pub(crate) struct Room {
    pub machine: Rc<Machine>,
    load: Load,
    /// By rising finish.
    running: VecDeque<Running>,
}

impl Room {
    pub fn new(machine: Rc<Machine>) -> Self {
        Self { machine, load: Load::default(), running: VecDeque::new() }
    }

    pub fn running(&self) -> &VecDeque<Running> {
        &self.running
    }

    pub(crate) fn busy_cores(&self) -> f64 {
        self.load.cores
    }

    pub fn fits(&self, spec: &TaskSpec) -> bool {
        self.load.has_room(&self.machine, spec)
    }

    pub fn start(&mut self, model: &Model, queued: &QueuedTask, now: f64) {
        let finish = now + queued.seconds;
        self.load.add(&self.machine, model.spec(queued.row));
        let place = self.running.partition_point(|other| other.finish <= finish);
        self.running.insert(place, Running { task: queued.task, row: queued.row, finish });
    }

    pub(super) fn pop_finished(&mut self, model: &Model, now: f64) -> Option<Running> {
        let done = self.running.pop_front_if(|first| no_later(first.finish, now))?;
        self.load.remove(&self.machine, model.spec(done.row));
        Some(done)
    }

    /// The first time from `time` on at which the task fits, if nothing else starts.
    pub(crate) fn reserve(&self, model: &Model, spec: &TaskSpec, mut time: f64) -> Reservation {
        let mut load = self.load.clone();
        for other in &self.running {
            if !no_later(other.finish, time) && load.has_room(&self.machine, spec) {
                break;
            }
            time = time.max(other.finish);
            load.remove(&self.machine, model.spec(other.row));
        }
        load.add(&self.machine, spec);
        Reservation { time, load }
    }

    /// Backfill: the task fits now, and either ends before the head's time or leaves the head its room.
    pub(super) fn lets_pass(&self, model: &Model, queued: &QueuedTask, now: f64, head: &Reservation) -> bool {
        let spec = model.spec(queued.row);
        self.fits(spec)
            && (no_later(now + queued.seconds, head.time) || head.load.has_room(&self.machine, spec))
    }
}
