//! One pod's decision, for scripts.

use crate::labs::place::run::Placing;
use crate::scenario::link::Selection;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(super) struct DecisionReport {
    task: String,
    machine: Option<String>,
    pub reason: String,
    feasible: Vec<String>,
    /// By node, and by part of the score.
    scores: BTreeMap<String, BTreeMap<&'static str, f64>>,
    victims: Vec<String>,
}

impl Placing {
    pub(super) fn decision_report(&self) -> Option<DecisionReport> {
        let model = &self.model;
        self.with_table(model.explained, |table| {
            let table = table?;
            let named = table.scores.iter().map(|scored| {
                let parts = table.parts.iter().map(|part| part.key).zip(scored.parts.iter().copied());
                (model.node_name(scored.node), parts.collect())
            });
            Some(DecisionReport {
                task: model.cluster.task_name(table.decision.pod),
                machine: table.chosen.map(|node| model.node_name(node)),
                reason: self.explanation(table, &Selection::default()).outcome,
                feasible: table.scores.iter().map(|scored| model.node_name(scored.node)).collect(),
                scores: named.collect(),
                victims: table.preemption.iter().flat_map(|it| table.victim_names(&it.options[0])).collect(),
            })
        })
    }
}
