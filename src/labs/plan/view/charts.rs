//! The front, the timeline and the tree as charts, for the page and for exports.

use super::front::{FrontPicture, Mark};
use super::picture::{PlanPicture, Shown};
use crate::base::words::grouped;
use crate::labs::plan::run::results::{Proof, Stage};
use crate::picture::chart::{Body, Chart};
use crate::picture::front::{Front, FrontMark, MOST_SIGNS, Sign};

impl PlanPicture {
    pub(super) fn charts(&self) -> Vec<Chart> {
        let mut timeline = Chart::clone(&self.schedule.timeline);
        if self.front.size == 0 && matches!(self.shown, Shown::Current { placed: 0, .. }) {
            timeline.notes = vec![say!("There is no schedule.")];
        }
        [self.front_chart(), timeline].into_iter().chain(self.schedule.bill.as_deref().cloned()).collect()
    }

    pub(super) fn tree_chart(&self) -> Chart {
        Chart::new("tree", &say!("Search tree"), self.units.currency(), Body::Tree(self.tree.clone()))
    }

    pub fn front_chart(&self) -> Chart {
        let mut chart = Chart::new(
            "front",
            &say!("Pareto front"),
            self.units.currency(),
            Body::Front(self.drawn_front()),
        );
        let marked = self.front.marks.len();
        if self.front.size == 0 {
            chart.notes.push(say!("There is no schedule."));
        } else if marked < self.front.size {
            chart.notes.push(say!(
                "{marked} of {count} point marked" | "{marked} of {count} points marked",
                count = self.front.size,
                marked
            ));
        }
        chart
    }

    pub fn drawn_front(&self) -> Front {
        let front = &self.front;
        let has_tree = self.work.is_none();
        Front {
            name: match front.proof {
                Proof::Proven | Proof::Sliding => say!("Proven front"),
                Proof::ForThisOrder => say!("Best for this order of tasks"),
                _ => say!("Front, not proven"),
            },
            units: self.units.clone(),
            marks: front.marks.iter().map(|mark| drawn_mark(mark, front.picked)).collect(),
            signs: if has_tree { stages_of_the_tree() } else { other_stages(front) },
            picked: front.marks.iter().position(|mark| Some(mark.step) == front.picked),
            overtaken: front.overtaken.clone(),
            overtaken_count: has_tree.then_some(front.overtaken_count),
            current: front.current,
            pruned_by: front.pruned_by.clone(),
            view: front.view,
            bound: front.bound.clone(),
            deadline: front.deadline,
            budget: front.budget,
        }
    }
}

fn drawn_mark(&Mark { point, stage, step }: &Mark, picked: Option<u64>) -> FrontMark {
    // Without a tree, the picked mark is the only option that the page's list box is sure to have.
    let is_only_option = picked == Some(step) && !stage.is_in_tree();
    FrontMark {
        id: step,
        point,
        sign: sign(stage),
        is_prominent: is_only_option || matches!(stage, Stage::Greedy | Stage::Lds),
        stage: stage.to_string(),
        detail: match stage {
            Stage::Baseline => String::new(),
            _ if stage.is_in_tree() => say!("Found by {stage} at step {step}.", stage, step = grouped(step)),
            _ => say!("Found by {stage}.", stage),
        },
    }
}

fn sign(stage: Stage) -> Sign {
    match stage {
        Stage::Greedy | Stage::Polishing => Sign::Diamond,
        Stage::Lds | Stage::Packing => Sign::Square,
        Stage::Beam(_) | Stage::Proof | Stage::Baseline => Sign::Circle,
    }
}

fn stages_of_the_tree() -> Vec<(Sign, String)> {
    vec![
        (sign(Stage::Greedy), say!("Greedy")),
        (sign(Stage::Lds), say!("LDS")),
        (sign(Stage::Beam(2)), say!("Beam")),
    ]
}

fn other_stages(front: &FrontPicture) -> Vec<(Sign, String)> {
    if front.marks.len() > MOST_SIGNS || front.marks.iter().all(|mark| mark.stage == Stage::Baseline) {
        return vec![(sign(Stage::Baseline), say!("a schedule"))];
    }
    vec![
        (sign(Stage::Packing), say!("packing")),
        (sign(Stage::Polishing), say!("polishing")),
        (sign(Stage::Proof), say!("exact search")),
    ]
}
