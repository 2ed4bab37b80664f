//! A host and the tasks on it: who holds which slot, and how fast each progresses.

use super::history::Sightings;
use super::matrix::{Kind, Matrix, Mix};
use super::model::Model;
use super::monitor::{SAMPLES_A_PHASE, Watch};
use super::record::{Record, Seat, Stretch};
use crate::scenario::{MachineId, TaskId};

/// A task that has started and not finished.
#[derive(Clone)]
pub struct Job {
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
    pub watch: Watch,
    pub samples_left: u32,
    /// What the scheduler has been told.
    pub detected: Option<Kind>,
    /// When its kind changed, until the monitor reports that.
    pub unreported_since: Option<f64>,
    /// A detected change on its host allows it one move.
    pub may_move: bool,
    pub sightings: Sightings,
}

impl Job {
    pub fn new(model: &Model, task: TaskId, seat: Seat, now: f64, waited: f64) -> Self {
        let span = model.row(task).spans[0];
        let stretch = Stretch {
            task,
            seat,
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
            pace: model.pace(task, seat.host),
            speed: model.cluster.machine(seat.host).speed,
            alone: 0.0,
            worked: 0.0,
            is_paused: false,
            waited,
            started: now,
            landed: now,
            watch: Watch::new(model.settings(), task),
            samples_left: SAMPLES_A_PHASE,
            detected: None,
            unreported_since: None,
            may_move: false,
            sightings: Sightings::default(),
        }
    }

    pub fn task(&self) -> TaskId {
        self.stretch.task
    }

    /// What the open stretch has achieved, as seconds alone.
    fn gained(&self, now: f64) -> f64 {
        (now - self.stretch.start) * self.stretch.rate
    }

    /// What is left of the phase, as seconds alone.
    pub fn seconds_left(&self, now: f64) -> f64 {
        (self.left * self.pace - self.gained(now)).max(0.0)
    }

    pub fn work_done(&self, now: f64) -> f64 {
        self.worked + self.gained(now) * self.speed
    }

    /// If its rate holds. It must not be paused.
    pub fn phase_end(&self) -> f64 {
        self.stretch.start + self.left * self.pace / self.stretch.rate
    }

    /// Call before its company or its detected kind changes.
    pub fn note_sighting(&mut self, now: f64) {
        self.sightings.note(self.detected.filter(|_| self.stretch.is_alone), self.work_done(now));
    }

    /// Ends the open stretch, and opens another like it.
    pub fn settle(&mut self, now: f64, record: &mut Record) {
        if !self.is_paused && (now > self.stretch.start || self.stretch.samples > 0) {
            record.stretches.push(Stretch { finish: now, ..self.stretch });
            self.note_sighting(now);
            if self.pace > 0.0 {
                self.left = self.seconds_left(now) / self.pace;
            }
            (self.alone, self.worked) = (self.alone + self.gained(now), self.work_done(now));
        }
        (self.stretch.start, self.stretch.samples) = (now, 0);
    }

    /// Pauses it, and gives it its seat on the new host.
    pub fn depart(&mut self, model: &Model, seat: Seat) {
        (self.is_paused, self.may_move) = (true, false);
        (self.stretch.seat, self.stretch.rate) = (seat, 0.0);
        (self.pace, self.speed) =
            (model.pace(self.task(), seat.host), model.cluster.machine(seat.host).speed);
    }
}

#[derive(Clone)]
pub struct Host {
    pub id: MachineId,
    slots: usize,
    /// By task, with those that are still on their way here.
    pub jobs: Vec<Job>,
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
    pub fn new(id: MachineId, slots: usize) -> Self {
        let (jobs, held, seen) = Default::default();
        Self {
            id,
            slots,
            jobs,
            held,
            version: 0,
            seen,
            lowest_seen: 1.0,
            conflict_since: None,
            past_conflict: 0.0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.jobs.len() + self.held.len() < self.slots
    }

    /// The host must have room.
    pub fn free_seat(&self) -> Seat {
        let is_taken = |slot: &usize| {
            self.held.contains(slot) || self.jobs.iter().any(|job| job.stretch.seat.slot == *slot)
        };
        Seat { host: self.id, slot: (0..self.slots).find(|slot| !is_taken(slot)).expect("there is room") }
    }

    fn position(&self, task: TaskId) -> usize {
        self.jobs.partition_point(|job| job.task() < task)
    }

    /// The task must be here.
    pub fn job(&self, task: TaskId) -> &Job {
        &self.jobs[self.position(task)]
    }

    pub fn job_mut(&mut self, task: TaskId) -> &mut Job {
        let position = self.position(task);
        &mut self.jobs[position]
    }

    pub fn add(&mut self, job: Job) {
        self.jobs.insert(self.position(job.task()), job);
    }

    pub fn remove(&mut self, task: TaskId) -> Job {
        self.jobs.remove(self.position(task))
    }

    pub fn running(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter().filter(|job| !job.is_paused)
    }

    /// Gives each task its rate beside its present neighbours. Returns the phase that will end first.
    pub fn set_rates(&mut self, matrix: &Matrix, now: f64, record: &mut Record) -> Option<(f64, TaskId)> {
        let (mix, is_alone) =
            (Mix::of(self.running().map(|job| job.stretch.kind)), self.running().count() == 1);
        for job in self.jobs.iter_mut().filter(|job| !job.is_paused) {
            let (old, neighbours) = (job.stretch, mix.without(job.stretch.kind));
            let is_in_conflict = matrix.is_conflict(matrix.lowest_beside(old.kind, neighbours));
            let new = (matrix.rate(old.kind, neighbours), is_alone, is_in_conflict);
            if new != (old.rate, old.is_alone, old.is_in_conflict) {
                job.settle(now, record);
                (job.stretch.rate, job.stretch.is_alone, job.stretch.is_in_conflict) = new;
            }
        }
        self.past_conflict = self.conflict_time(now);
        self.conflict_since = matrix.is_conflict(matrix.lowest(mix)).then_some(now);
        self.version += 1;
        self.running().map(|job| (job.phase_end(), job.task())).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Call when a task comes or goes, or a detected kind changes.
    pub fn look_again(&mut self, matrix: &Matrix) {
        self.seen = Mix::of(self.jobs.iter().filter_map(|job| job.detected));
        self.lowest_seen = matrix.lowest(self.seen);
    }

    /// The seconds so far in which two of its tasks truly conflicted.
    pub fn conflict_time(&self, now: f64) -> f64 {
        self.past_conflict + self.conflict_since.map_or(0.0, |since| now - since)
    }
}
