//! The state of a run: pods arrive, are placed or wait, finish, lose their node, and are started and stopped.

use super::decision::Decision;
use super::nodes::Nodes;
use super::preemption::Preemption;
use super::queue::{Openings, Queue, Ticket};
use super::scoring::Method;
use super::scripted::{Scripted, Sight};
use super::stay::{Phase, Stay};
use super::step::{Reading, Step};
use crate::base::instant::{earlier, no_later};
use crate::base::problem::Problem;
use crate::labs::clock::Clock;
use crate::labs::place::model::autoscaler::{self, FIRST_CHECK};
use crate::labs::place::model::{Model, Offer, Pin};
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

#[derive(Clone)]
pub(crate) struct Placing {
    pub model: Rc<Model>,
    pub method: Method,
    pub scripted: Scripted,
    pub nodes: Nodes,
    pub phases: Vec<Phase>,
    pub stays: Vec<Stay>,
    pub steps: u64,
    pub now: f64,
    pub latest: Step,
    pub last_tried: Option<TaskId>,
    /// A second policy's run, which pictures keep here from one to the next.
    pub rival: Rc<RefCell<Option<Placing>>>,
    /// By the stay that each began.
    pub preemptions: BTreeMap<usize, Rc<Preemption>>,
    /// How many copies of the probe each node holds. It is empty until the first is tried.
    pub copies: Vec<u32>,
    /// Each as its step and its node.
    pub(super) cordons: Vec<(u64, usize)>,
    clock: Clock<Event>,
    last_moment: Option<f64>,
    pub(super) queue: Queue,
    /// Looking one step ahead is how a step knows that it is the last.
    next: Option<Next>,
    /// By node and stay.
    pub(super) residents: BTreeSet<(u32, u32)>,
    /// The nodes that have gained room since pending pods were last looked at.
    pub(super) freed: BTreeSet<usize>,
    /// The copies that each autoscaled entry should have.
    wanted: BTreeMap<usize, u32>,
}

impl Placing {
    pub(crate) fn new(cluster: Cluster, method: Method) -> Result<Self, Problem> {
        Ok(Self::on(Model::new(cluster, method.reads)?, method))
    }

    pub(super) fn on(model: Model, method: Method) -> Self {
        let model = Rc::new(model);
        let mut clock = Clock::default();
        let mut phases = Vec::new();
        let tasks = &model.cluster.scenario().tasks;
        let tasks = tasks[..tasks.len() - usize::from(model.probe.is_some())].iter().enumerate();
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
            last_moment: model.last_moment(),
            model,
            method,
            scripted: Scripted::default(),
            phases,
            stays: Vec::new(),
            steps: 0,
            now: 0.0,
            latest: Step::Begin,
            last_tried: None,
            rival: Rc::default(),
            preemptions: BTreeMap::new(),
            copies: Vec::new(),
            cordons: Vec::new(),
            clock,
            queue: Queue::default(),
            next: None,
            residents: BTreeSet::new(),
            freed: BTreeSet::new(),
            wanted: BTreeMap::new(),
        };
        placing.resume();
        placing
    }

    /// Looks for the next step, after a change from outside.
    pub(super) fn resume(&mut self) {
        self.next = self.look_ahead();
    }

    pub(crate) fn ticket(&self, pod: TaskId) -> Ticket {
        Ticket::new(&self.model, &self.nodes, pod)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    pub(crate) fn advance(&mut self) {
        let Some(next) = self.next else { return };
        self.steps += 1;
        self.now = self.clock.now();
        if let Next::Event(_) = next {
            for pod in std::mem::take(&mut self.scripted.refused) {
                self.queue.add(self.ticket(pod));
            }
        }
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
                        .filter(|&time| self.last_moment.is_none_or(|end| no_later(time, end)))?;
                    let event = self.clock.pop()?;
                    self.clock.schedule(self.clock.now(), event);
                }
            }
        }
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
        pods.for_each(|pod| self.queue.add(Ticket::new(model, &self.nodes, TaskId(pod))));
    }

    fn place(&mut self, pod: TaskId) -> Step {
        let model = self.model.clone();
        let ticket = self.ticket(pod);
        self.last_tried = Some(pod);
        if self.queue.is_hopeless(ticket) {
            return self.hold(pod, ticket);
        }
        let decision = Decision::new(&model, &self.nodes, pod);
        let stay = self.stays.len();
        let residents = |node: MachineId| {
            let stays = self.residents.range((node.0, 0)..=(node.0, u32::MAX));
            stays.map(|&(_, stay)| self.stays[stay as usize].run).map(|run| (run.task, run.start)).collect()
        };
        let sight = Sight { model: &model, nodes: &self.nodes, now: self.now, residents: &residents };
        let picked = match self.scripted.score(&decision, &sight).map(|scores| scores.chosen()) {
            None => (self.method.pick)(&decision),
            Some(Some((_, node))) => {
                decision.offers().iter().copied().find(|offer| offer.node() == node.index())
            }
            Some(None) => return self.set_aside(pod, ticket),
        };
        if let Some(offer) = picked {
            let was_pending = self.phases[pod.index()] == Phase::Pending;
            self.begin(pod, offer, decision.breaks_a_rule(offer.node()));
            return Step::Placed { stay, was_pending };
        }
        let Some(preemption) = self.preemption(&decision) else { return self.hold(pod, ticket) };
        let chosen = &preemption.options[0];
        chosen.victims.iter().for_each(|&victim| self.evict(victim));
        self.begin(pod, chosen.offer, false);
        self.preemptions.insert(stay, Rc::new(preemption));
        Step::Preempted { stay }
    }

    fn hold(&mut self, pod: TaskId, ticket: Ticket) -> Step {
        self.queue.hold(ticket);
        self.phases[pod.index()] = Phase::Pending;
        Step::Pending(pod)
    }

    fn set_aside(&mut self, pod: TaskId, ticket: Ticket) -> Step {
        self.queue.remove(ticket);
        self.scripted.refused.insert(pod);
        self.phases[pod.index()] = Phase::Pending;
        Step::Pending(pod)
    }

    fn begin(&mut self, pod: TaskId, offer: Offer, breaks_a_rule: bool) {
        let model = &*self.model;
        let node = offer.node();
        let machine = MachineId(node as u32);
        let stay = self.stays.len();
        let start = self.now;
        let ticket = self.ticket(pod);
        let pin = ticket.likeness.1;
        self.stays.push(Stay {
            run: Run { task: pod, machine, start, finish: f64::INFINITY, outcome: Outcome::Running },
            pin,
            first_step: self.steps,
            last_step: None,
            breaks_a_rule,
            preferences_met: offer.preferences_met,
        });
        self.phases[pod.index()] = Phase::Placed(stay as u32);
        self.queue.remove(ticket);
        self.nodes.add(model, pod, node);
        self.residents.insert((machine.0, stay as u32));
        if pin == Pin::Free {
            self.nodes.next_in_turn = node + 1;
        }
        if let Some(seconds) = model.cluster.seconds(pod, machine) {
            self.clock.schedule(start + seconds, Event::Finish(pod, stay));
        }
        let row = model.cluster.task_row(pod);
        if model.terms.is_awaited(row) {
            self.queue.wake(|waiting, _| {
                model.terms.awaits(model.cluster.task_row(waiting), row).then_some(Openings::Any)
            });
        }
    }

    pub(super) fn end(&mut self, stay: usize, outcome: Outcome) {
        let Stay { run, last_step, .. } = &mut self.stays[stay];
        run.finish = self.now;
        run.outcome = outcome;
        *last_step = Some(self.steps);
        self.nodes.remove(&self.model, run.task, run.machine.index());
        self.residents.remove(&(run.machine.0, stay as u32));
        self.freed.insert(run.machine.index());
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
            self.queue.add(self.ticket(pod));
        }
        for pod in (first + wanted..first + before).map(TaskId) {
            match std::mem::replace(&mut self.phases[pod.index()], Phase::Spare) {
                Phase::Placed(stay) => self.end(stay as usize, Outcome::Stopped),
                _ => self.queue.remove(self.ticket(pod)),
            }
        }
        let number = number + 1;
        self.clock.schedule(autoscaler::check_time(task, number), Event::Check { row, number });
        Reading { row, demand: autoscaler::demand(task, autoscale, self.now), running, before, wanted }
    }

    /// The last stay of each pod that is running or done.
    pub(crate) fn placed(&self) -> impl Iterator<Item = &Stay> {
        self.stays.iter().filter(|stay| stay.is_last())
    }

    /// All but the probe.
    pub(crate) fn pods(&self) -> impl Iterator<Item = TaskId> + use<> {
        self.model.cluster.tasks().take(self.phases.len())
    }

    pub(crate) fn pending(&self) -> impl Iterator<Item = TaskId> {
        self.pods().filter(|pod| self.phases[pod.index()] == Phase::Pending)
    }

    /// The nodes as they were when this stay was decided.
    pub(crate) fn nodes_before(&self, stay: usize) -> Nodes {
        let model = &*self.model;
        let Stay { first_step, pin, run: Run { task, start, .. }, .. } = self.stays[stay];
        let mut nodes = Nodes::empty(model);
        nodes.released.extend((!pin.is_bound()).then_some(task));
        for &(_, node) in self.cordons.iter().filter(|cordon| cordon.0 < first_step) {
            nodes.set_cordon(node, true);
        }
        for Stay { run, pin, last_step, .. } in &self.stays[..stay] {
            if last_step.is_none_or(|ended| ended >= first_step) {
                nodes.add(model, run.task, run.machine.index());
            }
            if *pin == Pin::Free {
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
        let lists = size_of_val(&*self.phases)
            + size_of_val(&*self.stays)
            + 16 * (self.residents.len() + self.scripted.scores.len());
        lists + self.nodes.footprint() + self.clock.footprint() + self.queue.footprint()
    }
}
