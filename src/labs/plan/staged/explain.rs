//! Turns the data of a step into its sentence. Nothing here decides anything.

use super::pruning::Reason;
use super::walk::{Child, Fate, Verdict};
use crate::base::number::exact;
use crate::base::units::Units;
use crate::base::words::{counted, ordinal};
use crate::labs::Pseudocode;
use crate::labs::plan::Stage;

pub struct Step<'a> {
    pub stage: Stage,
    pub task: &'a str,
    pub machine: &'a str,
    /// All the node's children, in order, and the rank of the one that the step dealt with.
    pub siblings: &'a [Child],
    pub rank: usize,
    /// Eligible machines that are not among them, because others would do as well.
    pub skipped: usize,
    pub is_at_root: bool,
    pub is_last: bool,
    pub preference: f64,
    pub units: &'a Units,
}

const PSEUDOCODE: [&str; 9] = [
    "Greedy: at each level",
    "  open the first child",
    "LDS: for each level, follow the greedy path to it",
    "  open the second child there",
    "  open the first child at each level below",
    "Beam: for width = 2, 3, …, go depth first through each node's first width children",
    "  if the child is a whole schedule, offer it to the front",
    "  else if it may be pruned, drop it",
    "  else open it",
];

/// `step` is the rank of the child that the latest step dealt with, and its fate.
pub fn pseudocode(stage: Stage, step: Option<(usize, Fate)>) -> Pseudocode {
    let line = |(rank, fate)| match (stage, fate) {
        (Stage::Greedy, _) => 1,
        (Stage::Lds, _) if rank > 0 => 3,
        (Stage::Lds, _) => 4,
        (_, Fate::Schedule(_)) => 6,
        (_, Fate::Pruned(_)) => 7,
        _ => 8,
    };
    Pseudocode::new(&PSEUDOCODE, step.map(line))
}

pub fn sentence(step: &Step) -> String {
    let Step { task, machine, units, .. } = step;
    let child = &step.siblings[step.rank];
    let numbers = units.pair(child.point.makespan, child.point.cost);
    let opening = match step.stage {
        Stage::Beam(width) if step.is_at_root && step.rank == 0 => {
            format!("Beam {width} starts again from the top: ")
        }
        Stage::Lds if step.rank > 0 => "Limited discrepancy search (LDS) leaves the greedy path: ".into(),
        _ => String::new(),
    };
    let (why, closing) = (why_chosen(step, child), if step.is_last { "; the search is over" } else { "" });
    match child.fate {
        Fate::Pruned(reason) => {
            format!(
                "{opening}{task} on {machine} ({numbers} so far) is pruned, because {}{closing}.",
                why_pruned(reason, units)
            )
        }
        Fate::Schedule(verdict) => {
            format!(
                "{opening}{task} goes to {machine}, {why}; the whole schedule ({numbers}) {}{closing}.",
                outcome(verdict, units)
            )
        }
        _ => format!("{opening}{task} goes to {machine} ({numbers} so far), {why}."),
    }
}

fn why_chosen(step: &Step, child: &Child) -> String {
    let choices = step.siblings.len();
    match (step.stage, step.rank) {
        _ if choices == 1 && step.skipped > 0 => "as no other machine could do better".into(),
        _ if choices == 1 => "the only machine that may run it".into(),
        (_, 0) => why_first(step, child),
        (Stage::Beam(width), rank) => {
            format!("the {} of the {} choices that this beam opens", ordinal(rank + 1), width.min(choices))
        }
        (_, rank) => format!("its {} choice", ordinal(rank + 1)),
    }
}

fn why_first(step: &Step, child: &Child) -> String {
    let layer = || step.siblings.iter().filter(|sibling| sibling.layer == 0);
    let (size, faster) =
        (layer().count(), layer().filter(|other| other.point.makespan < child.point.makespan).count());
    let place = match faster {
        _ if size == 1 => return "as no other choice is faster or cheaper".into(),
        0 if size == 2 => "faster".into(),
        1 if size == 2 => "cheaper".into(),
        0 => "fastest".into(),
        _ if faster + 1 == size => "cheapest".into(),
        _ if 2 * faster + 1 == size => "middle".into(),
        _ => format!("{} fastest", ordinal(faster + 1)),
    };
    format!(
        "the {place} of {size} undominated choices, which preference {} puts first",
        exact(step.preference)
    )
}

fn why_pruned(reason: Reason, units: &Units) -> String {
    let published = "it is outside the first layer and already as";
    match reason {
        Reason::Covered { by } => {
            format!(
                "a point on the front ({}) is already no slower and no dearer",
                units.pair(by.makespan, by.cost)
            )
        }
        Reason::Bounded => {
            "even if the remaining tasks could be split freely, no way of finishing would beat the front"
                .into()
        }
        Reason::AsSlow(makespan) => {
            format!(
                "{published} slow as the slowest point on the front under its parent ({})",
                units.time(makespan)
            )
        }
        Reason::AsDear(cost) => {
            format!(
                "{published} dear as the dearest point on the front under its parent ({})",
                units.money(cost)
            )
        }
    }
}

fn outcome(verdict: Verdict, units: &Units) -> String {
    match verdict {
        Verdict::Joins { overtakes: 0 } => "joins the front".into(),
        Verdict::Joins { overtakes } => {
            format!("joins the front and overtakes {}", counted(overtakes, "point"))
        }
        Verdict::Covered { by } => {
            format!("is no better than the front's {}", units.pair(by.makespan, by.cost))
        }
        Verdict::Repeat => "belongs to an earlier stage, so it is not reported again".into(),
    }
}

/// Why a node of the tree looks as it does.
pub fn fate(fate: Fate, units: &Units) -> String {
    match fate {
        Fate::Waiting => "Waiting for its turn.".into(),
        Fate::Opened => "Visited.".into(),
        Fate::Greedy => "Visited by Greedy.".into(),
        Fate::Pruned(reason) => format!("Pruned, because {}.", why_pruned(reason, units)),
        Fate::Schedule(verdict) => format!("This schedule {}.", outcome(verdict, units)),
    }
}

pub fn outside(rank: usize, opened: usize) -> String {
    format!("Outside the beam: it is the {} choice, and this stage opens {opened} here.", ordinal(rank + 1))
}
