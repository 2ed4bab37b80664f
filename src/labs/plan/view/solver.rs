//! Every method's run gives the same results and views.

use super::front::FrontPicture;
use super::on_show::OnShow;
use super::picture::{PlanPicture, Rental, Shown};
use super::report::Report;
use super::schedule::ScheduleCharts;
use crate::labs::plan::policies::description::{Describe, Description, SearchStep, units};
use crate::labs::plan::run::results::Proof;
use crate::labs::plan::run::solver::{Solver, State};
use crate::labs::{Capacity, LabPicture, Output, Picture, Results, Stepper, Summary, UnscheduledList, Views};
use crate::picture::chart::Chart;
use crate::picture::tree::Tree;
use crate::scenario::CoreSharing;
use crate::scenario::link::Selection;
use crate::schedule::{Metric, Point, Schedule};
use std::rc::Rc;

impl<M: Describe> Solver<M> {
    fn report(&self) -> Report<'_> {
        let method = self.method.as_ref();
        Report {
            state: &self.state,
            has_tree: M::HAS_TREE,
            gap: method.and_then(|method| method.gap(&self.state)),
            notes: self.state.model.notes.iter().cloned().chain(method.and_then(M::note)).collect(),
        }
    }

    fn description(&self, selection: &Selection) -> Description {
        let Some(method) = &self.method else { return Description::of_nothing() };
        let mut description = method.describe(&self.state);
        if let Some(search) = description.search.as_mut().filter(|_| selection.charts.is_tree_whole)
            && let Some(whole) = method.whole_tree(&self.state)
        {
            search.tree = whole;
        }
        description
    }
}

impl<M: Describe> Results for Solver<M> {
    fn schedules(&self) -> Vec<Schedule> {
        self.state.front.solutions().iter().map(|found| self.state.model.schedule_of(found)).collect()
    }

    fn front(&self) -> Vec<Point> {
        self.state.front.points().collect()
    }

    fn metrics(&self) -> Vec<Metric> {
        self.report().metrics()
    }

    fn output(&self) -> Output<'_> {
        self.output_within(&Selection::default())
    }

    fn output_within(&self, limits: &Selection) -> Output<'_> {
        Output::Json(self.report().json(limits))
    }

    fn summary_within(&self, limits: &Selection) -> Summary {
        let State { model, front, .. } = &self.state;
        let mut summary = self.summary();
        let rental = Rental::new(model, front, front.best_within(limits), limits);
        summary.footnotes.extend(rental.map(|rental| rental.sentence));
        summary
    }

    fn summary(&self) -> Summary {
        self.report().summary()
    }
}

impl<M: Describe> Views for Solver<M> {
    fn picture(&self, selection: &Selection) -> Picture {
        picture(self.report(), self.description(selection), selection)
    }

    fn capacity(&self) -> Capacity<'_> {
        let cluster = &self.state.model.cluster;
        match cluster.scenario().plan.sharing {
            _ if cluster.scenario().plan.elastic => Capacity::Rented,
            CoreSharing::Cores => Capacity::Cores(cluster),
            CoreSharing::None => Capacity::Machines(cluster.machines().len()),
        }
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let plan = plan_picture(&self.report(), &mut self.description(selection), selection);
        let tree = M::HAS_TREE.then(|| plan.tree_chart());
        plan.charts().into_iter().chain(tree).collect()
    }

    fn shown_schedule(&self, selection: &Selection) -> Schedule {
        OnShow::new(&self.state, &self.description(selection), selection).schedule
    }

    fn stage_count(&self) -> usize {
        self.method.as_ref().map_or(1, M::stage_count)
    }

    fn stage_name(&self, stage: usize) -> String {
        M::stage_name(stage)
    }

    fn short_stage_name(&self, stage: usize) -> Option<String> {
        M::short_stage_name(stage)
    }

    fn set_recording(&mut self, is_recording: bool) {
        let steps = is_recording.then(|| self.stride());
        self.method.iter_mut().for_each(|method| method.remember(steps));
    }
}

fn picture(report: Report, mut description: Description, selection: &Selection) -> Picture {
    let lab = LabPicture::Plan(Rc::new(plan_picture(&report, &mut description, selection)));
    let Description { sentence, pseudocode, choice, .. } = description;
    let unscheduled = UnscheduledList::new(&report.state.model.cluster, &report.state.model.unscheduled);
    Picture { sentence, notes: report.notes, unscheduled, pseudocode, choice, lab }
}

/// It takes the description's tree and tables.
fn plan_picture(report: &Report, description: &mut Description, selection: &Selection) -> PlanPicture {
    let state = report.state;
    let OnShow { schedule, shown, picked } = OnShow::new(state, description, selection);
    let mut front = FrontPicture::new(&state.front, state.proof, selection, picked.map(|picked| picked.step));
    front.bound = report.gap.as_ref().map(|gap| gap.bound.clone()).unwrap_or_default();
    let mut plan = PlanPicture {
        units: units(&state.model, front.marks.iter().map(|mark| mark.point)),
        tree: Tree::default(),
        front,
        schedule: ScheduleCharts::new(&state.model, &schedule, selection),
        shown,
        rental: Rental::new(&state.model, &state.front, picked, selection),
        decision: None,
        counters: report.counters(),
        work: description.work.take(),
    };
    if shown == Shown::NothingFits {
        Rc::make_mut(&mut plan.schedule.timeline).notes = vec![say!("No point is within the limits.")];
    }
    if let Some(SearchStep { mut tree, decision, point, .. }) = description.search.take() {
        if let Some(picked) = picked.filter(|_| matches!(shown, Shown::Selected | Shown::WithinLimits)) {
            let (above, drawn) = picked.machines.split_at(tree.levels_above);
            let path = description.schedule.iter().flat_map(|schedule| &schedule.runs);
            if path.zip(above).all(|(run, &machine)| run.machine == machine) {
                tree.top.mark_picked(drawn.iter().map(|machine| machine.0));
            }
        }
        let (overtaken, count) = state.front.overtaken();
        plan.front.overtaken = overtaken.collect();
        plan.front.overtaken_count = count;
        plan.front.current = point.filter(|_| !state.status.is_finished);
        let clicked = selection.node.filter(|_| matches!(shown, Shown::Node { .. }));
        if let Some(path) = clicked.and_then(|number| tree.path_to(number)) {
            let choices: Vec<u32> = path.iter().map(|node| node.choice.id).collect();
            tree.top.mark_picked(choices.into_iter());
        }
        let is_settled = state.status.is_finished && state.proof != Proof::Unsound;
        let subject = match shown {
            Shown::Node { .. } => tree.along(|node| node.is_picked).last(),
            Shown::Current { .. } | Shown::Preferred if !is_settled => tree.along(|node| node.on_path).last(),
            _ => None,
        };
        if let Some(node) = subject.filter(|node| clicked.is_some() || node.pruned_by.is_some()) {
            plan.front.current = Some(node.point);
            plan.front.pruned_by = node.pruned_by.clone();
        }
        plan.tree = tree;
        plan.decision = Some(decision);
    }
    plan
}
