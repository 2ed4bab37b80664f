//! Brute force: every schedule in turn, counted through like the digits of a number.

use super::description::{Describe, Description, written};
use super::numbers::Work;
use crate::base::units::significant;
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::partial::{PartialSchedule, Undo};
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::labs::{Policy, Pseudocode};
use crate::scenario::MachineId;

pub(super) const POLICY: Policy = Policy {
    name: "brute-force",
    summary: say!(const "Tries every way to give the tasks machines. It is hopeless beyond a few tasks."),
    start: |cluster| Solver::start(cluster, Order::Listed, |model| BruteForce::new(model)),
};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    EachSchedule,
    Offer,
}

const PSEUDOCODE: [(Line, Wording); 2] = [
    (Line::EachSchedule, say!(const "for each way of giving every task a machine")),
    (Line::Offer, say!(const "  offer the schedule to the front")),
];

const FIRST_CHOICE: usize = 0;
/// More schedules than this are not counted exactly.
const MOST_COUNTED: f64 = 1e15;
const HOPELESS: f64 = 1e9;

#[derive(Clone)]
struct BruteForce {
    partial: PartialSchedule,
    /// For each task: which of how many choices it is on, and how to take it off.
    choices: Vec<(usize, usize, Undo)>,
    machines: Vec<MachineId>,
}

impl Method for BruteForce {
    fn step(&mut self, state: &mut State) {
        self.go_to_next_schedule(&state.model);
        state.offer(self.partial.point, &self.machines, Stage::Baseline);
        if self.is_last_schedule() {
            state.finish(state.exhaustive_proof());
        }
    }

    fn effort(&self, model: &Model) -> usize {
        10 + model.levels.len()
    }

    fn footprint(&self) -> usize {
        self.partial.footprint() + size_of_val(self.choices.as_slice())
    }
}

impl BruteForce {
    fn new(model: &Model) -> Self {
        Self { partial: PartialSchedule::new(model), choices: Vec::new(), machines: Vec::new() }
    }

    /// The last task that has another choice moves on to it, and the tasks after it start again.
    fn go_to_next_schedule(&mut self, model: &Model) {
        while let Some((choice, count, undo)) = self.choices.pop() {
            let level = &model.levels[self.choices.len()];
            self.partial.undo(level, &undo);
            self.machines.pop();
            if choice + 1 < count {
                self.place_next_task(model, choice + 1);
                break;
            }
        }
        while self.choices.len() < model.levels.len() {
            self.place_next_task(model, FIRST_CHOICE);
        }
    }

    fn place_next_task(&mut self, model: &Model, choice: usize) {
        let level = &model.levels[self.choices.len()];
        let (machine, count) = if model.fleet.is_elastic {
            let machines: Vec<MachineId> = self.partial.choices(model, level).collect();
            (machines[choice], machines.len())
        } else {
            (level.choices[choice], level.choices.len())
        };
        self.choices.push((choice, count, self.partial.assign(model, level, machine)));
        self.machines.push(machine);
    }

    fn is_last_schedule(&self) -> bool {
        self.choices.iter().rev().all(|&(choice, count, _)| choice + 1 == count)
    }
}

impl Describe for BruteForce {
    fn describe(&self, State { model, status, .. }: &State) -> Description {
        // Each earlier task may have rented one more machine.
        let rented = |depth: usize| if model.fleet.is_elastic { depth } else { 0 };
        let choices = || {
            model.levels.iter().enumerate().map(|(depth, level)| (level.choices.len() + rented(depth)) as f64)
        };
        let count: f64 = choices().product();
        let digits = choices().map(libm::log10).sum::<f64>().round();
        let all =
            if count < MOST_COUNTED { significant(count, 1) } else { say!("about 10^{digits}", digits) };
        let all = if model.fleet.is_elastic { say!("at most {all}", all) } else { all };
        let tried = grouped(status.step);
        let numbers = written(model, self.partial.point);
        let sentence = if status.step == 0 {
            say!("Nothing is tried yet. The number of schedules is {all}.", all)
        } else if status.is_milestone {
            say!("Schedule {tried} of {all} ({numbers}) joins the front.", tried, all, numbers)
        } else {
            say!("Schedule {tried} of {all} ({numbers}) is no better than the front.", tried, all, numbers)
        };
        let facts = vec![(say!("Schedules tried"), tried), (say!("Schedules in all"), all)];
        let note = if count > HOPELESS {
            say!("This many will not be done in any useful time. Press Solve for a quicker way.")
        } else {
            String::new()
        };
        Description {
            sentence,
            pseudocode: Pseudocode::named(&PSEUDOCODE, (status.step > 0).then_some(Line::Offer)),
            schedule: Some(model.schedule(&self.machines)),
            work: Some(Work::of_facts(say!("Brute force"), status.step as f64 / count, facts, note)),
            ..Description::default()
        }
    }
}
