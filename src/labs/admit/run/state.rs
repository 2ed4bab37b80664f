//! The cluster at one step, and the few things that a policy can do to it.

use super::calendar::Calendar;
use super::pick::{Limits, Pick};
use super::round::Round;
use super::step::{Searching, Step};
use super::tally::Tally;
use super::waiting_index::{Order, WaitingIndex};
use crate::base::order::Orderable;
use crate::labs::admit::model::{JobId, Model, padded, sum};
use crate::labs::admit::search::{fits, take_from, take_if_it_fits};
use crate::labs::journal::Journal;
use crate::scenario::Stream;
use crate::schedule::{Outcome, Unscheduled};
use crate::script::Script;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// One run of a job.
#[derive(Clone, Copy)]
pub(crate) struct JobRun {
    pub job: JobId,
    pub start: f64,
    pub finish: f64,
    pub outcome: Outcome,
}

#[derive(Clone, Copy)]
pub(crate) struct Running {
    pub since: f64,
    /// Tells its finish from that of an earlier run of the job.
    pub serial: u64,
}

#[derive(Clone)]
pub(crate) struct State {
    pub model: Rc<Model>,
    pub calendar: Calendar,
    pub now: f64,
    /// Of the machines that are up.
    pub pool: Vec<f64>,
    /// Since when.
    pub waiting: BTreeMap<JobId, f64>,
    index: WaitingIndex,
    pub running: BTreeMap<JobId, Running>,
    /// Every unfinished job that has had to start over, and how often the other stream was the cause.
    pub evictions: BTreeMap<JobId, u32>,
    pub done: usize,
    /// `None` while there is one queue.
    pub leader: Option<Stream>,
    pub round: Round,
    pub script: Option<Script>,
    /// Jobs wait, and no round is left to come.
    pub is_abandoned: bool,

    pub runs: Journal<JobRun>,
    /// Times, each with the power of both streams from then on.
    pub powers: Journal<(f64, [f64; 2])>,
    pub switches: Journal<(f64, Option<Stream>)>,
    pub tally: Tally,
    starts: u64,
}

impl State {
    pub fn new(model: Rc<Model>, calendar: Calendar, script: Option<Script>) -> Self {
        Self {
            calendar,
            now: 0.0,
            pool: model.whole.clone(),
            waiting: BTreeMap::new(),
            index: WaitingIndex::new(&model),
            running: BTreeMap::new(),
            evictions: BTreeMap::new(),
            done: 0,
            leader: None,
            round: Round::default(),
            script,
            is_abandoned: false,

            runs: Journal::default(),
            powers: Journal::default(),
            switches: Journal::default(),
            tally: Tally::new(model.resources.len()),
            starts: 0,
            model,
        }
    }

    pub(crate) fn stream_of(&self, job: JobId) -> Stream {
        self.model.jobs[job].stream
    }

    /// The value running in each stream.
    pub fn power(&self) -> [f64; 2] {
        self.model.values_by_stream(self.running.keys().copied())
    }

    pub(crate) fn total_power(&self) -> f64 {
        sum(self.power().into_iter())
    }

    /// The value waiting in each stream.
    pub(crate) fn backlog(&self) -> [f64; 2] {
        self.model.values_by_stream(self.waiting.keys().copied())
    }

    /// The pool less what these jobs hold. It is below 0 where they no longer fit.
    pub(crate) fn pool_less(&self, jobs: impl IntoIterator<Item = JobId>) -> Vec<f64> {
        let mut room: Vec<f64> = self.pool.iter().copied().map(padded).collect();
        take_from(&mut room, &self.model.needs_of(jobs));
        room
    }

    pub(crate) fn room_beside(&self, jobs: impl IntoIterator<Item = JobId>) -> Vec<f64> {
        self.pool_less(jobs).into_iter().map(|room| room.max(0.0)).collect()
    }

    pub fn free(&self) -> Vec<f64> {
        self.room_beside(self.running.keys().copied())
    }

    /// Of this round, if it follows a loss of resources on which something was running.
    pub fn retention(&self) -> Option<f64> {
        let before = self.round.power_before_loss.filter(|&power| power > 0.0 && !self.is_finished())?;
        Some(self.total_power() / before)
    }

    pub fn is_finished(&self) -> bool {
        self.is_abandoned || self.done == self.model.jobs.len()
    }

    /// Those that cannot run, and those that the script left waiting.
    pub(crate) fn unscheduled(&self) -> Vec<Unscheduled> {
        let left =
            self.waiting.keys().take_while(|_| self.is_abandoned).map(|&job| self.model.jobs[job].task);
        self.calendar.waits.with_refused(&self.model.cluster, &self.model.unscheduled, left)
    }

    /// The power, divided by the sum over resources of the highest value that runs on it or waits for it.
    pub fn use_coefficient(&self) -> Option<f64> {
        let mut highest = self.index.highest_values(&self.model);
        for &job in self.running.keys() {
            let asked = highest.iter_mut().zip(self.model.needs(job)).filter(|(_, need)| **need > 0.0);
            asked.for_each(|(highest, _)| *highest = self.model.jobs[job].value.max(*highest));
        }
        let total = sum(highest.into_iter());
        (total > 0.0).then(|| self.total_power() / total)
    }

    /// The most valuable set of waiting jobs within the limits. Each call searches one slice further.
    pub(crate) fn best_set(&mut self, limits: Limits) -> Result<Rc<Pick>, Searching> {
        let mut pick = self.round.searching.take().unwrap_or_else(|| {
            let is_in = |&job: &JobId| limits.stream.is_none_or(|stream| self.stream_of(job) == stream);
            let among = self.waiting.keys().copied().filter(is_in).collect();
            Pick::searching(&self.model, among, limits, self.model.cluster.scenario().admit.budget)
        });
        if pick.advance() {
            let pick = Rc::new(pick);
            self.round.note_search(&pick);
            return Ok(pick);
        }
        let search = self.round.searching.insert(pick).search.as_ref().expect("only a search takes time");
        Err(Searching { nodes: search.nodes, value: search.value(), bound: search.bound() })
    }

    /// The queue that the policy was given in this round, by arrival.
    pub(crate) fn round_queue(&self) -> Rc<[JobId]> {
        let mut jobs: BTreeSet<JobId> = self.waiting.keys().chain(&self.round.started).copied().collect();
        self.round.evicted.iter().for_each(|job| _ = jobs.remove(job));
        jobs.into_iter().collect()
    }

    pub(super) fn enqueue(&mut self, job: JobId) {
        if self.waiting.insert(job, self.now).is_none() {
            self.index.insert(&self.model, job);
        }
    }

    /// Goes through the waiting jobs in this order, and starts each that still fits.
    pub(crate) fn start_what_fits(&mut self, order: Order) -> Step {
        let chosen = self.index.take(&self.model, &self.round.room, order);
        self.start_these(chosen)
    }

    /// Starts jobs that were chosen from the round's whole queue.
    pub(crate) fn start_these(&mut self, chosen: Vec<JobId>) -> Step {
        let (among, room) = (Rc::default(), self.round.room.clone());
        self.start(Rc::new(Pick { among, is_among_all: true, room, stream: None, chosen, search: None }))
    }

    pub fn start(&mut self, pick: Rc<Pick>) -> Step {
        for &job in &pick.chosen {
            let since = self.waiting.remove(&job).expect("a policy chooses among the waiting jobs");
            self.index.remove(&self.model, job);
            self.tally.note_wait(self.stream_of(job), self.now - since, !self.evictions.contains_key(&job));
            self.starts += 1;
            self.running.insert(job, Running { since: self.now, serial: self.starts });
            self.calendar.expect_finish(self.now + self.model.jobs[job].seconds, job, self.starts);
        }
        self.round.started.extend(&pick.chosen);
        Step::Started(pick)
    }

    pub(super) fn end_run(&mut self, job: JobId, outcome: Outcome) -> f64 {
        let start = self.running.remove(&job).expect("only a running job can stop").since;
        self.runs.push(JobRun { job, start, finish: self.now, outcome });
        self.now - start
    }

    /// Sends running jobs back to the queue, to start over.
    pub(crate) fn requeue(&mut self, jobs: &[JobId], outcome: Outcome) {
        for &job in jobs {
            let seconds = self.end_run(job, outcome);
            self.tally.note_setback(outcome, seconds * self.model.mean_speed);
            *self.evictions.entry(job).or_default() += u32::from(outcome == Outcome::Evicted);
            self.enqueue(job);
        }
        self.powers.push((self.now, self.power()));
    }

    /// Just enough of these running jobs to leave room for `needs`, least valuable first. `None` if all of
    /// them are not enough.
    pub(crate) fn victims(&self, mut candidates: Vec<JobId>, needs: &[f64]) -> Option<Vec<JobId>> {
        let model = &*self.model;
        // Among equals the one that started last loses the least work.
        candidates.order_by(|a, b| {
            let by_value = model.jobs[*a].value.total_cmp(&model.jobs[*b].value);
            by_value.then(self.running[b].since.total_cmp(&self.running[a].since)).then(b.cmp(a))
        });
        // Stopping them all and keeping whichever fits, from the top, stops none in vain.
        let mut sorted = candidates.clone();
        sorted.order();
        let mut room =
            self.room_beside(self.running.keys().copied().filter(|job| sorted.binary_search(job).is_err()));
        if !fits(needs, &room) {
            return None;
        }
        take_from(&mut room, needs);
        let must_go = |&job: &JobId| !take_if_it_fits(model.needs(job), &mut room);
        let mut victims: Vec<JobId> = candidates.into_iter().rev().filter(must_go).collect();
        victims.reverse();
        Some(victims)
    }

    pub fn switch(&mut self, leader: Option<Stream>) -> Step {
        self.leader = leader;
        self.switches.push((self.now, leader));
        Step::Switched
    }

    /// By start and then by arrival, with those that are still running.
    pub(crate) fn all_runs(&self) -> Vec<JobRun> {
        let unfinished = |(&job, running): (&JobId, &Running)| JobRun {
            job,
            start: running.since,
            finish: f64::INFINITY,
            outcome: Outcome::Running,
        };
        let mut runs: Vec<JobRun> =
            self.runs.iter().copied().chain(self.running.iter().map(unfinished)).collect();
        runs.order_by(|a, b| a.start.total_cmp(&b.start).then(a.job.cmp(&b.job)));
        runs
    }

    /// About how many bytes a copy takes.
    pub(crate) fn footprint(&self) -> usize {
        let jobs = self.waiting.len() + self.running.len() + self.evictions.len();
        let histories = self.runs.footprint() + self.powers.footprint() + self.switches.footprint();
        1000 + 40 * jobs + histories + self.calendar.footprint() + self.index.footprint()
    }
}
