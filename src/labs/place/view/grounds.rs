//! Why a node has a pod, or why not.

use super::filters::Filter;
use super::names::figure;
use super::table::NodeTable;
use crate::base::words::grouped;
use crate::labs::place::model::Pin;
use crate::labs::place::run::{Part, Role, differ};

impl NodeTable<'_> {
    /// `score 109 (affinity 8 + idle 100 + slots 1)`
    fn numbers(&self, score: &[f64]) -> String {
        let named = |is_wanted: fn(&Part, f64) -> bool| -> Vec<String> {
            let parts = self.parts.iter().zip(score).filter(|&(part, &value)| is_wanted(part, value));
            parts.map(|(part, &value)| (part.named)(figure(value, 2))).collect()
        };
        let deciding = named(|part, _| part.decides()).join(", ");
        let terms = named(|part, value| part.role == Role::Term && value != 0.0);
        if terms.is_empty() { deciding } else { format!("{deciding} ({})", terms.join(" + ")) }
    }

    /// The first part that tells two nodes apart.
    fn difference(&self, a: &[f64], b: &[f64]) -> Option<usize> {
        (0..self.parts.len()).find(|&index| self.parts[index].decides() && differ(a[index], b[index]))
    }

    /// Why the chosen node has the pod.
    pub(super) fn grounds(&self, node: usize) -> String {
        if let Some(preemption) = self.preemption {
            return self.preemption_grounds(preemption);
        }
        let pin = self.decision.pin;
        let score = self.score(node).unwrap_or_default();
        let count = self.scores.len();
        let ties =
            || self.scores.iter().filter(|other| self.difference(score, &other.parts).is_none()).count();
        let grounds = if matches!(pin, Pin::Running(_)) {
            say!("it is running there already")
        } else if pin.is_bound() {
            say!("it is bound there")
        } else if pin != Pin::Free {
            say!("a daemon has a copy for each of its nodes")
        } else if let Some(best) = self.scripted.and_then(|scores| scores.best.first()) {
            say!("the script's score of {score} is the lowest", score = best.text())
        } else if count <= 1 {
            say!("no other node can take it")
        } else if ties() == 1 {
            let score = self.numbers(score);
            say!("{score}, the best of {nodes} nodes that can take it", score, nodes = grouped(count))
        } else {
            say!(
                "{score}. Of {nodes} nodes that can take it, {ties} tie, and the first wins",
                score = self.numbers(score),
                nodes = grouped(count),
                ties = grouped(ties())
            )
        };
        match self.failures(node, |filter| filter.is_a_rule()).first() {
            Some(failure) => say!("{grounds}. That breaks a rule: {failure}", grounds, failure),
            None => grounds,
        }
    }

    pub(super) fn verdict(&self, asked: usize) -> String {
        let model = self.decision.model;
        let node = model.node_name(asked);
        if let Some(verdict) = self.preemption.and_then(|it| self.preemption_verdict(it, asked)) {
            return verdict;
        }
        if !self.decision.gates().is_empty() {
            return say!("Not {node}: {reasons}.", node, reasons = self.decision.why_pending());
        }
        if !self.decision.considered().contains(&asked) {
            return say!("Not {node}: this pod belongs on another node.", node);
        }
        if self.scripted.is_some() && self.score(asked).is_some() && self.chosen != Some(asked) {
            return say!("Not {node}: it can take the pod, but the script did not choose it.", node);
        }
        let (Some(own), Some(chosen)) = (self.score(asked), self.chosen) else {
            let is_applied = |filter: &Filter| !(filter.is_a_rule() && self.decision.is_blind());
            return say!(
                "Not {node}: {reasons}.",
                node,
                reasons = self.failures(asked, is_applied).join("; ")
            );
        };
        if chosen == asked {
            return say!("{node} is the one: {grounds}.", node, grounds = self.grounds(asked));
        }
        let best = self.score(chosen).unwrap_or_default();
        let winner = model.node_name(chosen);
        let Some(index) = self.difference(own, best) else {
            return say!(
                "Not {node}: it ties with {winner} at {score}, and comes later in the list.",
                node,
                winner,
                score = self.numbers(own)
            );
        };
        let tells_apart = |&decimals: &usize| figure(own[index], decimals) != figure(best[index], decimals);
        let decimals = (2..12).find(tells_apart).unwrap_or(12);
        let [own, best] = [own, best].map(|score| (self.parts[index].named)(figure(score[index], decimals)));
        say!(
            "Not {node}: it can take the pod, but has {own}, against {best} on {winner}.",
            node,
            own,
            best,
            winner
        )
    }
}
