//! What stays fixed through a run, in the form that is quickest to use.

pub(crate) mod autoscaler;
mod budgets;
mod images;
mod notes;
mod numbering;
mod offers;
pub(crate) mod question;
mod request;
mod selectors;
mod terms;
mod workload;

pub use notes::FIELDS;
pub(crate) use offers::{LabelColumn, Offer, Profile, Reads, repels, strength};
pub(crate) use request::{Request, Size};
pub(crate) use terms::{Term, namespace};
pub(crate) use workload::Pin;

use crate::base::instant::no_later;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::scenario::settings::place::WhatIf;
use crate::scenario::{Cluster, Machine, MachineId, Task, TaskId};
use budgets::Allowance;
use images::Image;
use offers::OfferCache;
use request::{Capacity, Inventory, Port};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use terms::Terms;
use workload::Workload;

const MOST_OUTAGES: usize = 1_000_000;

pub(crate) struct Model {
    pub cluster: Cluster,
    pub reads: Reads,
    pub capacities: Vec<Capacity>,
    pub workloads: Vec<Workload>,
    pub resource_names: Vec<String>,
    pub gpu: Option<usize>,
    pub ports: Vec<Port>,
    /// One for each disruption budget.
    pub allowances: Vec<Allowance>,
    images: OnceCell<BTreeMap<String, Image>>,
    /// By machine entry, in order and with overlaps joined.
    outages: Vec<Vec<(f64, f64)>>,
    pub terms: Terms,
    pub offers: OfferCache,
    /// The last point of any load curve.
    pub horizon: Option<f64>,
    /// The last task, where that only stands for more copies of another. It never arrives.
    pub probe: Option<TaskId>,
    /// The pod whose decision the results spell out.
    pub explained: Option<TaskId>,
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
        let terms = Terms::new(scenario, reads == Reads::Everything)?;
        let mut inventory = Inventory::default();
        let capacities = cluster.machines().map(|node| inventory.capacity(cluster.machine(node))).collect();
        let workloads = workload::workloads(&cluster, &terms, &mut inventory, reads == Reads::Everything);
        let has_probe = matches!(scenario.place.what_if, Some(WhatIf::Fit(_)));
        Ok(Self {
            reads,
            capacities,
            workloads,
            resource_names: inventory.resource_names(),
            gpu: inventory.gpu(),
            ports: inventory.ports(),
            allowances: budgets::allowances(scenario, &terms, scenario.tasks.len() - usize::from(has_probe)),
            images: OnceCell::new(),
            outages: scenario.machines.iter().map(|machine| joined_outages(machine)).collect(),
            terms,
            offers: OfferCache::new(reads),
            horizon,
            probe: has_probe.then(|| TaskId(cluster.tasks().len() as u32 - 1)),
            explained: scenario
                .place
                .explained
                .as_ref()
                .map(|name| question::pod_named(&cluster, name))
                .transpose()?,
            notes: notes::notes(scenario, reads),
            cluster,
        })
    }

    pub(crate) fn has_question(&self) -> bool {
        self.cluster.scenario().place.what_if.is_some()
    }

    /// When the clock stops. A question is put as soon as the last pod has been tried, before the cluster empties.
    pub(crate) fn last_moment(&self) -> Option<f64> {
        let arrivals =
            self.cluster.scenario().tasks.iter().filter(|task| task.count > 0).map(|task| task.arrival);
        self.horizon.or_else(|| self.has_question().then(|| arrivals.fold(0.0, f64::max)))
    }

    pub(crate) fn image(&self, name: &str) -> Option<&Image> {
        self.images.get_or_init(|| images::held(&self.cluster)).get(name)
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

    /// What the nodes' labels and taints mean to the pod.
    pub(crate) fn profile(&self, pod: TaskId, pin: Pin) -> Rc<Profile> {
        if pin.is_bound() {
            Rc::new(self.offers.work_out(&self.cluster, pod, self.cluster.task(pod), pin))
        } else {
            self.offers.shared(&self.cluster, pod, self.workload(pod).profile)
        }
    }

    /// The places that a rule about neighbours counts pods in.
    pub(crate) fn places(&self, by: &str) -> Rc<LabelColumn> {
        self.offers.places(&self.cluster, by)
    }

    /// Kubernetes gently spreads the replicas of a workload. For a task that says nothing of its controller, those
    /// are its copies.
    pub(super) fn spreads_copies(&self, pod: TaskId) -> bool {
        let task = self.cluster.task(pod);
        let is_replicated = task.count > 1 && task.is_service() && task.kubernetes.is_none();
        self.reads == Reads::Everything
            && is_replicated
            && task.spread.is_empty()
            && self.workload(pod).pin(pod) == Pin::Free
    }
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
