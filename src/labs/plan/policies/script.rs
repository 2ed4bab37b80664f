//! The user's own list policy.

use super::description::{Describe, Description, written};
use super::numbers::Work;
use super::rule::Line;
use crate::base::order::Orderable;
use crate::base::wording::Wording;
use crate::base::words::paragraph;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::list::ListSchedule;
use crate::labs::plan::run::results::Proof;
use crate::labs::plan::run::scene::PlanScript;
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::labs::{Policy, Pseudocode};
use crate::schedule::Unscheduled;
use crate::script::{self, Decision, Failure};
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: script::POLICY,
    summary: script::SUMMARY,
    start: |cluster| {
        Solver::start(cluster, Order::Listed, |model| Scripted {
            own: PlanScript::new(model),
            schedule: ListSchedule::new(model),
            latest: None,
        })
    },
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Repeat, say!(const "while a task is unplaced")),
    (Line::Weigh, say!(const "  score each ready task on each machine that may run it")),
    (Line::Place, say!(const "  place the pair with the lowest score")),
];

#[derive(Clone)]
struct Scripted {
    own: PlanScript,
    schedule: ListSchedule,
    latest: Option<Rc<Decision>>,
}

impl Method for Scripted {
    fn step(&mut self, state: &mut State) {
        let schedule = &self.schedule;
        let model = &schedule.model;
        let pairs = |level: usize| {
            let level = &model.levels[level];
            schedule.partial.machines(model, level).map(|machine| (level.task, machine))
        };
        let scene = self.own.scene(schedule);
        let decision = self.own.script.decide(&scene, || schedule.ready_copies().flat_map(pairs).collect());
        match decision.chosen() {
            Some((task, machine)) => {
                let candidate = schedule.on_machine(self.own.level(task), machine, 0.0);
                self.schedule.place(&candidate);
                if self.schedule.placed.len() == state.model.levels.len() {
                    state.finish_with_list(&self.schedule);
                }
            }
            None => self.give_up(state),
        }
        self.latest = Some(decision);
    }

    fn effort(&self, model: &Model) -> usize {
        /// A call of the script, in tries of a task on a machine.
        const CALL: usize = 200;
        CALL * model.levels.len() * model.widest
    }

    fn footprint(&self) -> usize {
        self.schedule.footprint()
    }

    fn failure(&self) -> Option<Failure> {
        self.own.script.failure()
    }
}

impl Scripted {
    /// Ends the run with the tasks that are placed.
    fn give_up(&self, state: &mut State) {
        let schedule = &self.schedule;
        let model = &schedule.model;
        let mut reasons =
            vec![Rc::from(say!("it waits for a task that the script left out")); model.levels.len()];
        schedule.ready_copies().for_each(|level| reasons[level] = script::refusal());
        let left = reasons.into_iter().enumerate().filter(|&(level, _)| !schedule.is_placed(level));
        let mut unscheduled = model.unscheduled.clone();
        unscheduled
            .extend(left.map(|(level, reason)| Unscheduled { task: model.levels[level].task, reason }));
        unscheduled.order_by_key(|left| left.task);
        if schedule.placed.is_empty() {
            state.model = Rc::new(Model { unscheduled, ..model.with_levels(Vec::new()) });
            return state.finish(Proof::Heuristic);
        }
        state.model = Rc::new(Model { unscheduled, ..model.with_levels(model.levels.clone()) });
        state.finish_with(&schedule.placed);
    }
}

impl Describe for Scripted {
    fn describe(&self, state: &State) -> Description {
        let model = &self.schedule.model;
        let schedule = self.schedule.schedule();
        let Some(decision) = &self.latest else {
            let note = say!("Step on to place the first task.");
            return Description {
                sentence: say!(
                    "Nothing is placed yet: there is {count} task to go."
                        | "Nothing is placed yet: there are {count} tasks to go.",
                    count = model.levels.len()
                ),
                pseudocode: Pseudocode::named(PSEUDOCODE, None),
                schedule: Some(schedule),
                work: Some(Work::of_facts(say!("Scores"), 0.0, Vec::new(), note)),
                ..Description::default()
            };
        };
        let (line, outcome) = match decision.chosen() {
            Some((task, machine)) => {
                let (task, machine) = (model.cluster.task_name(task), model.cluster.machine_name(machine));
                (Line::Place, say!("{task} goes to {machine}.", task, machine))
            }
            None => (Line::Weigh, say!("The tasks that are left are unscheduled.")),
        };
        let ending = (state.status.is_finished && line == Line::Place).then(|| {
            say!("That completes the schedule: {numbers}.", numbers = written(model, schedule.point))
        });
        let progress = schedule.runs.len() as f64 / model.levels.len() as f64;
        Description {
            sentence: paragraph([Some(outcome), Some(decision.reason()), ending]),
            pseudocode: Pseudocode::named(PSEUDOCODE, Some(line)),
            schedule: Some(schedule),
            work: Some(Work { progress, facts: Vec::new(), table: decision.table(&model.cluster).into() }),
            ..Description::default()
        }
    }
}
