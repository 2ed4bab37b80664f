//! Which pods of lower priority would have to go for a pod to fit, chosen as Kubernetes chooses them.

use super::census::groups_of;
use super::decision::Decision;
use super::nodes::{Lack, is_within};
use super::stay::Stay;
use crate::base::order::Orderable;
use crate::labs::place::model::{Model, Offer, Pin};
use crate::scenario::TaskId;
use crate::scenario::kubernetes::NAMESPACE_KEY;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST_KEPT: usize = 12;

/// What it takes on one node.
pub(crate) struct Eviction {
    pub offer: Offer,
    /// Their stays, the most important first.
    pub victims: Vec<usize>,
    /// How many of them are more than a disruption budget allows.
    pub breaches: usize,
    pub highest: i32,
    pub priority_sum: i64,
    /// When the most important of them started.
    started: Start,
}

pub(crate) struct Preemption {
    /// The best few, the chosen one first.
    pub options: Vec<Eviction>,
    pub option_count: usize,
}

/// What tells two nodes apart, in the order in which it counts.
#[derive(Clone, Copy)]
pub(crate) enum Criterion {
    Breaches,
    Highest,
    Sum,
    Count,
    Started,
    NodeOrder,
}

/// Later is greater. A pod that the run placed is later than any that was running.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Start {
    At(String),
    Unknown,
    /// The bits of the time, which sort as it does.
    InRun(u64),
}

impl Eviction {
    /// Kubernetes shifts each priority to 0 or more, so that one more victim never lowers the sum.
    fn shifted_sum(&self) -> i64 {
        self.priority_sum + ((self.victims.len() as i64) << 31)
    }

    /// Less is better.
    fn harm(&self) -> impl Ord {
        (self.breaches, self.highest, self.shifted_sum(), self.victims.len(), Reverse(&self.started))
    }

    pub(crate) fn first_difference(&self, other: &Self) -> Criterion {
        let differences = [
            (self.breaches != other.breaches, Criterion::Breaches),
            (self.highest != other.highest, Criterion::Highest),
            (
                self.victims.len() != other.victims.len() && self.shifted_sum() <= other.shifted_sum(),
                Criterion::Count,
            ),
            (self.shifted_sum() != other.shifted_sum(), Criterion::Sum),
            (self.started != other.started, Criterion::Started),
        ];
        differences.into_iter().find(|each| each.0).map_or(Criterion::NodeOrder, |each| each.1)
    }
}

/// `residents` gives the stays that are running on a node. `None` if no eviction would let the pod in.
pub(super) fn preemption<I: Iterator<Item = usize>>(
    decision: &Decision,
    stays: &[Stay],
    residents: impl Fn(usize) -> I,
) -> Option<Preemption> {
    let Decision { model, nodes, pod, .. } = *decision;
    let priority = Some(model.workload(pod)).filter(|own| own.preempts)?.priority;
    let is_lower = |&stay: &usize| model.workload(stays[stay].run.task).priority < priority;
    let open = decision
        .offers()
        .iter()
        .filter(|offer| !decision.pin.is_bound() && nodes.used(offer.node()).is_open());
    let on_node =
        |offer: &Offer| eviction(decision, *offer, stays, residents(offer.node()).filter(is_lower).collect());
    let mut options: Vec<Eviction> = open.filter_map(on_node).collect();
    options.order_by(|a, b| a.harm().cmp(&b.harm()));
    let option_count = options.len();
    options.truncate(MOST_KEPT);
    (option_count > 0).then_some(Preemption { options, option_count })
}

fn start(model: &Model, stay: &Stay) -> Start {
    match &model.cluster.task(stay.run.task).kubernetes {
        _ if !matches!(stay.pin, Pin::Running(_)) => Start::InRun(stay.run.start.to_bits()),
        Some(pod) if !pod.started.is_empty() => Start::At(pod.started.clone()),
        _ => Start::Unknown,
    }
}

/// Takes every lower pod off the node, and puts back as many as leave room: first those that a budget protects,
/// then the rest, each from the most important down.
fn eviction(decision: &Decision, offer: Offer, stays: &[Stay], mut lower: Vec<usize>) -> Option<Eviction> {
    let model = decision.model;
    let pod = |stay: usize| stays[stay].run.task;
    let mut trial = Trial::new(decision, offer.node());
    lower.iter().for_each(|&stay| trial.shift(pod(stay), LEAVES));
    if lower.is_empty() || !trial.fits() {
        return None;
    }
    lower.order_by_key(|&stay| {
        let started = start(model, &stays[stay]);
        // Kubernetes takes a missing start for the present moment, which turns the order of such pods round.
        let turned = (started == Start::Unknown).then_some(Reverse(stay));
        (Reverse(model.workload(pod(stay)).priority), started, turned)
    });
    let is_protected = protected(decision, lower.iter().map(|&stay| pod(stay)));
    let mut is_victim = vec![false; lower.len()];
    for wanted in [true, false] {
        for index in (0..lower.len()).filter(|&index| is_protected[index] == wanted) {
            trial.shift(pod(lower[index]), RETURNS);
            if !trial.fits() {
                trial.shift(pod(lower[index]), LEAVES);
                is_victim[index] = true;
            }
        }
    }
    let chosen = || (0..lower.len()).filter(|&index| is_victim[index]);
    let victims: Vec<usize> = chosen().map(|index| lower[index]).collect();
    let priority = |stay: usize| model.workload(pod(stay)).priority;
    let &first = victims.first()?;
    Some(Eviction {
        offer,
        breaches: chosen().filter(|&index| is_protected[index]).count(),
        highest: priority(first),
        priority_sum: victims.iter().map(|&stay| i64::from(priority(stay))).sum(),
        started: start(model, &stays[first]),
        victims,
    })
}

/// For each pod, whether evicting it after all those before it is more than a budget allows.
fn protected(Decision { model, nodes, .. }: &Decision, pods: impl Iterator<Item = TaskId>) -> Vec<bool> {
    let budgets = &model.cluster.scenario().place.budgets;
    let mut spent: BTreeMap<usize, u32> = BTreeMap::new();
    let is_protected = |pod: TaskId| {
        // Unlike a drain, a preemption heeds no budget with an empty selector, and none over a pod without labels.
        let has_labels = model.cluster.task(pod).labels.keys().any(|key| key != NAMESPACE_KEY);
        let own = model.terms.budgets(model.cluster.task_row(pod)).iter().copied();
        own.filter(|&budget| has_labels && !budgets[budget].pods.is_empty()).fold(false, |is_over, budget| {
            let spent = spent.entry(budget).or_default();
            *spent += 1;
            is_over || *spent > nodes.evictions_allowed(model, budget)
        })
    };
    pods.map(is_protected).collect()
}

const LEAVES: i32 = 1;
const RETURNS: i32 = -1;

/// One node, with some of its pods thought away.
struct Trial<'a> {
    decision: &'a Decision<'a>,
    node: usize,
    /// Each thing that the pod asks for: how much, and how much of it the pods that have left held.
    freed: Vec<(Lack, f64, f64)>,
    /// For each check, how many of the pods that it counts have left.
    uncounted: Vec<u32>,
}

impl<'a> Trial<'a> {
    fn new(decision: &'a Decision<'a>, node: usize) -> Self {
        let freed = Lack::asked_by(decision.request).map(|(of, asked)| (of, asked, 0.0)).collect();
        Self { decision, node, freed, uncounted: vec![0; decision.checks.len()] }
    }

    fn shift(&mut self, pod: TaskId, by: i32) {
        let model = self.decision.model;
        let request = &model.workload(pod).request;
        for (of, _, freed) in &mut self.freed {
            *freed += f64::from(by) * of.held_by(model, request);
        }
        for (check, uncounted) in self.decision.checks.iter().zip(&mut self.uncounted) {
            let times = groups_of(model, pod).filter(|group| *group == check.group).count();
            *uncounted = uncounted.saturating_add_signed(by * times as i32);
        }
    }

    fn fits(&self) -> bool {
        let Decision { model, nodes, request, checks, .. } = self.decision;
        let has_room = |&(of, asked, freed): &(Lack, f64, f64)| {
            let (used, has) = nodes.amounts(model, self.node, of);
            is_within((used - freed).max(0.0), asked, has, of.is_exact(request))
        };
        let checks = || checks.iter().zip(self.uncounted.iter().copied());
        // With the last of its kind gone, a pod that wants to be with its kind is the first again.
        let is_first = || {
            let mut near = checks().filter(|(check, _)| check.term.is_near());
            near.all(|(check, gone)| check.picks_itself && check.tally.counts.iter().sum::<u32>() <= gone)
        };
        self.freed.iter().all(has_room)
            && checks().all(|(check, gone)| {
                check.passes_without(self.node, gone)
                    || (check.term.is_near() && check.tally.at(self.node).is_some() && is_first())
            })
    }
}
