//! What a stage can ask of the walk, and the bookkeeping of each move.

use super::node::{Fate, Reason, Verdict};
use super::walk::Walk;
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;

/// Children are those of the node that the walk is at, and are named by their rank.
#[derive(Clone, Copy)]
pub enum Move {
    /// Goes down to a child. A leaf is a whole schedule, and is offered to the front instead.
    Open(usize),
    Prune(usize, Reason),
    /// Goes down to the child that Greedy has opened already.
    FollowGreedy,
    BackToParent,
}

impl Move {
    /// The other moves only lead to the place of the next step.
    pub(crate) fn is_a_step(self) -> bool {
        matches!(self, Self::Open(_) | Self::Prune(..))
    }
}

impl Walk {
    #[inline]
    pub fn make(&mut self, next: Move, state: &mut State) {
        let step = state.status.step;
        match next {
            Move::Open(rank) if self.children_are_leaves() => {
                let verdict = self.offer(rank, state);
                state.status.is_milestone = verdict != Verdict::Repeat;
                state.counters.visited += 1;
                state.counters.schedules += u64::from(state.status.is_milestone);
                self.settle(rank, Fate::Schedule(verdict), step);
            }
            Move::Open(rank) => {
                state.counters.visited += 1;
                state.counters.prunable += u64::from(self.is_prunable(rank));
                self.settle(rank, Fate::Opened, step);
                self.descend(rank, self.stage.width());
            }
            Move::Prune(rank, reason) => {
                self.removed_share += self.node().share_per_child;
                state.counters.pruned += 1;
                state.counters.prunable += u64::from(self.is_prunable(rank));
                state.counters.removed_share = state.counters.removed_share.max(self.removed_share);
                self.settle(rank, Fate::Pruned(reason), step);
            }
            Move::FollowGreedy => self.follow_greedy(),
            Move::BackToParent => self.ascend(step),
        }
    }

    fn is_prunable(&self, rank: usize) -> bool {
        matches!(self.stage, Stage::Beam(_)) && !self.child(rank).is_undominated()
    }

    fn offer(&self, rank: usize, state: &mut State) -> Verdict {
        let point = self.child(rank).point;
        match state.front.covering(point) {
            Some(by) if self.node().first_stage_to(rank) == self.stage => Verdict::Covered { by },
            Some(_) => Verdict::Repeat,
            // Whatever was reported before is covered, so this is new. It can lie within a narrower beam
            // all the same, because the published rule may prune in one pass what it opens in the next.
            None => {
                state.counters.last_point_width = self.stage.width();
                let machines = self.machines_to(rank).into();
                let solution =
                    Solution { point, stage: self.stage, step: state.status.step, machines, starts: None };
                Verdict::Joins { overtakes: state.front.insert(solution) }
            }
        }
    }
}
