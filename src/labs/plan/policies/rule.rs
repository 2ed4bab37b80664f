//! A list policy is a [`Rule`]: it picks the task to place next, and its machine.

use crate::base::wording::Wording;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::list::{ListSchedule, Pick};
use crate::labs::plan::run::solver::{Method, State};
use std::rc::Rc;

pub struct Rule {
    pub pseudocode: &'static [(Line, Wording)],
    pub pick: fn(&ListSchedule) -> Pick,
    /// What the candidates are.
    pub title: Wording,
    /// Says why the chosen one won.
    pub sentence: fn(task: &str, machine: &str, finish: &str) -> String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Repeat,
    Weigh,
    Place,
}

#[derive(Clone)]
pub struct ListScheduling {
    pub rule: &'static Rule,
    pub schedule: ListSchedule,
    pub latest: Option<Rc<Pick>>,
}

impl Rule {
    pub(super) fn begin(&'static self, model: &Rc<Model>) -> ListScheduling {
        ListScheduling { rule: self, schedule: ListSchedule::new(model), latest: None }
    }
}

impl Method for ListScheduling {
    fn step(&mut self, state: &mut State) {
        let pick = (self.rule.pick)(&self.schedule);
        self.schedule.place(&pick.candidates[pick.chosen]);
        self.latest = Some(Rc::new(pick));
        if self.schedule.placed.len() == state.model.levels.len() {
            state.finish_with(&self.schedule.placed);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        model.levels.len() * model.widest
    }

    fn footprint(&self) -> usize {
        self.schedule.footprint()
    }
}
