//! Live migration: what to do when the monitor reports a conflict. It goes by detected kinds alone.

use super::host::{ActiveTask, Host};
use super::state::{Refusal, State};
use super::step::{Objection, Proposal, Review, Step};
use crate::base::instant::no_longer;
use crate::base::number::{less, no_more};
use crate::labs::colocate::model::Kind;
use crate::scenario::MachineId;
use std::cmp::{Ordering, Reverse};
use std::rc::Rc;

const PROPOSALS_KEPT: usize = 24;

/// The most urgent task is the last to be moved. Next, a move pauses one task and a trade two, so a move comes first.
fn by_merit(a: &Proposal, b: &Proposal) -> Ordering {
    let class = |it: &Proposal| match it.objection {
        None => (0, Reverse(it.priority), it.partner.is_some()),
        Some(Objection::NoBetter) => (2, Reverse(0), false),
        Some(_) => (1, Reverse(0), false),
    };
    let tie = |it: &Proposal| (it.to, it.mover, it.partner);
    class(a).cmp(&class(b)).then(b.affinity.total_cmp(&a.affinity)).then(tie(a).cmp(&tie(b)))
}

impl State {
    /// Carries out or refuses one migration. `None` if there is nothing to report.
    pub(crate) fn review(&mut self) -> Option<Step> {
        while let Some(changed) = self.due_reviews.changed.pop_first() {
            let target = self.host(changed);
            let may_gain = |host: &&Host| {
                let is_open = |pair| self.proposals(host, pair, target).any(|it| it.objection.is_none());
                self.conflicting_pair(host).is_some_and(|pair| host.id == changed || is_open(pair))
            };
            for host in self.hosts.iter().filter(may_gain).map(|host| host.id).collect::<Vec<_>>() {
                self.due_reviews.hosts.entry(host).or_insert(Refusal::Silent);
            }
        }
        while let Some((host, refusal)) = self.due_reviews.hosts.pop_first() {
            let Some(review) = self.weigh(self.host(host)) else { continue };
            match review.chosen() {
                Some(chosen) => self.migrate(host, chosen),
                None if refusal == Refusal::Reported => {}
                None => continue,
            }
            return Some(Step::Review(Rc::new(review)));
        }
        None
    }

    /// Only the move of a task in the worst pair can raise the host's lowest affinity.
    fn conflicting_pair<'a>(&self, host: &'a Host) -> Option<[(&'a ActiveTask, Kind); 2]> {
        let matrix = &self.model.matrix;
        if !matrix.is_conflict(host.lowest_seen) {
            return None;
        }
        let read = || host.tasks.iter().filter_map(|active| Some((active, active.detected?)));
        let mut pairs = read().enumerate().flat_map(|(index, a)| read().skip(index + 1).map(move |b| [a, b]));
        pairs.find(|[a, b]| matrix.affinity(a.1, b.1) == host.lowest_seen)
    }

    fn weigh(&self, host: &Host) -> Option<Review> {
        let pair = self.conflicting_pair(host)?;
        let others = self.hosts.iter().filter(|other| other.id != host.id);
        let mut proposals: Vec<Proposal> =
            others.flat_map(|other| self.proposals(host, pair, other)).collect();
        let weighed = proposals.len();
        if weighed > PROPOSALS_KEPT {
            proposals.select_nth_unstable_by(PROPOSALS_KEPT, by_merit);
            proposals.truncate(PROPOSALS_KEPT);
        }
        proposals.sort_by(by_merit);
        let chosen = proposals.first().filter(|best| best.objection.is_none());
        let time_needed = chosen.and_then(|best| self.time_needed(host.active(best.mover)));
        let pair = pair.map(|(active, kind)| (active.task(), kind));
        Some(Review { host: host.id, pair, affinity: host.lowest_seen, proposals, weighed, time_needed })
    }

    /// For each of the pair: a move to a free slot there, and a trade with each task there.
    fn proposals<'a>(
        &'a self,
        from: &'a Host,
        pair: [(&'a ActiveTask, Kind); 2],
        to: &'a Host,
    ) -> impl Iterator<Item = Proposal> {
        pair.into_iter().flat_map(move |mover| {
            let partners = to.has_room().then_some(None).into_iter().chain(to.tasks.iter().map(Some));
            partners.map(move |partner| self.judge(from, mover, to, partner))
        })
    }

    fn judge(
        &self,
        from: &Host,
        (mover, kind): (&ActiveTask, Kind),
        to: &Host,
        partner: Option<&ActiveTask>,
    ) -> Proposal {
        let mut here = from.seen.without(kind);
        let mut there = to.seen.with(kind);
        if let Some(kind) = partner.and_then(|partner| partner.detected) {
            here = here.with(kind);
            there = there.without(kind);
        }
        let [here, there] = [here, there].map(|mix| self.model.matrix.lowest(mix));
        let objection = if no_more(here.min(there), from.lowest_seen) {
            Some(Objection::NoBetter)
        } else if to.tasks.iter().any(|active| active.detected.is_none()) {
            Some(Objection::Unread)
        } else {
            (self.objection(mover, to.id, there / from.lowest_seen))
                .or_else(|| self.objection(partner?, from.id, here / from.lowest_seen))
        };
        let partner = partner.map(ActiveTask::task);
        let mover = mover.task();
        let priority = self.model.priority(mover).min(self.model.priority(partner.unwrap_or(mover)));
        Proposal { mover, to: to.id, partner, priority, affinity: here.min(there), objection }
    }

    /// What keeps this task from a host where the affinity would be `gain` times that of the conflict.
    fn objection(&self, active: &ActiveTask, to: MachineId, gain: f64) -> Option<Objection> {
        let task = active.task();
        let pause = self.model.settings().migration_time;
        if !self.model.is_eligible(task, to) {
            Some(Objection::Ineligible(task))
        } else if !active.may_move {
            Some(Objection::HasMoved(task))
        } else if let Some(needed) =
            self.time_needed(active).filter(|&needed| no_longer(needed, pause, self.now()))
        {
            Some(Objection::NearlyDone(task, needed))
        } else {
            (!less(self.model.pace(task, to), active.pace * gain)).then_some(Objection::SlowerHost(task))
        }
    }
}
