//! The run: pods arrive, are placed or wait, finish, lose their node, and are started and stopped.

use super::autoscaler::{self, Reading};
use super::decision::Decision;
use super::model::Model;
use super::nodes::Nodes;
use super::policies::Method;
use super::queue::Queue;
use super::rival::Rival;
use crate::base::instant::{earlier, no_later};
use crate::base::problem::Problem;
use crate::labs::clock::Clock;
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::schedule::{Outcome, Run};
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
pub enum Phase {
    Untried,
    Pending,
    /// Running or done, by the number of its stay.
    Placed(u32),
    /// The autoscaler does not want it.
    Spare,
}

/// One pod's time on one node.
#[derive(Clone, Copy)]
pub struct Stay {
    pub run: Run,
    /// The steps that began and ended it.
    pub steps: (u64, Option<u64>),
    pub breaks_a_rule: bool,
    pub preferences_met: u32,
}

/// What the latest step did.
#[derive(Clone, Copy)]
pub enum Happening {
    Start,
    Placed { stay: usize, was_pending: bool },
    Pending(TaskId),
    Finished(usize),
    Down { node: usize, pods: usize },
    Up(usize),
    Checked(Reading),
}

#[derive(Clone)]
pub struct Placing {
    pub model: Rc<Model>,
    pub nodes: Nodes,
    pub phases: Vec<Phase>,
    pub stays: Vec<Stay>,
    pub step: u64,
    pub now: f64,
    pub latest: Happening,
    pub last_tried: Option<TaskId>,
    pub rival: Rival,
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
    pub fn new(cluster: Cluster, method: Method) -> Result<Self, Problem> {
        let model = Rc::new(Model::new(cluster, method)?);
        let (mut clock, mut phases) = (Clock::default(), Vec::new());
        for (row, task) in
            model.cluster.scenario().tasks.iter().enumerate().filter(|(_, task)| task.count > 0)
        {
            clock.schedule(task.arrival, Event::Arrive(row));
            let at_first = task.autoscale.as_ref().map_or(task.count, |autoscale| autoscale.min);
            phases.extend(
                (0..task.count).map(|copy| if copy < at_first { Phase::Untried } else { Phase::Spare }),
            );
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
            phases,
            stays: Vec::new(),
            step: 0,
            now: 0.0,
            latest: Happening::Start,
            last_tried: None,
            rival: Rival::default(),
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

    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    pub fn advance(&mut self) {
        let Some(next) = self.next else { return };
        (self.step, self.now) = (self.step + 1, self.clock.now());
        self.latest = match next {
            Next::Try(pod) => self.place(pod),
            Next::Event(Event::Finish(_, stay)) => {
                self.end(stay, Outcome::Done);
                Happening::Finished(stay)
            }
            Next::Event(Event::Down(node)) => self.take_down(node),
            Next::Event(Event::Up(node)) => {
                self.nodes.set_down(node, false);
                self.freed.insert(node);
                Happening::Up(node)
            }
            Next::Event(Event::Check { row, number }) => Happening::Checked(self.scale(row, number)),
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
        let (model, nodes, freed) = (&*self.model, &self.nodes, std::mem::take(&mut self.freed));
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
        let (model, task) = (&self.model, &self.model.cluster.scenario().tasks[row]);
        let mut pods = model.workloads[row].pods.clone();
        if let Some(autoscale) = &task.autoscale {
            pods.end = pods.start + autoscale.min;
            self.wanted.insert(row, autoscale.min);
            self.clock.schedule(autoscaler::check_time(task, 1), Event::Check { row, number: 1 });
        }
        pods.for_each(|pod| self.queue.add(model, TaskId(pod)));
    }

    fn place(&mut self, pod: TaskId) -> Happening {
        let model = &*self.model;
        let decision = Decision::new(model, &self.nodes, pod);
        self.last_tried = Some(pod);
        let Some(offer) = (model.method.pick)(&decision) else {
            self.queue.hold(model, pod);
            self.phases[pod.index()] = Phase::Pending;
            return Happening::Pending(pod);
        };
        let (node, stay, machine) = (offer.node(), self.stays.len(), MachineId(offer.node() as u32));
        self.stays.push(Stay {
            run: Run {
                task: pod,
                machine,
                start: self.now,
                finish: f64::INFINITY,
                outcome: Outcome::Running,
            },
            steps: (self.step, None),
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
            self.clock.schedule(self.now + seconds, Event::Finish(pod, stay));
        }
        let row = model.cluster.task_row(pod);
        if !model.terms.matching(row).is_empty() {
            self.queue.wake(|waiting| model.terms.awaits(model.cluster.task_row(waiting), row));
        }
        Happening::Placed { stay, was_pending: before == Phase::Pending }
    }

    fn end(&mut self, stay: usize, outcome: Outcome) {
        let Stay { run, steps, .. } = &mut self.stays[stay];
        (run.finish, run.outcome, steps.1) = (self.now, outcome, Some(self.step));
        self.nodes.remove(&self.model, run.task, run.machine.index());
        self.residents.remove(&(run.machine.0, stay as u32));
        self.freed.insert(run.machine.index());
    }

    fn take_down(&mut self, node: usize) -> Happening {
        let here = self.residents.range((node as u32, 0)..=(node as u32, u32::MAX));
        let stays: Vec<usize> = here.map(|&(_, stay)| stay as usize).collect();
        for &stay in &stays {
            self.end(stay, Outcome::Stopped);
            let pod = self.stays[stay].run.task;
            self.phases[pod.index()] = Phase::Pending;
            self.queue.add(&self.model, pod);
        }
        self.nodes.set_down(node, true);
        Happening::Down { node, pods: stays.len() }
    }

    /// The copies that are wanted are always the first ones.
    fn scale(&mut self, row: usize, number: u32) -> Reading {
        let model = self.model.clone();
        let (task, first) = (&model.cluster.scenario().tasks[row], model.workloads[row].pods.start);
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
        self.clock
            .schedule(autoscaler::check_time(task, number + 1), Event::Check { row, number: number + 1 });
        Reading { row, demand: autoscaler::demand(task, autoscale, self.now), running, before, wanted }
    }

    /// The nodes as they were when this stay was decided.
    pub fn nodes_before(&self, stay: usize) -> Nodes {
        let (model, step, time) = (&*self.model, self.stays[stay].steps.0, self.stays[stay].run.start);
        let mut nodes = Nodes::empty(model);
        for Stay { run, steps, .. } in &self.stays[..stay] {
            if steps.1.is_none_or(|ended| ended > step) {
                nodes.add(model, run.task, run.machine.index());
            }
            if model.is_free(run.task) {
                nodes.next_in_turn = run.machine.index() + 1;
            }
        }
        for node in 0..model.node_count() {
            nodes.set_down(
                node,
                model.outages(node).iter().any(|&(from, to)| no_later(from, time) && earlier(time, to)),
            );
        }
        nodes
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.phases) + size_of_val(&*self.stays) + 16 * self.residents.len();
        lists + self.nodes.footprint() + self.clock.footprint() + self.queue.footprint()
    }
}
