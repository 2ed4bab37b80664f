//! Each entry of the scenario's tasks: what it asks for, where it may go, and when it is tried.

use super::numbering::number_of;
use super::request::{Inventory, Request};
use super::terms::Terms;
use crate::base::order::Orderable;
use crate::scenario::settings::place::PlaceSettings;
use crate::scenario::{Cluster, MachineId, Task, TaskId};
use std::collections::BTreeMap;
use std::ops::Range;

/// The classes that every cluster has.
const SYSTEM_CLASSES: [(&str, i32); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

pub(crate) struct Workload {
    pub pods: Range<u32>,
    pub request: Request,
    /// 0 for all, unless the policy reads priorities.
    pub priority: i32,
    /// It may evict pods, and some pod has a lower priority.
    pub preempts: bool,
    /// Its place in the queue, among pods of one kind of `Pin`.
    pub rank: u32,
    /// Entries that ask the same of a node's labels and taints share this number.
    pub(super) profile: usize,
    /// Entries that, but for their `Size`, pass and fail on the same nodes at every moment share this one.
    pub shape: usize,
    pins: Pins,
}

enum Pins {
    All(Pin),
    /// A daemon's node for each copy.
    Each(Vec<usize>),
}

/// Where a pod may go. The node is `None` if it is missing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pin {
    /// It is there already, so nothing is asked of the node.
    Running(Option<usize>),
    /// It does not pass through the scheduler.
    Bound(Option<usize>),
    Daemon(Option<usize>),
    Free,
}

impl Pin {
    pub(crate) fn is_bound(self) -> bool {
        matches!(self, Self::Running(_) | Self::Bound(_))
    }

    /// Out of so many nodes.
    pub(crate) fn nodes(self, count: usize) -> Range<usize> {
        match self {
            Self::Running(own) | Self::Bound(own) | Self::Daemon(own) => {
                own.map_or(0..0, |node| node..node + 1)
            }
            Self::Free => 0..count,
        }
    }

    /// A pod that can go nowhere else has first claim on its node.
    pub(crate) fn claim(self) -> u8 {
        match self {
            Self::Running(_) => 0,
            Self::Bound(_) => 1,
            Self::Daemon(_) => 2,
            Self::Free => 3,
        }
    }
}

impl Workload {
    /// As the scenario has it.
    pub(crate) fn pin(&self, pod: TaskId) -> Pin {
        match &self.pins {
            Pins::All(pin) => *pin,
            Pins::Each(nodes) => Pin::Daemon(nodes.get((pod.0 - self.pods.start) as usize).copied()),
        }
    }
}

/// Its priority, and whether it may preempt. `None` if that depends on a class that is not known.
pub(super) fn standing(task: &Task, settings: &PlaceSettings) -> Option<(i32, bool)> {
    let Some(pod) = &task.kubernetes else { return Some((0, true)) };
    let name = pod.priority_class.as_str();
    let mut classes = settings.priority_classes.iter();
    let class = classes.find(|class| if name.is_empty() { class.is_default } else { class.name == name });
    let built_in = || SYSTEM_CLASSES.iter().find(|class| class.0 == name).map(|class| class.1);
    let given = pod.priority.or(class.map(|class| class.value)).map(|value| value as i32);
    let priority = given.or_else(built_in).or(name.is_empty().then_some(0))?;
    Some((priority, !pod.never_preempts && !class.is_some_and(|class| class.never_preempts)))
}

pub(super) fn workloads(
    cluster: &Cluster,
    terms: &Terms,
    inventory: &mut Inventory,
    reads_priorities: bool,
) -> Vec<Workload> {
    let scenario = cluster.scenario();
    let tasks = &scenario.tasks;
    let by_name: BTreeMap<String, usize> =
        cluster.machines().map(|node| (cluster.machine_name(node), node.index())).collect();
    let standing = |task: &Task| reads_priorities.then(|| standing(task, &scenario.place))?;
    let standings: Vec<_> = tasks.iter().map(|task| standing(task).unwrap_or((0, true))).collect();
    let lowest = standings.iter().map(|standing| standing.0).min().unwrap_or(0);
    let mut profiles = BTreeMap::new();
    let mut shapes = BTreeMap::new();
    let mut latest: Option<(&Task, usize)> = None;
    let mut workloads = Vec::with_capacity(tasks.len());
    for (row, (task, (priority, may_preempt))) in tasks.iter().zip(standings).enumerate() {
        let profile = match latest {
            Some((before, profile)) if asks(before) == asks(task) => profile,
            _ => number_of(&mut profiles, format!("{:?}", asks(task))),
        };
        latest = Some((task, profile));
        let request = inventory.request(task);
        let preempts = may_preempt && priority > lowest;
        let pins = match &task.node {
            Some(name) if task.is_running() => Pins::All(Pin::Running(by_name.get(name).copied())),
            Some(name) => Pins::All(Pin::Bound(by_name.get(name).copied())),
            None if task.daemon => {
                let own = cluster.machines().filter(|&node| task.is_meant_for(cluster.machine(node)));
                Pins::Each(own.map(MachineId::index).collect())
            }
            None => Pins::All(Pin::Free),
        };
        let extras = request.extras.iter().enumerate();
        let others: Vec<_> =
            extras.map(|(at, &(number, amount))| (number, (at > 0).then(|| amount.to_bits()))).collect();
        // Whether evictions would make room is worked out for one size at a time.
        let might = preempts.then(|| (priority, request.size().map(f64::to_bits)));
        let gates = task.kubernetes.as_ref().map(|pod| &pod.gates);
        let shape =
            number_of(&mut shapes, (profile, others, request.ports.clone(), might, gates, terms.ties(row)));
        let first = workloads.last().map_or(0, |before: &Workload| before.pods.end);
        let pods = first..first + task.count;
        workloads.push(Workload { pods, request, priority, preempts, rank: 0, profile, shape, pins });
    }
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.order_by(|&a, &b| {
        workloads[b].priority.cmp(&workloads[a].priority).then(tasks[a].arrival.total_cmp(&tasks[b].arrival))
    });
    (0..).zip(order).for_each(|(rank, row)| workloads[row].rank = rank);
    workloads
}

/// All that decides which empty nodes suit a task, apart from its size.
fn asks(task: &Task) -> impl PartialEq + std::fmt::Debug {
    let listed = (task.total_work().is_none() && !task.is_service()).then_some(&task.times);
    (&task.rules, &task.tolerations, listed)
}
