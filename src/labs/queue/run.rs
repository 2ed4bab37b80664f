//! The simulation. A step is one arrival, dispatch, start or finish.

use super::batch::Batch;
use super::history::History;
use super::model::{Job, Model};
use super::offers::Offer;
use super::picture::Seating;
use super::policies::Method;
use super::station::Station;
use crate::base::instant::no_later;
use crate::base::problem::Problem;
use crate::labs::LabRun;
use crate::labs::clock::Clock;
use crate::labs::waits::Waits;
use crate::scenario::{Cluster, MachineId, TaskId};
use std::cell::{OnceCell, RefCell};
use std::mem::{replace, take};
use std::rc::Rc;

/// In their order at one instant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// A task finishes there, or its transfer ends.
    Wake(MachineId),
    Arrive,
    Dispatch,
    Start(MachineId),
}

#[derive(Clone, Copy)]
pub enum Step {
    Nothing,
    /// `released` of the batch had been waiting for their predecessors.
    Arrived {
        released: usize,
    },
    Dispatched(Offer),
    /// From this place in the queue; any but 0 is a backfill.
    Started {
        machine: MachineId,
        job: Job,
        place: usize,
    },
    Finished(MachineId, TaskId),
}

#[derive(Clone)]
pub struct Run {
    pub model: Rc<Model>,
    pub history: Rc<RefCell<History>>,
    pub seating: Rc<RefCell<Seating>>,
    makespan: Rc<OnceCell<f64>>,
    pub stations: Vec<Station>,
    pub batch: Batch,
    pub latest: Step,
    pub steps: u32,
    pub finished: usize,
    pub now: f64,
    clock: Clock<Event>,
    /// By machine: whether a `Start` is on the clock.
    is_roused: Vec<bool>,
    /// How many of the model's arrivals have come.
    arrived: usize,
    waits: Waits,
    /// Rows that have arrived, and whose last predecessor has just finished.
    released: Vec<u32>,
}

pub fn start(cluster: Cluster, method: &'static Method) -> Result<Box<dyn LabRun>, Problem> {
    let waits = Waits::new(&cluster);
    let model = Model::new(cluster, method, &waits)?;
    let cluster = &model.cluster;
    let station = |machine| Station::new(cluster.scenario().machines[cluster.machine_row(machine)].clone());
    let stations: Vec<Station> = cluster.machines().map(station).collect();
    let mut run = Run {
        history: Rc::new(RefCell::new(History::new(cluster))),
        seating: Rc::default(),
        makespan: Rc::default(),
        batch: Batch::new(&model, &stations),
        latest: Step::Nothing,
        steps: 0,
        finished: 0,
        now: 0.0,
        clock: Clock::default(),
        is_roused: vec![false; stations.len()],
        arrived: 0,
        released: Vec::new(),
        model: Rc::new(model),
        stations,
        waits,
    };
    run.await_arrival();
    Ok(Box::new(run))
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.finished == self.model.runnable
    }

    /// Plays a fork to the end, the first time that it is asked.
    pub fn final_makespan(&self) -> f64 {
        *self.makespan.get_or_init(|| {
            let mut fork = self.clone();
            while !fork.is_finished() {
                fork.advance();
            }
            fork.now
        })
    }

    pub fn advance(&mut self) {
        self.steps += 1;
        self.latest = loop {
            let step = match self.clock.pop().expect("an unfinished run has events") {
                Event::Wake(machine) => self.wake(machine),
                Event::Arrive => self.arrive(),
                Event::Dispatch => Some(self.dispatch()),
                Event::Start(machine) => self.start_next(machine),
            };
            if let Some(step) = step {
                break step;
            }
        };
    }

    fn at_once(&mut self, event: Event) {
        self.clock.schedule(self.clock.now(), event);
    }

    fn rouse(&mut self, machine: MachineId) {
        if !replace(&mut self.is_roused[machine.index()], true) {
            self.at_once(Event::Start(machine));
        }
    }

    fn next_arrival(&self) -> Option<(u32, f64)> {
        self.model.arrivals.get(self.arrived).map(|&row| (row, self.model.kind(row).promise.arrival))
    }

    fn await_arrival(&mut self) {
        if let Some((_, time)) = self.next_arrival() {
            self.clock.schedule(time, Event::Arrive);
        }
    }

    fn arrive(&mut self) -> Option<Step> {
        let (mut rows, before) = (take(&mut self.released), self.arrived);
        let released = rows.iter().map(|&row| self.model.kind(row).ids.len()).sum();
        while let Some((row, time)) =
            self.next_arrival().filter(|&(_, time)| no_later(time, self.clock.now()))
        {
            (self.arrived, self.now) = (self.arrived + 1, self.now.max(time));
            if self.waits.is_ready(&self.model.cluster, TaskId(self.model.kind(row).ids.start)) {
                rows.push(row);
            }
        }
        if self.arrived > before {
            self.await_arrival();
        }
        if rows.is_empty() {
            return None;
        }
        if self.batch.left == 0 {
            self.at_once(Event::Dispatch);
        }
        self.batch.receive(&self.model, &rows);
        Some(Step::Arrived { released })
    }

    fn dispatch(&mut self) -> Step {
        let (offer, job) = self.batch.choose(&self.model, &self.stations, self.now);
        let station = &mut self.stations[offer.machine.index()];
        self.history.borrow_mut().send(
            self.steps,
            job.task,
            offer.machine,
            station.link_free(self.now),
            job.joined,
        );
        station.send(job);
        self.clock.schedule(job.joined, Event::Wake(offer.machine));
        if self.batch.left > 0 {
            self.at_once(Event::Dispatch);
        }
        Step::Dispatched(offer)
    }

    fn wake(&mut self, machine: MachineId) -> Option<Step> {
        let station = &mut self.stations[machine.index()];
        station.move_to(station.next_time().filter(|&time| no_later(time, self.clock.now()))?);
        self.rouse(machine);
        let finish = self.finish_next(machine);
        if finish.is_none() {
            self.stations[machine.index()].admit(&self.model);
        }
        finish
    }

    fn finish_next(&mut self, machine: MachineId) -> Option<Step> {
        let done = self.stations[machine.index()].pop_finished(&self.model)?;
        (self.finished, self.now) = (self.finished + 1, self.now.max(done.finish));
        self.history.borrow_mut().finish(self.steps, done.task);
        for task in self.waits.finish(&self.model.cluster, done.task) {
            let (row, kind) = (self.model.cluster.task_row(task) as u32, self.model.kind_of(task));
            // A row that is still to arrive will be found ready then.
            let has_arrived = self.next_arrival().is_none_or(|(_, next)| kind.promise.arrival < next);
            if kind.can_run && has_arrived && task.0 == kind.ids.start {
                self.released.push(row);
                self.at_once(Event::Arrive);
            }
        }
        Some(Step::Finished(machine, done.task))
    }

    fn start_next(&mut self, machine: MachineId) -> Option<Step> {
        self.is_roused[machine.index()] = false;
        let step = self.finish_next(machine).or_else(|| {
            let station = &mut self.stations[machine.index()];
            station.admit(&self.model);
            let place = station.pick(&self.model)?;
            let job = station.start(&self.model, place);
            self.now = self.now.max(station.now);
            self.history.borrow_mut().start(self.steps, job.task, station.now, station.now + job.seconds);
            self.clock.schedule(station.now + job.seconds, Event::Wake(machine));
            Some(Step::Started { machine, job, place })
        })?;
        self.rouse(machine);
        Some(step)
    }

    /// About how many bytes a copy takes.
    pub fn bytes(&self) -> usize {
        let stations: usize = self.stations.iter().map(Station::footprint).sum();
        let batch = self.batch.offers.footprint() + 4 * self.batch.behind.len();
        stations + batch + self.clock.footprint() + self.waits.footprint()
    }
}
