//! Why a pod is pending, in the manner of Kubernetes, and the one change that would place it.

use super::decision::{Check, Decision};
use super::nodes::Lack;
use super::offers::Profile;
use crate::base::words::{agreeing, counted, grouped, quoted, shortened};
use crate::scenario::rule::Rule;
use crate::scenario::{Taint, Task, Toleration};
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_CAUSES: usize = 6;

/// Why one node cannot take the pod.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause<'a> {
    Taint(&'a Taint),
    Rule(usize),
    NoTime,
    Down,
    Lack(Lack),
    Check(usize),
}

pub struct Diagnosis {
    /// `0 of 26 nodes: 22 fail os_type=eq-windows, 4 have too few cores free`
    pub reason: String,
    pub remedy: Option<String>,
    /// The index of the label rule that the remedy would relax.
    pub rule: Option<usize>,
}

impl Diagnosis {
    pub fn in_full(&self) -> String {
        self.remedy
            .as_ref()
            .map_or_else(|| self.reason.clone(), |remedy| format!("{}. {remedy}", self.reason))
    }
}

pub fn rule_name(rule: &Rule) -> String {
    rule.short_form()
        .map_or_else(|| format!("\"{}\"", shortened(&rule.to_string(), 160)), |form| shortened(&form, 160))
}

pub fn check_name(check: &Check) -> String {
    let whose = if check.is_theirs { "another pod's rule " } else { "" };
    format!("{whose}\"{}\"", shortened(&check.term.to_string(), 160))
}

impl<'a> Decision<'a> {
    /// The first cause, and whether it is the only one.
    fn cause(&self, node: usize) -> Option<(Cause<'a>, bool)> {
        let (faults, model, task) = (self.profile.faults(node), self.model, self.task);
        let taints = if faults.is_repelled { model.machine(node).taints.as_slice() } else { &[] };
        let broken = if self.is_blind() { 0 } else { faults.broken_rules as usize };
        let checks =
            self.checks.iter().enumerate().filter(|(_, check)| !self.is_blind() && !check.passes(node));
        let mut causes = (taints.iter().filter(|taint| task.is_repelled_by(taint)).map(Cause::Taint))
            .chain(std::iter::repeat_n(Cause::Rule(faults.first_broken as usize), broken))
            .chain(faults.lacks_time.then_some(Cause::NoTime))
            .chain(self.nodes.used(node).is_down.then_some(Cause::Down))
            .chain(self.nodes.lacks(model, node, self.request).map(|(lack, _)| Cause::Lack(lack)))
            .chain(checks.map(|(index, _)| Cause::Check(index)));
        Some((causes.next()?, causes.next().is_none()))
    }

    pub fn diagnose(&self) -> Diagnosis {
        let plain = |reason: String| Diagnosis { reason, remedy: None, rule: None };
        let own = self.model.nodes_for(self.pod);
        if own.is_empty() {
            return plain(self.task.node.as_ref().map_or("there are no nodes".into(), |node| {
                format!(
                    "it is bound to {}, and no node has that name. Add the node, or unbind the pod",
                    quoted(node)
                )
            }));
        }
        // For each cause: the nodes that it is the first on, and the only one on.
        let mut tally: BTreeMap<Cause, (usize, usize)> = BTreeMap::new();
        for (cause, is_alone) in own.clone().filter_map(|node| self.cause(node)) {
            let counts = tally.entry(cause).or_default();
            *counts = (counts.0 + 1, counts.1 + usize::from(is_alone));
        }
        let mut tally: Vec<_> = tally.into_iter().collect();
        if tally.iter().map(|(_, counts)| counts.0).sum::<usize>() < own.len() {
            return plain("a node can take it now, and it waits for its turn".into());
        }
        tally.sort_by_key(|&(_, (first, _))| std::cmp::Reverse(first));
        let reason = if self.model.is_free(self.pod) {
            let listed = tally.iter().take(MOST_CAUSES);
            let listed =
                listed.map(|&(cause, (count, _))| format!("{} {}", grouped(count), self.words(cause, count)));
            let others: usize = tally.iter().skip(MOST_CAUSES).map(|(_, counts)| counts.0).sum();
            let causes: Vec<_> = listed
                .chain((others > 0).then(|| format!("{} for other reasons", grouped(others))))
                .collect();
            format!("0 of {}: {}", counted(own.len(), "node"), causes.join(", "))
        } else {
            format!("its own node, {}, {}", self.model.node_name(own.start), self.words(tally[0].0, 1))
        };
        tally.sort_by_key(|&(cause, (_, alone))| (std::cmp::Reverse(alone), cause));
        let relaxable = tally.iter().filter(|(_, counts)| counts.1 > 0);
        let found = relaxable
            .take(2 * MOST_CAUSES)
            .find_map(|&(cause, (_, alone))| Some((cause, self.relax(cause, alone)?)));
        let rule = found
            .as_ref()
            .and_then(|found| if let Cause::Rule(index) = found.0 { Some(index) } else { None });
        let none = || {
            (tally.iter().any(|each| !matches!(each.0, Cause::Lack(_) | Cause::Down)))
                .then(|| "Relaxing any one rule is not enough".into())
        };
        Diagnosis { reason, remedy: found.map(|found| found.1).or_else(none), rule }
    }

    fn relax(&self, cause: Cause, alone: usize) -> Option<String> {
        // A rule or taint also decides which nodes a spread counts, so there the change is tried out.
        let opened = |change: &dyn Fn(&mut Task)| {
            if self.task.spread.is_empty() {
                return alone;
            }
            let mut task = self.task.clone();
            change(&mut task);
            let profile = Profile::new(self.model, self.pod, &task, 0..self.model.node_count());
            Decision::with_profile(self.model, self.nodes, self.pod, Rc::new(profile)).candidates().count()
        };
        let (change, nodes) = match cause {
            Cause::Rule(index) => (
                format!("Relaxing {}", rule_name(&self.task.rules[index])),
                opened(&|task| task.rules[index].prefer = true),
            ),
            Cause::Taint(taint) => {
                let (key, value) = (&taint.key, &taint.value);
                let toleration = Toleration {
                    key: key.clone(),
                    value: value.clone(),
                    effect: Some(taint.effect),
                    ..Toleration::default()
                };
                (
                    format!("Tolerating {}", shortened(&taint.to_string(), 160)),
                    opened(&|task| task.tolerations.push(toleration.clone())),
                )
            }
            Cause::Check(index) => (format!("Relaxing {}", check_name(&self.checks[index])), alone),
            Cause::NoTime | Cause::Down | Cause::Lack(_) => return None,
        };
        (nodes > 0).then(|| format!("{change} would open {}", counted(nodes, "node")))
    }

    fn words(&self, cause: Cause, nodes: usize) -> String {
        let [have, fail, are] =
            [("has", "have"), ("fails", "fail"), ("is", "are")].map(|(one, many)| agreeing(nodes, one, many));
        match cause {
            Cause::Taint(taint) => format!("{have} the taint {}", shortened(&taint.to_string(), 160)),
            Cause::Rule(index) => format!("{fail} {}", rule_name(&self.task.rules[index])),
            Cause::Check(index) => format!("{fail} {}", check_name(&self.checks[index])),
            Cause::NoTime => format!("{are} not in its times"),
            Cause::Down => format!("{are} down"),
            Cause::Lack(Lack::Slots) => format!("{have} no free slot"),
            Cause::Lack(Lack::Cores) => format!("{have} too few cores free"),
            Cause::Lack(Lack::Memory) => format!("{have} too little memory free"),
            Cause::Lack(Lack::Resource(number)) => {
                format!("{have} too little {} free", shortened(&self.model.resource_names[number], 60))
            }
        }
    }
}
