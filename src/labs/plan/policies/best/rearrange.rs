//! Local search over machines and orders together. A trial takes a point of the front by lot, and tries to make
//! it cheaper within a deadline or faster within a budget. It accepts ever fewer changes for the worse.

use super::build::{Builder, Draft};
use super::moves::Mover;
use super::postpone::distinct;
use super::setup::{STEP_EFFORT, Setup};
use crate::base::random::Random;
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::partial::later;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::schedule::Point;

/// The ranges from which a trial draws, evenly in the logarithm. The heat is the worst change that it accepts,
/// as a share of an average task's score. The strictness weighs going over its limit.
const HEATS: (f64, f64) = (0.003, 1.0);
const STRICTNESSES: (f64, f64) = (1.0, 10.0);
const MACHINE_SHARES: (f64, f64) = (0.02, 0.5);
const ONE_MORE_CHANGE: f64 = 0.3;
/// The weight of the mean start, which tells apart schedules that end at the same time.
const HASTE: f64 = 0.02;
/// The first trials make this many changes for each task, in at most so many steps. Both grow by as much again
/// with every `LENGTHENING` trials.
const CHANGES_PER_TASK: f64 = 12.0;
const STEPS_PER_TRIAL: f64 = 30.0;
const LENGTHENING: f64 = 150.0;
/// One trial in this many is for each end of the front.
const END_EVERY: usize = 10;
const MOVE_EFFORT: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Rearranger {
    trials: usize,
    trial: Option<Trial>,
    /// Only kept to save allocations.
    changed: Draft,
    changed_pool: Vec<MachineId>,
}

#[derive(Clone, Copy)]
enum Goal {
    Cheaper { deadline: f64 },
    Faster { budget: f64 },
}

#[derive(Clone)]
struct Trial {
    goal: Goal,
    draft: Draft,
    /// The machines in use, by id.
    pool: Vec<MachineId>,
    /// The makespan that it began with.
    scale: f64,
    score: f64,
    heat: f64,
    strictness: f64,
    machine_share: f64,
    /// From 0 to 1.
    progress: f64,
    stretch: f64,
}

impl Rearranger {
    /// Returns the deadline that it last worked on, if it was not after speed.
    pub(super) fn step(
        &mut self,
        setup: &Setup,
        builder: &mut Builder,
        random: &mut Random,
        state: &mut State,
    ) -> Option<f64> {
        let (mut effort, mut deadline) = (0, None);
        while effort < STEP_EFFORT {
            let mut trial = self.trial.take().unwrap_or_else(|| {
                self.trials += 1;
                Trial::new(setup, random, &state.front, self.trials)
            });
            builder.effort = MOVE_EFFORT + trial.draft.order.len();
            self.shake(&mut trial, setup, builder, random, state);
            effort += builder.effort;
            let by_changes = 1.0 / (CHANGES_PER_TASK * trial.draft.order.len() as f64);
            let by_steps = builder.effort as f64 / (STEPS_PER_TRIAL * STEP_EFFORT as f64);
            trial.progress += later(by_changes, by_steps) / trial.stretch;
            deadline = if let Goal::Cheaper { deadline } = trial.goal { Some(deadline) } else { None };
            self.trial = Some(trial).filter(|trial| trial.progress < 1.0);
        }
        deadline
    }

    fn shake(
        &mut self,
        trial: &mut Trial,
        setup: &Setup,
        builder: &mut Builder,
        random: &mut Random,
        state: &mut State,
    ) {
        let Self { changed: draft, changed_pool: pool, .. } = self;
        draft.order.clone_from(&trial.draft.order);
        draft.machines.clone_from(&trial.draft.machines);
        pool.clone_from(&trial.pool);
        // The first look only finds the score to beat.
        if trial.score.is_finite() {
            let mut mover = Mover { setup, random, draft, pool };
            mover.change(trial.machine_share);
            while mover.random.uniform() < ONE_MORE_CHANGE {
                mover.change(trial.machine_share);
            }
            if *draft == trial.draft {
                return;
            }
        }
        let point = builder.build(&setup.model, draft, pool);
        let mean_start = builder.starts.iter().sum::<f64>() / builder.starts.len() as f64;
        let score =
            trial.score_of(builder.offer(state, point, &draft.machines, Stage::Polishing), mean_start);
        let cooled = (1.0 - trial.progress) * (1.0 - trial.progress);
        if score <= trial.score * (1.0 + trial.heat * cooled * random.uniform()) {
            trial.score = score;
            std::mem::swap(&mut trial.draft, draft);
            distinct(&trial.draft.machines, &mut trial.pool);
        }
    }
}

impl Trial {
    fn new(setup: &Setup, random: &mut Random, front: &Front, number: usize) -> Self {
        let solutions = front.solutions();
        let last = solutions.len() - 1;
        let point = |index: usize| solutions[index].point;
        let (index, is_for_speed) = match number % END_EVERY {
            0 => (last, false),
            1 => (0, true),
            // By its place, or by the span of deadlines that it serves.
            turn if turn % 4 < 2 => (random.below(last + 1), turn % 2 == 0),
            turn => {
                let deadline = between(random, (point(0).makespan, point(last).makespan));
                (
                    solutions.partition_point(|found| found.point.makespan <= deadline).max(1) - 1,
                    turn % 2 == 0,
                )
            }
        };
        let Point { makespan, cost } = point(index);
        let goal = match is_for_speed {
            true if index == 0 => Goal::Faster { budget: f64::INFINITY },
            true => Goal::Faster { budget: random.between(cost, point(index - 1).cost) },
            false if index == last => Goal::Cheaper { deadline: makespan * between(random, (1.0, 4.0)) },
            false => Goal::Cheaper { deadline: random.between(makespan, point(index + 1).makespan) },
        };
        let draft = Draft::of(&setup.model, &solutions[index]);
        let mut pool = Vec::new();
        distinct(&draft.machines, &mut pool);
        Self {
            goal,
            pool,
            scale: makespan,
            score: f64::INFINITY,
            heat: between(random, HEATS) / draft.order.len() as f64,
            strictness: between(random, STRICTNESSES),
            machine_share: between(random, MACHINE_SHARES),
            progress: 0.0,
            stretch: 1.0 + number as f64 / LENGTHENING,
            draft,
        }
    }

    fn score_of(&self, Point { makespan, cost }: Point, mean_start: f64) -> f64 {
        let over = |value: f64, limit: f64| {
            if value > limit { self.strictness * (value / limit - 1.0) } else { 0.0 }
        };
        let time = makespan + HASTE * mean_start;
        let score = match self.goal {
            // Where the bill moves in steps, a faster schedule is nearer to the next step down.
            Goal::Cheaper { deadline } => cost * (1.0 + over(makespan, deadline) + HASTE * time / self.scale),
            Goal::Faster { budget } => time * (1.0 + over(cost, budget)),
        };
        score.min(f64::MAX)
    }
}

/// Evenly in the logarithm.
fn between(random: &mut Random, (low, high): (f64, f64)) -> f64 {
    if low > 0.0 { low * libm::pow(high / low, random.uniform()) } else { random.between(low, high) }
}
