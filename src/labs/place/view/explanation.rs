//! One pod's decision, explained and as a question for a student.

use super::picture::Explanation;
use super::table::NodeTable;
use crate::base::measure::time;
use crate::base::order::Orderable;
use crate::base::words::grouped;
use crate::labs::Choice;
use crate::labs::place::run::{Cause, Diagnosis, Phase, Placing, Remedy, Stay};
use crate::picture::Tag;
use crate::scenario::link::Selection;
use crate::script;
use std::rc::Rc;

const MOST_OPTIONS: usize = 30;

impl Placing {
    pub(super) fn explanation(&self, table: &NodeTable, selection: &Selection) -> Explanation {
        let pod = table.decision.pod;
        let phase = self.phases.get(pod.index()).copied();
        let diagnosis = if table.chosen.is_some() { Diagnosis::Fits } else { table.decision.diagnose() };
        let is_refused = self.scripted.has_refused(pod);
        let reason =
            || if is_refused { script::refusal().to_string() } else { table.decision.in_words(&diagnosis) };
        let prospect = || match table.chosen {
            Some(_) if self.scripted.script.is_some() && table.decision.is_free() => {
                say!("The script will choose among the nodes that can take it.")
            }
            Some(node) => say!(
                "As things stand it would go to {node}: {grounds}.",
                node = self.model.node_name(node),
                grounds = table.grounds(node)
            ),
            None => say!("As things stand, {reason}.", reason = reason()),
        };
        let outcome = match phase.unwrap_or(Phase::Untried) {
            _ if phase.is_none() => prospect(),
            Phase::Gone => say!("It was being deleted, and has gone."),
            Phase::Placed(stay) => self.placement(&self.stays[stay as usize], table),
            Phase::Pending if table.chosen.is_none() => say!("Pending: {reason}.", reason = reason()),
            Phase::Pending => say!("Pending, and about to be tried again. {prospect}", prospect = prospect()),
            Phase::Untried => say!("Not tried yet. {prospect}", prospect = prospect()),
            Phase::Spare => say!("The autoscaler does not need this copy. {prospect}", prospect = prospect()),
        };
        let relaxable = match diagnosis {
            Diagnosis::RuledOut { remedy: Some(Remedy { lifted: Cause::Rule(rule), .. }), .. } => Some(rule),
            _ => None,
        };
        let selected = selection.machine.map(|node| node as usize);
        Explanation {
            pod: Tag::task(&self.model.cluster, pod),
            outcome,
            is_pending: phase == Some(Phase::Pending),
            relaxable,
            verdict: selected.map(|node| table.verdict(node)),
            table: Rc::new(table.shown(selected)),
        }
    }

    fn placement(&self, Stay { run, first_step, .. }: &Stay, table: &NodeTable) -> String {
        let step = grouped(first_step);
        let node = self.model.cluster.machine_name(run.machine);
        let grounds = table.grounds(run.machine.index());
        if run.start > 0.0 {
            let time = time(run.start);
            say!("In step {step}, at {time}, it went to {node}: {grounds}.", step, time, node, grounds)
        } else {
            say!("In step {step} it went to {node}: {grounds}.", step, node, grounds)
        }
    }

    pub(super) fn choice(&self, table: &NodeTable) -> Choice {
        let mut nodes = table.nodes(None);
        nodes.truncate(MOST_OPTIONS);
        nodes.order();
        let names = nodes.iter().map(|&node| self.model.node_name(node));
        Choice {
            question: say!("Which node gets {pod}?", pod = self.model.cluster.task_name(table.decision.pod)),
            options: names.chain([say!("None: it is pending")]).collect(),
            chosen: nodes.iter().position(|&node| Some(node) == table.chosen).unwrap_or(nodes.len()),
        }
    }
}
