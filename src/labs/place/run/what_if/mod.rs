//! A run that goes on to answer a question about the cluster that it has filled.

mod fit;
mod grow;
mod shrink;
mod turn;

pub(crate) use fit::Filling;
pub(crate) use grow::Growth;
pub(crate) use shrink::Shrinking;
pub(crate) use turn::{Hindrance, Turn};

use super::scoring::Method;
use super::state::Placing;
use crate::base::problem::Problem;
use crate::labs::place::model::{Model, question};
use crate::labs::{Status, Stepper};
use crate::scenario::Cluster;
use crate::scenario::settings::place::WhatIf;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum Work {
    Drain(Vec<usize>),
    Fit(Filling),
    Grow(Growth),
    Shrink(Shrinking),
}

#[derive(Clone)]
pub(crate) struct Inquiry {
    pub run: Placing,
    pub work: Work,
    /// The cluster as it stood when the question was put.
    pub before: Option<Rc<Placing>>,
    /// `None` if the latest step was the run's own.
    pub latest: Option<Turn>,
}

impl Inquiry {
    pub(super) fn new(cluster: Cluster, method: Method, what_if: &WhatIf) -> Result<Self, Problem> {
        let work = match what_if {
            WhatIf::Drain(picks) => Work::Drain(question::nodes_picked(&cluster, picks)?),
            WhatIf::Fit(name) => Work::Fit(Filling::new(name)),
            WhatIf::Grow(name) => Work::Grow(Growth::new(question::nodes_named(&cluster, name)?[0])),
            WhatIf::Shrink => Work::Shrink(Shrinking::default()),
        };
        let cluster = match what_if {
            WhatIf::Fit(name) => Cluster::new(question::with_probe(&cluster, name)?),
            _ => cluster,
        };
        let run = Placing::on(Model::new(cluster, method.reads)?, method);
        Ok(Self { run, work, before: None, latest: None })
    }

    pub(crate) fn is_answered(&self) -> bool {
        matches!(self.latest, Some(Turn::Answered))
    }
}

impl Stepper for Inquiry {
    fn step(&mut self) {
        if !self.run.is_finished() {
            self.run.advance();
            self.latest = None;
            return;
        }
        let is_first = self.before.is_none();
        let before = self.before.get_or_insert_with(|| Rc::new(self.run.clone()));
        let run = &mut self.run;
        run.stand_by();
        self.latest = Some(match &mut self.work {
            Work::Drain(nodes) if is_first => Turn::Drained { pods: run.drain(nodes) },
            Work::Drain(_) => Turn::Answered,
            Work::Fit(filling) => filling.advance(run),
            Work::Grow(growth) => growth.advance(run, before),
            Work::Shrink(shrinking) => shrinking.advance(run, before),
        });
    }

    fn status(&self) -> Status {
        let own = self.run.status();
        let stage = usize::from(self.before.is_some());
        let is_finished = self.is_answered();
        let is_milestone =
            own.is_milestone || self.latest.is_some_and(|turn| !matches!(turn, Turn::Copied { .. }));
        let ends_stage = is_finished || (stage == 0 && own.is_finished);
        Status { stage, is_milestone, ends_stage, is_finished, ..own }
    }

    fn stride(&self) -> u64 {
        // One of its steps tries out a whole drain.
        if matches!(self.work, Work::Shrink(_)) && self.before.is_some() { 2 } else { self.run.stride() }
    }

    fn footprint(&self) -> usize {
        self.run.footprint()
    }
}
