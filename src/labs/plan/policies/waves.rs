//! The thesis' way with a pipeline: plan the tasks that are ready as if nothing came after them, take the point
//! that the preference picks, and go on to the tasks that are ready then.

use crate::base::words::{counted, grouped};
use crate::labs::plan::model::{Level, Model, Order};
use crate::labs::plan::solver::{self, Account, Board, Method};
use crate::labs::plan::{Work, best};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::rc::Rc;

pub const POLICY: Policy = Policy {
    name: "waves",
    summary: say!(const "Plans each wave of ready tasks on its own, blind to the tasks that come after."),
    start: |cluster| Ok(solver::start(Model::new(cluster, Order::Ranked)?, Waves::new)),
};

const MOST_ROWS: usize = 40;

const PSEUDOCODE: [&str; 3] = [
    "for each wave of tasks whose predecessors are all in earlier waves",
    "  search for the front of that wave alone",
    "  place its tasks as the point that the preference picks does",
];

#[derive(Clone)]
struct Waves {
    model: Rc<Model>,
    /// The levels of each wave, longest first.
    waves: Rc<[Vec<usize>]>,
    placed: Vec<(usize, MachineId)>,
    is_booted: Vec<bool>,
    /// For each wave so far: the size of its front, and the point that was picked.
    picks: Vec<(usize, Point)>,
}

impl Waves {
    fn new(model: &Rc<Model>) -> Self {
        let (mut waves, mut opens_at) = (Vec::<Vec<usize>>::new(), vec![0; model.gate_count]);
        for (index, level) in model.levels.iter().enumerate() {
            let wave = level.waits.iter().map(|&gate| opens_at[gate as usize]).max().unwrap_or(0);
            for gate in level.gates.into_iter().filter(|_| model.is_pipeline()) {
                opens_at[gate as usize] = opens_at[gate as usize].max(wave + 1);
            }
            waves.resize(waves.len().max(wave + 1), Vec::new());
            waves[wave].push(index);
        }
        let lengths: Vec<f64> = model.levels.iter().map(Level::shortest).collect();
        waves.iter_mut().for_each(|wave| wave.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a])));
        let is_booted = vec![false; model.tariffs.len()];
        Self { model: model.clone(), waves: waves.into(), placed: Vec::new(), is_booted, picks: Vec::new() }
    }

    /// The wave as a problem of independent tasks. Machines that earlier waves used need not boot again.
    fn alone(&self, wave: &[usize]) -> Model {
        let level =
            |&index: &usize| Level { waits: Rc::default(), tail: 0.0, ..self.model.levels[index].clone() };
        let mut model = Model {
            gate_count: 0,
            order_can_matter: false,
            ..self.model.with_levels(wave.iter().map(level).collect())
        };
        let booted = model.tariffs.iter_mut().zip(&self.is_booted).filter(|(_, is_booted)| **is_booted);
        booted.for_each(|(tariff, _)| tariff.startup = 0.0);
        model
    }
}

impl Method for Waves {
    fn step(&mut self, board: &mut Board) {
        let wave = &self.waves[self.picks.len()];
        let front = best::quick_front(self.alone(wave));
        let picked =
            front.preferred(self.model.cluster.scenario().plan.preference).expect("a wave has a schedule");
        self.placed.extend(wave.iter().copied().zip(picked.machines.iter().copied()));
        picked.machines.iter().for_each(|machine| self.is_booted[machine.index()] = true);
        self.picks.push((front.solutions().len(), picked.point));
        if self.picks.len() == self.waves.len() {
            board.finish_with(&self.placed);
        }
    }

    fn effort(&self, _: &Model) -> usize {
        usize::MAX
    }

    fn footprint(&self) -> usize {
        size_of_val(self.placed.as_slice())
    }

    fn account(&self, board: &Board) -> Account {
        let (model, done) = (&self.model, self.picks.len());
        let schedule =
            model.schedule_of(self.placed.iter().map(|&(level, machine)| (&model.levels[level], machine)));
        let sentence = match self.picks.last() {
            None => format!("Nothing is placed yet. The tasks form {}.", counted(self.waves.len(), "wave")),
            Some(&(size, point)) => format!(
                "Wave {done} has {} and a front of {}, of which the preference picks ({}). The {} comes to {}.",
                counted(self.waves[done - 1].len(), "task"),
                counted(size, "point"),
                board.written(point),
                if board.status.is_finished { "whole schedule" } else { "schedule so far" },
                board.written(schedule.point),
            ),
        };
        let row = |wave: usize| {
            let (size, point) = self.picks[wave];
            vec![grouped(wave + 1), grouped(self.waves[wave].len()), grouped(size), board.written(point)]
        };
        let work = Work {
            title: "Wave by wave".into(),
            progress: done as f64 / self.waves.len() as f64,
            columns: ["Wave", "Tasks", "Points on its front", "Picked"].map(String::from).into(),
            rows: (done.saturating_sub(MOST_ROWS)..done).map(row).collect(),
            chosen: done.min(MOST_ROWS).checked_sub(1),
            footnote: "Each wave is planned as if every machine were free.".into(),
            ..Work::default()
        };
        let pseudocode = Pseudocode::new(&PSEUDOCODE, (done > 0).then_some(2));
        Account { sentence, pseudocode, choice: None, work, schedule: Some(schedule) }
    }
}
