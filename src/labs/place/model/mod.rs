//! What stays fixed through a run, in the form that is quickest to use.

pub(crate) mod autoscaler;
mod numbering;
mod offers;
mod terms;

pub(crate) use offers::{LabelColumn, Offer, Profile, Reads, strength};
pub(crate) use terms::Term;

use crate::base::instant::no_later;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::labs::ignored::{self, FieldsRead, LabFields};
use crate::scenario::{Cluster, Machine, MachineId, Task, TaskId};
use numbering::number_of;
use offers::OfferCache;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use terms::Terms;

const DEFAULT_SLOTS: u32 = 110;
const MOST_OUTAGES: usize = 1_000_000;

pub(crate) struct Capacity {
    pub cores: f64,
    /// Infinite if it is unlimited.
    pub memory: f64,
    pub slots: u32,
    /// By the resource's number, which it is sorted by.
    pub extras: Vec<(usize, f64)>,
}

pub(crate) struct Request {
    pub cores: f64,
    pub memory: f64,
    pub extras: Vec<(usize, f64)>,
}

impl Request {
    /// Kubernetes scores a pod that asks for no cores as if it asked for 100m.
    pub(super) fn padded_cores(&self) -> f64 {
        if self.cores > 0.0 { self.cores } else { 0.1 }
    }

    /// And one that asks for no memory as if it asked for 200 MiB.
    pub(super) fn padded_memory(&self) -> f64 {
        if self.memory > 0.0 { self.memory } else { 200.0 / 1024.0 }
    }
}

/// One entry of the scenario's tasks.
pub(crate) struct Workload {
    pub pods: Range<u32>,
    pub request: Request,
    /// Its place in the queue.
    pub rank: u32,
    /// Entries that ask the same of a node's labels and taints share this number.
    profile: usize,
    /// Entries that pass and fail on the same nodes at every moment share this one.
    shape: usize,
    pins: Pins,
}

enum Pins {
    None,
    /// `None` if no machine has the name.
    Bound(Option<usize>),
    /// A daemon's node for each copy.
    Each(Vec<usize>),
}

/// Pods that are alike to the filters: when one does not fit, none does.
pub(crate) type Likeness = (usize, usize);

pub(crate) struct Model {
    pub cluster: Cluster,
    pub reads: Reads,
    pub capacities: Vec<Capacity>,
    pub workloads: Vec<Workload>,
    pub resource_names: Vec<String>,
    pub gpu: Option<usize>,
    /// By machine entry, in order and with overlaps joined.
    outages: Vec<Vec<(f64, f64)>>,
    pub terms: Terms,
    pub offers: OfferCache,
    /// The last point of any load curve.
    pub horizon: Option<f64>,
    pub notes: Vec<String>,
}

impl Model {
    pub(crate) fn new(cluster: Cluster, reads: Reads) -> Result<Self, Problem> {
        let scenario = cluster.scenario();
        let outages: usize = cluster.machines().map(|node| cluster.machine(node).outages.len()).sum();
        if outages > MOST_OUTAGES {
            let cause = say!(
                "{outages} outages are more than Place's limit of {most}",
                outages = grouped(outages),
                most = grouped(MOST_OUTAGES)
            );
            return Err(Problem::new("machines", cause, say!("Use fewer outages")));
        }
        let horizon = autoscaler::horizon(scenario)?;
        let terms = Terms::new(&scenario.tasks)?;
        let mut resources = BTreeMap::new();
        let capacities =
            cluster.machines().map(|node| capacity(cluster.machine(node), &mut resources)).collect();
        let workloads = workloads(&cluster, &terms, &mut resources);
        let mut resource_names = vec![String::new(); resources.len()];
        resources.iter().for_each(|(name, &number)| resource_names[number].clone_from(name));
        Ok(Self {
            reads,
            capacities,
            workloads,
            resource_names,
            gpu: resources
                .iter()
                .find(|(name, _)| name.rsplit('/').next() == Some("gpu"))
                .map(|(_, &number)| number),
            outages: scenario.machines.iter().map(|machine| joined_outages(machine)).collect(),
            terms,
            offers: OfferCache::new(reads),
            horizon,
            notes: notes(&cluster, reads),
            cluster,
        })
    }

    pub(crate) fn has_time(&self) -> bool {
        let is_timed = |task: &Task| !task.is_service() || task.arrival > 0.0 || task.autoscale.is_some();
        self.cluster.scenario().tasks.iter().any(|task| is_timed(task))
            || self.outages.iter().any(|all| !all.is_empty())
    }

    pub(super) fn node_count(&self) -> usize {
        self.capacities.len()
    }

    pub(crate) fn machine(&self, node: usize) -> &Machine {
        self.cluster.machine(MachineId(node as u32))
    }

    pub(super) fn node_name(&self, node: usize) -> String {
        self.cluster.machine_name(MachineId(node as u32))
    }

    pub(crate) fn outages(&self, node: usize) -> &[(f64, f64)] {
        &self.outages[self.cluster.machine_row(MachineId(node as u32))]
    }

    pub(crate) fn workload(&self, pod: TaskId) -> &Workload {
        &self.workloads[self.cluster.task_row(pod)]
    }

    /// Whether the policy has a say in where the pod goes.
    pub(super) fn is_free(&self, pod: TaskId) -> bool {
        matches!(self.workload(pod).pins, Pins::None)
    }

    /// The nodes that are considered for the pod: all, its own, or none if its own is missing.
    pub(super) fn nodes_for(&self, pod: TaskId) -> Range<usize> {
        let workload = self.workload(pod);
        let own = match &workload.pins {
            Pins::None => return 0..self.node_count(),
            Pins::Bound(node) => *node,
            Pins::Each(nodes) => nodes.get((pod.0 - workload.pods.start) as usize).copied(),
        };
        own.map_or(0..0, |node| node..node + 1)
    }

    /// What the nodes' labels and taints mean to the pod.
    pub(crate) fn profile(&self, pod: TaskId) -> Rc<Profile> {
        let task = self.cluster.task(pod);
        match task.node {
            Some(_) => Rc::new(self.offers.work_out(&self.cluster, pod, task, self.nodes_for(pod))),
            None => self.offers.shared(&self.cluster, pod, self.workload(pod).profile),
        }
    }

    /// The places that a rule about neighbours counts pods in.
    pub(crate) fn places(&self, by: &str) -> Rc<LabelColumn> {
        self.offers.places(&self.cluster, by)
    }

    /// Kubernetes gently spreads the replicas of a workload that has no spread of its own.
    pub(super) fn spreads_by_default(&self, pod: TaskId) -> bool {
        let task = self.cluster.task(pod);
        let is_replicated = task.count > 1 && task.is_service();
        self.reads == Reads::Everything && is_replicated && task.spread.is_empty() && self.is_free(pod)
    }

    pub(super) fn likeness(&self, pod: TaskId) -> Likeness {
        (self.workload(pod).shape, if self.is_free(pod) { usize::MAX } else { self.nodes_for(pod).end })
    }
}

fn extras(amounts: &BTreeMap<String, f64>, resources: &mut BTreeMap<String, usize>) -> Vec<(usize, f64)> {
    let some = amounts.iter().filter(|(_, amount)| **amount > 0.0);
    let mut extras: Vec<_> =
        some.map(|(name, &amount)| (number_of(resources, name.clone()), amount)).collect();
    extras.order_by_key(|extra| extra.0);
    extras
}

fn capacity(machine: &Machine, resources: &mut BTreeMap<String, usize>) -> Capacity {
    Capacity {
        cores: machine.cores,
        memory: machine.memory.unwrap_or(f64::INFINITY),
        slots: machine.slots.unwrap_or(DEFAULT_SLOTS),
        extras: extras(&machine.resources, resources),
    }
}

fn workloads(cluster: &Cluster, terms: &Terms, resources: &mut BTreeMap<String, usize>) -> Vec<Workload> {
    let tasks = &cluster.scenario().tasks;
    let by_name: BTreeMap<String, usize> =
        cluster.machines().map(|node| (cluster.machine_name(node), node.index())).collect();
    let mut profiles = BTreeMap::new();
    let mut shapes = BTreeMap::new();
    let mut latest: Option<(&Task, usize)> = None;
    let mut workloads = Vec::with_capacity(tasks.len());
    for (row, task) in tasks.iter().enumerate() {
        let profile = match latest {
            Some((before, profile)) if asks(before) == asks(task) => profile,
            _ => number_of(&mut profiles, format!("{:?}", asks(task))),
        };
        latest = Some((task, profile));
        let request =
            Request { cores: task.cores, memory: task.memory, extras: extras(&task.needs, resources) };
        let amounts: Vec<_> =
            request.extras.iter().map(|&(number, amount)| (number, amount.to_bits())).collect();
        let shape =
            (profile, task.cores.to_bits(), task.memory.to_bits(), amounts, terms.ties(row), &task.node);
        let pins = match &task.node {
            Some(name) => Pins::Bound(by_name.get(name).copied()),
            None if task.daemon => {
                let own = cluster.machines().filter(|&node| task.is_meant_for(cluster.machine(node)));
                Pins::Each(own.map(MachineId::index).collect())
            }
            None => Pins::None,
        };
        let first = workloads.last().map_or(0, |before: &Workload| before.pods.end);
        let pods = first..first + task.count;
        let shape = number_of(&mut shapes, shape);
        workloads.push(Workload { pods, request, rank: 0, profile, shape, pins });
    }
    // A bound pod or a daemon can go nowhere else, so it has first claim on its node.
    let claim = |row: usize| (tasks[row].node.is_none(), !tasks[row].daemon);
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.order_by(|&a, &b| claim(a).cmp(&claim(b)).then(tasks[a].arrival.total_cmp(&tasks[b].arrival)));
    (0..).zip(order).for_each(|(rank, row)| workloads[row].rank = rank);
    workloads
}

/// All that decides which empty nodes suit a task, apart from its size.
fn asks(task: &Task) -> impl PartialEq + std::fmt::Debug {
    let listed = (task.total_work().is_none() && !task.is_service()).then_some(&task.times);
    (&task.rules, &task.tolerations, listed, task.node.is_some())
}

fn joined_outages(machine: &Machine) -> Vec<(f64, f64)> {
    let mut outages: Vec<_> = machine.outages.iter().map(|outage| (outage.from, outage.to)).collect();
    outages.order_by(|a, b| a.0.total_cmp(&b.0));
    outages.dedup_by(|next, kept| {
        let touches = no_later(next.0, kept.1);
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
    outages.retain(|&(from, to)| !no_later(to, from));
    outages
}

pub const FIELDS: LabFields = LabFields {
    machines: {
        use crate::scenario::MachineField::*;
        FieldsRead {
            with_box: &[Cores, Memory, Price, Speed, Slots, Resources, Taints, Outages],
            without_box: &[Labels],
        }
    },
    tasks: {
        use crate::scenario::TaskField::*;
        FieldsRead {
            with_box: &[Cores, Memory, Work, Arrival, Needs, Node, Tolerations, Autoscale, Daemon],
            without_box: &[Times, Rules, Labels, Near, Apart, Spread],
        }
    },
    reads_preferences: true,
};

fn notes(cluster: &Cluster, reads: Reads) -> Vec<String> {
    let mut notes = ignored::notes(cluster.scenario(), verbatim!("Place"), &FIELDS);
    let prefers = |task: &Task| {
        task.near.iter().chain(&task.apart).any(|term| term.prefer)
            || task.spread.iter().any(|term| term.prefer)
    };
    if reads == Reads::Rules && cluster.scenario().tasks.iter().any(|task| prefers(task)) {
        notes.push(say!("Only the kubernetes policy scores preferences about other pods."));
    }
    notes
}
