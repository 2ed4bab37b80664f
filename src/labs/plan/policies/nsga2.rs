//! NSGA-II, a genetic algorithm for several objectives. A gene is one task's machine.

use crate::base::dice::Dice;
use crate::base::words::grouped;
use crate::labs::plan::model::{Level, Model, Order};
use crate::labs::plan::solver::{self, Account, Board, Method};
use crate::labs::plan::{Proof, Stage, Work};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::cmp::Ordering;
use std::rc::Rc;

pub const POLICY: Policy = Policy {
    name: "nsga2",
    summary: say!(const "A genetic algorithm that breeds a population of schedules towards the front."),
    start: |cluster| Ok(solver::start(Model::new(cluster, Order::Listed)?, |model| Population::new(model))),
};

const SIZE: usize = 100;
/// With very many tasks the population shrinks, to hold no more genes than this.
const MOST_GENES: usize = 10_000_000;
const GENERATIONS: u64 = 250;
const CROSSOVER: f64 = 0.9;

const PSEUDOCODE: [&str; 5] = [
    "draw a population of schedules by lot",
    "for each later generation",
    "  for each child: take two parents, each the better of two drawn by lot",
    "    mix their genes, change about one by lot, and offer the child to the front",
    "  keep the best of parents and children: by Pareto layer, then the least crowded",
];

#[derive(Clone)]
struct Member {
    genes: Rc<[MachineId]>,
    point: Point,
    layer: usize,
    /// The distance between its neighbours in its layer (crowding distance).
    room: f64,
}

#[derive(Clone)]
struct Population {
    dice: Dice,
    size: usize,
    /// The best first.
    parents: Vec<Member>,
    children: Vec<Member>,
    latest: Rc<[MachineId]>,
}

impl Population {
    fn new(model: &Model) -> Self {
        let (dice, size) =
            (Dice::new(model.cluster.scenario().plan.seed, 0), SIZE.min(MOST_GENES / model.levels.len()));
        Self { dice, size, parents: Vec::new(), children: Vec::new(), latest: Rc::default() }
    }

    fn breed(&mut self, levels: &[Level]) -> Rc<[MachineId]> {
        let dice = &mut self.dice;
        let any_machine = |dice: &mut Dice, level: &Level| level.choices[dice.below(level.choices.len())];
        if self.parents.is_empty() {
            return levels.iter().map(|level| any_machine(dice, level)).collect();
        }
        let mut tournament = || &self.parents[dice.below(self.size).min(dice.below(self.size))].genes;
        let (mother, father) = (tournament(), tournament());
        let is_crossed = dice.uniform() < CROSSOVER;
        let gene = |(index, level): (usize, &Level)| match dice.below(levels.len()) {
            0 => any_machine(dice, level),
            _ if is_crossed && dice.uniform() < 0.5 => father[index],
            _ => mother[index],
        };
        levels.iter().enumerate().map(gene).collect()
    }

    fn select(&mut self) {
        let members = &mut self.parents;
        members.append(&mut self.children);
        assign_layers(members);
        members.sort_by_key(|member| member.layer);
        members.chunk_by_mut(|a, b| a.layer == b.layer).for_each(assign_room);
        members.sort_by(|a, b| a.layer.cmp(&b.layer).then(b.room.total_cmp(&a.room)));
        members.truncate(self.size);
    }
}

/// From fast to slow, a member belongs to the first layer that has nothing as cheap yet.
fn assign_layers(members: &mut [Member]) {
    members.sort_by(|a, b| a.point.pair().partial_cmp(&b.point.pair()).unwrap_or(Ordering::Equal));
    let mut lowest_costs: Vec<f64> = Vec::new();
    for member in members {
        member.layer = lowest_costs.partition_point(|&lowest| lowest <= member.point.cost);
        match lowest_costs.get_mut(member.layer) {
            Some(lowest) => *lowest = member.point.cost,
            None => lowest_costs.push(member.point.cost),
        }
    }
}

/// The layer comes by rising makespan and falling cost. Its ends are always kept.
fn assign_room(layer: &mut [Member]) {
    let last = layer.len() - 1;
    let (fastest, cheapest) = (layer[0].point, layer[last].point);
    (layer[0].room, layer[last].room) = (f64::INFINITY, f64::INFINITY);
    for index in 1..last {
        let (before, after) = (layer[index - 1].point, layer[index + 1].point);
        layer[index].room = (after.makespan - before.makespan) / (cheapest.makespan - fastest.makespan)
            + (before.cost - after.cost) / (fastest.cost - cheapest.cost);
    }
}

impl Method for Population {
    fn step(&mut self, board: &mut Board) {
        self.latest = self.breed(&board.model.levels);
        let point = board.model.point(&self.latest);
        board.offer(point, &self.latest, Stage::Baseline);
        self.children.push(Member { genes: self.latest.clone(), point, layer: 0, room: 0.0 });
        if self.children.len() == self.size {
            self.select();
        }
        if board.status.step == GENERATIONS * self.size as u64 {
            board.finish(Proof::Heuristic);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        50 + 4 * model.levels.len() + model.tariffs.len()
    }

    fn footprint(&self) -> usize {
        2 * self.size * (size_of::<Member>() + size_of_val(&*self.latest))
    }

    fn account(&self, board: &Board) -> Account {
        let (step, size, schedule) =
            (board.status.step, self.size as u64, board.model.schedule(&self.latest));
        let (generation, child) = (step.div_ceil(size), (step + size - 1) % size + 1);
        let verdict =
            if board.status.is_milestone { "joins the front" } else { "is no better than the front" };
        let sentence = match step {
            0 => format!("There is no population yet. The first {size} schedules will be drawn by lot."),
            _ if board.status.is_finished => {
                "The last generation is over. The front holds the best of all generations.".into()
            }
            _ => format!(
                "Schedule {child} of generation {generation} ({}) {verdict}.",
                board.written(schedule.point)
            ),
        };
        let facts = [
            ("Generation", format!("{generation} of {GENERATIONS}")),
            ("Population", grouped(size)),
            ("Schedules bred", grouped(step)),
        ];
        let work = Work {
            title: "Genetic search (NSGA-II)".into(),
            progress: step as f64 / (GENERATIONS * size) as f64,
            facts: facts.map(|(name, value)| (name.into(), value)).into(),
            footnote: "The front keeps every undominated schedule that was ever bred.".into(),
            ..Work::default()
        };
        let line = match generation {
            0 => None,
            1 => Some(0),
            _ => Some(if child == size { 4 } else { 3 }),
        };
        Account {
            sentence,
            pseudocode: Pseudocode::new(&PSEUDOCODE, line),
            choice: None,
            work,
            schedule: Some(schedule),
        }
    }
}
