//! What runs on one machine, and when there will be room for more.

use super::load::Load;
use crate::base::instant::no_later;
use crate::labs::queue::model::{Model, QueuedTask, TaskSpec};
use crate::scenario::{Machine, TaskId};
use std::collections::VecDeque;
use std::rc::Rc;

/// Among so few, walking a task to its place is quicker than a search and a copy.
const FEW_RUNNING: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Running {
    pub task: TaskId,
    pub row: u32,
    pub finish: f64,
}

/// When a task will fit, and what the machine will hold once it has started.
#[derive(Clone)]
pub(crate) struct Reservation {
    pub time: f64,
    pub load: Load,
}

impl Reservation {
    /// Whether another task, which would end at `finish`, ends before this time or leaves the room.
    pub(super) fn allows(&self, machine: &Machine, spec: &TaskSpec, finish: f64) -> bool {
        no_later(finish, self.time) || self.load.has_room(machine, spec)
    }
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

    pub fn load(&self) -> &Load {
        &self.load
    }

    pub fn start(&mut self, model: &Model, queued: &QueuedTask, now: f64) {
        self.hold(model, Running { task: queued.task, row: queued.row, finish: now + queued.seconds });
    }

    /// Lets tasks finish from `now` on until this one fits, as a station does for its head. Returns its start.
    pub(super) fn start_when_it_fits(&mut self, model: &Model, queued: &QueuedTask, mut now: f64) -> f64 {
        let spec = model.spec(queued.row);
        while let Some(done) = self.running.front().copied()
            && (no_later(done.finish, now) || !self.fits(spec))
        {
            now = now.max(done.finish);
            self.running.pop_front();
            self.load.remove(&self.machine, model.spec(done.row));
        }
        self.start(model, queued, now);
        now
    }

    #[inline]
    pub fn hold(&mut self, model: &Model, running: Running) {
        self.load.add(&self.machine, model.spec(running.row));
        if self.running.len() > FEW_RUNNING {
            return self.insert_among_many(running);
        }
        let mut place = self.running.len();
        self.running.push_back(running);
        while place > 0 && self.running[place - 1].finish > running.finish {
            self.running.swap(place - 1, place);
            place -= 1;
        }
    }

    fn insert_among_many(&mut self, running: Running) {
        let place = self.running.partition_point(|other| other.finish <= running.finish);
        self.running.insert(place, running);
    }

    /// For a task that leaves before the finish that it is held until.
    pub fn release(&mut self, model: &Model, task: TaskId, finish: f64) {
        let first = self.running.partition_point(|other| other.finish < finish);
        let offset = self.running.range(first..).position(|other| other.task == task);
        let left = offset.and_then(|offset| self.running.remove(first + offset)).expect("the task runs here");
        self.load.remove(&self.machine, model.spec(left.row));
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
        self.fits(spec) && head.allows(&self.machine, spec, now + queued.seconds)
    }
}
