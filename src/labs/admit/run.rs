//! Steps through the rounds under one policy.

use super::events::Calendar;
use super::model::Model;
use super::policies::Rules;
use super::round::{Deed, Next, Pick};
use super::state::State;
use super::view;
use crate::base::problem::Problem;
use crate::base::words::{counted, grouped};
use crate::labs::report::RunsReport;
use crate::labs::waits::Waits;
use crate::labs::{LabRun, Picture, Results, Status, Stepper, Summary, Views};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::{Metric, Point, Run, Schedule};
use std::rc::Rc;

/// The first ends with the first round that leaves a job waiting.
const STAGES: [&str; 2] = ["Filling up", "Competing"];

#[derive(Clone)]
struct Admission {
    rules: &'static Rules,
    state: State,
    next: Next,
    status: Status,
}

pub fn start(cluster: Cluster, rules: &'static Rules) -> Result<Box<dyn LabRun>, Problem> {
    let waits = Waits::new(&cluster);
    let model = Rc::new(Model::new(cluster, &waits)?);
    let state = State::new(model.clone(), Calendar::new(&model, waits));
    let is_finished = state.is_finished();
    let status = Status { is_finished, ends_stage: is_finished, ..Status::default() };
    Ok(Box::new(Admission { rules, state, next: Next::Round, status }))
}

impl Admission {
    fn go_on(&mut self, next: Next) -> Next {
        let state = &mut self.state;
        match next {
            Next::Round => {
                state.begin_round(self.status.step);
                match (state.overflow().is_empty(), state.waiting.is_empty()) {
                    (false, _) => Next::Shed,
                    (true, false) => Next::Do(self.rules.round),
                    (true, true) => Next::Round,
                }
            }
            Next::Shed => {
                state.shed();
                Next::Do(self.rules.round)
            }
            Next::Do(act) => act(state),
            Next::Search(mut pick, line, then) => {
                if pick.advance() {
                    let pick: Rc<Pick> = pick.into();
                    state.round.note_search(&pick);
                    return then(state, pick);
                }
                let search = pick.search.as_ref().expect("only a search can be unfinished");
                state.tell(
                    Deed::Searching { nodes: search.nodes, value: search.value(), bound: search.bound() },
                    line,
                );
                Next::Search(pick, line, then)
            }
        }
    }

    fn schedule(&self) -> Schedule {
        let model = &self.state.model;
        let runs = self.state.all_stints().into_iter().map(|stint| Run {
            task: model.jobs[stint.job].task,
            machine: MachineId::POOL,
            start: stint.start,
            finish: stint.finish,
            outcome: stint.outcome,
        });
        let point = Point { makespan: self.state.tally.makespan, cost: 0.0 };
        Schedule { runs: runs.collect(), unscheduled: model.unscheduled.clone(), point }
    }

    fn report(&self) -> RunsReport<'_> {
        RunsReport {
            cluster: &self.state.model.cluster,
            schedule: self.schedule(),
            metrics: self.metrics(),
            notes: view::notes(&self.state),
            is_finished: self.status.is_finished,
        }
    }
}

impl Stepper for Admission {
    fn step(&mut self) {
        self.status.step += 1;
        self.status.stage += usize::from(self.status.ends_stage);
        self.state.told = None;
        while self.state.told.is_none() {
            let next = std::mem::replace(&mut self.next, Next::Round);
            self.next = self.go_on(next);
        }
        let ends_round = matches!(self.next, Next::Round);
        if ends_round {
            self.state.end_round();
        }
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
}

impl Results for Admission {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        self.state.metrics()
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> Summary {
        let (done, all) = (grouped(self.state.done), counted(self.state.model.cluster.tasks().len(), "job"));
        self.report().summary(format!("{}: {done} of {all} done.", self.rules.title))
    }
}

impl Views for Admission {
    fn picture(&self, selection: &Selection) -> Picture {
        view::picture(&self.state, self.rules, selection)
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        view::charts(&self.state, self.rules, selection)
    }

    fn stage_count(&self) -> usize {
        STAGES.len()
    }

    fn stage_name(&self, stage: usize) -> String {
        STAGES[stage].into()
    }
}
