//! The state of a run: pods arrive, are placed or wait, finish, lose their node, and are started and stopped.

use super::decision::Decision;
use super::nodes::Nodes;
use super::queue::Queue;
use super::scoring::Method;
use super::step::{Reading, Step};
use crate::base::instant::{earlier, no_later};
use crate::base::problem::Problem;
use crate::labs::clock::Clock;
use crate::labs::place::model::Model;
use crate::labs::place::model::autoscaler::{self, FIRST_CHECK};
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::schedule::{Outcome, Run};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Those of one instant happen in this order, and all before any pod is placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Finish(TaskId, usize),
    Up(usize),
    Down(usize),
    Check { row: usize, number: u32 },
    Arrive(usize),
}

#[derive(Clone, Copy)]
enum Next {
    Event(Event),
    Try(TaskId),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Untried,
    Pending,
    /// Running or done, by the number of its stay.
    Placed(u32),
    /// The autoscaler does not want it.
    Spare,
}

/// One pod's time on one node.
#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub run: Run,
    pub first_step: u64,
    last_step: Option<u64>,
    pub breaks_a_rule: bool,
    pub preferences_met: u32,
}

#[derive(Clone)]
pub(crate) struct Placing {
    pub model: Rc<Model>,
    pub method: Method,
    pub nodes: Nodes,
    pub phases: Vec<Phase>,
    pub stays: Vec<Stay>,
    pub steps: u64,
    pub now: f64,
    pub latest: Step,
    pub last_tried: Option<TaskId>,
    /// A second policy's run, which pictures keep here from one to the next.
    pub rival: Rc<RefCell<Option<Placing>>>,
    clock: Clock<Event>,
    queue: Queue,
    /// Looking one step ahead is how a step knows that it is the last.
    next: Option<Next>,
    /// By node and stay.
    residents: BTreeSet<(u32, u32)>,
    /// The nodes that have gained room since pending pods were last looked at.
    freed: BTreeSet<usize>,
    /// The copies that each autoscaled entry should have.
    wanted: BTreeMap<usize, u32>,
}

impl Placing {
    pub(crate) fn new(cluster: Cluster, method: Method) -> Result<Self, Problem> {
        let model = Rc::new(Model::new(cluster, method.reads)?);
        let mut clock = Clock::default();
        let mut phases = Vec::new();
        let tasks = model.cluster.scenario().tasks.iter().enumerate();
        for (row, task) in tasks.filter(|(_, task)| task.count > 0) {
            clock.schedule(task.arrival, Event::Arrive(row));
            let at_first = task.autoscale.as_ref().map_or(task.count, |autoscale| autoscale.min);
            let phase = |copy| if copy < at_first { Phase::Untried } else { Phase::Spare };
            phases.extend((0..task.count).map(phase));
        }
        for node in (0..model.node_count()).filter(|_| !phases.is_empty()) {
            for &(from, to) in model.outages(node) {
                clock.schedule(from, Event::Down(node));
                clock.schedule(to, Event::Up(node));
            }
        }
        let mut placing = Self {
            nodes: Nodes::empty(&model),
            model,
            method,
            phases,
            stays: Vec::new(),
            steps: 0,
            now: 0.0,
            latest: Step::Begin,
            last_tried: None,
            rival: Rc::default(),
            clock,
            queue: Queue::default(),
            next: None,
            residents: BTreeSet::new(),
            freed: BTreeSet::new(),
            wanted: BTreeMap::new(),
        };
        placing.next = placing.look_ahead();
        Ok(placing)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    pub(crate) fn advance(&mut self) {
        let Some(next) = self.next else { return };
        self.steps += 1;
        self.now = self.clock.now();
        self.latest = match next {
            Next::Try(pod) => self.place(pod),
            Next::Event(Event::Finish(_, stay)) => {
                self.end(stay, Outcome::Done);
                Step::Finished { stay }
            }
            Next::Event(Event::Down(node)) => self.take_down(node),
            Next::Event(Event::Up(node)) => {
                self.nodes.bring_up(node);
                self.freed.insert(node);
                Step::Up { node }
            }
            Next::Event(Event::Check { row, number }) => Step::Checked(self.scale(row, number)),
            Next::Event(Event::Arrive(_)) => unreachable!("an arrival is no step"),
        };
        self.next = self.look_ahead();
    }

    fn look_ahead(&mut self) -> Option<Next> {
        loop {
            match self.clock.pop_due() {
                Some(Event::Arrive(row)) => self.arrive(row),
                Some(Event::Finish(_, stay)) if self.stays[stay].run.outcome != Outcome::Running => {}
                Some(event) => return Some(Next::Event(event)),
                None => {
                    if let Some(pod) = self.next_to_try() {
                        return Some(Next::Try(pod));
                    }
                    self.clock
                        .next_time()
                        .filter(|&time| self.model.horizon.is_none_or(|end| no_later(time, end)))?;
                    let event = self.clock.pop()?;
                    self.clock.schedule(self.clock.now(), event);
                }
            }
        }
    }

    fn next_to_try(&mut self) -> Option<TaskId> {
        let model = &*self.model;
        let nodes = &self.nodes;
        let freed = std::mem::take(&mut self.freed);
        if !freed.is_empty() {
            self.queue.wake(|pod| {
                let has_room = |&node: &usize| nodes.has_room(model, node, &model.workload(pod).request);
                model.terms.binds(model.cluster.task_row(pod))
                    || freed.range(model.nodes_for(pod)).any(has_room)
            });
        }
        self.queue.next(|pod| Decision::new(model, nodes, pod).candidates().next().is_some())
    }

    fn arrive(&mut self, row: usize) {
        let model = &self.model;
        let task = &self.model.cluster.scenario().tasks[row];
        let mut pods = model.workloads[row].pods.clone();
        if let Some(autoscale) = &task.autoscale {
            pods.end = pods.start + autoscale.min;
            self.wanted.insert(row, autoscale.min);
            let check = Event::Check { row, number: FIRST_CHECK };
            self.clock.schedule(autoscaler::check_time(task, FIRST_CHECK), check);
        }
        pods.for_each(|pod| self.queue.add(model, TaskId(pod)));
    }

    fn place(&mut self, pod: TaskId) -> Step {
        let model = &*self.model;
        let decision = Decision::new(model, &self.nodes, pod);
        self.last_tried = Some(pod);
        let Some(offer) = (self.method.pick)(&decision) else {
            self.queue.hold(model, pod);
            self.phases[pod.index()] = Phase::Pending;
            return Step::Pending(pod);
        };
        let node = offer.node();
        let machine = MachineId(node as u32);
        let stay = self.stays.len();
        let start = self.now;
        self.stays.push(Stay {
            run: Run { task: pod, machine, start, finish: f64::INFINITY, outcome: Outcome::Running },
            first_step: self.steps,
            last_step: None,
            breaks_a_rule: decision.breaks_a_rule(node),
            preferences_met: offer.preferences_met,
        });
        let before = std::mem::replace(&mut self.phases[pod.index()], Phase::Placed(stay as u32));
        self.queue.remove(model, pod);
        self.nodes.add(model, pod, node);
        self.residents.insert((machine.0, stay as u32));
        if model.is_free(pod) {
            self.nodes.next_in_turn = node + 1;
        }
        if let Some(seconds) = model.cluster.seconds(pod, machine) {
            self.clock.schedule(start + seconds, Event::Finish(pod, stay));
        }
        let row = model.cluster.task_row(pod);
        if !model.terms.matching(row).is_empty() {
            self.queue.wake(|waiting| model.terms.awaits(model.cluster.task_row(waiting), row));
        }
        Step::Placed { stay, was_pending: before == Phase::Pending }
    }

    fn end(&mut self, stay: usize, outcome: Outcome) {
        let Stay { run, last_step, .. } = &mut self.stays[stay];
        run.finish = self.now;
        run.outcome = outcome;
        *last_step = Some(self.steps);
        self.nodes.remove(&self.model, run.task, run.machine.index());
        self.residents.remove(&(run.machine.0, stay as u32));
        self.freed.insert(run.machine.index());
    }

    fn take_down(&mut self, node: usize) -> Step {
        let here = self.residents.range((node as u32, 0)..=(node as u32, u32::MAX));
        let stays: Vec<usize> = here.map(|&(_, stay)| stay as usize).collect();
        for &stay in &stays {
            self.end(stay, Outcome::Stopped);
            let pod = self.stays[stay].run.task;
            self.phases[pod.index()] = Phase::Pending;
            self.queue.add(&self.model, pod);
        }
        self.nodes.take_down(node);
        Step::Down { node, pods: stays.len() }
    }

    /// The copies that are wanted are always the first ones.
    fn scale(&mut self, row: usize, number: u32) -> Reading {
        let model = self.model.clone();
        let task = &model.cluster.scenario().tasks[row];
        let first = model.workloads[row].pods.start;
        let autoscale = task.autoscale.as_ref().expect("only such an entry is checked");
        let wanted = autoscaler::wanted(task, autoscale, self.now);
        let before = self.wanted.insert(row, wanted).unwrap_or(0);
        let phases = &self.phases[first as usize..(first + before) as usize];
        let running = phases.iter().filter(|phase| matches!(phase, Phase::Placed(_))).count() as u32;
        for pod in (first + before..first + wanted).map(TaskId) {
            self.phases[pod.index()] = Phase::Untried;
            self.queue.add(&model, pod);
        }
        for pod in (first + wanted..first + before).map(TaskId) {
            match std::mem::replace(&mut self.phases[pod.index()], Phase::Spare) {
                Phase::Placed(stay) => self.end(stay as usize, Outcome::Stopped),
                _ => self.queue.remove(&model, pod),
            }
        }
        let number = number + 1;
        self.clock.schedule(autoscaler::check_time(task, number), Event::Check { row, number });
        Reading { row, demand: autoscaler::demand(task, autoscale, self.now), running, before, wanted }
    }

    /// The last stay of each pod that is running or done.
    pub(crate) fn placed(&self) -> impl Iterator<Item = &Stay> {
        self.stays.iter().filter(|stay| stay.run.outcome != Outcome::Stopped)
    }

    pub(crate) fn pending(&self) -> impl Iterator<Item = TaskId> {
        self.model.cluster.tasks().filter(|pod| self.phases[pod.index()] == Phase::Pending)
    }

    /// The nodes as they were when this stay was decided.
    pub(crate) fn nodes_before(&self, stay: usize) -> Nodes {
        let model = &*self.model;
        let Stay { first_step, run: Run { start, .. }, .. } = self.stays[stay];
        let mut nodes = Nodes::empty(model);
        for Stay { run, last_step, .. } in &self.stays[..stay] {
            if last_step.is_none_or(|ended| ended > first_step) {
                nodes.add(model, run.task, run.machine.index());
            }
            if model.is_free(run.task) {
                nodes.next_in_turn = run.machine.index() + 1;
            }
        }
        let is_on = |&(from, to): &(f64, f64)| no_later(from, start) && earlier(start, to);
        for node in (0..model.node_count()).filter(|&node| model.outages(node).iter().any(is_on)) {
            nodes.take_down(node);
        }
        nodes
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.phases) + size_of_val(&*self.stays) + 16 * self.residents.len();
        lists + self.nodes.footprint() + self.clock.footprint() + self.queue.footprint()
    }
}
