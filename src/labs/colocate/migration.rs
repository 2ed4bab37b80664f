//! Live migration: what to do when the monitor reports a conflict. It goes by detected kinds alone.

use super::host::{Host, Job};
use super::matrix::Kind;
use super::record::Step;
use super::world::World;
use crate::base::instant::no_longer;
use crate::base::number::{less, no_more};
use crate::scenario::{MachineId, TaskId};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const PROPOSALS_KEPT: usize = 24;

pub const PSEUDOCODE: [&str; 5] = [
    "every period, sample each task and update its averages",
    "when the detected kinds on a host conflict:",
    "  if a move, or else a trade, raises the lowest affinity: migrate",
    "  else stay, and look again when a host changes",
    "after the pause, resume on the new host",
];

/// What there is to look into.
#[derive(Clone, Default)]
pub struct Agenda {
    /// Hosts that may now be a better target for an old conflict.
    pub changed: BTreeSet<MachineId>,
    /// Hosts to review, and whether a refusal would be news.
    pub suspects: BTreeMap<MachineId, bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Objection {
    NoBetter,
    /// The monitor has no verdict yet on a task there.
    Unread,
    Ineligible(TaskId),
    /// It has moved since the last detected change on its host, or is moving now.
    HasMoved(TaskId),
    /// With the seconds that it still needs.
    NearlyDone(TaskId, f64),
    SlowerHost(TaskId),
}

#[derive(Clone, Copy)]
pub struct Proposal {
    pub mover: TaskId,
    pub to: MachineId,
    /// The task that it trades hosts with.
    pub partner: Option<TaskId>,
    /// The lowest affinity on the two hosts afterwards.
    pub affinity: f64,
    pub objection: Option<Objection>,
}

pub struct Review {
    pub host: MachineId,
    pub pair: [(TaskId, Kind); 2],
    pub affinity: f64,
    /// The best few, best first, of `weighed`.
    pub proposals: Vec<Proposal>,
    pub weighed: usize,
    /// The seconds that the chosen mover is expected still to need.
    pub time_needed: Option<f64>,
}

impl Review {
    pub fn chosen(&self) -> Option<Proposal> {
        self.proposals.first().copied().filter(|best| best.objection.is_none())
    }
}

/// A move pauses one task and a trade two, so a move comes first.
fn by_merit(a: &Proposal, b: &Proposal) -> Ordering {
    let class = |it: &Proposal| match it.objection {
        None => u8::from(it.partner.is_some()),
        Some(Objection::NoBetter) => 3,
        Some(_) => 2,
    };
    let tie = |it: &Proposal| (it.to, it.mover, it.partner);
    class(a).cmp(&class(b)).then(b.affinity.total_cmp(&a.affinity)).then(tie(a).cmp(&tie(b)))
}

impl World {
    /// Carries out or refuses one migration. `None` if there is nothing to report.
    pub fn review(&mut self) -> Option<Step> {
        while let Some(changed) = self.agenda.changed.pop_first() {
            let target = self.host(changed);
            let may_gain = |host: &&Host| {
                let is_open = |pair| self.proposals(host, pair, target).any(|it| it.objection.is_none());
                self.conflicting_pair(host).is_some_and(|pair| host.id == changed || is_open(pair))
            };
            for host in self.hosts.iter().filter(may_gain).map(|host| host.id).collect::<Vec<_>>() {
                self.agenda.suspects.entry(host).or_insert(false);
            }
        }
        while let Some((host, is_news)) = self.agenda.suspects.pop_first() {
            let Some(review) = self.weigh(self.host(host)) else { continue };
            match review.chosen() {
                Some(chosen) => self.migrate(host, chosen),
                None if is_news => {}
                None => continue,
            }
            return Some(Step::Review(Rc::new(review)));
        }
        None
    }

    /// Only the move of a task in the worst pair can raise the host's lowest affinity.
    fn conflicting_pair<'a>(&self, host: &'a Host) -> Option<[(&'a Job, Kind); 2]> {
        let matrix = &self.model.matrix;
        if !matrix.is_conflict(host.lowest_seen) {
            return None;
        }
        let read = || host.jobs.iter().filter_map(|job| Some((job, job.detected?)));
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
        let time_needed = chosen.and_then(|best| self.time_needed(host.job(best.mover)));
        let pair = pair.map(|(job, kind)| (job.task(), kind));
        Some(Review { host: host.id, pair, affinity: host.lowest_seen, proposals, weighed, time_needed })
    }

    /// For each of the pair: a move to a free slot there, and a trade with each task there.
    fn proposals<'a>(
        &'a self,
        from: &'a Host,
        pair: [(&'a Job, Kind); 2],
        to: &'a Host,
    ) -> impl Iterator<Item = Proposal> {
        pair.into_iter().flat_map(move |mover| {
            let partners = to.has_room().then_some(None).into_iter().chain(to.jobs.iter().map(Some));
            partners.map(move |partner| self.judge(from, mover, to, partner))
        })
    }

    fn judge(&self, from: &Host, (mover, kind): (&Job, Kind), to: &Host, partner: Option<&Job>) -> Proposal {
        let (mut here, mut there) = (from.seen.without(kind), to.seen.with(kind));
        if let Some(kind) = partner.and_then(|partner| partner.detected) {
            (here, there) = (here.with(kind), there.without(kind));
        }
        let (here, there) = (self.model.matrix.lowest(here), self.model.matrix.lowest(there));
        let objection = if no_more(here.min(there), from.lowest_seen) {
            Some(Objection::NoBetter)
        } else if to.jobs.iter().any(|job| job.detected.is_none()) {
            Some(Objection::Unread)
        } else {
            (self.objection(mover, to.id, there / from.lowest_seen))
                .or_else(|| self.objection(partner?, from.id, here / from.lowest_seen))
        };
        let (mover, partner) = (mover.task(), partner.map(Job::task));
        Proposal { mover, to: to.id, partner, affinity: here.min(there), objection }
    }

    /// What keeps this task from a host where the affinity would be `gain` times that of the conflict.
    fn objection(&self, job: &Job, to: MachineId, gain: f64) -> Option<Objection> {
        let (task, pause) = (job.task(), self.model.settings().migration_time);
        if !self.model.is_eligible(task, to) {
            Some(Objection::Ineligible(task))
        } else if !job.may_move {
            Some(Objection::HasMoved(task))
        } else if let Some(needed) =
            self.time_needed(job).filter(|&needed| no_longer(needed, pause, self.now()))
        {
            Some(Objection::NearlyDone(task, needed))
        } else {
            (!less(self.model.pace(task, to), job.pace * gain)).then_some(Objection::SlowerHost(task))
        }
    }
}
