//! Brute force: every schedule in turn, counted through like the wheels of an odometer.

use crate::base::units::significant;
use crate::base::words::grouped;
use crate::labs::plan::ledger::{Ledger, Undo};
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::solver::{self, Account, Board, Method};
use crate::labs::plan::{Proof, Stage, Work};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;

pub const POLICY: Policy = Policy {
    name: "brute-force",
    summary: say!(const "Tries every way to give the tasks machines. It is hopeless beyond a few tasks."),
    start: |cluster| Ok(solver::start(Model::new(cluster, Order::Listed)?, |model| BruteForce::new(model))),
};

const PSEUDOCODE: [&str; 2] =
    ["for each way of giving every task a machine", "  offer the schedule to the front"];

#[derive(Clone)]
struct BruteForce {
    ledger: Ledger,
    /// For each task: which of its choices it is on, and how to take it off.
    wheels: Vec<(usize, Undo)>,
    machines: Vec<MachineId>,
}

impl BruteForce {
    fn new(model: &Model) -> Self {
        Self { ledger: Ledger::new(model), wheels: Vec::new(), machines: Vec::new() }
    }

    fn place_next(&mut self, model: &Model, choice: usize) {
        let level = &model.levels[self.wheels.len()];
        let placement = self.ledger.consider(model, level, level.choices[choice], self.ledger.ready(level));
        self.wheels.push((choice, self.ledger.place(level, &placement)));
        self.machines.push(placement.machine);
    }

    /// Moves the last task that has another choice on to it, and takes off the tasks after it.
    fn turn(&mut self, model: &Model) {
        while let Some((choice, undo)) = self.wheels.pop() {
            let level = &model.levels[self.wheels.len()];
            self.ledger.undo(level, &undo);
            self.machines.pop();
            if choice + 1 < level.choices.len() {
                return self.place_next(model, choice + 1);
            }
        }
    }
}

impl Method for BruteForce {
    fn step(&mut self, board: &mut Board) {
        self.turn(&board.model);
        while self.wheels.len() < board.model.levels.len() {
            self.place_next(&board.model, 0);
        }
        board.offer(self.ledger.point, &self.machines, Stage::Baseline);
        let mut wheels = self.wheels.iter().zip(&board.model.levels).rev();
        if wheels.all(|((choice, _), level)| choice + 1 == level.choices.len()) {
            board.finish(Proof::of_exhausting(&board.model));
        }
    }

    fn effort(&self, model: &Model) -> usize {
        10 + model.levels.len()
    }

    fn footprint(&self) -> usize {
        self.ledger.footprint() + size_of_val(self.wheels.as_slice())
    }

    fn account(&self, board: &Board) -> Account {
        let (levels, step) = (&board.model.levels, board.status.step);
        let count: f64 = levels.iter().map(|level| level.choices.len() as f64).product();
        let digits: f64 = levels.iter().map(|level| libm::log10(level.choices.len() as f64)).sum();
        let all = if count < 1e15 { significant(count, 1) } else { format!("about 10^{}", digits.round()) };
        let verdict =
            if board.status.is_milestone { "joins the front" } else { "is no better than the front" };
        let sentence = match step {
            0 => format!("Nothing is tried yet. The number of schedules is {all}."),
            _ => format!(
                "Schedule {} of {all} ({}) {verdict}.",
                grouped(step),
                board.written(self.ledger.point)
            ),
        };
        let footnote = if count > 1e9 {
            "This many will not be done in any useful time. Press Solve for a quicker way."
        } else {
            ""
        };
        let work = Work {
            title: "Brute force".into(),
            progress: step as f64 / count,
            facts: vec![("Schedules tried".into(), grouped(step)), ("Schedules in all".into(), all)],
            footnote: footnote.into(),
            ..Work::default()
        };
        let (pseudocode, schedule) =
            (Pseudocode::new(&PSEUDOCODE, (step > 0).then_some(1)), board.model.schedule(&self.machines));
        Account { sentence, pseudocode, choice: None, work, schedule: Some(schedule) }
    }
}
