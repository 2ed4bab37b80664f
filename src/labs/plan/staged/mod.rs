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

use super::front::{Front, Solution};
use super::model::Model;
use super::report::Report;
use super::{Counters, Proof, Stage};
use crate::base::problem::Problem;
use crate::labs::{Picture, Status, Stepper, Summary};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, PlanSettings, Pruning};
use crate::schedule::Schedule;
use std::rc::Rc;
use walk::{Fate, Verdict, Walk};

pub fn start(cluster: Cluster) -> Result<Box<dyn Stepper>, Problem> {
    let settings = cluster.scenario().plan;
    let model = Rc::new(Model::new(cluster)?);
    let mut search = Search {
        walk: Walk::new(model.clone(), settings.preference),
        status: Status { is_finished: model.levels.is_empty(), ..Status::default() },
        model,
        settings,
        front: Front::default(),
        counters: Counters::default(),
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
    walk: Walk,
    front: Front,
    status: Status,
    counters: Counters,
    /// The level at which the current probe of LDS left the greedy path.
    detour: usize,
    /// The share of the tree's leaves under the nodes that this beam has pruned.
    removed_in_pass: f64,
}

impl Search {
    fn stage(&self) -> Stage {
        Stage::numbered(self.status.stage)
    }

    fn begin_next_stage(&mut self) {
        self.status.stage += 1;
        match self.stage() {
            Stage::Greedy => greedy::begin(self),
            Stage::Lds => discrepancy::begin(self),
            Stage::Beam(width) => beam::begin(self, width),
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

    fn report(&self) -> Report<'_> {
        let proof = match (self.status.is_finished, self.settings.pruning) {
            (false, _) => Proof::Unfinished,
            (true, Pruning::Published) => Proof::Unsound,
            (true, Pruning::Sound | Pruning::Off) => Proof::Proven,
        };
        let counters = Counters {
            steps: self.status.step,
            final_width: self.stage().width(),
            front_size: self.front.solutions().len(),
            ..self.counters
        };
        Report { model: &self.model, front: &self.front, proof, counters }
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
            Stage::Beam(width) => beam::step(self, width),
        };
        self.status.is_finished = self.status.ends_stage && self.status.stage + 1 == self.stage_count();
    }

    fn status(&self) -> Status {
        self.status
    }

    /// A beam wider than the most children of any node would only repeat the one before.
    fn stage_count(&self) -> usize {
        if self.model.widest < 2 { 1 } else { self.model.widest + 1 }
    }

    fn stage_name(&self, stage: usize) -> String {
        Stage::numbered(stage).to_string()
    }

    fn stride(&self) -> u64 {
        (20_000 / self.model.widest.max(1) as u64).clamp(2, 400)
    }

    fn fork(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        self.walk.footprint() + size_of_val(self.front.solutions())
    }

    fn set_recording(&mut self, is_recording: bool) {
        self.walk.set_trail(is_recording.then(|| self.stride()));
    }

    fn picture(&self, selection: &Selection) -> Picture {
        picture::draw(self, selection)
    }

    fn schedules(&self) -> Vec<Schedule> {
        self.front
            .solutions()
            .iter()
            .map(|solution| self.model.schedule(&solution.machines, solution.point))
            .collect()
    }

    fn metrics(&self) -> Vec<crate::schedule::Metric> {
        vec![crate::schedule::Metric::makespan(
            self.front.solutions().first().map(|fastest| fastest.point.makespan),
        )]
    }

    fn charts(&self, _: &Selection) -> Vec<crate::picture::chart::Chart> {
        Vec::new()
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> Summary {
        self.report().summary()
    }
}
