//! What runs on one machine, and when there will be room for more.

use super::model::{Job, Kind, Model};
use crate::base::instant::no_later;
use crate::base::number::no_more;
use crate::scenario::{Machine, TaskId};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Running {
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

impl Load {
    fn add(&mut self, machine: &Machine, kind: &Kind) {
        self.tasks += 1;
        self.shift(machine, kind, 1.0);
    }

    fn remove(&mut self, machine: &Machine, kind: &Kind) {
        self.tasks -= 1;
        // Starting from nothing sheds the rounding, so an eligible task always fits an empty machine.
        if self.tasks == 0 { *self = Self::default() } else { self.shift(machine, kind, -1.0) }
    }

    fn shift(&mut self, machine: &Machine, kind: &Kind, sign: f64) {
        self.cores += sign * kind.cores;
        self.memory += sign * kind.memory;
        if let Some(task) = &kind.extras {
            self.extras.resize(machine.resources.len(), 0.0);
            for (used, name) in self.extras.iter_mut().zip(machine.resources.keys()) {
                *used += sign * task.needs.get(name).unwrap_or(&0.0);
            }
        }
    }

    fn has_room(&self, machine: &Machine, kind: &Kind) -> bool {
        no_more(self.cores + kind.cores, machine.cores)
            && machine.memory.is_none_or(|memory| no_more(self.memory + kind.memory, memory))
            && machine.slots.is_none_or(|slots| self.tasks < slots)
            && kind.extras.as_ref().is_none_or(|task| {
                let mut amounts = self.extras.iter().zip(&machine.resources);
                amounts
                    .all(|(used, (name, &there))| no_more(used + task.needs.get(name).unwrap_or(&0.0), there))
            })
    }
}

/// When a task will fit, and what the machine will hold once it has started.
pub struct Reservation {
    pub time: f64,
    load: Load,
}

#[derive(Clone)]
pub struct Room {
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

    pub fn busy_cores(&self) -> f64 {
        self.load.cores
    }

    pub fn fits(&self, kind: &Kind) -> bool {
        self.load.has_room(&self.machine, kind)
    }

    pub fn start(&mut self, model: &Model, job: &Job, now: f64) {
        let finish = now + job.seconds;
        self.load.add(&self.machine, model.kind(job.row));
        let place = self.running.partition_point(|other| other.finish <= finish);
        self.running.insert(place, Running { task: job.task, row: job.row, finish });
    }

    pub fn pop_finished(&mut self, model: &Model, now: f64) -> Option<Running> {
        let done = self.running.pop_front_if(|first| no_later(first.finish, now))?;
        self.load.remove(&self.machine, model.kind(done.row));
        Some(done)
    }

    /// The first time from `time` on at which the task fits, if nothing else starts.
    pub fn reserve(&self, model: &Model, kind: &Kind, mut time: f64) -> Reservation {
        let mut load = self.load.clone();
        for other in &self.running {
            if !no_later(other.finish, time) && load.has_room(&self.machine, kind) {
                break;
            }
            time = time.max(other.finish);
            load.remove(&self.machine, model.kind(other.row));
        }
        load.add(&self.machine, kind);
        Reservation { time, load }
    }

    /// Backfill: the job fits now, and either ends before the head's time or leaves the head its room.
    pub fn lets_pass(&self, model: &Model, job: &Job, now: f64, head: &Reservation) -> bool {
        let kind = model.kind(job.row);
        self.fits(kind) && (no_later(now + job.seconds, head.time) || head.load.has_room(&self.machine, kind))
    }
}
