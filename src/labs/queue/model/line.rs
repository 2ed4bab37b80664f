//! What stays fixed during a run with one shared line.

use super::slices::{self, Effort};
use super::{LINE_FIELDS, Model, Order, Scope, TaskSpec};
use crate::base::instant::earlier;
use crate::base::number::less;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::labs::waits::Waits;
use crate::scenario::settings::queue::QueueSettings;
use crate::scenario::{Cluster, MachineId, Task, TaskId};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The number that orders the line. The least goes first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rank {
    Arrival,
    Estimate,
    TimeLeft,
    Priority,
    /// When it last joined the line.
    Turn,
    /// Its level, and then when it joined that.
    Level,
    /// Its owner's dominant share.
    Share,
}

/// What settles a tie: the earlier arrival, and then the earlier task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seniority {
    /// Counts the instants at which tasks arrive.
    pub instant: u32,
    pub task: TaskId,
}

/// Tasks of one shape fit in the same places at the same times.
pub(crate) type ShapeId = u32;

#[derive(Clone, Copy, Default)]
pub(crate) struct LineSpec {
    pub shape: ShapeId,
    instant: u32,
    /// Its run time and its estimate, on its fastest machine.
    pub seconds: f64,
    pub estimate: f64,
}

pub(crate) struct LineModel {
    pub base: Model,
    pub rank: Rank,
    /// By row.
    specs: Vec<LineSpec>,
    /// By shape: the eligible machines, the fastest first.
    machines: Vec<Rc<[MachineId]>>,
    /// The seconds in a slice at each level. A policy without slices has none.
    pub slices: Vec<f64>,
    pub boost: Option<f64>,
    /// The cluster's cores, memory and each of `resources`.
    pub totals: Vec<f64>,
    pub resources: Vec<String>,
}

impl LineModel {
    pub fn new(cluster: Cluster, rank: Rank, waits: &Waits) -> Result<Self, Problem> {
        let mut base = Model::new(cluster, Scope::NextTask, Order::Joined, waits)?.with_notes(&LINE_FIELDS);
        let mut shapes = Shapes::default();
        let mut specs = vec![LineSpec::default(); base.specs.len()];
        let mut efforts = Vec::new();
        let mut raised = Vec::new();
        let mut instant = 0;
        let mut instant_time = 0.0;
        for &row in &base.arrivals {
            let TaskSpec { ids, promise, .. } = base.spec(row);
            if earlier(instant_time, promise.arrival) {
                instant += 1;
                instant_time = promise.arrival;
            }
            let task = TaskId(ids.start);
            let shape = shapes.find(&base, task);
            let machines = &shapes.machines[shape as usize];
            let [seconds, slowest] = [0, machines.len() - 1].map(|index| base.seconds(task, machines[index]));
            let asked = base.cluster.task(task).estimate;
            if asked.is_some_and(|asked| less(asked, slowest)) {
                raised.extend(ids.clone());
            }
            specs[row as usize] =
                LineSpec { shape, instant, seconds, estimate: asked.unwrap_or(0.0).max(seconds) };
            efforts.push(Effort { count: ids.len() as f64, seconds: slowest });
        }
        let machines = shapes.machines;
        base.notes.extend(raised.iter().min().map(|&first| {
            say!(
                "{count} estimate, that of {task}, is below the run time, and is raised to it."
                    | "{count} estimates, first that of {task}, are below the run time, and are raised to it.",
                count = raised.len(),
                task = base.cluster.task_name(TaskId(first))
            )
        }));

        let settings = &base.cluster.scenario().queue;
        let (place, slices) = match rank {
            Rank::Turn => ("queue.quantum", vec![settings.quantum]),
            Rank::Level => ("queue.levels", settings.levels.clone()),
            _ => ("", Vec::new()),
        };
        let boost = settings.boost.filter(|_| slices.len() > 1);
        slices::check(place, &slices, boost, &efforts, instant_time, settings.switch)?;
        let (resources, totals) = totals(&base.cluster);
        Ok(Self { base, rank, specs, machines, slices, boost, totals, resources })
    }

    pub fn settings(&self) -> &QueueSettings {
        &self.base.cluster.scenario().queue
    }

    pub fn spec(&self, task: TaskId) -> &LineSpec {
        &self.specs[self.base.cluster.task_row(task)]
    }

    pub fn seniority(&self, task: TaskId) -> Seniority {
        Seniority { instant: self.spec(task).instant, task }
    }

    /// Those that it is eligible for, the fastest first.
    pub fn machines(&self, task: TaskId) -> &[MachineId] {
        &self.machines[self.spec(task).shape as usize]
    }

    /// On a machine that it is eligible for.
    pub fn seconds(&self, task: TaskId, machine: MachineId) -> f64 {
        self.base.cluster.seconds(task, machine).expect("an eligible machine has a time")
    }

    /// What policies plan with. It is never below the run time.
    pub fn estimate(&self, task: TaskId, machine: MachineId) -> f64 {
        self.base.cluster.task(task).estimate.unwrap_or(0.0).max(self.seconds(task, machine))
    }

    /// What it takes of each of the `totals`.
    pub fn amounts(&self, task: TaskId) -> impl Iterator<Item = f64> {
        let task = self.base.cluster.task(task);
        let needs = self.resources.iter().map(|name| task.needs.get(name).copied().unwrap_or(0.0));
        [task.cores, task.memory].into_iter().chain(needs)
    }

    /// Of each of the `totals`. What is unlimited or absent has a share of 0.
    pub fn shares(&self, amounts: &[f64]) -> impl Iterator<Item = f64> {
        amounts.iter().zip(&self.totals).map(|(used, &total)| if total > 0.0 { used / total } else { 0.0 })
    }
}

/// Cores, memory and needs, by their bits.
type Size<'a> = (u64, u64, Vec<(&'a str, u64)>);

#[derive(Default)]
struct Shapes<'a> {
    machines: Vec<Rc<[MachineId]>>,
    lists: BTreeSet<Rc<[MachineId]>>,
    known: BTreeMap<(Size<'a>, Rc<[MachineId]>), ShapeId>,
    /// Of tasks whose size alone decides where they may run. A log has many rows and few sizes.
    by_size: BTreeMap<Size<'a>, ShapeId>,
}

impl<'a> Shapes<'a> {
    fn find(&mut self, model: &'a Model, id: TaskId) -> ShapeId {
        let Task { cores, memory, needs, times, rules, tolerations, node, .. } = model.cluster.task(id);
        let needs = needs.iter().map(|(name, amount)| (name.as_str(), amount.to_bits())).collect();
        let size: Size = (cores.to_bits(), memory.to_bits(), needs);
        let is_plain = times.is_empty() && rules.is_empty() && tolerations.is_empty() && node.is_none();
        if let Some(&shape) = self.by_size.get(&size).filter(|_| is_plain) {
            return shape;
        }
        let list: Rc<[MachineId]> = fastest_first(model, id).into();
        let list = self.lists.get(&list).cloned().unwrap_or(list);
        self.lists.insert(list.clone());
        let shape = *self.known.entry((size.clone(), list.clone())).or_insert_with(|| {
            self.machines.push(list);
            self.machines.len() as u32 - 1
        });
        self.by_size.extend(is_plain.then_some((size, shape)));
        shape
    }
}

fn fastest_first(model: &Model, task: TaskId) -> Vec<MachineId> {
    let cluster = &model.cluster;
    // A task with no work takes no time anywhere, and still has a fastest machine.
    let slowness = |machine| match cluster.task(task).times.is_empty() {
        true => -cluster.machine(machine).speed,
        false => model.seconds(task, machine),
    };
    let eligible = cluster.machines().filter(|&machine| cluster.obstacle(task, machine).is_none());
    let mut machines: Vec<(f64, MachineId)> = eligible.map(|machine| (slowness(machine), machine)).collect();
    machines.order_by(|a, b| a.0.total_cmp(&b.0));
    machines.into_iter().map(|(_, machine)| machine).collect()
}

fn totals(cluster: &Cluster) -> (Vec<String>, Vec<f64>) {
    let machines = || cluster.machines().map(|machine| cluster.machine(machine));
    let mut extras: BTreeMap<&String, f64> = BTreeMap::new();
    for (name, amount) in machines().flat_map(|machine| &machine.resources) {
        *extras.entry(name).or_default() += amount;
    }
    let cores: f64 = machines().map(|machine| machine.cores).sum();
    let memory = machines().map(|machine| machine.memory.unwrap_or(f64::INFINITY)).sum();
    let names = extras.keys().map(|&name| name.clone()).collect();
    (names, [cores, memory].into_iter().chain(extras.into_values()).collect())
}
