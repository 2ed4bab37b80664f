//! A Plan scenario small enough to schedule by hand.

use crate::base::number::no_more;
use crate::base::problem::Problem;
use crate::base::random::Random;
use crate::picture::Tag;
use crate::scenario::{Bill, Cluster, CoreSharing, MachineId, TaskId};
use crate::schedule::{self, Outcome, Point, Run, Schedule};
use serde::{Deserialize, Serialize};

const MOST_TASKS: usize = 10;
const MOST_MACHINES: usize = 6;
const POINTS_TO_MARK: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignments {
    pub currency: String,
    pub tasks: Vec<Tag>,
    /// Names and prices.
    pub machines: Vec<(String, f64)>,
    /// By task and machine; `None` where it may not run.
    pub seconds: Vec<Vec<Option<f64>>>,
    pub front: Vec<Point>,
    pub deadline: Option<f64>,
}

impl Assignments {
    /// The front and the deadline are left to the caller.
    pub fn new(cluster: &Cluster) -> Result<Self, Problem> {
        let refuse = |cause: String, remedy: String| Err(Problem::new(say!("the scenario"), cause, remedy));
        let scenario = cluster.scenario();
        if !(1..=MOST_TASKS).contains(&cluster.tasks().len()) || cluster.machines().len() > MOST_MACHINES {
            let cause = say!(
                "this question takes 1 to {tasks} tasks and up to {machines} machines",
                tasks = MOST_TASKS,
                machines = MOST_MACHINES
            );
            return refuse(cause, say!("Change the scenario, or ask something else"));
        }
        if scenario.tasks.iter().any(|task| task.waits() || task.size > 0.0)
            || scenario.machines.iter().any(|machine| machine.startup > 0.0 || machine.billing > 0.0)
        {
            let cause = say!("this question does not cover after, size, startup or billing");
            return refuse(cause, say!("Remove those fields, or ask something else"));
        }
        let plan = &scenario.plan;
        if (plan.sharing, plan.bill, plan.elastic) != (CoreSharing::None, Bill::Busy, false)
            || scenario.machines.iter().any(|machine| machine.min_billing > 0.0)
        {
            let cause = say!("this question does not cover sharing, bill, elastic or min_billing");
            return refuse(cause, say!("Remove those fields, or ask something else"));
        }
        let time = |task, machine| {
            cluster.seconds(task, machine).filter(|_| cluster.obstacle(task, machine).is_none())
        };
        let seconds: Vec<Vec<_>> = cluster
            .tasks()
            .map(|task| cluster.machines().map(|machine| time(task, machine)).collect())
            .collect();
        if let Some(task) = cluster.tasks().find(|task| seconds[task.index()].iter().all(Option::is_none)) {
            return refuse(
                say!("{task} can run nowhere", task = cluster.task_name(task)),
                say!("Remove it, or give it a machine"),
            );
        }
        Ok(Self {
            currency: scenario.currency.clone(),
            tasks: cluster.tasks().map(|task| Tag::task(cluster, task)).collect(),
            machines: cluster
                .machines()
                .map(|id| (cluster.machine_name(id), cluster.machine(id).price))
                .collect(),
            seconds,
            front: Vec::new(),
            deadline: None,
        })
    }

    /// The runs of the tasks that have a machine on which they may run.
    pub fn schedule(&self, machines: impl IntoIterator<Item = Option<usize>>) -> Schedule {
        let mut schedule = Schedule::default();
        let mut free_at = vec![0.0; self.machines.len()];
        for (task, (times, machine)) in self.seconds.iter().zip(machines).enumerate() {
            let Some((machine, seconds)) =
                machine.and_then(|machine| Some((machine, (*times.get(machine)?)?)))
            else {
                continue;
            };
            let (start, finish) = (free_at[machine], free_at[machine] + seconds);
            free_at[machine] = finish;
            schedule.point.makespan = schedule.point.makespan.max(finish);
            schedule.point.cost += schedule::cost(self.machines[machine].1, seconds);
            let task = TaskId(task as u32);
            let machine = MachineId(machine as u32);
            schedule.runs.push(Run { task, machine, start, finish, outcome: Outcome::Done });
        }
        schedule
    }

    /// The points that answer the question: the cheapest within the deadline, or without one the whole front.
    pub(super) fn goals(&self) -> &[Point] {
        let Some(deadline) = self.deadline else { return &self.front };
        let within = self.front.partition_point(|point| no_more(point.makespan, deadline));
        &self.front[within.saturating_sub(1)..within]
    }

    /// A few different schedules by chance, of which several beat others if the scenario allows it.
    pub fn sample(&self, random: &mut Random) -> Vec<Point> {
        let mut best: (usize, Vec<Point>) = (0, Vec::new());
        for _ in 0..30 {
            let mut points: Vec<Point> = Vec::new();
            for _ in 0..10 * POINTS_TO_MARK {
                let point = self.schedule(self.seconds.iter().map(|times| any_machine(times, random))).point;
                if points.len() < POINTS_TO_MARK && !points.iter().any(|&other| looks_like(other, point)) {
                    points.push(point);
                }
            }
            let kept = undominated(&points).len();
            let balance = 1 + kept.min(points.len() - kept);
            if balance > best.0 {
                best = (balance, points);
            }
        }
        best.1
    }
}

fn any_machine(times: &[Option<f64>], random: &mut Random) -> Option<usize> {
    let eligible: Vec<usize> = (0..times.len()).filter(|&machine| times[machine].is_some()).collect();
    eligible.get(random.below(eligible.len())).copied()
}

/// Too close to tell apart on a small chart.
fn looks_like(a: Point, b: Point) -> bool {
    let is_near = |a: f64, b: f64, share: f64| (a - b).abs() <= share * a.max(b);
    is_near(a.makespan, b.makespan, 0.15) && is_near(a.cost, b.cost, 0.06)
}

/// The points must all differ.
pub(super) fn dominator(points: &[Point], index: usize) -> Option<usize> {
    (0..points.len()).find(|&other| other != index && points[other].covers(points[index]))
}

pub fn undominated(points: &[Point]) -> Vec<usize> {
    (0..points.len()).filter(|&index| dominator(points, index).is_none()).collect()
}
