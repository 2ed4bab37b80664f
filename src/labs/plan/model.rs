//! The problem as every Plan policy sees it: tasks in a fixed order, and for each the machines that it may use.

mod fleet;
mod graph;
mod level;
mod order;
mod runnable;

pub use fleet::Fleet;
pub use level::Level;

use crate::base::number::equal;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::random::Random;
use crate::base::words::grouped;
use crate::labs::ignored::{self, FieldsRead, LabFields};
use crate::scenario::{Cluster, Machine, MachineId, PlanSettings};
use crate::schedule::bill::billed_seconds;
use crate::schedule::{self, Unscheduled};
use fleet::Measures;
use graph::Graph;
use runnable::{check_inputs, order_choices_by_share, runnable};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each pair of a task and a machine takes memory, and a browser has little more than this to give.
const MOST_PAIRS: u64 = 10_000_000;
/// Each task is tried on every machine that the tasks before it have rented.
const MOST_ELASTIC_TASKS: u64 = 10_000;

pub const FIELDS: LabFields = LabFields {
    machines: {
        use crate::scenario::MachineField::*;
        FieldsRead {
            with_box: &[Speed, Price, Cores, Memory, Startup, Billing, MinBilling, Bandwidth],
            without_box: &[Slots, Resources, Labels, Taints],
        }
    },
    tasks: {
        use crate::scenario::TaskField::*;
        FieldsRead {
            with_box: &[Work, Cores, Memory, Size, After, Inputs],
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
    pub min_billing: f64,
}

impl Tariff {
    pub fn bill(&self, busy: f64) -> f64 {
        schedule::cost(self.price, self.billed(busy))
    }

    /// The seconds on the bill of a machine in use.
    #[inline]
    pub fn billed(&self, busy: f64) -> f64 {
        billed_seconds(if busy > self.min_billing { busy } else { self.min_billing }, self.billing)
    }

    /// Whether it can charge for time that it does not use.
    pub fn rounds(&self) -> bool {
        self.billing > 0.0 || self.min_billing > 0.0
    }

    /// It charges for its tasks' seconds and nothing else.
    pub fn is_plain(&self) -> bool {
        self.startup == 0.0 && !self.rounds()
    }
}

pub struct Model {
    pub cluster: Rc<Cluster>,
    pub levels: Vec<Level>,
    /// By kind of machine.
    pub tariffs: Vec<Tariff>,
    pub fleet: Rc<Fleet>,
    /// 0 if no task waits for another.
    pub gate_count: usize,
    /// Whether taking the tasks in another order, or starting some later, might give a better schedule.
    pub order_can_matter: bool,
    pub unscheduled: Vec<Unscheduled>,
    pub notes: Vec<String>,
    /// The most choices that any task has.
    pub widest: usize,
}

impl Model {
    pub fn new(cluster: Cluster, order: Order) -> Result<Self, Problem> {
        let cluster = cluster.for_plan();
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
        if cluster.scenario().plan.elastic && tasks > MOST_ELASTIC_TASKS {
            let [tasks, most] = [tasks, MOST_ELASTIC_TASKS].map(grouped);
            let cause = say!(
                "{tasks} tasks are more than Plan's limit of {most} with any number of machines",
                tasks,
                most
            );
            return Err(Problem::new(
                "plan.elastic",
                cause,
                say!("Use fewer tasks, or give each machine a count instead"),
            ));
        }
        let graph = Graph::new(&cluster);
        check_inputs(&cluster, &graph)?;
        let measures = Measures::new(&cluster);
        let (mut levels, unscheduled) = runnable(&cluster, &graph, &measures);
        let fleet = Fleet::new(&cluster, &measures, &levels);
        if fleet.shares_cores {
            order_choices_by_share(&cluster, &fleet, &mut levels);
        }
        if graph.has_edges() || order == Order::Ranked {
            levels = graph.ranked(levels, &fleet);
        }
        let tariff = |machine| {
            let Machine { price, startup, billing, min_billing, .. } = *cluster.machine(machine);
            Tariff { price, startup, billing, min_billing }
        };
        let gate_count = if graph.has_edges() { graph.gate_count() } else { 0 };
        // Each earlier task may have rented one more machine.
        let choices =
            |(depth, level): (usize, &Level)| level.choices.len() + if fleet.is_elastic { depth } else { 0 };
        Ok(Self {
            notes: ignored::notes(cluster.scenario(), &say!("Plan"), &FIELDS),
            tariffs: cluster.machines().map(tariff).collect(),
            gate_count,
            order_can_matter: order::can_matter(&levels, &fleet, gate_count),
            widest: levels.iter().enumerate().map(choices).max().unwrap_or(0),
            fleet: Rc::new(fleet),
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
            fleet: self.fleet.clone(),
            unscheduled: self.unscheduled.clone(),
            notes: self.notes.clone(),
            ..*self
        }
    }

    pub(super) fn is_pipeline(&self) -> bool {
        self.gate_count > 0
    }

    #[inline]
    pub fn tariff(&self, machine: MachineId) -> &Tariff {
        &self.tariffs[machine.among(self.tariffs.len())]
    }

    /// Whether a task that starts later than it could may lower the bill: it shortens a lease, or runs beside
    /// another.
    pub fn waiting_can_pay(&self) -> bool {
        self.order_can_matter && self.is_pipeline() && (self.fleet.is_rented || self.fleet.shares_cores)
    }

    /// By level: its mean time, plus the longest way from there to the end, with mean times and transfers.
    pub fn upward_ranks(&self) -> Vec<f64> {
        let tails =
            graph::tails(&self.levels, self.gate_count, Level::mean, |size| self.fleet.mean_transfer(size));
        self.levels.iter().zip(tails).map(|(level, tail)| level.mean() + tail).collect()
    }

    /// By level: the longest way from the beginning to its start, with mean times and transfers.
    pub fn downward_ranks(&self) -> Vec<f64> {
        graph::heads(&self.levels, self.gate_count, Level::mean, |size| self.fleet.mean_transfer(size))
    }

    /// The levels, as they come if the ready one of the highest priority is always taken. A tie goes to the
    /// earlier task in the scenario.
    pub fn by_priority(&self, priorities: &[f64]) -> Vec<usize> {
        let places = Graph::new(&self.cluster).places(&self.levels, priorities);
        let mut order: Vec<usize> = (0..self.levels.len()).collect();
        order.order_by_key(|&level| places[self.levels[level].task.index()]);
        order
    }

    /// The first successor from which a level has its upward rank, and the mean time of the transfer to it.
    pub fn critical_successor(&self, level: usize, upward_ranks: &[f64]) -> Option<(usize, f64)> {
        let from = &self.levels[level];
        let transfer = |to: &Level| {
            let inputs = to.inputs.iter().filter(|(senders, _)| senders.contains(&from.task.0));
            self.fleet.mean_transfer(inputs.map(|&(_, size)| size).fold(0.0, f64::max))
        };
        let later = (level + 1..self.levels.len()).take_while(|_| self.is_pipeline());
        let mut successors =
            later.filter(|&to| self.levels[to].awaits(from)).map(|to| (to, transfer(&self.levels[to])));
        successors
            .find(|&(to, transfer)| equal(from.mean() + transfer + upward_ranks[to], upward_ranks[level]))
    }

    /// By level: the least time that all that it waits for takes.
    pub fn least_heads(&self) -> Vec<f64> {
        graph::heads(&self.levels, self.gate_count, Level::shortest, |_| 0.0)
    }

    /// Numbers the copies of each elastic kind from the first on, in the order in which they occur.
    pub fn renumber(&self, machines: &mut [MachineId]) {
        let mut counts = vec![0; self.tariffs.len()];
        let mut numbered = BTreeMap::new();
        for machine in machines.iter_mut().filter(|_| self.fleet.is_elastic) {
            let kind = self.cluster.kind(*machine);
            *machine = *numbered.entry(*machine).or_insert_with(|| {
                counts[kind.index()] += 1;
                self.cluster.copy_of(kind, counts[kind.index()] - 1)
            });
        }
    }

    pub fn settings(&self) -> &PlanSettings {
        &self.cluster.scenario().plan
    }

    /// From the scenario's seed.
    pub fn random(&self) -> Random {
        Random::new(self.settings().seed, 0)
    }
}
