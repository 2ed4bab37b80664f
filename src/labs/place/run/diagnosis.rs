//! Why no node can take a pod, and the one change that would place it.

use super::decision::Decision;
use super::nodes::Lack;
use crate::base::order::Orderable;
use crate::labs::place::model::{Pin, repels};
use crate::scenario::{Taint, Task, Toleration};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_CHANGES_TRIED: usize = 12;

/// Why one node cannot take the pod. Rules and checks go by their index in the decision.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause<'a> {
    Taint(&'a Taint),
    Rule(usize),
    NoTime,
    Down,
    Drained,
    Lack(Lack),
    Check(usize),
}

pub(crate) enum Diagnosis<'a> {
    /// There are none, or the pod's own is missing.
    NoNodes,
    Gated,
    /// A node can take it now.
    Fits,
    RuledOut {
        /// The commonest first, each with the number of nodes that it is the first cause on.
        causes: Vec<(Cause<'a>, usize)>,
        remedy: Option<Remedy<'a>>,
    },
}

/// Lifting one cause would open so many nodes.
#[derive(Clone, Copy)]
pub(crate) struct Remedy<'a> {
    pub lifted: Cause<'a>,
    pub nodes: usize,
}

/// The nodes that a cause is the first on, and the only one on.
#[derive(Default)]
struct Counts {
    first: usize,
    alone: usize,
}

impl<'a> Decision<'a> {
    pub(crate) fn diagnose(&self) -> Diagnosis<'a> {
        if !self.gates().is_empty() {
            return Diagnosis::Gated;
        }
        let nodes = self.considered();
        if nodes.is_empty() {
            return Diagnosis::NoNodes;
        }
        let mut tally: BTreeMap<Cause, Counts> = BTreeMap::new();
        for node in nodes {
            let mut causes = self.causes(node);
            let Some(first) = causes.next() else { return Diagnosis::Fits };
            let counts = tally.entry(first).or_default();
            counts.first += 1;
            counts.alone += usize::from(causes.next().is_none());
        }
        let ranked = |count: fn(&Counts) -> usize| {
            let mut causes: Vec<_> = tally.iter().map(|(&cause, counts)| (cause, count(counts))).collect();
            causes.order_by_key(|&(_, nodes)| Reverse(nodes));
            causes
        };
        let sole = ranked(|counts| counts.alone).into_iter().filter(|&(_, nodes)| nodes > 0);
        let remedy = sole.take(MOST_CHANGES_TRIED).find_map(|(cause, nodes)| self.lift(cause, nodes));
        Diagnosis::RuledOut { causes: ranked(|counts| counts.first), remedy }
    }

    fn causes(&self, node: usize) -> impl Iterator<Item = Cause<'a>> {
        let Self { model, task, pin, .. } = *self;
        let faults = self.profile.faults(node);
        // A running pod waits only for its node to come back.
        let is_judged = !matches!(pin, Pin::Running(_));
        let taints =
            if faults.is_repelled && is_judged { model.machine(node).taints.as_slice() } else { &[] };
        let broken = if self.is_blind() || !is_judged { 0 } else { faults.broken_rules as usize };
        let checks = self.checks.iter().enumerate();
        let failed = checks.filter(move |(_, check)| !self.is_blind() && !check.passes(node));
        (self.nodes.used(node).is_cordoned.then_some(Cause::Drained).into_iter())
            .chain(taints.iter().filter(move |taint| repels(taint, task, pin)).map(Cause::Taint))
            .chain(std::iter::repeat_n(Cause::Rule(faults.first_broken as usize), broken))
            .chain(faults.lacks_time.then_some(Cause::NoTime))
            .chain(self.nodes.used(node).is_down.then_some(Cause::Down))
            .chain(self.nodes.lacks(model, node, self.request).map(|(lack, _)| Cause::Lack(lack)))
            .chain(failed.map(|(index, _)| Cause::Check(index)))
    }

    /// `alone` is the number of nodes that have no other cause.
    fn lift(&self, cause: Cause<'a>, alone: usize) -> Option<Remedy<'a>> {
        let Self { model, pod, .. } = *self;
        // A rule or taint also decides which nodes a spread counts, so there the change is tried out.
        let opened = |change: &dyn Fn(&mut Task)| {
            if self.task.spread.is_empty() {
                return alone;
            }
            let mut task = self.task.clone();
            change(&mut task);
            let profile = model.offers.work_out(&model.cluster, pod, &task, self.pin);
            Decision::with_profile(model, self.nodes, pod, Rc::new(profile)).candidates().count()
        };
        let nodes = match cause {
            Cause::Rule(index) => opened(&|task| task.rules[index].prefer = true),
            Cause::Taint(taint) => opened(&|task| {
                task.tolerations.push(Toleration {
                    key: taint.key.clone(),
                    value: taint.value.clone(),
                    effect: Some(taint.effect),
                    ..Toleration::default()
                });
            }),
            Cause::Check(_) => alone,
            Cause::NoTime | Cause::Down | Cause::Drained | Cause::Lack(_) => return None,
        };
        (nodes > 0).then_some(Remedy { lifted: cause, nodes })
    }
}
