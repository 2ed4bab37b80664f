//! One pod before all the nodes: the filters that every policy shares, and the numbers that they score by.

use super::census::Group;
use super::nodes::Nodes;
use crate::labs::place::model::{LabelColumn, Model, Offer, Profile, Reads, Request, Term};
use crate::scenario::pod::{HOSTNAME, Spread};
use crate::scenario::{Task, TaskId};
use std::ops::Range;
use std::rc::Rc;

/// Kubernetes' built-in spread, as a label and a skew.
const DEFAULT_SPREAD: [(&str, u32); 2] = [(HOSTNAME, 3), ("topology.kubernetes.io/zone", 5)];

/// The pods of one group in each place.
pub(crate) struct Tally {
    places: Rc<LabelColumn>,
    counts: Vec<u32>,
}

impl Tally {
    /// `None` if the node lacks the label.
    pub(crate) fn at(&self, node: usize) -> Option<u32> {
        self.places.value(node).map(|place| self.counts[place])
    }
}

/// A required rule about neighbours, as things stand.
pub(crate) struct Check<'a> {
    pub term: &'a Term,
    /// Pods that are placed already have this rule, and it picks this pod out.
    pub is_theirs: bool,
    pub tally: Tally,
    /// How many pods the node's place must hold.
    pub least: u32,
    pub most: u32,
}

impl Check<'_> {
    pub(crate) fn passes(&self, node: usize) -> bool {
        let lacking_label = matches!(self.term, Term::Apart(_));
        self.tally.at(node).map_or(lacking_label, |count| self.least <= count && count <= self.most)
    }
}

fn any_node(_: usize) -> bool {
    true
}

pub(crate) struct Decision<'a> {
    pub model: &'a Model,
    pub nodes: &'a Nodes,
    pub pod: TaskId,
    pub task: &'a Task,
    pub request: &'a Request,
    pub profile: Rc<Profile>,
    pub checks: Vec<Check<'a>>,
    row: usize,
    /// Those of the profile's offers that are for this pod.
    offered: Range<usize>,
}

impl<'a> Decision<'a> {
    pub(crate) fn new(model: &'a Model, nodes: &'a Nodes, pod: TaskId) -> Self {
        Self::with_profile(model, nodes, pod, model.profile(pod))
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
        let own = model.nodes_for(pod);
        let offers_before = |node| profile.offers.partition_point(|offer| offer.node() < node);
        let offered = offers_before(own.start)..offers_before(own.end);
        let mut decision =
            Self { model, nodes, pod, task, request, profile, checks: Vec::new(), row, offered };
        // A bound pod does not pass through the scheduler.
        if task.node.is_none() {
            decision.checks = decision.own_checks().chain(decision.their_checks()).collect();
        }
        decision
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
        self.nodes.has_room(self.model, node, self.request)
            && (self.is_blind() || self.checks.iter().all(|check| check.passes(node)))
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

    fn tally(&self, group: Group, by: &str, counts_node: impl Fn(usize) -> bool) -> Tally {
        let places = self.model.places(by);
        let mut counts = vec![0; places.examples.len()];
        for (node, count) in self.nodes.census.of(group).filter(|&(node, _)| counts_node(node)) {
            places.value(node).into_iter().for_each(|place| counts[place] += count);
        }
        Tally { places, counts }
    }

    fn terms(&self, numbers: &'a [usize]) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        let list = &self.model.terms.list;
        numbers.iter().map(move |&number| (number, &list[number]))
    }

    fn own_terms(&self) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        self.terms(self.model.terms.own(self.row))
    }

    /// The terms of placed pods that pick this pod out.
    fn their_terms(&self) -> impl Iterator<Item = (usize, &'a Term)> + use<'a> {
        let census = &self.nodes.census;
        let is_held = |&(number, _): &(usize, &Term)| census.of(Group::Holding(number)).next().is_some();
        self.terms(self.model.terms.matching(self.row)).filter(is_held)
    }

    fn own_checks(&self) -> impl Iterator<Item = Check<'a>> {
        self.own_terms().filter(|(_, term)| term.is_required()).map(|(number, term)| {
            let picks_itself = self.model.terms.matching(self.row).contains(&number);
            let everywhere = || self.tally(Group::Matching(number), term.by(), any_node);
            let (allowed, tally) = match term {
                Term::Near(_) => {
                    // The first of a group that wants to be together may go anywhere.
                    let tally = everywhere();
                    let is_first = picks_itself && tally.counts.iter().all(|&count| count == 0);
                    (u32::from(!is_first)..=u32::MAX, tally)
                }
                Term::Apart(_) => (0..=0, everywhere()),
                Term::Spread(spread) => {
                    let counts_node = self.spreads_over(spread);
                    let tally = self.tally(Group::Matching(number), &spread.by, &counts_node);
                    let mut counted = vec![None; tally.counts.len()];
                    let places = (0..self.model.node_count()).filter(|&node| counts_node(node));
                    places
                        .flat_map(|node| tally.places.value(node))
                        .for_each(|place| counted[place] = Some(tally.counts[place]));
                    let has_enough = counted.iter().flatten().count() >= spread.min_domains as usize;
                    let emptiest = counted.into_iter().flatten().min().filter(|_| has_enough).unwrap_or(0);
                    (0..=emptiest.saturating_add(spread.max_skew) - u32::from(picks_itself), tally)
                }
            };
            Check { term, is_theirs: false, tally, least: *allowed.start(), most: *allowed.end() }
        })
    }

    fn their_checks(&self) -> impl Iterator<Item = Check<'a>> {
        // Where the pod has the same rule and its holders are all picked out, its own check says the same.
        let repels = |term: &Term| term.is_required() && matches!(term, Term::Apart(_));
        self.their_terms().filter(move |(_, term)| repels(term)).filter_map(|(number, term)| {
            let of = |group| self.nodes.census.of(group);
            let is_repeat = self.model.terms.own(self.row).contains(&number)
                && of(Group::Holding(number)).eq(of(Group::Matching(number)));
            let tally = || self.tally(Group::Holding(number), term.by(), any_node);
            (!is_repeat).then(|| Check { term, is_theirs: true, tally: tally(), least: 0, most: 0 })
        })
    }

    /// A spread counts a node only if it has the labels of all the pod's spreads of the same firmness.
    fn spreads_over(&self, spread: &Spread) -> impl Fn(usize) -> bool {
        let alike = self.task.spread.iter().filter(|other| other.prefer == spread.prefer);
        let columns: Vec<_> = alike.map(|other| self.model.places(&other.by)).collect();
        move |node| {
            let faults = self.profile.faults(node);
            (spread.ignore_rules || faults.broken_rules == 0)
                && !(spread.honor_taints && faults.is_repelled)
                && columns.iter().all(|column| column.value(node).is_some())
        }
    }

    /// How strongly the pods around a node draw this one, by its wishes and by theirs.
    pub(crate) fn pull(&self) -> impl Fn(usize) -> f64 {
        let own = self.own_terms().filter(|(_, term)| !term.is_required());
        let own = own.map(|(number, term)| (Group::Matching(number), term));
        let theirs = self.their_terms().map(|(number, term)| (Group::Holding(number), term));
        let weighed = own.chain(theirs).filter_map(|(group, term)| {
            let weight = match term {
                Term::Near(near) if near.prefer => near.weight,
                Term::Near(_) => 1.0,
                Term::Apart(apart) if apart.prefer => -apart.weight,
                _ => return None,
            };
            Some((weight, self.tally(group, term.by(), any_node)))
        });
        let weighed: Vec<_> = weighed.collect();
        move |node| {
            weighed.iter().map(|(weight, tally)| weight * f64::from(tally.at(node).unwrap_or(0))).sum()
        }
    }

    /// How many of the pods to be spread are around a node, weighted as Kubernetes does. `None` is no score.
    pub(crate) fn crowding<'s>(
        &'s self,
        candidates: &[&Offer],
    ) -> impl Fn(usize) -> Option<f64> + use<'s, 'a> {
        let is_default = self.model.spreads_by_default(self.pod);
        let mut tallies: Vec<(Tally, u32)> = Vec::new();
        if is_default {
            let meets_rules = |node| self.profile.faults(node).broken_rules == 0;
            tallies.extend(
                DEFAULT_SPREAD.map(|(by, skew)| (self.tally(Group::Copies(self.row), by, meets_rules), skew)),
            );
        }
        for (number, term) in self.own_terms().filter(|_| self.task.node.is_none()) {
            if let Term::Spread(spread @ Spread { prefer: true, .. }) = term {
                let tally = self.tally(Group::Matching(number), &spread.by, self.spreads_over(spread));
                tallies.push((tally, spread.max_skew));
            }
        }
        let is_scored = move |tallies: &[(Tally, u32)], node| {
            !tallies.is_empty() && (is_default || tallies.iter().all(|(tally, _)| tally.at(node).is_some()))
        };
        let weight = |(tally, _): &(Tally, u32)| {
            let mut is_seen = vec![false; tally.counts.len() + 1];
            for offer in candidates.iter().filter(|offer| is_scored(&tallies, offer.node())) {
                is_seen[tally.places.value(offer.node()).unwrap_or(tally.counts.len())] = true;
            }
            libm::log(is_seen.iter().filter(|&&is_seen| is_seen).count() as f64 + 2.0)
        };
        let weights: Vec<f64> = tallies.iter().map(weight).collect();
        move |node| {
            let each = tallies.iter().zip(&weights).filter_map(|((tally, skew), weight)| {
                Some(f64::from(tally.at(node)?) * weight + f64::from(skew - 1))
            });
            is_scored(&tallies, node).then(|| each.sum::<f64>().round())
        }
    }
}
