//! Local search over machines and orders together. A trial takes a point of the front by lot, and tries to make
//! it cheaper within a deadline or faster within a budget. It accepts ever fewer changes for the worse.

use super::build::{Builder, Draft};
use super::islands::Islands;
use super::moves::Mover;
use super::postpone::distinct;
use super::setup::{STEP_EFFORT, Setup};
use crate::base::random::Random;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::partial::later;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::schedule::Point;

/// The ranges from which a trial draws, evenly in the logarithm. The heat is the worst change that it accepts,
/// as a share of the score over the square of the tasks. The strictness weighs going over its limit.
const HEATS: (f64, f64) = (0.7, 56.0);
const STRICTNESSES: (f64, f64) = (1.0, 10.0);
const MACHINE_SHARES: (f64, f64) = (0.05, 0.7);
const ONE_MORE_CHANGE: f64 = 0.3;
const SOFTNESSES: (f64, f64) = (0.05, 1.0);
/// The weight of time beside cost.
const HASTE: f64 = 0.02;
/// Putting tasks off is tried only if a bill of this share would get the change accepted.
const HOPE: f64 = 0.6;
/// The share of the trials that are on an island, if there is one.
const ISLAND_SHARE: f64 = 0.5;
/// The first trials make this many changes for each task, in at most so many steps. Both grow by as much again
/// with every `LENGTHENING` trials.
const CHANGES_PER_TASK: f64 = 40.0;
const STEPS_PER_TRIAL: f64 = 30.0;
const LENGTHENING: f64 = 150.0;
/// One trial in this many is for the cheap end of the front, and two are for the fast end.
const END_EVERY: usize = 10;
/// The least and the most that a step down in cost counts for, as a share.
const STEPS: (f64, f64) = (0.002, 0.03);
const MOVE_EFFORT: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Rearranger {
    pub islands: Islands,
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
    /// The island that it is on, if any.
    island: Option<MachineId>,
    draft: Draft,
    /// The machines in use, by id.
    pool: Vec<MachineId>,
    /// The makespan that it began with.
    scale: f64,
    score: f64,
    heat: f64,
    strictness: f64,
    machine_share: f64,
    /// The weight of the tasks that end nearly last, which tell apart schedules that end at the same time.
    softness: f64,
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
                self.next_trial(setup, random, &state.front)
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

    fn next_trial(&mut self, setup: &Setup, random: &mut Random, front: &Front) -> Trial {
        let contenders = self.islands.contenders(front);
        let trial = if !contenders.is_empty() && random.uniform() < ISLAND_SHARE {
            let (first, island, index) =
                contenders[by_step(random, contenders.iter().map(|&(_, island, index)| (island, index)))];
            let is_for_speed = random.below(3) > 0;
            Trial { island: Some(first), ..Trial::new(setup, random, island, (index, is_for_speed)) }
        } else {
            let start = any_start(random, front);
            Trial::new(setup, random, front, start)
        };
        Trial { stretch: 1.0 + self.trials as f64 / LENGTHENING, ..trial }
    }

    fn shake(
        &mut self,
        trial: &mut Trial,
        setup: &Setup,
        builder: &mut Builder,
        random: &mut Random,
        state: &mut State,
    ) {
        let Self { changed: draft, changed_pool: pool, islands, .. } = self;
        draft.order.clone_from(&trial.draft.order);
        draft.machines.clone_from(&trial.draft.machines);
        pool.clone_from(&trial.pool);
        // The first look only finds the score to beat.
        if trial.score.is_finite() {
            let mut mover = Mover { setup, random, draft, pool, only: trial.island };
            mover.change(trial.machine_share);
            while mover.random.uniform() < ONE_MORE_CHANGE {
                mover.change(trial.machine_share);
            }
            if *draft == trial.draft {
                return;
            }
        }
        let point = builder.build(&setup.model, draft, pool);
        let time = trial.time_of(&setup.model, &draft.machines, &builder.starts, point.makespan);
        let cooled = (1.0 - trial.progress) * (1.0 - trial.progress);
        let worst = trial.score * (1.0 + trial.heat * cooled * random.uniform());
        let is_hopeless = trial.score_of(Point { cost: HOPE * point.cost, ..point }, time) > worst;
        if is_hopeless && state.front.covering(point).is_some() {
            return;
        }
        let point = builder.offer(state, point, &draft.machines, Stage::Polishing);
        if let Some(first) = trial.island {
            islands.offer(first, &state.front, point, &draft.machines, &builder.starts);
        }
        let score = trial.score_of(point, time);
        if score <= worst {
            trial.score = score;
            std::mem::swap(&mut trial.draft, draft);
            distinct(&trial.draft.machines, &mut trial.pool);
        }
    }
}

/// One of these points of fronts, by its place among them. It is the likelier the more its faster neighbour
/// costs, since along a flat stretch there is little to gain.
fn by_step<'a>(random: &mut Random, points: impl Iterator<Item = (&'a Front, usize)>) -> usize {
    let step = |(front, index): (&Front, usize)| {
        let cost = |index: usize| front.solutions()[index].point.cost;
        let saving = index.checked_sub(1).map_or(1.0, |faster| 1.0 - cost(index) / cost(faster));
        saving.clamp(STEPS.0, STEPS.1)
    };
    let steps: Vec<f64> = points.map(step).collect();
    let mut lot = random.uniform() * steps.iter().sum::<f64>();
    let drawn = steps.iter().position(|step| {
        lot -= step;
        lot < 0.0
    });
    drawn.unwrap_or(0)
}

/// The index of a point, and whether to make it faster.
fn any_start(random: &mut Random, front: &Front) -> (usize, bool) {
    let solutions = front.solutions();
    let last = solutions.len() - 1;
    let is_for_speed = random.below(2) == 0;
    match random.below(END_EVERY) {
        0 => (last, false),
        1 | 2 => (0, true),
        // By its step, or by the span of deadlines that it serves.
        lot if lot % 2 == 0 => (by_step(random, (0..=last).map(|index| (front, index))), is_for_speed),
        _ => {
            let deadline = between(random, (solutions[0].point.makespan, solutions[last].point.makespan));
            (solutions.partition_point(|found| found.point.makespan <= deadline).max(1) - 1, is_for_speed)
        }
    }
}

impl Trial {
    fn new(setup: &Setup, random: &mut Random, front: &Front, (index, is_for_speed): (usize, bool)) -> Self {
        let solutions = front.solutions();
        let last = solutions.len() - 1;
        let point = |index: usize| solutions[index].point;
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
            island: None,
            softness: between(random, SOFTNESSES),
            pool,
            scale: makespan,
            score: f64::INFINITY,
            heat: between(random, HEATS) / (draft.order.len() as f64 * draft.order.len() as f64),
            strictness: between(random, STRICTNESSES),
            machine_share: between(random, MACHINE_SHARES),
            progress: 0.0,
            stretch: 1.0,
            draft,
        }
    }

    /// The makespan, blended with the 32-norm of the finishes.
    fn time_of(&self, model: &Model, machines: &[MachineId], starts: &[f64], makespan: f64) -> f64 {
        let finishes = model.levels.iter().zip(machines).zip(starts);
        let shares =
            finishes.map(|((level, &machine), start)| (start + level.seconds_on(machine)) / makespan);
        let sum: f64 = shares.map(|share| (0..5).fold(share, |power, _| power * power)).sum();
        let norm = (0..5).fold(later(sum, 1.0), |root, _| root.sqrt());
        makespan * (1.0 + self.softness * (norm - 1.0))
    }

    fn score_of(&self, Point { makespan, cost }: Point, time: f64) -> f64 {
        let over = |value: f64, limit: f64| {
            if value > limit { self.strictness * (value / limit - 1.0) } else { 0.0 }
        };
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
