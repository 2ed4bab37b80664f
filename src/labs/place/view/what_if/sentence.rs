//! Each step of a question, and its answer, in one sentence.

use super::findings::Findings;
use crate::base::measure::Measure;
use crate::base::wording::Wording;
use crate::base::words::{first_of, pod_count};
use crate::labs::place::run::what_if::{Hindrance, Inquiry, Turn, Work};

const MOST_NAMED: usize = 3;

fn some_of(names: &[String]) -> String {
    first_of(names.iter().take(MOST_NAMED).cloned(), names.len())
}

impl Inquiry {
    /// Follows the policy's pseudocode.
    pub(super) fn line(&self) -> Wording {
        match self.work {
            Work::Drain(_) => say!(const "then cordon the nodes, and send their pods back"),
            Work::Fit(_) => say!(const "then add copies until the next is pending"),
            Work::Grow(_) => say!(const "then try again with more nodes, to find the fewest that are enough"),
            Work::Shrink(_) => say!(const "then drain each node whose pods fit elsewhere, the dearest first"),
        }
    }

    /// The nodes or the pod that the question is about.
    fn topic(&self) -> String {
        let name = |&node: &usize| self.run.model.node_name(node);
        let nodes = |nodes: &[usize]| first_of(nodes.iter().take(MOST_NAMED).map(name), nodes.len());
        match &self.work {
            Work::Drain(drained) => nodes(drained),
            Work::Fit(filling) => filling.name.clone(),
            Work::Grow(growth) => name(&growth.like),
            Work::Shrink(shrinking) => nodes(&shrinking.removed),
        }
    }

    pub(super) fn turn_in_words(&self) -> Option<String> {
        let model = &self.run.model;
        let topic = self.topic();
        Some(match self.latest? {
            Turn::Drained { pods: 0 } => say!("Draining {topic} evicts no pods.", topic),
            Turn::Drained { pods } => {
                say!(
                    "Draining {topic} evicts {pods} pod." | "Draining {topic} evicts {pods} pods.",
                    pods,
                    topic
                )
            }
            Turn::Copied { node, count } => say!(
                "{node} takes {count} more copy of {topic}." | "{node} takes {count} more copies of {topic}.",
                count,
                node = model.node_name(node),
                topic
            ),
            Turn::Grown { added, tried, waiting } => {
                let next = say!(
                    "Next it tries {added} more node like {topic}."
                        | "Next it tries {added} more nodes like {topic}.",
                    added,
                    topic
                );
                match waiting {
                    0 => say!(
                        "{tried} more node is enough. {next}" | "{tried} more nodes are enough. {next}",
                        tried,
                        next
                    ),
                    _ => say!(
                        "A new node could take {waiting} pending pod. {next}"
                            | "New nodes could take {waiting} pending pods. {next}",
                        waiting,
                        next
                    ),
                }
            }
            Turn::Removed { node, pods: 0 } => {
                say!("{node} can go: it has no pods to move.", node = model.node_name(node))
            }
            Turn::Removed { node, pods } => say!(
                "{node} can go: its {pods} pod fits elsewhere."
                    | "{node} can go: its {pods} pods fit elsewhere.",
                pods,
                node = model.node_name(node)
            ),
            Turn::Kept { node, why: Hindrance::ControlPlane } => {
                say!("{node} stays: it is of the control plane.", node = model.node_name(node))
            }
            Turn::Kept { node, why: Hindrance::Strands(pod) } => say!(
                "{node} stays: without it, {pod} would have no place.",
                node = model.node_name(node),
                pod = model.cluster.task_name(pod)
            ),
            Turn::Answered => return None,
        })
    }

    pub(super) fn answer(&self, findings: &Findings) -> String {
        let topic = self.topic();
        let money = |sum: f64| Measure::Money.write(sum, &self.run.model.cluster.scenario().currency);
        match findings {
            Findings::Drain { moved, stranded, budgets } => drained(&topic, moved.len(), stranded, budgets),
            Findings::Fit { copies: 0, .. } => say!("No more copies of {topic} fit.", topic),
            &Findings::Fit { copies, .. } => {
                say!(
                    "{copies} more copy of {topic} fits." | "{copies} more copies of {topic} fit.",
                    copies,
                    topic
                )
            }
            Findings::Grow { added: 0, never, .. } if never.is_empty() => {
                say!("Nothing is pending, so no more nodes are needed.")
            }
            Findings::Grow { added: 0, never, .. } => {
                say!("No number of nodes like {topic} would help {pods}.", topic, pods = some_of(never))
            }
            Findings::Grow { added, price, never } => {
                let added = *added;
                let nodes =
                    say!("{added} more node like {topic}" | "{added} more nodes like {topic}", added, topic);
                let nodes = if *price > 0.0 {
                    say!("{nodes} ({price} an hour)", nodes, price = money(*price))
                } else {
                    nodes
                };
                match never.len() {
                    0 => say!("With {nodes}, nothing is pending.", nodes),
                    _ => say!(
                        "With {nodes}, nothing is pending but {pods}, which no number of them would help.",
                        nodes,
                        pods = some_of(never)
                    ),
                }
            }
            Findings::Shrink { removed, .. } if removed.is_empty() => {
                say!("By a heuristic that tries the dearest first, no node can go with nothing stranded.")
            }
            Findings::Shrink { saving, .. } if *saving > 0.0 => say!(
                "By a heuristic that tries the dearest first, {topic} can go with nothing stranded, which saves {saving} an hour.",
                topic,
                saving = money(*saving)
            ),
            Findings::Shrink { .. } => {
                say!(
                    "By a heuristic that tries the dearest first, {topic} can go with nothing stranded.",
                    topic
                )
            }
        }
    }
}

fn drained(nodes: &str, moved: usize, stranded: &[String], budgets: &[String]) -> String {
    let moved = pod_count(moved);
    let outcome = match stranded.len() {
        0 => say!("Draining {nodes} moves {moved} and strands none", nodes, moved),
        count => say!(
            "Draining {nodes} moves {moved} and strands {count} ({pods})"
                | "Draining {nodes} moves {moved} and strands {count} ({pods})",
            count,
            nodes,
            moved,
            pods = some_of(stranded)
        ),
    };
    match budgets.len() {
        0 => say!("{outcome}.", outcome),
        count => say!(
            "{outcome}; it would break the disruption budget {budgets}."
                | "{outcome}; it would break the disruption budgets {budgets}.",
            count,
            outcome,
            budgets = some_of(budgets)
        ),
    }
}
