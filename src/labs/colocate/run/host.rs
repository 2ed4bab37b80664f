//! A host and the tasks on it: who holds which slot, and how fast each progresses.

use super::history::Observations;
use super::monitor::{Monitor, SAMPLES_A_PHASE};
use super::record::{Record, Slot, Stretch};
use crate::labs::colocate::model::{Kind, Matrix, Mix, Model};
use crate::scenario::{MachineId, TaskId};

/// A task that has started and not finished.
#[derive(Clone)]
pub(crate) struct ActiveTask {
    /// Open: its finish is not known yet. The totals below are as of its start.
    pub stretch: Stretch,
    pub phase: usize,
    /// Of the phase, in the units of its span.
    pub left: f64,
    /// Seconds a unit on this host, alone.
    pub pace: f64,
    pub speed: f64,
    /// Its progress, as seconds alone and as work.
    pub alone: f64,
    pub worked: f64,
    pub is_paused: bool,
    pub waited: f64,
    pub started: f64,
    /// When it started or resumed on this host.
    pub landed: f64,
    pub monitor: Monitor,
    pub samples_left: u32,
    /// What the scheduler has been told.
    pub detected: Option<Kind>,
    /// When its kind changed, until the monitor reports that.
    pub unreported_since: Option<f64>,
    /// A detected change on its host allows it one move.
    pub may_move: bool,
    pub observations: Observations,
}

impl ActiveTask {
    pub(crate) fn new(model: &Model, task: TaskId, slot: Slot, now: f64, waited: f64) -> Self {
        let span = model.row(task).spans[0];
        let stretch = Stretch {
            task,
            slot,
            start: now,
            finish: now,
            kind: span.kind,
            rate: 0.0,
            is_alone: false,
            is_in_conflict: false,
            samples: 0,
            first_sample: 0.0,
        };
        Self {
            stretch,
            phase: 0,
            left: span.work,
            pace: model.pace(task, slot.host),
            speed: model.cluster.machine(slot.host).speed,
            alone: 0.0,
            worked: 0.0,
            is_paused: false,
            waited,
            started: now,
            landed: now,
            monitor: Monitor::new(model.settings(), task),
            samples_left: SAMPLES_A_PHASE,
            detected: None,
            unreported_since: None,
            may_move: false,
            observations: Observations::default(),
        }
    }

    pub(crate) fn task(&self) -> TaskId {
        self.stretch.task
    }

    /// What the open stretch has achieved, as seconds alone.
    fn gained(&self, now: f64) -> f64 {
        (now - self.stretch.start) * self.stretch.rate
    }

    /// What is left of the phase, as seconds alone.
    pub(super) fn seconds_left(&self, now: f64) -> f64 {
        (self.left * self.pace - self.gained(now)).max(0.0)
    }

    pub(super) fn work_done(&self, now: f64) -> f64 {
        self.worked + self.gained(now) * self.speed
    }

    /// If its rate holds. It must not be paused.
    pub(crate) fn phase_end(&self) -> f64 {
        self.stretch.start + self.left * self.pace / self.stretch.rate
    }

    /// Call before its company or its detected kind changes.
    pub(super) fn note_observation(&mut self, now: f64) {
        self.observations.note(self.detected.filter(|_| self.stretch.is_alone), self.work_done(now));
    }

    /// Ends the open stretch, and opens another like it.
    pub(super) fn settle(&mut self, now: f64, record: &mut Record) {
        if !self.is_paused && (now > self.stretch.start || self.stretch.samples > 0) {
            record.stretches.push(Stretch { finish: now, ..self.stretch });
            self.note_observation(now);
            if self.pace > 0.0 {
                self.left = self.seconds_left(now) / self.pace;
            }
            self.alone += self.gained(now);
            self.worked = self.work_done(now);
        }
        self.stretch = Stretch { start: now, samples: 0, ..self.stretch };
    }

    /// Pauses it, and gives it its slot on the new host.
    pub(super) fn depart(&mut self, model: &Model, slot: Slot) {
        self.is_paused = true;
        self.may_move = false;
        self.stretch = Stretch { slot, rate: 0.0, ..self.stretch };
        self.pace = model.pace(self.task(), slot.host);
        self.speed = model.cluster.machine(slot.host).speed;
    }
}

#[derive(Clone)]
pub(crate) struct Host {
    pub id: MachineId,
    slots: usize,
    /// By task, with those that are still on their way here.
    pub tasks: Vec<ActiveTask>,
    /// The slots that tasks on their way out still hold.
    pub held: Vec<usize>,
    /// Goes up with each change of rates, which makes the earlier forecast of a phase's end stale.
    pub version: u32,
    /// The detected kinds, and the lowest affinity among them.
    pub seen: Mix,
    pub lowest_seen: f64,
    conflict_since: Option<f64>,
    past_conflict: f64,
}

impl Host {
    pub(crate) fn new(id: MachineId, slots: usize) -> Self {
        Self {
            id,
            slots,
            tasks: Vec::new(),
            held: Vec::new(),
            version: 0,
            seen: Mix::default(),
            lowest_seen: 1.0,
            conflict_since: None,
            past_conflict: 0.0,
        }
    }

    pub(crate) fn has_room(&self) -> bool {
        self.tasks.len() + self.held.len() < self.slots
    }

    /// The host must have room.
    pub(super) fn free_slot(&self) -> Slot {
        let is_used = |index| self.tasks.iter().any(|active| active.stretch.slot.index == index);
        let index = (0..self.slots).find(|&index| !self.held.contains(&index) && !is_used(index));
        Slot { host: self.id, index: index.expect("there is room") }
    }

    fn position(&self, task: TaskId) -> usize {
        self.tasks.partition_point(|active| active.task() < task)
    }

    /// The task must be here.
    pub(crate) fn active(&self, task: TaskId) -> &ActiveTask {
        &self.tasks[self.position(task)]
    }

    pub(super) fn active_mut(&mut self, task: TaskId) -> &mut ActiveTask {
        let position = self.position(task);
        &mut self.tasks[position]
    }

    pub(crate) fn add(&mut self, active: ActiveTask) {
        self.tasks.insert(self.position(active.task()), active);
    }

    pub(super) fn remove(&mut self, task: TaskId) -> ActiveTask {
        self.tasks.remove(self.position(task))
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = &ActiveTask> {
        self.tasks.iter().filter(|active| !active.is_paused)
    }

    /// Gives each task its rate beside its present neighbours. Returns the phase that will end first.
    pub(super) fn set_rates(
        &mut self,
        matrix: &Matrix,
        now: f64,
        record: &mut Record,
    ) -> Option<(f64, TaskId)> {
        let mix = Mix::of(self.running().map(|active| active.stretch.kind));
        let is_alone = self.running().count() == 1;
        for active in self.tasks.iter_mut().filter(|active| !active.is_paused) {
            let old = active.stretch;
            let neighbours = mix.without(active.stretch.kind);
            let is_in_conflict = matrix.is_conflict(matrix.lowest_beside(old.kind, neighbours));
            let rate = matrix.rate(old.kind, neighbours);
            if (rate, is_alone, is_in_conflict) != (old.rate, old.is_alone, old.is_in_conflict) {
                active.settle(now, record);
                active.stretch = Stretch { rate, is_alone, is_in_conflict, ..active.stretch };
            }
        }
        self.past_conflict = self.conflict_time(now);
        self.conflict_since = matrix.is_conflict(matrix.lowest(mix)).then_some(now);
        self.version += 1;
        self.running().map(|active| (active.phase_end(), active.task())).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Call when a task comes or goes, or a detected kind changes.
    pub(super) fn update_seen(&mut self, matrix: &Matrix) {
        self.seen = Mix::of(self.tasks.iter().filter_map(|active| active.detected));
        self.lowest_seen = matrix.lowest(self.seen);
    }

    /// The seconds so far in which two of its tasks truly conflicted.
    pub(crate) fn conflict_time(&self, now: f64) -> f64 {
        self.past_conflict + self.conflict_since.map_or(0.0, |since| now - since)
    }
}
