//! One pod before all the nodes: the filters that every policy shares, and the numbers that they score by.

use super::census::Group;
use super::checks::{Check, Tally};
use super::nodes::{Lack, Nodes};
use crate::base::number::TOLERANCE;
use crate::labs::place::model::{Model, Offer, Pin, Profile, Reads, Request, Size, Term};
use crate::scenario::pod::Spread;
use crate::scenario::{Task, TaskId};
use std::ops::Range;
use std::rc::Rc;

fn gates(task: &Task, pin: Pin) -> &[String] {
    task.kubernetes.as_ref().filter(|_| !pin.is_bound()).map_or(&[], |pod| &pod.gates)
}

pub(super) fn any_node(_: usize) -> bool {
    true
}

pub(crate) struct Decision<'a> {
    pub model: &'a Model,
    pub nodes: &'a Nodes,
    pub pod: TaskId,
    pub pin: Pin,
    pub task: &'a Task,
    pub request: &'a Request,
    pub profile: Rc<Profile>,
    pub checks: Vec<Check<'a>>,
    pub(super) row: usize,
    /// Those of the profile's offers that are for this pod.
    offered: Range<usize>,
}

impl<'a> Decision<'a> {
    pub(crate) fn new(model: &'a Model, nodes: &'a Nodes, pod: TaskId) -> Self {
        Self::with_profile(model, nodes, pod, model.profile(pod, nodes.pin(model, pod)))
    }

    pub(super) fn with_profile(
        model: &'a Model,
        nodes: &'a Nodes,
        pod: TaskId,
        profile: Rc<Profile>,
    ) -> Self {
        let row = model.cluster.task_row(pod);
        let task = model.cluster.task(pod);
        let request = &model.workloads[row].request;
        let pin = nodes.pin(model, pod);
        let own = if gates(task, pin).is_empty() { pin.nodes(model.node_count()) } else { 0..0 };
        let offers_before = |node| profile.offers.partition_point(|offer| offer.node() < node);
        let offered = offers_before(own.start)..offers_before(own.end);
        let mut decision =
            Self { model, nodes, pod, pin, task, request, profile, checks: Vec::new(), row, offered };
        // A bound pod does not pass through the scheduler.
        if !pin.is_bound() {
            decision.checks = decision.own_checks();
            decision.checks.extend(Vec::from_iter(decision.their_checks()));
        }
        decision
    }

    /// Whether the policy has a say in where the pod goes.
    pub(crate) fn is_free(&self) -> bool {
        self.pin == Pin::Free
    }

    /// The nodes that are considered: all, the pod's own, or none if that is missing.
    pub(crate) fn considered(&self) -> Range<usize> {
        self.pin.nodes(self.model.node_count())
    }

    /// While it has any, no node is on offer.
    pub(crate) fn gates(&self) -> &'a [String] {
        gates(self.task, self.pin)
    }

    pub(crate) fn is_offered(&self, node: usize) -> bool {
        self.offers().binary_search_by_key(&node, Offer::node).is_ok()
    }

    pub(crate) fn offers(&self) -> &[Offer] {
        &self.profile.offers[self.offered.clone()]
    }

    #[inline]
    pub(crate) fn passes(&self, offer: &Offer) -> bool {
        self.can_take(offer.node())
    }

    /// For a node that is on offer.
    #[inline]
    pub(crate) fn can_take(&self, node: usize) -> bool {
        self.has_room(node, self.request.size()) && self.suits_neighbours(node)
    }

    /// If the pod had this size.
    #[inline]
    pub(super) fn has_room(&self, node: usize, size: Size) -> bool {
        self.nodes.has_room(self.model, node, self.request, size)
            || (matches!(self.pin, Pin::Running(_)) && self.nodes.used(node).is_open())
    }

    /// A little more than the largest size that has room.
    pub(super) fn most_room(&self, node: usize) -> Size {
        let extra = self.request.extras.first().map(|extra| Lack::Resource(extra.0));
        [Some(Lack::Cores), Some(Lack::Memory), extra].map(|of| match of {
            Some(of) if !matches!(self.pin, Pin::Running(_)) => {
                let (used, has) = self.nodes.amounts(self.model, node, of);
                (has * (1.0 + 2.0 * TOLERANCE) - used).max(0.0)
            }
            _ => f64::INFINITY,
        })
    }

    #[inline]
    pub(super) fn suits_neighbours(&self, node: usize) -> bool {
        self.is_blind() || self.checks.iter().all(|check| check.passes(node))
    }

    pub(crate) fn is_blind(&self) -> bool {
        self.model.reads == Reads::NoRules
    }

    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Offer> {
        self.offers().iter().filter(|offer| self.passes(offer))
    }

    pub(crate) fn breaks_a_rule(&self, node: usize) -> bool {
        self.profile.faults(node).broken_rules > 0 || !self.checks.iter().all(|check| check.passes(node))
    }

    /// The dissertation's Algorithm 1.
    #[inline]
    pub(crate) fn percent_met(&self, offer: &Offer) -> f64 {
        if self.task.rules.is_empty() {
            100.0
        } else {
            100.0 * f64::from(offer.rules_met) / self.task.rules.len() as f64
        }
    }

    #[inline]
    pub(crate) fn percent_idle(&self, offer: &Offer) -> f64 {
        100.0 * self.nodes.shares()[offer.node()].idle
    }

    pub(super) fn tally(&self, group: Group, by: &str, counts_node: impl Fn(usize) -> bool) -> Tally {
        let places = self.model.places(by);
        let mut counts = vec![0_u32; places.examples.len()];
        for (node, count) in self.nodes.census.of(group).filter(|&(node, _)| counts_node(node)) {
            places
                .value(node)
                .into_iter()
                .for_each(|place| counts[place] = counts[place].saturating_add(count));
        }
        Tally { places, counts }
    }

    fn terms(&self, numbers: &'a [usize]) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        let list = &self.model.terms.list;
        numbers.iter().map(move |&number| (number, &list[number]))
    }

    pub(super) fn own_terms(&self) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        let terms = &self.model.terms;
        self.terms(terms.own(self.row)).map(move |(number, term)| (terms.as_own(number), term))
    }

    /// The terms of placed pods that pick this pod out.
    pub(super) fn their_terms(&self) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        let census = &self.nodes.census;
        let is_held = |&(number, _): &(usize, &Term)| census.of(Group::Holding(number)).next().is_some();
        self.terms(self.model.terms.matching(self.row)).filter(is_held)
    }

    fn own_checks(&self) -> Vec<Check<'a>> {
        let is_joint = self.own_terms().any(|(_, term)| matches!(term, Term::NearAll(_)));
        let is_checked = |term: &Term| term.is_required() && !(is_joint && matches!(term, Term::Near(_)));
        let terms = self.own_terms().filter(|(_, term)| is_checked(term));
        let mut checks: Vec<Check> = terms.map(|(number, term)| self.check(number, term)).collect();
        // Joint rules are about one group of pods, so the pod is its first by all of them or by none.
        if is_joint && checks.iter().any(|check| check.least > 0) {
            checks.iter_mut().filter(|check| check.term.is_near()).for_each(|check| check.least = 1);
        }
        checks
    }

    fn check(&self, number: usize, term: &'a Term) -> Check<'a> {
        let group = Group::Matching(number);
        let picks_itself = self.model.terms.matching(self.row).contains(&number);
        let Term::Spread(spread) = term else {
            let tally = self.tally(group, term.by(), any_node);
            // The first of a group that wants to be together may go anywhere.
            let is_first = || picks_itself && tally.counts.iter().all(|&count| count == 0);
            let (least, most) = if term.is_near() { (u32::from(!is_first()), u32::MAX) } else { (0, 0) };
            return Check { term, group, tally, least, most, picks_itself, compared: Vec::new() };
        };
        let counts_node = self.spreads_over(spread);
        let tally = self.tally(group, &spread.by, &counts_node);
        let mut is_counted = vec![false; tally.counts.len()];
        let nodes = (0..self.model.node_count()).filter(|&node| counts_node(node));
        nodes.flat_map(|node| tally.places.value(node)).for_each(|place| is_counted[place] = true);
        let mut compared: Vec<usize> = (0..is_counted.len()).filter(|&place| is_counted[place]).collect();
        if compared.len() < spread.min_domains as usize {
            compared.clear();
        }
        let emptiest = compared.iter().map(|&place| tally.counts[place]).min().unwrap_or(0);
        let most = emptiest.saturating_add(spread.max_skew) - u32::from(picks_itself);
        Check { term, group, tally, least: 0, most, picks_itself, compared }
    }

    fn their_checks(&self) -> impl Iterator<Item = Check<'a>> {
        // Where the pod has the same rule and its holders are all picked out, its own check says the same.
        let repels = |term: &Term| term.is_required() && matches!(term, Term::Apart(_));
        self.their_terms().filter(move |(_, term)| repels(term)).filter_map(|(number, term)| {
            let of = |group| self.nodes.census.of(group);
            let is_repeat = self.model.terms.own(self.row).contains(&number)
                && of(Group::Holding(number)).eq(of(Group::Matching(number)));
            let tally = || self.tally(Group::Holding(number), term.by(), any_node);
            (!is_repeat).then(|| Check {
                term,
                group: Group::Holding(number),
                tally: tally(),
                least: 0,
                most: 0,
                picks_itself: false,
                compared: Vec::new(),
            })
        })
    }

    /// A spread counts a node only if it has the labels of all the pod's spreads of the same firmness.
    pub(super) fn spreads_over(&self, spread: &Spread) -> impl Fn(usize) -> bool {
        let alike = self.task.spread.iter().filter(|other| other.prefer == spread.prefer);
        let columns: Vec<_> = alike.map(|other| self.model.places(&other.by)).collect();
        move |node| {
            let faults = self.profile.faults(node);
            (spread.ignore_rules || faults.broken_rules == 0)
                && !(spread.honor_taints && (faults.is_repelled || self.nodes.used(node).is_cordoned))
                && columns.iter().all(|column| column.value(node).is_some())
        }
    }
}
