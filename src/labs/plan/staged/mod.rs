//! The three-stage search of W. Barreiros Júnior's thesis, which `docs/plan.md` cites:
//! greedy, limited discrepancy search, then beams of growing width.

mod beam;
mod discrepancy;
mod explain;
mod greedy;
mod order;
mod picture;
mod pruning;
mod trail;
mod walk;

use super::bounds::{Bounds, Taps};
use super::front::{Front, Solution};
use super::model::{Model, Order};
use super::report::Report;
use super::symmetry::Symmetry;
use super::{Counters, Proof, Stage, charts};
use crate::base::problem::Problem;
use crate::labs::{LabPicture, LabRun, Picture, Policy, Results, Status, Stepper, Summary, Views};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, PlanSettings, Pruning};
use crate::schedule::{Metric, Point, Schedule};
use std::rc::Rc;
use walk::{Fate, Verdict, Walk};

pub const POLICY: Policy = Policy {
    name: "staged",
    summary: say!(const "Greedy, then limited discrepancy search, then ever wider beams."),
    start,
};

fn start(cluster: Cluster) -> Result<Box<dyn LabRun>, Problem> {
    let settings = cluster.scenario().plan;
    let model =
        Rc::new(Model::new(cluster, if settings.longest_first { Order::Ranked } else { Order::Listed })?);
    let symmetry = settings.symmetry.then(|| Rc::new(Symmetry::new(&model)));
    let bounds = (settings.bounds && !model.levels.is_empty()).then(|| Bounds::new(&model));
    let mut search = Search {
        widest: symmetry.as_ref().map_or(model.widest, |symmetry| symmetry.widest(&model)),
        bounds: bounds.map(|bounds| Rc::new((bounds.taps(&model, f64::INFINITY), bounds))),
        walk: Walk::new(model.clone(), symmetry, settings.preference),
        status: Status { is_finished: model.levels.is_empty(), ..Status::default() },
        model,
        settings,
        front: Front::default(),
        counters: Counters::default(),
        forks: Rc::default(),
        detour: 0,
        removed_in_pass: 0.0,
    };
    if !search.status.is_finished {
        greedy::begin(&mut search);
    }
    Ok(Box::new(search))
}

#[derive(Clone)]
struct Search {
    model: Rc<Model>,
    settings: PlanSettings,
    /// The most children that a node can have.
    widest: usize,
    bounds: Option<Rc<(Taps, Bounds)>>,
    walk: Walk,
    front: Front,
    status: Status,
    counters: Counters,
    /// The levels at which the greedy path has a second child.
    forks: Rc<[usize]>,
    /// The level at which the current probe of LDS left the greedy path.
    detour: usize,
    /// The share of the tree's leaves under the nodes that this beam has pruned.
    removed_in_pass: f64,
}

impl Search {
    fn stage(&self) -> Stage {
        Stage::numbered(self.status.stage)
    }

    /// A beam wider than the most children of any node would only repeat the one before.
    fn last_width(&self) -> usize {
        self.settings.max_width.map_or(self.widest, |cap| self.widest.min(cap as usize))
    }

    fn begin_next_stage(&mut self) {
        self.status.stage += 1;
        match self.stage() {
            Stage::Greedy => greedy::begin(self),
            Stage::Lds => discrepancy::begin(self),
            beam => beam::begin(self, beam.width()),
        }
    }

    /// Opens a child of the current node, and goes down to it with room for `width` children of its own.
    /// A leaf is a whole schedule, and is offered to the front. `is_new` says if this stage should report it.
    fn visit(&mut self, rank: usize, width: usize, is_new: bool) {
        self.counters.visited += 1;
        if self.walk.children_are_leaves() {
            let verdict = self.offer(rank, is_new);
            self.status.is_milestone = verdict != Verdict::Repeat;
            self.counters.schedules += u64::from(self.status.is_milestone);
            self.walk.settle(rank, Fate::Schedule(verdict), self.status.step);
        } else {
            self.walk.settle(rank, Fate::Opened, self.status.step);
            self.walk.descend(rank, width);
        }
    }

    fn offer(&mut self, rank: usize, is_new: bool) -> Verdict {
        let point = self.walk.child(rank).point;
        match self.front.covering(point) {
            Some(by) if is_new => Verdict::Covered { by },
            Some(_) => Verdict::Repeat,
            // Whatever was reported before is covered, so this is new. It can lie within a narrower beam
            // all the same, because the published rule may prune in one pass what it opens in the next.
            None => {
                let (stage, step) = (self.stage(), self.status.step);
                self.counters.last_point_width = stage.width();
                let machines = self.walk.machines_to(rank).into();
                Verdict::Joins { overtakes: self.front.insert(Solution { point, stage, step, machines }) }
            }
        }
    }

    /// The partial schedule of the latest step, and whether that pruned it.
    fn current(&self) -> (Schedule, bool) {
        let children = || self.walk.path().iter().filter_map(walk::Node::current_child);
        let machines: Vec<_> = children().map(|child| child.machine).collect();
        let is_pruned = children().next_back().is_some_and(|child| matches!(child.fate, Fate::Pruned(_)));
        (self.model.schedule(&machines), is_pruned)
    }

    fn report(&self) -> Report<'_> {
        let proof = match (self.status.is_finished, self.settings.pruning) {
            (false, _) => Proof::Unfinished,
            (true, _) if self.last_width() < self.widest => Proof::Capped,
            (true, Pruning::Published) => Proof::Unsound,
            (true, Pruning::Sound | Pruning::Off) => Proof::of_exhausting(&self.model),
        };
        let counters = Counters {
            steps: self.status.step,
            final_width: self.stage().width(),
            front_size: self.front.solutions().len(),
            ..self.counters
        };
        Report {
            model: &self.model,
            front: &self.front,
            proof,
            counters,
            has_tree: true,
            gap: None,
            notes: self.model.notes.clone(),
        }
    }
}

impl Stepper for Search {
    fn step(&mut self) {
        if self.status.ends_stage {
            self.begin_next_stage();
        }
        self.status.step += 1;
        self.status.is_milestone = false;
        self.status.ends_stage = match self.stage() {
            Stage::Greedy => greedy::step(self),
            Stage::Lds => discrepancy::step(self),
            beam => beam::step(self, beam.width()),
        };
        if self.status.ends_stage && self.stage() == Stage::Greedy {
            discrepancy::note_forks(self);
        }
        self.status.is_finished = self.status.ends_stage && self.status.stage + 1 == self.stage_count();
    }

    fn status(&self) -> Status {
        self.status
    }

    fn stride(&self) -> u64 {
        (20_000 / self.model.widest.max(1) as u64).clamp(2, 400)
    }

    fn footprint(&self) -> usize {
        self.walk.footprint() + self.front.footprint()
    }
}

impl Results for Search {
    fn schedules(&self) -> Vec<Schedule> {
        self.report().schedules()
    }

    fn front(&self) -> Vec<Point> {
        self.front.points().collect()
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

impl Views for Search {
    fn picture(&self, selection: &Selection) -> Picture {
        picture::draw(self, selection)
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let LabPicture::Plan(plan) = self.picture(selection).lab else { unreachable!() };
        let mut charts = plan.charts();
        charts.push(charts::tree_chart(&plan.tree, plan.units.currency()));
        charts
    }

    fn shown_schedule(&self, selection: &Selection) -> Schedule {
        self.report().on_show(selection, Some(self.current())).schedule
    }

    fn stage_count(&self) -> usize {
        if self.widest < 2 { 1 } else { self.last_width() + 1 }
    }

    fn stage_name(&self, stage: usize) -> String {
        Stage::numbered(stage).to_string()
    }

    fn set_recording(&mut self, is_recording: bool) {
        self.walk.set_trail(is_recording.then(|| self.stride()));
    }
}
