//! A step in words, and its line of the pseudocode.

use super::names::figure;
use super::table::NodeTable;
use crate::base::measure::time;
use crate::base::wording::Wording;
use crate::base::words::{grouped, node_count, paragraph};
use crate::labs::Pseudocode;
use crate::labs::place::model::autoscaler::desired;
use crate::labs::place::run::{Line, Placing, Reading, Step};
use crate::script;
use std::cmp::Ordering::{Equal, Greater, Less};

/// These follow every policy's own lines.
const EVENTS: &[(Line, Wording)] = &[
    (Line::Retry, say!(const "when a pod finishes or a node returns, try pending pods again")),
    (Line::SendBack, say!(const "when a node goes down, send its pods back")),
];
const AUTOSCALER: (Line, Wording) =
    (Line::Scale, say!(const "every 15 s: desired = ceil(current × usage ÷ target)"));

impl Placing {
    /// `table` is that of the pod tried last.
    pub(super) fn sentence(&self, table: Option<&NodeTable>) -> String {
        let model = &self.model;
        let names = |stay: usize| {
            let run = self.stays[stay].run;
            (model.cluster.task_name(run.task), model.cluster.machine_name(run.machine))
        };
        let sentence = match (self.latest, table) {
            (Step::Placed { stay, was_pending }, Some(table)) => {
                let (pod, node) = names(stay);
                let grounds = table.grounds(self.stays[stay].run.machine.index());
                if was_pending {
                    say!("{pod} now goes to {node}: {grounds}.", pod, node, grounds)
                } else {
                    say!("{pod} goes to {node}: {grounds}.", pod, node, grounds)
                }
            }
            (Step::Preempted { stay }, Some(table)) => {
                let (pod, node) = names(stay);
                let grounds = table.grounds(self.stays[stay].run.machine.index());
                say!("{pod} preempts on {node}: {grounds}.", pod, node, grounds)
            }
            (Step::Pending(pod), _) if self.scripted.has_refused(pod) => {
                say!(
                    "{pod} is pending: {reason}.",
                    pod = model.cluster.task_name(pod),
                    reason = script::refusal()
                )
            }
            (Step::Pending(pod), Some(table))
                if model.workload(pod).preempts && table.decision.gates().is_empty() =>
            {
                let reason = table.decision.why_pending();
                let pod = model.cluster.task_name(pod);
                say!(
                    "{pod} is pending: {reason}. Evicting pods of lower priority would not help.",
                    pod,
                    reason
                )
            }
            (Step::Pending(pod), Some(table)) => {
                let reason = table.decision.why_pending();
                say!("{pod} is pending: {reason}.", pod = model.cluster.task_name(pod), reason)
            }
            (Step::Finished { stay }, _) => {
                let (pod, node) = names(stay);
                say!("{pod} finishes, and frees its room on {node}.", pod, node)
            }
            (Step::Down { node, pods: 0 }, _) => {
                say!("{node} goes down. It held no pods.", node = model.node_name(node))
            }
            (Step::Down { node, pods }, _) => say!(
                "{node} goes down, and its {pods} pod goes back to be placed."
                    | "{node} goes down, and its {pods} pods go back to be placed.",
                pods,
                node = model.node_name(node)
            ),
            (Step::Up { node }, _) => say!("{node} is back, and empty.", node = model.node_name(node)),
            (Step::Checked(reading), _) => paragraph([self.formula(reading), self.scaling(reading)]),
            _ if self.phases.is_empty() => say!("There are no pods to place."),
            _ => say!(
                "{count} pod to place on {nodes}, one at a time."
                    | "{count} pods to place on {nodes}, one at a time.",
                count = self.phases.len(),
                nodes = node_count(model.node_count())
            ),
        };
        if self.now > 0.0 { say!("At {time}, {sentence}", time = time(self.now), sentence) } else { sentence }
    }

    fn desired(&self, reading: Reading) -> f64 {
        let task = &self.model.cluster.scenario().tasks[reading.row];
        task.autoscale.as_ref().map_or(0.0, |autoscale| desired(task, autoscale, reading.demand))
    }

    fn formula(&self, reading: Reading) -> String {
        let task = &self.model.cluster.scenario().tasks[reading.row];
        let name = &task.name;
        let demand = figure(reading.demand, 4);
        let target = figure(task.autoscale.as_ref().map_or(0.0, |autoscale| 100.0 * autoscale.target), 2);
        let desired = figure(self.desired(reading), 0);
        if reading.running == 0 {
            let sum = format!("⌈{demand} ÷ ({} × {target}%)⌉ = {desired}", figure(task.cores, 4));
            return say!("{name} needs {demand} cores, with no pod running: {sum}.", name, demand, sum);
        }
        let usage = figure(100.0 * reading.demand / (f64::from(reading.running) * task.cores), 2);
        let sum = format!("⌈{} × {usage}% ÷ {target}%⌉ = {desired}", grouped(reading.running));
        say!(
            "{name} needs {demand} cores, {usage}% of what its {count} running pod requests: {sum}."
                | "{name} needs {demand} cores, {usage}% of what its {count} running pods request: {sum}.",
            count = reading.running,
            name,
            demand,
            usage,
            sum
        )
    }

    fn scaling(&self, reading: Reading) -> String {
        let Reading { before, wanted, .. } = reading;
        let count = wanted.abs_diff(before);
        let bound = grouped(wanted);
        match (self.desired(reading).partial_cmp(&wanted.into()), wanted.cmp(&before)) {
            (Some(Equal), Equal) => say!("It stays as it is."),
            (Some(Equal), Greater) => say!("It adds {count} pod." | "It adds {count} pods.", count),
            (Some(Equal), Less) => say!("It removes {count} pod." | "It removes {count} pods.", count),
            (Some(Greater), Equal) => say!("It is held at its maximum of {bound}.", bound),
            (Some(Greater), _) => say!(
                "It is held at its maximum of {bound} and adds {count} pod."
                    | "It is held at its maximum of {bound} and adds {count} pods.",
                count,
                bound
            ),
            (_, Equal) => say!("It is held at its minimum of {bound}.", bound),
            _ => say!(
                "It is held at its minimum of {bound} and removes {count} pod."
                    | "It is held at its minimum of {bound} and removes {count} pods.",
                count,
                bound
            ),
        }
    }

    pub(super) fn pseudocode(&self) -> Pseudocode {
        let mut lines = [self.method.pseudocode, EVENTS].concat();
        lines.extend(self.model.horizon.map(|_| AUTOSCALER));
        let current = match self.latest {
            Step::Begin | Step::StoodBy => None,
            Step::Preempted { .. } => Some(Line::Preempt),
            Step::Pending(_) => Some(Line::Pend),
            Step::Placed { .. } => Some(Line::Pick),
            Step::Finished { .. } | Step::Up { .. } => Some(Line::Retry),
            Step::Down { .. } => Some(Line::SendBack),
            Step::Checked(_) => Some(Line::Scale),
        };
        Pseudocode::named(&lines, current)
    }
}
