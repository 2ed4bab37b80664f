//! Makes a stepper of any method that has no search tree to show.

use super::best::Gap;
use super::front::{Front, Solution};
use super::model::Model;
use super::report::Report;
use super::view::NOTHING_TO_PLAN;
use super::{Counters, PlanPicture, Proof, Stage, Work};
use crate::base::units::Units;
use crate::labs::{
    Choice, LabPicture, LabRun, Picture, Pseudocode, Results, Status, Stepper, Summary, Views,
};
use crate::picture::chart::Chart;
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::{Metric, Point, Schedule};
use std::rc::Rc;

pub trait Method: Clone + 'static {
    const STAGES: &[&str] = &["Run"];

    /// The last step calls [`Board::finish`].
    fn step(&mut self, board: &mut Board);

    /// About how many times a step looks at a task on a machine.
    fn effort(&self, model: &Model) -> usize;

    /// About how many bytes a clone takes.
    fn footprint(&self) -> usize;

    fn account(&self, board: &Board) -> Account;

    fn gap(&self, _: &Board) -> Option<Gap> {
        None
    }

    fn note(&self) -> Option<String> {
        None
    }
}

/// The latest step, for people.
#[derive(Default)]
pub struct Account {
    pub sentence: String,
    pub pseudocode: Pseudocode,
    pub choice: Option<Choice>,
    pub work: Work,
    /// The schedule that it worked on, whole or not.
    pub schedule: Option<Schedule>,
}

/// The problem, and the result so far.
#[derive(Clone)]
pub struct Board {
    pub model: Rc<Model>,
    pub front: Front,
    pub status: Status,
    pub counters: Counters,
    pub proof: Proof,
}

impl Board {
    pub fn new(model: Rc<Model>) -> Self {
        let (front, status, counters) = Default::default();
        Self { model, front, status, counters, proof: Proof::Unfinished }
    }

    /// Reports a whole schedule, and returns whether it joined the front.
    pub fn offer(&mut self, point: Point, machines: &[MachineId], stage: Stage) -> bool {
        self.counters.schedules += 1;
        let is_new = self.front.covering(point).is_none();
        if is_new {
            self.front.insert(Solution {
                point,
                stage,
                step: self.counters.schedules,
                machines: machines.into(),
            });
            self.status.is_milestone = true;
        }
        is_new
    }

    /// Ends a run that built one schedule, taking the levels in an order of its own.
    pub fn finish_with(&mut self, placed: &[(usize, MachineId)]) {
        let levels = placed.iter().map(|&(level, _)| self.model.levels[level].clone());
        self.model = Rc::new(self.model.with_levels(levels.collect()));
        let machines: Vec<MachineId> = placed.iter().map(|&(_, machine)| machine).collect();
        self.offer(self.model.point(&machines), &machines, Stage::Baseline);
        self.finish(Proof::Heuristic);
    }

    pub fn finish(&mut self, proof: Proof) {
        (self.proof, self.status.ends_stage, self.status.is_finished) = (proof, true, true);
    }

    pub fn units(&self, points: impl IntoIterator<Item = Point>) -> Units {
        Units::telling_apart(&self.model.cluster.scenario().currency, points.into_iter().map(Point::pair))
    }

    /// `31 min, $0.054`
    pub fn written(&self, point: Point) -> String {
        self.units([point]).pair(point.makespan, point.cost)
    }
}

/// The method is begun only if there is a task to plan.
pub fn start<M: Method>(model: Model, begin: impl FnOnce(&Rc<Model>) -> M) -> Box<dyn LabRun> {
    let mut board = Board::new(Rc::new(model));
    let method = (!board.model.levels.is_empty()).then(|| begin(&board.model));
    if method.is_none() {
        (board.proof, board.status.is_finished) = (Proof::Proven, true);
    }
    Box::new(Solver { board, method })
}

#[derive(Clone)]
struct Solver<M> {
    board: Board,
    method: Option<M>,
}

impl<M: Method> Solver<M> {
    fn report(&self) -> Report<'_> {
        let (Board { model, front, status, counters, proof }, method) = (&self.board, self.method.as_ref());
        Report {
            model,
            front,
            proof: *proof,
            counters: Counters { steps: status.step, front_size: front.solutions().len(), ..*counters },
            has_tree: false,
            gap: method.and_then(|method| method.gap(&self.board)),
            notes: model.notes.iter().cloned().chain(method.and_then(Method::note)).collect(),
        }
    }
}

impl<M: Method> Solver<M> {
    fn account(&self) -> Account {
        let account = self.method.as_ref().map(|method| method.account(&self.board));
        account.unwrap_or_else(|| Account { sentence: NOTHING_TO_PLAN.into(), ..Account::default() })
    }
}

impl<M: Method> Stepper for Solver<M> {
    fn step(&mut self) {
        let Status { step, stage, ends_stage, .. } = self.board.status;
        self.board.status =
            Status { step: step + 1, stage: stage + usize::from(ends_stage), ..Status::default() };
        self.method.as_mut().expect("an unfinished run has tasks").step(&mut self.board);
    }

    fn status(&self) -> Status {
        self.board.status
    }

    fn stride(&self) -> u64 {
        let effort = self.method.as_ref().map_or(1, |method| method.effort(&self.board.model));
        (40_000 / effort.max(1)).clamp(1, 4_000) as u64
    }

    /// Forks share the schedules that they have in common, but a front that improves keeps few of them.
    fn footprint(&self) -> usize {
        let Board { front, model, .. } = &self.board;
        let schedules = front.solutions().len() * model.levels.len() * size_of::<MachineId>();
        front.footprint() + schedules / 4 + self.method.as_ref().map_or(0, Method::footprint)
    }
}

impl<M: Method> Results for Solver<M> {
    fn schedules(&self) -> Vec<Schedule> {
        self.report().schedules()
    }

    fn front(&self) -> Vec<Point> {
        self.board.front.points().collect()
    }

    fn metrics(&self) -> Vec<Metric> {
        self.report().metrics()
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> Summary {
        self.report().summary()
    }
}

impl<M: Method> Views for Solver<M> {
    fn picture(&self, selection: &Selection) -> Picture {
        let Account { sentence, pseudocode, choice, work, schedule } = self.account();
        let report = self.report();
        let plan =
            report.view(selection, &report.on_show(selection, schedule.map(|schedule| (schedule, false))));
        let lab =
            LabPicture::Plan(Rc::new(PlanPicture { work: self.method.is_some().then_some(work), ..plan }));
        let unscheduled = self.board.model.unscheduled_list();
        Picture { sentence, notes: report.notes, unscheduled, pseudocode, choice, lab }
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let LabPicture::Plan(plan) = self.picture(selection).lab else { unreachable!() };
        plan.charts()
    }

    fn shown_schedule(&self, selection: &Selection) -> Schedule {
        self.report().on_show(selection, self.account().schedule.map(|schedule| (schedule, false))).schedule
    }

    fn stage_count(&self) -> usize {
        if self.method.is_some() { M::STAGES.len() } else { 1 }
    }

    fn stage_name(&self, stage: usize) -> String {
        M::STAGES[stage].into()
    }
}
