//! What each node's labels and taints mean to a pod. None of it changes in a run, so it is worked out once.

use super::numbering::number_of;
use super::workload::Pin;
use crate::scenario::pod::HOSTNAME;
use crate::scenario::rule::{Rule, Test};
use crate::scenario::{Cluster, Effect, Machine, MachineId, Taint, Task, TaskId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// Beyond this many nodes in all its profiles, or in its columns, the cache forgets one for each that it adds.
const MOST_KEPT: usize = 2_500_000;

/// How much of what a pod asks for a policy looks at. Every policy honours room and taints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reads {
    NoRules,
    /// Label rules, and what is required of neighbours.
    Rules,
    /// Also what is preferred of neighbours, and priorities.
    Everything,
}

/// A node that the policy may pick whenever it has room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offer {
    node: u32,
    pub rules_met: u32,
    pub preferences_met: u32,
    /// Those of effect `PreferNoSchedule` that the pod does not tolerate.
    pub soft_taints: u32,
    pub affinity: f64,
    /// The weight of the preferences met.
    pub preferred: f64,
}

impl Offer {
    #[inline]
    pub(crate) fn node(&self) -> usize {
        self.node as usize
    }
}

/// What is wrong with a node for good.
#[derive(Clone, Copy, Default)]
pub(crate) struct Faults {
    pub broken_rules: u32,
    pub first_broken: u32,
    pub is_repelled: bool,
    pub lacks_time: bool,
}

pub(crate) struct Profile {
    /// By rising node.
    pub offers: Vec<Offer>,
    /// For every node in turn, and −∞ where there is no offer.
    pub affinities: Vec<f64>,
    first_node: usize,
    faults: Vec<Faults>,
}

impl Profile {
    pub(crate) fn faults(&self, node: usize) -> Faults {
        self.faults[node - self.first_node]
    }
}

/// A bound pod has passed the scheduler already, so only `NoExecute` can keep it off.
pub(crate) fn repels(taint: &Taint, task: &Task, pin: Pin) -> bool {
    (!pin.is_bound() || taint.effect == Effect::NoExecute) && taint.repels(&task.tolerations)
}

/// `None` if the rule fails there.
pub(crate) fn strength(rule: &Rule, machine: &Machine) -> Option<f64> {
    match &rule.test {
        Test::One(condition) => condition.strength(machine.label(condition.key())),
        Test::Any(_) => rule.admits(machine).then_some(1.0),
    }
}

/// One label across all nodes, with its values numbered.
pub(crate) struct LabelColumn {
    values: Vec<Option<u32>>,
    /// For each value, the first node that has it.
    pub examples: Vec<MachineId>,
}

impl LabelColumn {
    fn new<K: Ord>(cluster: &Cluster, value_at: impl Fn(MachineId) -> Option<K>) -> Self {
        let mut seen = BTreeMap::new();
        let mut examples = Vec::new();
        let numbered = |node| {
            let number = number_of(&mut seen, value_at(node)?);
            examples.extend((number == examples.len()).then_some(node));
            Some(number as u32)
        };
        Self { values: cluster.machines().map(numbered).collect(), examples }
    }

    #[inline]
    pub(crate) fn value(&self, node: usize) -> Option<usize> {
        self.values[node].map(|value| value as usize)
    }
}

pub(crate) struct OfferCache {
    reads: Reads,
    profiles: RefCell<BTreeMap<usize, Rc<Profile>>>,
    /// `None` is the column of hosts.
    columns: RefCell<BTreeMap<Option<String>, Rc<LabelColumn>>>,
}

impl OfferCache {
    pub(crate) fn new(reads: Reads) -> Self {
        Self { reads, profiles: RefCell::default(), columns: RefCell::default() }
    }

    /// For all the nodes, and every pod whose profile has this number.
    pub(super) fn shared(&self, cluster: &Cluster, pod: TaskId, number: usize) -> Rc<Profile> {
        kept(cluster, &self.profiles, number, || self.work_out(cluster, pod, cluster.task(pod), Pin::Free))
    }

    /// `task` is the pod's own, or that with a rule or toleration changed.
    pub(crate) fn work_out(&self, cluster: &Cluster, pod: TaskId, task: &Task, pin: Pin) -> Profile {
        let nodes = if pin.is_bound() { pin } else { Pin::Free }.nodes(cluster.machines().len());
        let mut offers: Vec<Offer> =
            nodes.clone().map(|node| Offer { node: node as u32, ..Offer::default() }).collect();
        let mut faults = vec![Faults::default(); nodes.len()];
        for (index, rule) in (0..).zip(&task.rules) {
            let strengths = self.strengths(cluster, rule, &nodes);
            for ((offer, faults), strength) in offers.iter_mut().zip(&mut faults).zip(strengths) {
                if let Some(strength) = strength {
                    offer.rules_met += 1;
                    offer.affinity += rule.weight * strength;
                    offer.preferences_met += u32::from(rule.prefer);
                    offer.preferred += if rule.prefer { rule.weight } else { 0.0 };
                } else if !rule.prefer {
                    faults.first_broken = if faults.broken_rules == 0 { index } else { faults.first_broken };
                    faults.broken_rules += 1;
                }
            }
        }
        let needs_listing = task.total_work().is_none() && !task.is_service();
        for (offer, faults) in offers.iter_mut().zip(&mut faults) {
            let machine = cluster.machine(MachineId(offer.node));
            let soft = machine.taints.iter().filter(|taint| taint.effect == Effect::PreferNoSchedule);
            offer.soft_taints = soft.filter(|taint| !taint.is_tolerated(&task.tolerations)).count() as u32;
            faults.is_repelled = machine.taints.iter().any(|taint| repels(taint, task, pin));
            faults.lacks_time = needs_listing && cluster.seconds(pod, MachineId(offer.node)).is_none();
        }
        offers.retain(|offer| {
            let Faults { broken_rules, is_repelled, lacks_time, .. } = faults[offer.node() - nodes.start];
            let is_welcome = !is_repelled && (broken_rules == 0 || self.reads == Reads::NoRules);
            !lacks_time && (is_welcome || matches!(pin, Pin::Running(_)))
        });
        let mut affinities = vec![f64::NEG_INFINITY; nodes.len()];
        offers.iter().for_each(|offer| affinities[offer.node() - nodes.start] = offer.affinity);
        Profile { offers, affinities, first_node: nodes.start, faults }
    }

    fn strengths(&self, cluster: &Cluster, rule: &Rule, nodes: &Range<usize>) -> Vec<Option<f64>> {
        match &rule.test {
            // Thousands of nodes have only a few values between them.
            Test::One(condition) if nodes.len() > 1 => {
                let column = self.labels(cluster, condition.key());
                let of_value = |&node: &MachineId| strength(rule, cluster.machine(node));
                let by_value: Vec<_> = column.examples.iter().map(of_value).collect();
                let absent = condition.strength(None);
                nodes.clone().map(|node| column.value(node).map_or(absent, |value| by_value[value])).collect()
            }
            _ => nodes.clone().map(|node| strength(rule, cluster.machine(MachineId(node as u32)))).collect(),
        }
    }

    fn labels(&self, cluster: &Cluster, key: &str) -> Rc<LabelColumn> {
        let column = || LabelColumn::new(cluster, |node| cluster.machine(node).label(key));
        kept(cluster, &self.columns, Some(key.into()), column)
    }

    pub(crate) fn places(&self, cluster: &Cluster, by: &str) -> Rc<LabelColumn> {
        if by == HOSTNAME {
            // A real node is in the place that its label names, or in none. Each copy, and any other node, is its own.
            let host = |node| match cluster.machine(node) {
                real @ Machine { kubernetes: Some(_), .. } => {
                    real.label(HOSTNAME).map(|name| if real.count == 1 { Ok(name) } else { Err(node) })
                }
                _ => Some(Err(node)),
            };
            kept(cluster, &self.columns, None, || LabelColumn::new(cluster, host))
        } else {
            self.labels(cluster, by)
        }
    }
}

fn kept<K: Ord, V>(
    cluster: &Cluster,
    store: &RefCell<BTreeMap<K, Rc<V>>>,
    key: K,
    make: impl FnOnce() -> V,
) -> Rc<V> {
    let mut store = store.borrow_mut();
    if store.len() * cluster.machines().len() > MOST_KEPT && !store.contains_key(&key) {
        // Profiles are numbered as they first appear, so the last tends to be a rare one.
        store.pop_last();
    }
    store.entry(key).or_insert_with(|| Rc::new(make())).clone()
}
