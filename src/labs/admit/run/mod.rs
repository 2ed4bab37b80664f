//! The simulation. A round begins at each instant at which something happens, and a step is one decision of it.

mod calendar;
mod events;
mod pick;
mod round;
mod rules;
mod sieve;
mod state;
mod step;
mod tally;
mod waiting_index;

pub(super) use pick::{Limits, Pick, fill};
pub(super) use rules::{Acted, Action, Rival, Rules, start_once};
pub(super) use state::{JobRun, State};
pub(super) use step::{Events, Line, Refusal, Searching, Step};
pub(super) use tally::Mean;
pub(super) use waiting_index::Order;

use super::model::Model;
use crate::base::problem::Problem;
use crate::labs::waits::Waits;
use crate::labs::{LabRun, Status, Stepper};
use crate::scenario::Cluster;
use crate::script::{Failure, Script};
use calendar::Calendar;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Run {
    pub rules: &'static Rules,
    pub state: State,
    pub latest: Option<(Line, Step)>,
    /// `None` between rounds.
    next: Option<Action>,
    status: Status,
}

pub(super) fn start(cluster: Cluster, rules: &'static Rules) -> Result<Box<dyn LabRun>, Problem> {
    start_with(cluster, rules, None)
}

pub(super) fn start_with(
    cluster: Cluster,
    rules: &'static Rules,
    script: Option<Script>,
) -> Result<Box<dyn LabRun>, Problem> {
    let waits = Waits::new(&cluster);
    let model = Rc::new(Model::new(cluster, &waits)?);
    let state = State::new(model.clone(), Calendar::new(&model, waits), script);
    let is_finished = state.is_finished();
    let status = Status { is_finished, ends_stage: is_finished, ..Status::default() };
    Ok(Box::new(Run { rules, state, latest: None, next: None, status }))
}

impl Run {
    /// The latest step, with all that a picture needs of it.
    pub fn latest_in_full(&self) -> Option<Step> {
        Some(match &self.latest.as_ref()?.1 {
            Step::Started(pick) if pick.is_among_all => {
                Step::Started(Rc::new(Pick { among: self.state.round_queue(), ..Pick::clone(pick) }))
            }
            step => step.clone(),
        })
    }

    fn begin_round(&mut self) -> (Line, Step) {
        let step = events::begin_round(&mut self.state, self.status.step);
        if self.state.is_abandoned {
            return (Line::Wait, step);
        }
        if !events::overflow(&self.state).is_empty() {
            self.next = Some((Line::Shed, |state| Ok(events::shed(state))));
        } else if !self.state.waiting.is_empty() {
            self.next = (self.rules.next_action)(&self.state);
        }
        (Line::Wait, step)
    }

    fn carry_out(&mut self, (line, act): Action) -> (Line, Step) {
        match act(&mut self.state) {
            Ok(step) => {
                self.state.round.line = line;
                self.next = (self.rules.next_action)(&self.state);
                (line, step)
            }
            Err(searching) => (line, Step::Searching(searching)),
        }
    }
}

impl Stepper for Run {
    fn step(&mut self) {
        self.status.step += 1;
        self.status.stage += usize::from(self.status.ends_stage);
        self.latest = Some(match self.next {
            None => self.begin_round(),
            Some(action) => self.carry_out(action),
        });
        let ends_round = self.next.is_none();
        if ends_round {
            events::end_round(&mut self.state);
        }
        // The first stage ends with the first round that leaves a job waiting.
        let is_first_contest = ends_round && self.status.stage == 0 && !self.state.waiting.is_empty();
        let is_finished = self.state.is_finished();
        let ends_stage = is_finished || is_first_contest;
        self.status = Status { is_milestone: ends_round, ends_stage, is_finished, ..self.status };
    }

    fn status(&self) -> Status {
        self.status
    }

    /// Among many jobs, one step may hold a whole slice of a search.
    fn stride(&self) -> u64 {
        if self.state.model.jobs.len() <= 30 { 16 } else { 2 }
    }

    fn footprint(&self) -> usize {
        self.state.footprint()
    }

    fn tasks_done(&self) -> Option<(usize, usize)> {
        Some((self.state.done, self.state.model.jobs.len()))
    }

    fn failure(&self) -> Option<Failure> {
        self.state.script.as_ref()?.failure()
    }
}
