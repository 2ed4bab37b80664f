//! The numbers about a node's other pods that Kubernetes scores by.

use super::census::Group;
use super::checks::Tally;
use super::decision::{Decision, any_node};
use crate::labs::place::model::{Offer, Term};
use crate::scenario::pod::{HOSTNAME, Spread};

/// Kubernetes' built-in spread, as a label and a skew.
const DEFAULT_SPREAD: [(&str, u32); 2] = [(HOSTNAME, 3), ("topology.kubernetes.io/zone", 5)];

impl<'a> Decision<'a> {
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
        let siblings = self.model.terms.siblings(self.row).map(Group::Matching);
        let built_in = siblings.or(self.model.spreads_copies(self.pod).then_some(Group::Copies(self.row)));
        let built_in = built_in.filter(|_| self.task.spread.is_empty() && self.is_free());
        let is_default = built_in.is_some();
        let mut tallies: Vec<(Tally, u32, &str)> = Vec::new();
        if let Some(group) = built_in {
            let meets_rules = |node| self.profile.faults(node).broken_rules == 0;
            tallies.extend(DEFAULT_SPREAD.map(|(by, skew)| (self.tally(group, by, meets_rules), skew, by)));
        }
        for (number, term) in self.own_terms().filter(|_| !self.pin.is_bound()) {
            if let Term::Spread(spread @ Spread { prefer: true, .. }) = term {
                let tally = self.tally(Group::Matching(number), &spread.by, self.spreads_over(spread));
                tallies.push((tally, spread.max_skew, &spread.by));
            }
        }
        let is_scored = move |tallies: &[(Tally, u32, &str)], node| {
            !tallies.is_empty() && (is_default || tallies.iter().all(|(tally, ..)| tally.at(node).is_some()))
        };
        let weight = |(tally, _, by): &(Tally, u32, &str)| {
            let scored = candidates.iter().filter(|offer| is_scored(&tallies, offer.node()));
            // Each node counts as a host, and those without any other label as one place between them.
            let places = if *by == HOSTNAME {
                scored.count()
            } else {
                let mut is_seen = vec![false; tally.counts.len() + 1];
                scored.for_each(|offer| {
                    is_seen[tally.places.value(offer.node()).unwrap_or(tally.counts.len())] = true
                });
                is_seen.iter().filter(|&&is_seen| is_seen).count()
            };
            libm::log(places as f64 + 2.0)
        };
        let weights: Vec<f64> = tallies.iter().map(weight).collect();
        move |node| {
            let each = tallies.iter().zip(&weights).filter_map(|((tally, skew, _), weight)| {
                Some(f64::from(tally.at(node)?) * weight + f64::from(skew - 1))
            });
            is_scored(&tallies, node).then(|| each.sum::<f64>().round())
        }
    }
}
