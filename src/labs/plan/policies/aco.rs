//! An ant colony that minimises the finish time alone. Each ant builds a schedule by lot, drawn to machines
//! where the task would finish soon and where the best schedule so far has left its pheromone.

use crate::base::dice::Dice;
use crate::base::number::less;
use crate::base::words::grouped;
use crate::labs::plan::front::Front;
use crate::labs::plan::ledger::{Ledger, Placement};
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::solver::{self, Account, Board, Method};
use crate::labs::plan::{Proof, Stage, Work};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::rc::Rc;

pub const POLICY: Policy = Policy {
    name: "aco",
    summary: say!(const "An ant colony that looks for the fastest schedule. It ignores cost."),
    start: |cluster| Ok(solver::start(Model::new(cluster, Order::Listed)?, |model| Colony::new(model))),
};

const ANTS: u64 = 10;
const ROUNDS: u64 = 200;
const EVAPORATION: f32 = 0.1;
/// No machine is ever ruled out.
const LEAST_PHEROMONE: f32 = 0.01;

const PSEUDOCODE: [&str; 4] = [
    "for each of 200 rounds",
    "  for each of 10 ants",
    "    give each task a machine by lot, with weight pheromone ÷ finish time⁴",
    "  let a tenth of all pheromone evaporate, and lay more along the fastest schedule so far",
];

#[derive(Clone)]
struct Colony {
    dice: Dice,
    /// By level, then by machine.
    pheromone: Rc<Vec<f32>>,
    /// The latest ant's schedule.
    machines: Vec<MachineId>,
}

impl Colony {
    fn new(model: &Model) -> Self {
        let pheromone = Rc::new(vec![1.0; model.levels.len() * model.tariffs.len()]);
        Self { dice: Dice::new(model.cluster.scenario().plan.seed, 0), pheromone, machines: Vec::new() }
    }

    fn walk(&mut self, model: &Model) -> Point {
        let mut ledger = Ledger::new(model);
        self.machines.clear();
        for (level, trails) in model.levels.iter().zip(self.pheromone.chunks(model.tariffs.len())) {
            let options: Vec<Placement> = ledger.options(model, level).collect();
            let soonest = options.iter().map(|option| option.finish).fold(f64::INFINITY, f64::min);
            let weight = |option: &Placement| {
                let appeal = if option.finish > 0.0 { soonest / option.finish } else { 1.0 };
                f64::from(trails[option.machine.index()]) * (appeal * appeal) * (appeal * appeal)
            };
            let mut lot = self.dice.uniform() * options.iter().map(weight).sum::<f64>();
            let drawn = options.iter().find(|option| {
                lot -= weight(option);
                lot < 0.0
            });
            let drawn = drawn.unwrap_or(&options[0]);
            ledger.place(level, drawn);
            self.machines.push(drawn.machine);
        }
        ledger.point
    }

    fn lay_pheromone(&mut self, model: &Model, best: &[MachineId]) {
        for (trails, machine) in Rc::make_mut(&mut self.pheromone).chunks_mut(model.tariffs.len()).zip(best) {
            trails.iter_mut().for_each(|trail| *trail = (*trail * (1.0 - EVAPORATION)).max(LEAST_PHEROMONE));
            trails[machine.index()] += EVAPORATION;
        }
    }
}

impl Method for Colony {
    fn step(&mut self, board: &mut Board) {
        let point = self.walk(&board.model);
        if board.front.points().all(|best| less(point.makespan, best.makespan)) {
            board.front = Front::default();
            board.offer(point, &self.machines, Stage::Baseline);
        } else {
            board.counters.schedules += 1;
        }
        if board.status.step.is_multiple_of(ANTS) {
            self.lay_pheromone(&board.model, &board.front.solutions()[0].machines);
        }
        if board.status.step == ANTS * ROUNDS {
            board.finish(Proof::Heuristic);
        }
    }

    fn effort(&self, _: &Model) -> usize {
        2 * self.pheromone.len()
    }

    fn footprint(&self) -> usize {
        size_of_val(self.pheromone.as_slice())
    }

    fn account(&self, board: &Board) -> Account {
        let (step, schedule) = (board.status.step, board.model.schedule(&self.machines));
        let (round, ant) = (step.div_ceil(ANTS), (step + ANTS - 1) % ANTS + 1);
        let best = board.front.points().next().map(|best| board.written(best));
        let built =
            format!("Ant {ant} of round {round} builds a schedule ({})", board.written(schedule.point));
        let sentence = match &best {
            None => "No ant has set out yet, and every machine has the same pheromone.".into(),
            Some(best) if board.status.is_finished => {
                format!("The last round is over. The fastest schedule found is {best}.")
            }
            Some(_) if board.status.is_milestone => format!("{built}, the fastest so far."),
            Some(best) => format!("{built}, no faster than the best so far ({best})."),
        };
        let facts = [
            ("Round", format!("{round} of {ROUNDS}")),
            ("Schedules built", grouped(step)),
            ("Fastest so far", best.unwrap_or("none".into())),
        ];
        let work = Work {
            title: "Ant colony".into(),
            progress: step as f64 / (ANTS * ROUNDS) as f64,
            facts: facts.map(|(name, value)| (name.into(), value)).into(),
            footnote: "It keeps only the fastest schedule, whatever that costs.".into(),
            ..Work::default()
        };
        let line = (step > 0).then_some(if ant == ANTS { 3 } else { 2 });
        Account {
            sentence,
            pseudocode: Pseudocode::new(&PSEUDOCODE, line),
            choice: None,
            work,
            schedule: Some(schedule),
        }
    }
}
