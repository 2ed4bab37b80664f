//! An ant colony that minimises the finish time alone. Each ant builds a schedule by lot, drawn to machines
//! where the task would finish soon and where the best schedule so far has left its pheromone.

use super::description::{Describe, Description, written};
use super::numbers::Work;
use crate::base::number::less;
use crate::base::random::Random;
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::partial::{PartialSchedule, Placement};
use crate::labs::plan::run::results::{Proof, Stage};
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "aco",
    summary: say!(const "An ant colony that looks for the fastest schedule. It ignores cost."),
    start: |cluster| Solver::start(cluster, Order::Listed, |model| Colony::new(model)),
};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    EachRound,
    EachAnt,
    Build,
    LayPheromone,
}

const PSEUDOCODE: [(Line, Wording); 4] = [
    (Line::EachRound, say!(const "for each of 200 rounds")),
    (Line::EachAnt, say!(const "  for each of 10 ants")),
    (Line::Build, say!(const "    give each task a machine by lot, with weight pheromone ÷ finish time⁴")),
    (
        Line::LayPheromone,
        say!(const "  let a tenth of all pheromone evaporate, and lay more along the fastest schedule so far"),
    ),
];

const ANTS: u64 = 10;
const ROUNDS: u64 = 200;
const EVAPORATION: f32 = 0.1;
/// No machine is ever ruled out.
const LEAST_PHEROMONE: f32 = 0.01;

#[derive(Clone)]
struct Colony {
    random: Random,
    /// By level, then by kind of machine.
    pheromone: Rc<Vec<f32>>,
    /// The latest ant's schedule.
    machines: Vec<MachineId>,
}

impl Method for Colony {
    fn step(&mut self, state: &mut State) {
        let point = self.build_schedule(&state.model);
        if state.front.points().all(|best| less(point.makespan, best.makespan)) {
            state.front = Front::default();
            state.offer(point, &self.machines, Stage::Baseline);
        } else {
            state.counters.schedules += 1;
        }
        if state.status.step.is_multiple_of(ANTS) {
            self.lay_pheromone(&state.model, &state.front.solutions()[0].machines);
        }
        if state.status.step == ANTS * ROUNDS {
            state.finish(Proof::Heuristic);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        2 * self.pheromone.len().max(model.levels.len() * model.widest)
    }

    fn footprint(&self) -> usize {
        size_of_val(self.pheromone.as_slice())
    }
}

impl Colony {
    fn new(model: &Model) -> Self {
        let pheromone = Rc::new(vec![1.0; model.levels.len() * model.tariffs.len()]);
        Self { random: model.random(), pheromone, machines: Vec::new() }
    }

    fn build_schedule(&mut self, model: &Model) -> Point {
        let mut partial = PartialSchedule::new(model);
        self.machines.clear();
        for (level, trails) in model.levels.iter().zip(self.pheromone.chunks(model.tariffs.len())) {
            let options: Vec<Placement> = partial.options(model, level).collect();
            let soonest = options.iter().map(|option| option.finish).fold(f64::INFINITY, f64::min);
            let weight = |option: &Placement| {
                let appeal = if option.finish > 0.0 { soonest / option.finish } else { 1.0 };
                f64::from(trails[option.machine.among(trails.len())]) * (appeal * appeal) * (appeal * appeal)
            };
            let mut lot = self.random.uniform() * options.iter().map(weight).sum::<f64>();
            let drawn = options.iter().find(|option| {
                lot -= weight(option);
                lot < 0.0
            });
            let drawn = drawn.unwrap_or(&options[0]);
            partial.place(level, drawn);
            self.machines.push(drawn.machine);
        }
        partial.point
    }

    fn lay_pheromone(&mut self, model: &Model, best: &[MachineId]) {
        for (trails, machine) in Rc::make_mut(&mut self.pheromone).chunks_mut(model.tariffs.len()).zip(best) {
            trails.iter_mut().for_each(|trail| *trail = (*trail * (1.0 - EVAPORATION)).max(LEAST_PHEROMONE));
            trails[machine.among(trails.len())] += EVAPORATION;
        }
    }
}

impl Describe for Colony {
    fn describe(&self, State { model, front, status, .. }: &State) -> Description {
        let schedule = model.schedule(&self.machines);
        let round = status.step.div_ceil(ANTS);
        let ant = (status.step + ANTS - 1) % ANTS + 1;
        let numbers = written(model, schedule.point);
        let best = front.points().next().map(|best| written(model, best));
        let sentence = match &best {
            None => say!("No ant has set out yet, and every machine has the same pheromone."),
            Some(best) if status.is_finished => {
                say!("The last round is over. The fastest schedule found is {best}.", best)
            }
            Some(_) if status.is_milestone => {
                say!(
                    "Ant {ant} of round {round} builds a schedule ({numbers}), the fastest so far.",
                    ant,
                    round,
                    numbers
                )
            }
            Some(best) => say!(
                "Ant {ant} of round {round} builds a schedule ({numbers}), no faster than the best so far ({best}).",
                ant,
                round,
                numbers,
                best
            ),
        };
        let facts = vec![
            (say!("Round"), say!("{round} of {rounds}", round, rounds = ROUNDS)),
            (say!("Schedules built"), grouped(status.step)),
            (say!("Fastest so far"), best.unwrap_or_else(|| say!("none"))),
        ];
        let progress = status.step as f64 / (ANTS * ROUNDS) as f64;
        let note = say!("It keeps only the fastest schedule, whatever that costs.");
        let line = if ant == ANTS { Line::LayPheromone } else { Line::Build };
        Description {
            sentence,
            pseudocode: Pseudocode::named(&PSEUDOCODE, (status.step > 0).then_some(line)),
            schedule: Some(schedule),
            work: Some(Work::of_facts(say!("Ant colony"), progress, facts, note)),
            ..Description::default()
        }
    }
}
