//! The cluster as it stands: how full it is, and what each namespace requests.

use super::names::figure;
use super::picture::Standing;
use crate::base::order::Orderable;
use crate::base::units::percent;
use crate::base::words::{grouped, node_count, paragraph};
use crate::labs::place::model::namespace;
use crate::labs::place::run::{Phase, Placing};
use crate::picture::step_table::{Column, Row, StepTable};
use crate::schedule::Outcome;
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_NAMESPACES: usize = 200;

/// Sums over the nodes that are not drained.
#[derive(Default)]
pub(super) struct Totals {
    pub nodes: usize,
    pub pods: u64,
    pub pending: usize,
    pub price: f64,
    /// Each as requested, and in all.
    pub cores: [f64; 2],
    pub memory: [f64; 2],
}

/// A dash where the whole is nothing, or unlimited.
pub(super) fn share([part, whole]: [f64; 2]) -> String {
    if whole > 0.0 && whole.is_finite() {
        percent((1000.0 * part / whole).round() / 1000.0)
    } else {
        "–".into()
    }
}

/// What some pods request, and how many more are pending.
#[derive(Clone, Copy, Default)]
struct Demand {
    pods: usize,
    pending: usize,
    cores: f64,
    memory: f64,
}

impl Placing {
    pub(super) fn is_of_a_real_cluster(&self) -> bool {
        let scenario = self.model.cluster.scenario();
        scenario.machines.iter().any(|machine| machine.kubernetes.is_some())
            || scenario.tasks.iter().any(|task| task.is_running())
    }

    pub(super) fn totals(&self) -> Totals {
        let mut totals = Totals { pending: self.pending().count(), ..Totals::default() };
        for node in (0..self.model.node_count()).filter(|&node| !self.nodes.used(node).is_cordoned) {
            let used = self.nodes.used(node);
            let has = &self.model.capacities[node];
            totals.nodes += 1;
            totals.pods += u64::from(used.pods);
            totals.price += self.model.machine(node).price;
            totals.cores = [totals.cores[0] + used.cores, totals.cores[1] + has.cores];
            totals.memory = [totals.memory[0] + used.memory, totals.memory[1] + has.memory];
        }
        totals
    }

    pub(super) fn standing(&self) -> Standing {
        let totals = self.totals();
        let held = say!(
            "{pods} pod on {nodes} requests {cores} of the cores and {memory} of the memory."
                | "{pods} pods on {nodes} request {cores} of the cores and {memory} of the memory.",
            pods = totals.pods,
            nodes = node_count(totals.nodes),
            cores = share(totals.cores),
            memory = share(totals.memory)
        );
        let pending = (totals.pending == 0).then(|| say!("Nothing is pending."));
        Standing { summary: paragraph([Some(held), pending]), namespaces: Rc::new(self.namespaces(&totals)) }
    }

    fn namespaces(&self, totals: &Totals) -> StepTable {
        let mut demands: BTreeMap<&str, Demand> = BTreeMap::new();
        for pod in self.pods() {
            let task = self.model.cluster.task(pod);
            let demand = demands.entry(namespace(&task.labels)).or_default();
            match self.phases[pod.index()] {
                Phase::Pending => demand.pending += 1,
                Phase::Placed(stay) => {
                    let run = self.stays[stay as usize].run;
                    if run.outcome == Outcome::Running && !self.nodes.used(run.machine.index()).is_cordoned {
                        demand.pods += 1;
                        demand.cores += task.cores;
                        demand.memory += task.memory;
                    }
                }
                Phase::Untried | Phase::Spare | Phase::Gone => {}
            }
        }
        let mut demands = Vec::from_iter(demands);
        demands.order_by(|a, b| b.1.cores.total_cmp(&a.1.cores));
        let row = |&(name, demand): &(&str, Demand)| {
            Row::new([
                name.to_owned(),
                grouped(demand.pods),
                grouped(demand.pending),
                figure(demand.cores, 3),
                share([demand.cores, totals.cores[1]]),
                figure(demand.memory, 2),
                share([demand.memory, totals.memory[1]]),
            ])
        };
        let count = demands.len().saturating_sub(MOST_NAMESPACES);
        let note = (count > 0).then(|| {
            say!("{count} more namespace is left out." | "{count} more namespaces are left out.", count)
        });
        StepTable {
            title: say!("Requests by namespace"),
            columns: vec![
                Column::name(say!("Namespace")),
                Column::number(say!("Pods")),
                Column::number(say!("Pending")),
                Column::number(say!("Cores")).meaning(say!("Requested by the pods that have a node")),
                Column::number(say!("Of all")).meaning(say!("Their share of the cluster's cores")).optional(),
                Column::number(say!("GiB")).meaning(say!("Requested by the pods that have a node")),
                Column::number(say!("Of all"))
                    .meaning(say!("Their share of the cluster's memory"))
                    .optional(),
            ],
            rows: demands.iter().take(MOST_NAMESPACES).map(row).collect(),
            note: note.unwrap_or_default(),
            ..StepTable::default()
        }
    }
}
