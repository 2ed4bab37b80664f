//! The figures of a run, and the pods that it leaves out.

use super::decision::Decision;
use super::placing::{Phase, Placing, Stay};
use crate::base::measure::Measure::{Count, Money, Share};
use crate::scenario::TaskId;
use crate::schedule::Better::{Higher, Lower};
use crate::schedule::{Metric, Outcome, Point, Schedule, Unscheduled, cost};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

impl Placing {
    /// The last stay of each pod that is running or done.
    pub fn placed(&self) -> impl Iterator<Item = &Stay> {
        self.stays.iter().filter(|stay| stay.run.outcome != Outcome::Stopped)
    }

    pub fn pending(&self) -> impl Iterator<Item = TaskId> {
        self.model.cluster.tasks().filter(|pod| self.phases[pod.index()] == Phase::Pending)
    }

    fn makespan(&self) -> Option<f64> {
        self.placed()
            .filter(|stay| stay.run.outcome == Outcome::Done)
            .map(|stay| stay.run.finish)
            .reduce(f64::max)
    }

    /// How many nodes are in use, and their price.
    fn bill(&self) -> (usize, f64) {
        let in_use: BTreeSet<_> = self.placed().map(|stay| stay.run.machine).collect();
        (in_use.len(), in_use.iter().fold(0.0, |sum, &node| sum + self.model.cluster.machine(node).price))
    }

    pub fn figures(&self) -> Vec<Metric> {
        let (cluster, (nodes, node_price)) = (&self.model.cluster, self.bill());
        let total = |of: &dyn Fn(&Stay) -> f64| self.placed().fold(0.0, |sum, stay| sum + of(stay));
        let placed = total(&|_| 1.0);
        let complying = total(&|stay| f64::from(!stay.breaks_a_rule));
        let preferences =
            total(&|stay| cluster.task(stay.run.task).rules.iter().filter(|rule| rule.prefer).count() as f64);
        let preferences_met = total(&|stay| stay.preferences_met.into());
        let pod_price = total(&|stay| cluster.machine(stay.run.machine).price);
        vec![
            Metric::new("placed", "Placed", Count, Higher, placed),
            Metric::new("pending", "Pending", Count, Lower, self.pending().count() as f64),
            Metric::new("compliance", "Rules kept (compliance)", Share, Higher, complying / placed),
            Metric::new("preferences_met", "Preferences met", Share, Higher, preferences_met / preferences),
            Metric::new("nodes_used", "Nodes in use", Count, Lower, nodes as f64),
            Metric::new("pod_price", "Price summed by pod", Money, Lower, pod_price),
            Metric::new("node_price", "Bill for an hour", Money, Lower, node_price),
            Metric::makespan(self.makespan()),
        ]
    }

    /// Why each of these pods is on no node.
    pub fn reasons(&self, pods: impl Iterator<Item = TaskId>) -> Vec<Unscheduled> {
        let mut known: BTreeMap<_, Rc<str>> = BTreeMap::new();
        let spare: Rc<str> = "the autoscaler does not need this copy at the end".into();
        let late: Rc<str> = "the load curve ends the run before it arrives".into();
        let explained = pods.filter_map(|pod| {
            let diagnose = || Decision::new(&self.model, &self.nodes, pod).diagnose().in_full().into();
            let reason = match self.phases[pod.index()] {
                Phase::Pending => known.entry(self.model.likeness(pod)).or_insert_with(diagnose).clone(),
                Phase::Spare if self.is_finished() => spare.clone(),
                Phase::Untried if self.is_finished() => late.clone(),
                _ => return None,
            };
            Some(Unscheduled { task: pod, reason })
        });
        explained.collect()
    }

    pub fn schedule(&self) -> Schedule {
        let makespan = self.makespan().unwrap_or(0.0);
        Schedule {
            runs: self.stays.iter().map(|stay| stay.run).collect(),
            unscheduled: self.reasons(self.model.cluster.tasks()),
            point: Point { makespan, cost: cost(self.bill().1, makespan) },
        }
    }
}
