//! What stays fixed during a run, in the form that the simulation reads quickly.

use super::formulas::{Promise, aged_priority, next_promotion};
use super::policies::{Method, Order, Scope};
use crate::base::instant::{earlier, same_instant};
use crate::base::problem::Problem;
use crate::base::words::{counted, grouped};
use crate::labs::ignored::{self, Field};
use crate::labs::waits::Waits;
use crate::scenario::{Cluster, MachineId, Task, TaskId};
use crate::schedule::Unscheduled;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// Rows of tasks times machines: in the whole scenario, and in the table of one dispatch.
const MOST_PAIRS: usize = 200_000_000;
const MOST_OFFERS: usize = 2_000_000;

const IGNORED: [Field; 8] = [
    Field::Price,
    Field::Startup,
    Field::Billing,
    Field::Outages,
    Field::Value,
    Field::Stream,
    Field::Kind,
    Field::PreferredRules,
];

/// One row of tasks.
pub struct Kind {
    pub ids: Range<u32>,
    pub cores: f64,
    pub memory: f64,
    /// Present if it needs any of a machine's `resources`.
    pub extras: Option<Rc<Task>>,
    pub size: f64,
    pub promise: Promise,
    pub priority: u32,
    /// Its place in a queue before any ageing; the least goes first.
    pub rank: u32,
    pub can_run: bool,
}

/// A task on its way to a machine, or in that machine's queue.
#[derive(Clone, Copy)]
pub struct Job {
    pub task: TaskId,
    pub row: u32,
    pub rank: u32,
    /// Counts the tasks sent to the machine.
    pub turn: u32,
    /// When its transfer ends.
    pub joined: f64,
    pub seconds: f64,
}

impl Job {
    /// A queue is sorted by this.
    pub fn key(&self) -> (u32, u32) {
        (self.rank, self.turn)
    }
}

pub struct Model {
    pub cluster: Cluster,
    pub method: &'static Method,
    pub kinds: Vec<Kind>,
    /// The rows that can run, by rising arrival.
    pub arrivals: Vec<u32>,
    pub runnable: usize,
    pub unscheduled: Vec<Unscheduled>,
    /// Those of the tasks that can run, the highest first.
    pub priorities: Vec<u32>,
    pub least_cores: f64,
    pub has_sizes: bool,
    pub backfills: bool,
    /// No task can ever pass another, so a forecast need not play the queue.
    pub is_first_come: bool,
    /// The most rows that one dispatch can weigh.
    pub widest_choice: usize,
    pub notes: Vec<String>,
}

impl Model {
    pub fn new(cluster: Cluster, method: &'static Method, waits: &Waits) -> Result<Self, Problem> {
        let (scenario, machines) = (cluster.scenario(), cluster.machines().len());
        within(MOST_PAIRS, scenario.tasks.len(), machines, "", "Use fewer rows or fewer machines")?;
        let mut kinds = kinds(&scenario.tasks, method.order);
        let mut unscheduled = unrunnable(&cluster, &kinds);
        waits.strand(&cluster, &mut unscheduled);
        unscheduled.iter().for_each(|left| kinds[cluster.task_row(left.task)].can_run = false);

        let mut arrivals: Vec<u32> =
            (0..kinds.len() as u32).filter(|&row| kinds[row as usize].can_run).collect();
        let arrival = |row: &u32| kinds[*row as usize].promise.arrival;
        arrivals.sort_by(|a, b| arrival(a).total_cmp(&arrival(b)));
        let widest_choice = widest_choice(&scenario.tasks, &arrivals, method.scope);
        let remedy = "Spread the arrivals, or use mct, edf or round-robin, which take one task at a time";
        within(MOST_OFFERS, widest_choice, machines, " that can arrive together", remedy)?;

        let runnable = || kinds.iter().filter(|kind| kind.can_run);
        let mut priorities: Vec<u32> = runnable().map(|kind| kind.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        let can_age = |kind: &Kind| {
            method.order == Order::AgedPriority && kind.priority > 1 && kind.promise.deadline.is_some()
        };
        let first_rank = runnable().next().map(|kind| kind.rank);
        let backfills = scenario.queue.backfill;
        Ok(Self {
            runnable: cluster.tasks().len() - unscheduled.len(),
            least_cores: runnable().map(|kind| kind.cores).fold(f64::INFINITY, f64::min),
            is_first_come: !backfills
                && runnable().all(|kind| Some(kind.rank) == first_rank && !can_age(kind)),
            has_sizes: runnable().any(|kind| kind.size > 0.0),
            notes: ignored::notes(scenario, "Queue", &IGNORED),
            cluster,
            method,
            kinds,
            arrivals,
            unscheduled,
            priorities,
            backfills,
            widest_choice,
        })
    }

    pub fn kind(&self, row: u32) -> &Kind {
        &self.kinds[row as usize]
    }

    pub fn kind_of(&self, task: TaskId) -> &Kind {
        &self.kinds[self.cluster.task_row(task)]
    }

    /// Equation 4: infinite on a machine that the task is not eligible for.
    pub fn seconds(&self, task: TaskId, machine: MachineId) -> f64 {
        let seconds = self.cluster.seconds(task, machine);
        seconds.filter(|_| self.cluster.obstacle(task, machine).is_none()).unwrap_or(f64::INFINITY)
    }

    fn ageing_deadline(&self, job: &Job) -> Option<f64> {
        self.kind(job.row).promise.deadline.filter(|_| self.method.order == Order::AgedPriority)
    }

    pub fn rank_at(&self, job: &Job, now: f64) -> u32 {
        let aged = |deadline| aged_priority(self.kind(job.row).priority, deadline, job.joined, now);
        self.ageing_deadline(job).map_or(job.rank, aged)
    }

    pub fn next_promotion(&self, job: &Job) -> Option<f64> {
        next_promotion(self.kind(job.row).priority, job.rank, self.ageing_deadline(job)?, job.joined)
    }
}

fn within(limit: usize, rows: usize, machines: usize, which: &str, remedy: &str) -> Result<(), Problem> {
    if rows.saturating_mul(machines) <= limit {
        return Ok(());
    }
    let (rows, machines, limit) = (counted(rows, "row"), counted(machines, "machine"), grouped(limit));
    let cause = format!("{rows}{which} on {machines} make more than Queue's limit of {limit} pairs");
    Err(Problem::new("tasks", cause, remedy))
}

fn kinds(tasks: &[Rc<Task>], order: Order) -> Vec<Kind> {
    let mut end = 0;
    let kind = |task: &Rc<Task>| {
        end += task.count;
        Kind {
            ids: end - task.count..end,
            cores: task.cores,
            memory: task.memory,
            extras: (!task.needs.is_empty()).then(|| task.clone()),
            size: task.size,
            promise: Promise { arrival: task.arrival, deadline: task.deadline },
            priority: task.priority,
            rank: match order {
                Order::Joined => 0,
                Order::Priority | Order::AgedPriority => task.priority,
                Order::DueTime => u32::MAX,
            },
            can_run: task.count > 0,
        }
    };
    let mut kinds: Vec<Kind> = tasks.iter().map(kind).collect();
    if order == Order::DueTime {
        rank_by_due_time(&mut kinds);
    }
    kinds
}

/// Due times that are equal within the tolerance share a rank. Tasks with no deadline stay last.
fn rank_by_due_time(kinds: &mut [Kind]) {
    let mut dues: Vec<(f64, &mut Kind)> =
        kinds.iter_mut().filter_map(|kind| Some((kind.promise.due()?, kind))).collect();
    dues.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut rank, mut ranked_due) = (0, 0.0);
    for (due, kind) in dues {
        if earlier(ranked_due, due) {
            (rank, ranked_due) = (rank + 1, due);
        }
        kind.rank = rank;
    }
}

fn unrunnable(cluster: &Cluster, kinds: &[Kind]) -> Vec<Unscheduled> {
    let mut unscheduled = Vec::new();
    for kind in kinds.iter().filter(|kind| kind.can_run) {
        let first = TaskId(kind.ids.start);
        let reason: Rc<str> = if cluster.task(first).is_service() {
            "it has no work, so it is a service, which only Place can run".into()
        } else if cluster.machines().all(|machine| cluster.obstacle(first, machine).is_some()) {
            cluster.why_nowhere(first).into()
        } else {
            continue;
        };
        unscheduled
            .extend(kind.ids.clone().map(|id| Unscheduled { task: TaskId(id), reason: reason.clone() }));
    }
    unscheduled
}

fn widest_choice(tasks: &[Rc<Task>], arrivals: &[u32], scope: Scope) -> usize {
    if scope == Scope::NextTask {
        return 1;
    }
    // A row that waits for others may be released into any batch.
    let (held, free): (Vec<&Task>, Vec<&Task>) =
        arrivals.iter().map(|&row| &*tasks[row as usize]).partition(|task| !task.after.is_empty());
    let widest_class = |batch: &[&Task]| {
        let mut sizes: BTreeMap<u32, usize> = BTreeMap::new();
        let class = |task: &Task| if scope == Scope::TopClass { task.priority } else { 0 };
        batch.iter().for_each(|task| *sizes.entry(class(task)).or_default() += 1);
        sizes.into_values().max().unwrap_or(0)
    };
    held.len() + free.chunk_by(|a, b| same_instant(a.arrival, b.arrival)).map(widest_class).max().unwrap_or(0)
}
