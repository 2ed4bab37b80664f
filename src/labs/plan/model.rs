//! The problem as every Plan policy sees it: tasks in a fixed order, and for each the machines that it may use.

mod graph;
mod level;

pub use level::Level;

use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::random::Random;
use crate::base::words::{grouped, quoted};
use crate::labs::ignored::{self, FieldsRead, LabFields};
use crate::scenario::{Cluster, MachineId, PlanSettings, TaskId};
use crate::schedule::bill::{billed_seconds, transfer_seconds};
use crate::schedule::{self, Unscheduled};
use graph::Graph;
use std::rc::Rc;

/// Each pair of a task and a machine takes memory, and a browser has little more than this to give.
const MOST_PAIRS: u64 = 10_000_000;

pub const FIELDS: LabFields = LabFields {
    machines: {
        use crate::scenario::MachineField::*;
        FieldsRead {
            with_box: &[Speed, Price, Cores, Memory, Startup, Billing, Bandwidth],
            without_box: &[Slots, Resources, Labels, Taints],
        }
    },
    tasks: {
        use crate::scenario::TaskField::*;
        FieldsRead {
            with_box: &[Work, Cores, Memory, Size, After],
            without_box: &[Times, Needs, Rules, Tolerations, Node],
        }
    },
    reads_preferences: false,
};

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
        let tasks = cluster.tasks().len() as u64;
        let machines = cluster.machines().len() as u64;
        if tasks * machines > MOST_PAIRS {
            let [tasks, machines, most] = [tasks, machines, MOST_PAIRS].map(grouped);
            let cause = say!(
                "{tasks} tasks × {machines} machines are more than Plan's limit of {most} pairs",
                tasks,
                machines,
                most
            );
            return Err(Problem::new(say!("the scenario"), cause, say!("Use fewer tasks or machines")));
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
            notes: ignored::notes(cluster.scenario(), &say!("Plan"), &FIELDS),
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
    pub(super) fn with_levels(&self, levels: Vec<Level>) -> Self {
        Self {
            cluster: self.cluster.clone(),
            levels,
            tariffs: self.tariffs.clone(),
            unscheduled: self.unscheduled.clone(),
            notes: self.notes.clone(),
            ..*self
        }
    }

    pub(super) fn is_pipeline(&self) -> bool {
        self.gate_count > 0
    }

    pub fn settings(&self) -> &PlanSettings {
        &self.cluster.scenario().plan
    }

    /// From the scenario's seed.
    pub fn random(&self) -> Random {
        Random::new(self.settings().seed, 0)
    }
}

/// The tasks that can run, each after those that it waits for, and the others with their reasons.
fn runnable(cluster: &Cluster, graph: &Graph) -> (Vec<Level>, Vec<Unscheduled>) {
    let mut levels = Vec::new();
    let mut unscheduled = Vec::new();
    // For each gate, a task behind it that cannot run.
    let mut blockers: Vec<Option<TaskId>> = vec![None; graph.gate_count()];
    let order = graph.in_order(|_| 0);
    for copies in order.chunk_by(|&a, &b| cluster.task_row(a) == cluster.task_row(b)) {
        let waits = graph.waits(copies[0]);
        let times = times(cluster, copies[0]).and_then(|times| {
            let blocker = waits.iter().find_map(|&gate| blockers[gate as usize]);
            let name = blocker.map(|task| quoted(&cluster.task_name(task)));
            name.map_or(Ok(times), |name| Err(say!("it waits for {name}, which cannot run", name).into()))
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
    unscheduled.order_by_key(|left| left.task);
    (levels, unscheduled)
}

type Times = (Rc<[f64]>, Rc<[MachineId]>);

/// A level's seconds and choices, or why the task has none.
fn times(cluster: &Cluster, task: TaskId) -> Result<Times, Rc<str>> {
    if cluster.task(task).is_service() {
        return Err(say!("it has no work, times or phases, so it is a service that never finishes").into());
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
    costs.order_by(|a, b| a.0.total_cmp(&b.0));
    Ok((seconds, costs.iter().map(|&(_, machine)| machine).collect()))
}
