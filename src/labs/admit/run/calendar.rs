//! What is still to happen: arrivals, finishes and outages.

use crate::labs::admit::model::{JobId, Model};
use crate::labs::clock::Clock;
use crate::labs::waits::Waits;

/// In the order in which those of one instant happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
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
pub(crate) struct Calendar {
    pub clock: Clock<Event>,
    pub waits: Waits,
    /// The jobs before this one have arrived. Only its own arrival is on the clock, which keeps a fork small.
    pub next_arrival: JobId,
    /// By row of machines.
    pub outages: Vec<i32>,
}

impl Calendar {
    pub fn new(model: &Model, waits: Waits) -> Self {
        let mut clock = Clock::default();
        let machines = &model.cluster.scenario().machines;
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

    pub(super) fn expect_finish(&mut self, time: f64, job: JobId, serial: u64) {
        self.clock.schedule(time, Event::Finish { job, serial });
    }

    pub(crate) fn next_time(&self) -> Option<f64> {
        self.clock.next_time()
    }

    pub(crate) fn is_up(&self, row: usize) -> bool {
        self.outages[row] <= 0
    }

    pub(crate) fn footprint(&self) -> usize {
        self.clock.footprint() + self.waits.footprint() + size_of_val(&*self.outages)
    }
}
