//! The figures of a run, and the pods that it leaves out.

use super::decision_report::DecisionReport;
use crate::base::measure::Measure::{Count, Money, Share};
use crate::base::words::{grouped, node_count, pod_count};
use crate::labs::place::run::{Decision, Phase, Placing, Stay};
use crate::labs::report::RunsReport;
use crate::labs::{Output, Results, Summary, UnscheduledList};
use crate::scenario::TaskId;
use crate::schedule::Better::{Higher, Lower};
use crate::schedule::{Metric, Outcome, Point, Schedule, Unscheduled, cost};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MOST_LISTED: usize = 50;

impl Results for Placing {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        let cluster = &self.model.cluster;
        let (nodes, node_price) = self.bill();
        let total = |of: &dyn Fn(&Stay) -> f64| self.placed().fold(0.0, |sum, stay| sum + of(stay));
        let placed = total(&|_| 1.0);
        let complying = total(&|stay| f64::from(!stay.breaks_a_rule));
        let preferences =
            total(&|stay| cluster.task(stay.run.task).rules.iter().filter(|rule| rule.prefer).count() as f64);
        let met = total(&|stay| stay.preferences_met.into());
        let pod_price = total(&|stay| cluster.machine(stay.run.machine).price);
        vec![
            Metric::new("placed", &say!("Placed"), Count, Higher, placed),
            Metric::new("pending", &say!("Pending"), Count, Lower, self.pending().count() as f64),
            Metric::new("compliance", &say!("Rules kept (compliance)"), Share, Higher, complying / placed),
            Metric::new("preferences_met", &say!("Preferences met"), Share, Higher, met / preferences),
            Metric::new("nodes_used", &say!("Nodes in use"), Count, Lower, nodes as f64),
            Metric::new("pod_price", &say!("Price summed by pod"), Money, Lower, pod_price),
            Metric::new("node_price", &say!("Bill for an hour"), Money, Lower, node_price),
            Metric::makespan(self.makespan()),
        ]
    }

    fn output(&self) -> Output<'_> {
        match self.model.explained {
            Some(_) => Output::Json(self.json_with(self.is_finished(), None::<()>)),
            None => Output::Runs(self.report(self.schedule())),
        }
    }

    fn summary(&self) -> Summary {
        let headline = say!(
            "{policy} placed {placed} of {pods} on {nodes}.",
            policy = self.method.name,
            placed = grouped(self.placed().count()),
            pods = pod_count(self.phases.len()),
            nodes = node_count(self.model.node_count())
        );
        let mut summary = self.report(Schedule::default()).summary(headline);
        summary.footnotes.splice(0..0, self.left_out().footnotes());
        summary.footnotes.extend(self.decision_report().map(|report| report.reason));
        summary
    }
}

#[derive(Serialize)]
struct Additions<W> {
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<DecisionReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<W>,
}

impl Placing {
    pub(super) fn json_with(&self, is_finished: bool, what_if: Option<impl Serialize>) -> String {
        let additions = Additions { explanation: self.decision_report(), what_if };
        RunsReport { is_finished, ..self.report(self.schedule()) }.json_with(additions)
    }

    fn report(&self, schedule: Schedule) -> RunsReport<'_> {
        let cluster = &self.model.cluster;
        let notes = self.model.notes.clone();
        RunsReport { cluster, schedule, metrics: self.metrics(), notes, is_finished: self.is_finished() }
    }

    fn makespan(&self) -> Option<f64> {
        self.placed()
            .filter(|stay| stay.run.outcome == Outcome::Done)
            .map(|stay| stay.run.finish)
            .reduce(f64::max)
    }

    /// How many nodes are in use, and their price. One that is drained is not, whatever daemons it still holds.
    fn bill(&self) -> (usize, f64) {
        let mut in_use: BTreeSet<_> = self.placed().map(|stay| stay.run.machine).collect();
        in_use.retain(|node| !self.nodes.used(node.index()).is_cordoned);
        (in_use.len(), in_use.iter().fold(0.0, |sum, &node| sum + self.model.cluster.machine(node).price))
    }

    /// A copy that the autoscaler does not want is no failure, so it is not among these.
    pub(super) fn left_out(&self) -> UnscheduledList {
        let is_left = |pod: &TaskId| match self.phases[pod.index()] {
            Phase::Pending => true,
            Phase::Untried => self.is_finished(),
            Phase::Placed(_) | Phase::Spare | Phase::Gone => false,
        };
        let pods = || self.pods().filter(is_left);
        let first = UnscheduledList::new(&self.model.cluster, &self.reasons(pods().take(MOST_LISTED)));
        UnscheduledList { total: pods().count(), ..first }
    }

    /// Why each of these pods is on no node.
    fn reasons(&self, pods: impl Iterator<Item = TaskId>) -> Vec<Unscheduled> {
        let mut known: BTreeMap<_, Rc<str>> = BTreeMap::new();
        let spare: Rc<str> = say!("the autoscaler does not need this copy at the end").into();
        let late: Rc<str> = say!("the load curve ends the run before it arrives").into();
        let explained = pods.filter_map(|pod| {
            let diagnose = || Decision::new(&self.model, &self.nodes, pod).why_pending().into();
            let reason = match self.phases[pod.index()] {
                Phase::Pending if self.scripted.has_refused(pod) => crate::script::refusal(),
                Phase::Pending => {
                    let ticket = self.ticket(pod);
                    // Pods that are bound to missing nodes are alike but for the name.
                    let missing =
                        self.model.cluster.task(pod).node.as_ref().filter(|_| ticket.likeness.1.is_bound());
                    known
                        .entry((ticket.likeness, ticket.size.map(f64::to_bits), missing))
                        .or_insert_with(diagnose)
                        .clone()
                }
                Phase::Gone => say!("it was being deleted, and has gone").into(),
                Phase::Spare if self.is_finished() => spare.clone(),
                Phase::Untried if self.is_finished() => late.clone(),
                _ => return None,
            };
            Some(Unscheduled { task: pod, reason })
        });
        explained.collect()
    }

    fn schedule(&self) -> Schedule {
        let makespan = self.makespan().unwrap_or(0.0);
        Schedule {
            runs: self.stays.iter().map(|stay| stay.run).collect(),
            unscheduled: self.reasons(self.pods()),
            point: Point { makespan, cost: cost(self.bill().1, makespan) },
        }
    }
}
