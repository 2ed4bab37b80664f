//! The facts of an answer. Their names are those of the JSON.

use crate::labs::place::run::what_if::{Inquiry, Work};
use crate::labs::place::run::{Decision, Phase, Placing};
use crate::scenario::TaskId;
use crate::scenario::settings::place::Budget;
use crate::schedule::Outcome;
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Findings {
    Drain { moved: Vec<Move>, stranded: Vec<String>, budgets: Vec<String> },
    Fit { copies: u64, limited_by: String },
    Grow { added: u32, price: f64, never: Vec<String> },
    Shrink { removed: Vec<String>, saving: f64, moved: Vec<Move> },
}

#[derive(Serialize)]
pub(super) struct Move {
    pub task: String,
    pub from: String,
    pub to: String,
}

/// A pod that has lost the node that it had when the question was put.
pub(super) struct Displaced {
    pub pod: TaskId,
    pub from: usize,
    pub to: Option<usize>,
}

fn node_of(run: &Placing, pod: TaskId) -> Option<usize> {
    let Phase::Placed(stay) = run.phases[pod.index()] else { return None };
    let stay = run.stays[stay as usize].run;
    (stay.outcome == Outcome::Running).then_some(stay.machine.index())
}

/// Those that were being deleted anyway are not among them.
pub(super) fn displaced(before: &Placing, after: &Placing) -> Vec<Displaced> {
    let changed = before
        .pods()
        .filter(|pod| ![before.phases[pod.index()], Phase::Gone].contains(&after.phases[pod.index()]));
    changed
        .filter_map(|pod| Some(Displaced { pod, from: node_of(before, pod)?, to: node_of(after, pod) }))
        .collect()
}

/// Those that lose more pods at once than they allow.
fn broken_budgets(before: &Placing, displaced: &[Displaced]) -> Vec<String> {
    let model = &before.model;
    let budgets = &model.cluster.scenario().place.budgets;
    let mut evicted = vec![0; budgets.len()];
    let own = displaced.iter().flat_map(|it| model.terms.budgets(model.cluster.task_row(it.pod)));
    own.for_each(|&budget| evicted[budget] += 1);
    let name = |Budget { name, namespace, .. }: &Budget| {
        let is_shared = budgets.iter().filter(|other| other.name == *name).nth(1).is_some();
        if is_shared { format!("{namespace}/{name}") } else { name.clone() }
    };
    let broken =
        (0..budgets.len()).filter(|&budget| evicted[budget] > before.nodes.evictions_allowed(model, budget));
    broken.map(|budget| name(&budgets[budget])).collect()
}

impl Inquiry {
    pub(super) fn findings(&self, before: &Placing) -> Findings {
        let run = &self.run;
        let model = &run.model;
        let name = |pod| model.cluster.task_name(pod);
        let moves = |displaced: &[Displaced]| {
            let moved = |it: &Displaced| {
                Some(Move { to: model.node_name(it.to?), from: model.node_name(it.from), task: name(it.pod) })
            };
            displaced.iter().filter_map(moved).collect()
        };
        match &self.work {
            Work::Drain(_) => {
                let displaced = displaced(before, run);
                Findings::Drain {
                    moved: moves(&displaced),
                    stranded: displaced.iter().filter(|it| it.to.is_none()).map(|it| name(it.pod)).collect(),
                    budgets: broken_budgets(before, &displaced),
                }
            }
            Work::Fit(_) => {
                let reason = model.probe.map(|probe| Decision::new(model, &run.nodes, probe).why_pending());
                Findings::Fit {
                    copies: run.copies.iter().map(|&count| u64::from(count)).sum(),
                    limited_by: say!(
                        "The next copy would be pending: {reason}.",
                        reason = reason.unwrap_or_default()
                    ),
                }
            }
            Work::Grow(growth) => Findings::Grow {
                added: growth.added,
                price: f64::from(growth.added) * model.machine(growth.like).price,
                never: run.pending().filter(|pod| pod.index() < before.phases.len()).map(name).collect(),
            },
            Work::Shrink(shrinking) => Findings::Shrink {
                removed: shrinking.removed.iter().map(|&node| model.node_name(node)).collect(),
                saving: shrinking.removed.iter().fold(0.0, |sum, &node| sum + model.machine(node).price),
                moved: moves(&displaced(before, run)),
            },
        }
    }
}
