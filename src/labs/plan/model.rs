//! The problem as every Plan policy sees it: tasks in a fixed order, and for each the machines that it may use.

use super::graph::Graph;
use super::ledger::Ledger;
use crate::base::problem::Problem;
use crate::base::words::{grouped, quoted};
use crate::labs::UnscheduledList;
use crate::labs::ignored::{self, Field};
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::schedule::bill::{billed_seconds, transfer_seconds};
use crate::schedule::{self, Outcome, Point, Run, Schedule, Unscheduled};
use std::rc::Rc;

/// Each pair of a task and a machine takes memory, and a browser has little more than this to give.
const MOST_PAIRS: u64 = 10_000_000;

const IGNORED: [Field; 8] = [
    Field::Outages,
    Field::Arrival,
    Field::Deadline,
    Field::Priority,
    Field::Value,
    Field::Stream,
    Field::Kind,
    Field::PreferredRules,
];

/// The order of the levels. Tasks that wait for others are always ranked.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Listed,
    /// By falling upward rank, which for independent tasks is longest first.
    Ranked,
}

/// What a machine charges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tariff {
    pub price: f64,
    pub startup: f64,
    pub billing: f64,
}

impl Tariff {
    pub fn bill(&self, busy: f64) -> f64 {
        schedule::cost(self.price, billed_seconds(busy, self.billing))
    }

    /// It charges for its tasks' seconds and nothing else.
    pub fn is_plain(&self) -> bool {
        self.startup == 0.0 && self.billing == 0.0
    }
}

/// Level k of the search tree assigns one task.
#[derive(Clone)]
pub struct Level {
    pub task: TaskId,
    /// By machine: how long the task keeps it busy, transfer included. Infinite where it is not eligible.
    pub seconds: Rc<[f64]>,
    /// The eligible machines, by the rising cost of those seconds; never empty.
    pub choices: Rc<[MachineId]>,
    /// The gates that it waits for, and the two that wait for it. See [`Graph`].
    pub waits: Rc<[u32]>,
    pub gates: [u32; 2],
    /// The least time from its finish to the finish of all that waits for it.
    pub tail: f64,
}

impl Level {
    pub fn shortest(&self) -> f64 {
        self.seconds.iter().copied().fold(f64::INFINITY, f64::min)
    }

    fn mean(&self) -> f64 {
        self.seconds.iter().filter(|seconds| seconds.is_finite()).sum::<f64>() / self.choices.len() as f64
    }

    pub fn admits(&self, machine: MachineId) -> bool {
        self.seconds[machine.index()].is_finite()
    }
}

pub struct Model {
    pub cluster: Rc<Cluster>,
    pub levels: Vec<Level>,
    pub tariffs: Vec<Tariff>,
    /// 0 if no task waits for another.
    pub gate_count: usize,
    /// Whether taking the tasks in another order might give a better schedule.
    pub order_can_matter: bool,
    pub unscheduled: Vec<Unscheduled>,
    pub notes: Vec<String>,
    /// The most choices that any task has.
    pub widest: usize,
}

impl Model {
    pub fn new(cluster: Cluster, order: Order) -> Result<Self, Problem> {
        let (tasks, machines) = (cluster.tasks().len() as u64, cluster.machines().len() as u64);
        if tasks * machines > MOST_PAIRS {
            let (tasks, machines, most) = (grouped(tasks), grouped(machines), grouped(MOST_PAIRS));
            let cause =
                format!("{tasks} tasks × {machines} machines are more than Plan's limit of {most} pairs");
            return Err(Problem::new("the scenario", cause, "Use fewer tasks or machines"));
        }
        let graph = Graph::new(&cluster);
        let (mut levels, unscheduled) = runnable(&cluster, &graph);
        if graph.has_edges() || order == Order::Ranked {
            levels = graph.ranked(levels, Level::mean);
        }
        let tariff = |machine| {
            let machine = cluster.machine(machine);
            Tariff { price: machine.price, startup: machine.startup, billing: machine.billing }
        };
        Ok(Self {
            notes: ignored::notes(cluster.scenario(), "Plan", &IGNORED),
            tariffs: cluster.machines().map(tariff).collect(),
            gate_count: if graph.has_edges() { graph.gate_count() } else { 0 },
            order_can_matter: graph.order_can_matter(&levels),
            widest: levels.iter().map(|level| level.choices.len()).max().unwrap_or(0),
            cluster: Rc::new(cluster),
            levels,
            unscheduled,
        })
    }

    /// The same machines with some of the tasks, or with all of them in another order.
    pub fn with_levels(&self, levels: Vec<Level>) -> Self {
        let Self { cluster, tariffs, unscheduled, notes, .. } = self;
        let (cluster, tariffs) = (cluster.clone(), tariffs.clone());
        Self { cluster, levels, tariffs, unscheduled: unscheduled.clone(), notes: notes.clone(), ..*self }
    }

    pub fn is_pipeline(&self) -> bool {
        self.gate_count > 0
    }

    /// The makespan and cost when the first tasks go to these machines.
    pub fn point(&self, machines: &[MachineId]) -> Point {
        Ledger::new(self).replay(self, machines)
    }

    pub fn schedule(&self, machines: &[MachineId]) -> Schedule {
        self.schedule_of(self.levels.iter().zip(machines.iter().copied()))
    }

    /// Each task in turn starts once its machine is free and its predecessors are done.
    pub fn schedule_of<'a>(&self, pairs: impl Iterator<Item = (&'a Level, MachineId)>) -> Schedule {
        let mut ledger = Ledger::new(self);
        let run = |(level, machine): (&Level, MachineId)| {
            let placement = ledger.consider(self, level, machine, ledger.ready(level));
            ledger.place(level, &placement);
            let (start, finish) = (placement.start, placement.finish);
            Run { task: level.task, machine, start, finish, outcome: Outcome::Done }
        };
        Schedule {
            runs: pairs.map(run).collect(),
            unscheduled: self.unscheduled.clone(),
            point: ledger.point,
        }
    }

    pub fn unscheduled_list(&self) -> UnscheduledList {
        UnscheduledList::new(&self.cluster, &self.unscheduled)
    }
}

/// The tasks that can run, each after those that it waits for, and the others with their reasons.
fn runnable(cluster: &Cluster, graph: &Graph) -> (Vec<Level>, Vec<Unscheduled>) {
    let (mut levels, mut unscheduled) = (Vec::new(), Vec::new());
    // For each gate, a task behind it that cannot run.
    let mut blockers: Vec<Option<TaskId>> = vec![None; graph.gate_count()];
    let order = graph.in_order(|_| 0);
    for copies in order.chunk_by(|&a, &b| cluster.task_row(a) == cluster.task_row(b)) {
        let waits = graph.waits(copies[0]);
        let times = times(cluster, copies[0]).and_then(|times| {
            let blocker = waits.iter().find_map(|&gate| blockers[gate as usize]);
            let name = blocker.map(|task| quoted(&cluster.task_name(task)));
            name.map_or(Ok(times), |name| Err(format!("it waits for {name}, which cannot run").into()))
        });
        for &task in copies {
            let gates = graph.gates(task);
            match times.clone() {
                Ok((seconds, choices)) => {
                    levels.push(Level { task, seconds, choices, waits: waits.clone(), gates, tail: 0.0 })
                }
                Err(reason) => {
                    gates.iter().for_each(|&gate| _ = blockers[gate as usize].get_or_insert(task));
                    unscheduled.push(Unscheduled { task, reason });
                }
            }
        }
    }
    unscheduled.sort_by_key(|left| left.task);
    (levels, unscheduled)
}

type Times = (Rc<[f64]>, Rc<[MachineId]>);

/// A level's seconds and choices, or why the task has none.
fn times(cluster: &Cluster, task: TaskId) -> Result<Times, Rc<str>> {
    if cluster.task(task).is_service() {
        return Err("it has no work, times or phases, so it is a service that never finishes".into());
    }
    let seconds_on = |machine| {
        let running = cluster.seconds(task, machine).filter(|_| cluster.obstacle(task, machine).is_none());
        running.map_or(f64::INFINITY, |running| running + transfer_seconds(cluster, task, machine))
    };
    let seconds: Rc<[f64]> = cluster.machines().map(seconds_on).collect();
    let eligible = cluster.machines().zip(seconds.iter()).filter(|(_, seconds)| seconds.is_finite());
    let mut costs: Vec<(f64, MachineId)> = eligible
        .map(|(machine, &seconds)| (schedule::cost(cluster.machine(machine).price, seconds), machine))
        .collect();
    if costs.is_empty() {
        return Err(cluster.why_nowhere(task).into());
    }
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok((seconds, costs.iter().map(|&(_, machine)| machine).collect()))
}
