//! Turns the tuned search's latest step into words. Nothing here decides anything.

use super::pack::Aim;
use super::{Move, Search};
use crate::base::units::percent;
use crate::base::words::{counted, grouped};
use crate::labs::Pseudocode;
use crate::labs::plan::solver::{Account, Board, Method};
use crate::labs::plan::{Proof, Work};
use crate::schedule::Point;

const PSEUDOCODE: [&str; 5] = [
    "Pack: for each of many deadlines",
    "  give each task, longest first, to the cheapest machine that is in time",
    "Refine: until the front is proven, or the steps are spent, take turns to",
    "  polish: move a few tasks of one point, and keep what helps",
    "  prove: find the cheapest schedule that is faster than the last proven point",
];

pub fn write(search: &Search, board: &Board) -> Account {
    let line = search.latest.map(|latest| match latest {
        Move::Packed(..) => 1,
        Move::Polished(_) => 3,
        Move::Searched => 4,
    });
    let footnote = match board.proof {
        Proof::ForThisOrder => {
            "No schedule that takes the tasks by upward rank beats any of these points. Another order may, \
             down to the dashed lower bound."
        }
        Proof::Proven => "No other schedule beats any of these points.",
        Proof::Unfinished => {
            "It ends by itself, with a proof or without. The front is valid whenever you stop."
        }
        _ => "The true front lies between this one and the dashed lower bound.",
    };
    let work = Work {
        title: "Tuned search".into(),
        progress: progress(search, board),
        facts: facts(search, board),
        footnote: footnote.into(),
        ..Work::default()
    };
    Account {
        sentence: sentence(search, board),
        pseudocode: Pseudocode::new(&PSEUDOCODE, line),
        work,
        ..Account::default()
    }
}

fn sentence(search: &Search, board: &Board) -> String {
    let time = |makespan| board.units([Point { makespan, cost: 0.0 }]).time(makespan);
    let size = counted(board.front.solutions().len(), "point");
    let gain = if board.status.is_milestone { "improves the front" } else { "adds nothing to the front" };
    match (board.proof, search.latest) {
        (Proof::Proven, _) => format!("The search is over: the front has {size}, and is proven complete."),
        (Proof::ForThisOrder, _) => {
            format!("The search is over: the front has {size}, and is the best for this order of tasks.")
        }
        (Proof::Heuristic, _) => {
            let gap = search.gap(board).map(|gap| gap.sentence(&board.units([]))).unwrap_or_default();
            format!("The search has spent its steps without a proof, and the front has {size}. {gap}")
        }
        (_, None) => {
            "Nothing is packed yet. The first front comes from one greedy pass for each of many deadlines."
                .into()
        }
        (_, Some(Move::Packed(aim, point))) => {
            let place = match aim {
                Aim::Earliest => "where it finishes first".into(),
                Aim::Deadline(deadline) => {
                    format!("on the cheapest machine that is in time for {}", time(deadline))
                }
                Aim::Priced(deadline) => {
                    format!("on the machine that suits it best and is in time for {}", time(deadline))
                }
                Aim::Blend(0.0) => "where it adds least to the bill".into(),
                Aim::Blend(_) => "by a blend of its cost and its finish time".into(),
            };
            format!("Putting each task {place} gives a schedule ({}) that {gain}.", board.written(point))
        }
        (_, Some(Move::Polished(Some(deadline)))) => {
            format!("Moving tasks about to save money within {} {gain}.", time(deadline))
        }
        (_, Some(Move::Polished(None))) => {
            format!("Moving tasks about to speed up the fastest schedule {gain}.")
        }
        (_, Some(Move::Searched)) => match search.prover.proven {
            Some(proven) => format!(
                "The exact search for the cheapest schedule that is faster than {} {gain}.",
                time(proven.makespan)
            ),
            None => format!("The exact search for the cheapest schedule of all {gain}."),
        },
    }
}

fn proven_points(search: &Search, board: &Board) -> usize {
    let solutions = board.front.solutions();
    match search.prover.proven {
        _ if matches!(board.proof, Proof::Proven | Proof::ForThisOrder) => solutions.len(),
        // The last one may yet lose to a faster schedule at the same cost.
        Some(last) => {
            solutions.len() - solutions.partition_point(|solution| solution.point.makespan <= last.makespan)
        }
        None => 0,
    }
}

/// Whichever end is nearer: that of the proof, or that of the steps.
fn progress(search: &Search, board: &Board) -> f64 {
    if board.status.is_finished {
        return 1.0;
    }
    let proof_steps = if search.may_prove(&board.front) { search.proof_steps() } else { search.prover.steps };
    let all_steps = search.setup.aims.len() as u64 + search.polisher.most_steps + proof_steps;
    let by_steps = board.status.step as f64 / all_steps as f64;
    let by_proof =
        board.front.solutions().back().zip(search.prover.proven).map_or(0.0, |(cheapest, proven)| {
            let slowest = cheapest.point.makespan;
            libm::log(slowest / proven.makespan) / libm::log(slowest / search.setup.bounds.makespan)
        });
    by_steps.max(by_proof).clamp(0.0, 1.0)
}

fn facts(search: &Search, board: &Board) -> Vec<(String, String)> {
    let settled =
        if board.model.order_can_matter { "Of them the best for this order" } else { "Of them proven" };
    let mut facts = vec![
        ("Points on the front", grouped(board.front.solutions().len())),
        (settled, grouped(proven_points(search, board))),
    ];
    if let (Some(gap), Some(fastest)) = (search.gap(board), board.front.points().next()) {
        let units = board.units([fastest, Point { makespan: gap.least_makespan, cost: 0.0 }]);
        facts
            .extend(gap.excess_cost.map(|excess| ("Mean cost above the lower bound (gap)", percent(excess))));
        facts.push(("Fastest finish found", units.time(fastest.makespan)));
        facts.push(("No schedule finishes before", units.time(gap.least_makespan)));
    }
    facts.push(("Nodes of the exact search", grouped(board.counters.visited)));
    facts.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
