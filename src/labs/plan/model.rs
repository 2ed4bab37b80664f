//! The problem as every Plan policy sees it: for each task, the machines that it may use.

use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::labs::UnscheduledList;
use crate::labs::ignored::{self, Field};
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::schedule::{self, Outcome, Point, Run, Schedule, Unscheduled};
use std::rc::Rc;

/// Each pair of a task and a machine takes 24 bytes, and a browser has little more than this to give.
const MOST_PAIRS: u64 = 10_000_000;

const IGNORED: [Field; 13] = [
    Field::Bandwidth,
    Field::Startup,
    Field::Billing,
    Field::Outages,
    Field::Size,
    Field::Arrival,
    Field::Deadline,
    Field::Priority,
    Field::Value,
    Field::Stream,
    Field::Kind,
    Field::After,
    Field::PreferredRules,
];

/// Running one task on one machine.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub machine: MachineId,
    pub seconds: f64,
    pub cost: f64,
}

/// Level k of the search tree assigns one task.
pub struct Level {
    pub task: TaskId,
    /// By rising cost; never empty. Copies of a task share theirs.
    pub choices: Rc<[Choice]>,
}

pub struct Model {
    pub cluster: Cluster,
    pub levels: Vec<Level>,
    pub unscheduled: Vec<Unscheduled>,
    pub notes: Vec<String>,
    /// The most choices that any task has.
    pub widest: usize,
}

impl Model {
    pub fn new(cluster: Cluster) -> Result<Self, Problem> {
        let (tasks, machines) = (cluster.tasks().len() as u64, cluster.machines().len() as u64);
        if tasks * machines > MOST_PAIRS {
            let (tasks, machines, most) = (grouped(tasks), grouped(machines), grouped(MOST_PAIRS));
            let cause =
                format!("{tasks} tasks × {machines} machines are more than Plan's limit of {most} pairs");
            return Err(Problem::new("the scenario", cause, "Use fewer tasks or machines"));
        }
        let (mut levels, mut unscheduled) = (Vec::new(), Vec::new());
        let all_tasks: Vec<TaskId> = cluster.tasks().collect();
        for copies in all_tasks.chunk_by(|&a, &b| cluster.task_row(a) == cluster.task_row(b)) {
            match choices(&cluster, copies[0]) {
                Ok(choices) => {
                    levels.extend(copies.iter().map(|&task| Level { task, choices: choices.clone() }))
                }
                Err(reason) => unscheduled
                    .extend(copies.iter().map(|&task| Unscheduled { task, reason: reason.clone() })),
            }
        }
        let widest = levels.iter().map(|level| level.choices.len()).max().unwrap_or(0);
        Ok(Self {
            notes: ignored::notes(cluster.scenario(), "Plan", &IGNORED),
            cluster,
            levels,
            unscheduled,
            widest,
        })
    }

    /// The schedule in which the first tasks go to these machines, and each machine runs its own in turn.
    pub fn schedule(&self, machines: &[MachineId], point: Point) -> Schedule {
        let mut free_at = vec![0.0; self.cluster.machines().len()];
        let run = |(level, &machine): (&Level, &MachineId)| {
            let start = free_at[machine.index()];
            let finish =
                start + self.cluster.seconds(level.task, machine).expect("only choices are assigned");
            free_at[machine.index()] = finish;
            Run { task: level.task, machine, start, finish, outcome: Outcome::Done }
        };
        Schedule {
            runs: self.levels.iter().zip(machines).map(run).collect(),
            unscheduled: self.unscheduled.clone(),
            point,
        }
    }

    pub fn unscheduled_list(&self) -> UnscheduledList {
        UnscheduledList::new(&self.cluster, &self.unscheduled)
    }
}

/// The task's choices, or why it has none.
fn choices(cluster: &Cluster, task: TaskId) -> Result<Rc<[Choice]>, Rc<str>> {
    if cluster.task(task).is_service() {
        return Err("it has no work, times or phases, so it is a service that never finishes".into());
    }
    let choice = |machine| {
        let seconds = cluster.seconds(task, machine)?;
        Some(Choice { machine, seconds, cost: schedule::cost(cluster.machine(machine).price, seconds) })
    };
    let eligible = cluster.machines().filter(|&machine| cluster.obstacle(task, machine).is_none());
    let mut choices: Vec<Choice> = eligible.filter_map(choice).collect();
    choices.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    if choices.is_empty() { Err(cluster.why_nowhere(task).into()) } else { Ok(choices.into()) }
}
