//! The cluster at one step, and the few things that a policy can do to it.

use super::events::Calendar;
use super::model::{JobId, Model, padded};
use super::round::{Deed, Next, Pick, Round};
use super::search::{fits, take_from, take_if_it_fits};
use super::tally::Tally;
use crate::labs::journal::Journal;
use crate::scenario::Stream;
use crate::schedule::Outcome;
use std::collections::BTreeMap;
use std::rc::Rc;

/// One run of a job.
#[derive(Clone, Copy)]
pub struct Stint {
    pub job: JobId,
    pub start: f64,
    pub finish: f64,
    pub outcome: Outcome,
}

#[derive(Clone, Copy)]
pub struct Running {
    pub since: f64,
    /// Tells its finish from that of an earlier run of the job.
    pub serial: u64,
}

/// A line of the pseudocode.
#[derive(Clone, Copy)]
pub enum Line {
    Wait,
    Shed,
    Policy(usize),
}

#[derive(Clone)]
pub struct State {
    pub model: Rc<Model>,
    pub calendar: Calendar,
    pub now: f64,
    /// Of the machines that are up.
    pub pool: Vec<f64>,
    /// Since when.
    pub waiting: BTreeMap<JobId, f64>,
    pub running: BTreeMap<JobId, Running>,
    /// Every unfinished job that has had to start over, and how often the other stream was the cause.
    pub evictions: BTreeMap<JobId, u32>,
    pub done: usize,
    /// `None` while there is one queue.
    pub leader: Option<Stream>,
    pub round: Round,
    pub told: Option<(Deed, Line)>,
    pub stints: Journal<Stint>,
    /// Times, each with the power of both streams from then on.
    pub powers: Journal<(f64, [f64; 2])>,
    pub switches: Journal<(f64, Option<Stream>)>,
    pub tally: Tally,
    starts: u64,
}

impl State {
    pub fn new(model: Rc<Model>, calendar: Calendar) -> Self {
        Self {
            calendar,
            now: 0.0,
            pool: model.whole.clone(),
            waiting: BTreeMap::new(),
            running: BTreeMap::new(),
            evictions: BTreeMap::new(),
            done: 0,
            leader: None,
            round: Round::default(),
            told: None,
            stints: Journal::default(),
            powers: Journal::default(),
            switches: Journal::default(),
            tally: Tally::new(model.resources.len()),
            starts: 0,
            model,
        }
    }

    /// Ends the step.
    pub fn tell(&mut self, deed: Deed, line: usize) {
        self.told = Some((deed, Line::Policy(line)));
    }

    pub fn stream_of(&self, job: JobId) -> Stream {
        self.model.jobs[job].stream
    }

    /// The value running in each stream.
    pub fn power(&self) -> [f64; 2] {
        self.model.values_by_stream(self.running.keys().copied())
    }

    /// The value waiting in each stream.
    pub fn backlog(&self) -> [f64; 2] {
        self.model.values_by_stream(self.waiting.keys().copied())
    }

    /// The pool less what these jobs hold. It is below 0 where they no longer fit.
    pub fn pool_less(&self, jobs: impl IntoIterator<Item = JobId>) -> Vec<f64> {
        let mut room: Vec<f64> = self.pool.iter().copied().map(padded).collect();
        take_from(&mut room, &self.model.needs_of(jobs));
        room
    }

    pub fn free(&self) -> Vec<f64> {
        self.pool_less(self.running.keys().copied()).into_iter().map(|room| room.max(0.0)).collect()
    }

    /// The search for the most valuable set of waiting jobs, from one stream or both, that fits the room.
    pub fn best_set(&self, stream: Option<Stream>, room: Vec<f64>, most_value: f64) -> Box<Pick> {
        let is_in = |&job: &JobId| stream.is_none_or(|stream| self.stream_of(job) == stream);
        let among = self.waiting.keys().copied().filter(is_in).collect();
        let budget = self.model.cluster.scenario().admit.budget;
        Box::new(Pick { stream, ..Pick::searching(&self.model, among, room, most_value, budget) })
    }

    /// A whole round for a policy that needs no search.
    pub fn admit_by(&mut self, choose: fn(&Model, &[JobId], &[f64]) -> Vec<JobId>, line: usize) -> Next {
        let (among, room) = (self.round.waiting.clone(), self.round.room.clone());
        let chosen = choose(&self.model, &among, &room);
        self.admit(Rc::new(Pick { among, room, stream: None, chosen, search: None }), line);
        Next::Round
    }

    pub fn admit(&mut self, pick: Rc<Pick>, line: usize) {
        for &job in &pick.chosen {
            let since = self.waiting.remove(&job).expect("a policy chooses among the waiting jobs");
            self.tally.note_wait(self.stream_of(job), self.now - since, !self.evictions.contains_key(&job));
            self.starts += 1;
            self.running.insert(job, Running { since: self.now, serial: self.starts });
            self.calendar.expect_finish(self.now + self.model.jobs[job].seconds, job, self.starts);
        }
        self.round.started.extend(&pick.chosen);
        self.tell(Deed::Started(pick), line);
    }

    pub fn end_stint(&mut self, job: JobId, outcome: Outcome) -> f64 {
        let start = self.running.remove(&job).expect("only a running job can stop").since;
        self.stints.push(Stint { job, start, finish: self.now, outcome });
        self.now - start
    }

    /// Sends running jobs back to the queue, to start over.
    pub fn requeue(&mut self, jobs: &[JobId], outcome: Outcome) {
        for &job in jobs {
            let seconds = self.end_stint(job, outcome);
            self.tally.note_setback(outcome, seconds * self.model.mean_speed);
            *self.evictions.entry(job).or_default() += u32::from(outcome == Outcome::Evicted);
            self.waiting.insert(job, self.now);
        }
        self.powers.push((self.now, self.power()));
    }

    /// Just enough of these running jobs to leave room for `needs`, least valuable first. `None` if all of
    /// them are not enough.
    pub fn victims(&self, mut candidates: Vec<JobId>, needs: &[f64]) -> Option<Vec<JobId>> {
        let model = &*self.model;
        // Among equals the one that started last loses the least work.
        candidates.sort_by(|a, b| {
            let by_value = model.jobs[*a].value.total_cmp(&model.jobs[*b].value);
            by_value.then(self.running[b].since.total_cmp(&self.running[a].since)).then(b.cmp(a))
        });
        // Stopping them all and keeping whichever fits, from the top, stops none in vain.
        let mut sorted = candidates.clone();
        sorted.sort_unstable();
        let mut room =
            self.pool_less(self.running.keys().copied().filter(|job| sorted.binary_search(job).is_err()));
        room.iter_mut().for_each(|room| *room = room.max(0.0));
        if !fits(needs, &room) {
            return None;
        }
        take_from(&mut room, needs);
        let must_go = |&job: &JobId| !take_if_it_fits(model.needs(job), &mut room);
        let mut victims: Vec<JobId> = candidates.into_iter().rev().filter(must_go).collect();
        victims.reverse();
        Some(victims)
    }

    pub fn switch(&mut self, leader: Option<Stream>, line: usize) {
        self.leader = leader;
        self.switches.push((self.now, leader));
        self.tell(Deed::Switched, line);
    }

    /// By start and then by arrival, with those that are still running.
    pub fn all_stints(&self) -> Vec<Stint> {
        let unfinished = |(&job, running): (&JobId, &Running)| Stint {
            job,
            start: running.since,
            finish: f64::INFINITY,
            outcome: Outcome::Running,
        };
        let mut stints: Vec<Stint> =
            self.stints.iter().copied().chain(self.running.iter().map(unfinished)).collect();
        stints.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.job.cmp(&b.job)));
        stints
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        let jobs = self.waiting.len() + self.running.len() + self.evictions.len();
        let histories = self.stints.footprint() + self.powers.footprint() + self.switches.footprint();
        1000 + 40 * jobs + histories + self.calendar.footprint()
    }
}
