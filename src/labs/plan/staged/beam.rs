//! Stage 3, iterative beam: a depth-first pass that opens the first `width` children of every node.
//! The last pass opens them all, so its front is exact.

use super::walk::Fate;
use super::{Search, pruning};

pub fn begin(search: &mut Search, width: usize) {
    search.walk.restart(width);
    search.removed_in_pass = 0.0;
}

/// Returns whether the pass is over.
pub fn step(search: &mut Search, width: usize) -> bool {
    let rank = loop {
        match search.walk.node().next_waiting() {
            Some(rank) => break rank,
            None => search.walk.ascend(search.status.step),
        }
    };
    if search.walk.children_are_leaves() {
        search.visit(rank, width, is_new(search, rank, width));
    } else {
        prune_or_visit(search, rank, width);
    }
    !search.walk.has_waiting()
}

fn prune_or_visit(search: &mut Search, rank: usize, width: usize) {
    let (parent, child) = (search.walk.node(), search.walk.child(rank));
    search.counters.prunable += u64::from(child.layer > 0);
    let (share, reason) =
        (parent.share_per_child, pruning::reason(search.settings.pruning, &search.front, parent, child));
    let Some(reason) = reason.or_else(|| pruning::bounded(search, rank)) else {
        return search.visit(rank, width, false);
    };
    search.counters.pruned += 1;
    search.removed_in_pass += share;
    search.counters.removed_share = search.counters.removed_share.max(search.removed_in_pass);
    search.walk.settle(rank, Fate::Pruned(reason), search.status.step);
}

/// Whether no earlier stage covered this leaf. Its path alone says so, which is why the search need
/// not remember the schedules that it has reported.
fn is_new(search: &Search, rank: usize, width: usize) -> bool {
    let parent = search.walk.node();
    let needs_this_width = parent.highest_rank.max(rank) == width - 1;
    let detours = parent.detours + usize::from(rank > 0);
    // Greedy had the path with no detour, and LDS those with one to a second child.
    needs_this_width && (width > 2 || detours > 1)
}
