//! How a method tells people of its latest step. The front, the timeline and the exports need nothing from it.

use super::numbers::{Decision, Work};
use crate::base::units::Units;
use crate::labs::plan::bounds::Gap;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::solver::{Method, State};
use crate::labs::{Choice, Pseudocode};
use crate::picture::tree::Tree;
use crate::schedule::{Point, Schedule};

pub trait Describe: Method {
    /// Whether it searches a tree, so that the counters of nodes and widths mean something.
    const HAS_TREE: bool = false;

    fn describe(&self, state: &State) -> Description;

    /// Every node of its tree, if that is small.
    fn whole_tree(&self, _: &State) -> Option<Tree> {
        None
    }

    fn stage_count(&self) -> usize {
        1
    }

    fn stage_name(_stage: usize) -> String {
        say!("Run")
    }

    fn short_stage_name(_stage: usize) -> Option<String> {
        None
    }

    fn gap(&self, _: &State) -> Option<Gap> {
        None
    }

    fn note(&self) -> Option<String> {
        None
    }

    /// For how many steps to remember what the description needs beyond the state.
    fn remember(&mut self, _steps: Option<u64>) {}
}

#[derive(Default)]
pub struct Description {
    pub sentence: String,
    pub pseudocode: Pseudocode,
    pub choice: Option<Choice>,
    /// The schedule that the step worked on, whole or not.
    pub schedule: Option<Schedule>,
    pub work: Option<Work>,
    /// In place of `work`, from a method with a tree.
    pub search: Option<SearchStep>,
}

impl Description {
    pub(crate) fn of_nothing() -> Self {
        Self {
            sentence: say!("There is nothing to plan until a task can run on a machine."),
            ..Self::default()
        }
    }
}

pub struct SearchStep {
    pub tree: Tree,
    pub decision: Decision,
    /// The node that the step dealt with.
    pub point: Option<Point>,
    pub is_pruned: bool,
}

/// Units that tell these points apart.
pub fn units(model: &Model, points: impl IntoIterator<Item = Point>) -> Units {
    Units::telling_apart(&model.cluster.scenario().currency, points.into_iter().map(Point::pair))
}

/// `31 min, $0.054`
pub fn written(model: &Model, point: Point) -> String {
    units(model, [point]).pair(point.makespan, point.cost)
}
