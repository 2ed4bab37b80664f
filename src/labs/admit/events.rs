//! Arrivals, finishes and outages. All those of one instant begin one round.

use super::model::{JobId, Model};
use super::round::{Deed, News, Round};
use super::state::{Line, State};
use crate::labs::clock::Clock;
use crate::labs::waits::Waits;
use crate::schedule::Outcome;
use std::rc::Rc;

/// In the order in which those of one instant happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Finish {
        job: JobId,
        serial: u64,
    },
    /// One more, or one fewer, of a row's outages is under way. They may overlap.
    Outage {
        row: usize,
        change: i32,
    },
    Arrival,
}

#[derive(Clone)]
pub struct Calendar {
    clock: Clock<Event>,
    waits: Waits,
    /// The jobs before this one have arrived. Only its own arrival is on the clock, which keeps a fork small.
    next_arrival: JobId,
    /// By row of machines.
    outages: Vec<i32>,
}

impl Calendar {
    pub fn new(model: &Model, waits: Waits) -> Self {
        let (mut clock, machines) = (Clock::default(), &model.cluster.scenario().machines);
        for (row, machine) in machines.iter().enumerate().filter(|(_, machine)| machine.count > 0) {
            for outage in &machine.outages {
                clock.schedule(outage.from, Event::Outage { row, change: 1 });
                clock.schedule(outage.to, Event::Outage { row, change: -1 });
            }
        }
        if let Some(job) = model.jobs.first() {
            clock.schedule(job.arrival, Event::Arrival);
        }
        Self { clock, waits, next_arrival: 0, outages: vec![0; machines.len()] }
    }

    pub fn expect_finish(&mut self, time: f64, job: JobId, serial: u64) {
        self.clock.schedule(time, Event::Finish { job, serial });
    }

    pub fn next_time(&self) -> Option<f64> {
        self.clock.next_time()
    }

    pub fn is_up(&self, row: usize) -> bool {
        self.outages[row] <= 0
    }

    pub fn footprint(&self) -> usize {
        self.clock.footprint() + self.waits.footprint() + size_of_val(&*self.outages)
    }
}

impl State {
    /// Moves on to the next instant at which something happens.
    pub fn begin_round(&mut self, step: u64) {
        let (before, power_before) = (self.now, self.power());
        let news = loop {
            let first = self.calendar.clock.pop().expect("an unfinished job waits for some event");
            if let Some(news) = self.take_instant(first) {
                break news;
            }
        };
        if !(news.back_up.is_empty() && news.gone_down.is_empty()) {
            let rows = 0..self.calendar.outages.len();
            self.pool = self.model.pool_of(rows.filter(|&row| self.calendar.is_up(row)));
        }
        let is_same_instant = self.round.number > 0 && self.now == before;
        self.round = Round {
            number: self.round.number + 1,
            first_step: if is_same_instant { self.round.first_step } else { step },
            power_before_loss: (!news.gone_down.is_empty()).then_some(power_before[0] + power_before[1]),
            ..Round::default()
        };
        self.note_queue();
        self.told = Some((Deed::Began(Rc::new(news)), Line::Wait));
    }

    /// `None` if its events change nothing, such as the finish of a run that was evicted.
    fn take_instant(&mut self, first: Event) -> Option<News> {
        self.pass_time(self.calendar.clock.now());
        let (model, mut news, mut rows) = (self.model.clone(), News::default(), Vec::new());
        let mut next = Some(first);
        while let Some(event) = next {
            match event {
                Event::Finish { job, serial } => {
                    if self.running.get(&job).is_some_and(|running| running.serial == serial) {
                        self.finish(job, &mut news);
                    }
                }
                Event::Outage { row, change } => {
                    rows.push((row, self.calendar.is_up(row)));
                    self.calendar.outages[row] += change;
                }
                Event::Arrival => {
                    let job = self.calendar.next_arrival;
                    let is_ready = self.calendar.waits.is_ready(&model.cluster, model.jobs[job].task);
                    if is_ready { &mut news.arrived } else { &mut news.held }.push(job);
                    self.calendar.next_arrival += 1;
                    if let Some(job) = model.jobs.get(job + 1) {
                        self.calendar.clock.schedule(job.arrival, Event::Arrival);
                    }
                }
            }
            next = self.calendar.clock.pop_due();
        }
        rows.dedup_by_key(|&mut (row, _)| row);
        for (row, was_up) in rows.into_iter().filter(|&(row, was_up)| self.calendar.is_up(row) != was_up) {
            if was_up { &mut news.gone_down } else { &mut news.back_up }.push(row);
        }
        self.waiting.extend(news.arrived.iter().chain(&news.released).map(|&job| (job, self.now)));
        let lists = [&news.finished, &news.back_up, &news.gone_down, &news.arrived, &news.held];
        lists.iter().any(|list| !list.is_empty()).then_some(news)
    }

    fn finish(&mut self, job: JobId, news: &mut News) {
        self.end_stint(job, Outcome::Done);
        self.evictions.remove(&job);
        self.done += 1;
        self.tally.makespan = self.now;
        news.finished.push(job);
        let followers = self.calendar.waits.finish(&self.model.cluster, self.model.jobs[job].task);
        let jobs = followers.into_iter().filter_map(|task| self.model.job_of[task.index()]);
        news.released.extend(jobs.filter(|&job| job < self.calendar.next_arrival));
    }

    /// The running jobs that no longer fit the pool, least valuable first.
    pub fn overflow(&self) -> Vec<JobId> {
        if self.round.power_before_loss.is_none() {
            return Vec::new();
        }
        let nothing = vec![0.0; self.pool.len()];
        self.victims(self.running.keys().copied().collect(), &nothing).expect("stopping every job is enough")
    }

    pub fn shed(&mut self) {
        let jobs = self.overflow();
        self.requeue(&jobs, Outcome::Stopped);
        self.note_queue();
        self.told = Some((Deed::Stopped(jobs), Line::Shed));
    }

    fn note_queue(&mut self) {
        (self.round.waiting, self.round.room) = (self.waiting.keys().copied().collect(), self.free());
    }

    pub fn end_round(&mut self) {
        self.round.is_decided = true;
        self.powers.push((self.now, self.power()));
        self.tally.note_round(self.retention(), self.round.gap);
    }

    /// Of this round, if it follows a loss of resources on which something was running.
    pub fn retention(&self) -> Option<f64> {
        let before = self.round.power_before_loss.filter(|&power| power > 0.0 && !self.is_finished())?;
        Some(self.power().iter().sum::<f64>() / before)
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.model.jobs.len()
    }
}
