//! How many more of a pod fit.

use super::turn::Turn;
use crate::labs::place::model::{Offer, Term};
use crate::labs::place::run::checks::Check;
use crate::labs::place::run::decision::Decision;
use crate::labs::place::run::state::Placing;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Filling {
    /// The pod, as the question names it.
    pub name: String,
    /// What each node takes, once the order of placing can no longer change the total.
    shares: Option<Rc<[(usize, u32)]>>,
    shares_given: usize,
}

impl Filling {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), shares: None, shares_given: 0 }
    }

    pub(super) fn advance(&mut self, run: &mut Placing) -> Turn {
        let model = &*run.model;
        let probe = model.probe.expect("this question has a probe");
        let decision = || Decision::new(model, &run.nodes, probe);
        if self.shares.is_none() {
            self.shares = shares(&decision()).map(Rc::from);
        }
        let next = match &self.shares {
            Some(shares) => shares.get(self.shares_given).copied(),
            None => (run.method.pick)(&decision()).map(|offer| (offer.node(), 1)),
        };
        run.copies.resize(model.node_count(), 0);
        let Some((node, count)) = next else { return Turn::Answered };
        self.shares_given += usize::from(self.shares.is_some());
        run.nodes.add_copies(model, probe, node, count);
        run.nodes.next_in_turn = node + 1;
        run.copies[node] += count;
        Turn::Copied { node, count }
    }
}

/// `None` if the policy's choices matter: the copies bear on each other by several rules, or the first of them decides
/// where the rest may go.
fn shares(decision: &Decision) -> Option<Vec<(usize, u32)>> {
    let Decision { model, nodes, request, .. } = *decision;
    let heeded = if decision.is_blind() { &[] } else { &decision.checks[..] };
    let (changing, steady): (Vec<&Check>, Vec<&Check>) =
        heeded.iter().partition(|check| check.picks_itself && !(check.term.is_near() && check.least > 0));
    if changing.len() > 1 || changing.iter().any(|check| check.term.is_near()) {
        return None;
    }
    // Where the pod's kind has the same rule against it, the check that changes says as much.
    let suits = |node: &usize| steady.iter().all(|check| check.passes(*node));
    let suitable = decision.offers().iter().map(Offer::node).filter(suits);
    let mut shares: Vec<(usize, u32)> =
        suitable.map(|node| (node, nodes.room_for(model, node, request))).collect();
    if let Some(check) = changing.first() {
        let mut left = quotas(check, &shares);
        for (node, share) in &mut shares {
            match check.tally.places.value(*node) {
                Some(place) => {
                    *share = u64::from(*share).min(left[place]) as u32;
                    left[place] -= u64::from(*share);
                }
                None if check.passes(*node) => {}
                None => *share = 0,
            }
        }
    }
    shares.retain(|share| share.1 > 0);
    Some(shares)
}

/// How many more each place may take. A spread's places rise together, until the one that is full first holds the rest back.
fn quotas(check: &Check, room: &[(usize, u32)]) -> Vec<u64> {
    let counts = check.tally.counts.iter().map(|&count| u64::from(count));
    let Term::Spread(spread) = check.term else { return counts.map(|count| u64::from(count == 0)).collect() };
    let mut when_full: Vec<u64> = counts.clone().collect();
    for &(node, room) in room {
        check.tally.places.value(node).into_iter().for_each(|place| when_full[place] += u64::from(room));
    }
    let emptiest = check.compared.iter().map(|&place| when_full[place]).min().unwrap_or(0);
    counts.map(|count| (emptiest + u64::from(spread.max_skew)).saturating_sub(count)).collect()
}
