//! The dissertation's equation 4.1: desired = ceil(current × usage / target).

use crate::base::instant::{no_later, rounding};
use crate::base::number::TOLERANCE;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::scenario::pod::Autoscale;
use crate::scenario::{Scenario, Task};

pub const PERIOD: f64 = 15.0;
const MOST_CHECKS: f64 = 1e6;
const MOST_STARTS: u64 = 2_000_000;

/// One look at the load.
#[derive(Clone, Copy)]
pub struct Reading {
    pub row: usize,
    pub demand: f64,
    pub running: u32,
    /// The copies that were wanted before, whether running or pending.
    pub before: u32,
    pub wanted: u32,
}

pub fn check_time(task: &Task, check: u32) -> f64 {
    task.arrival + PERIOD * f64::from(check)
}

/// Usage is demand / (current × cores), so `current` cancels, and this holds with no pod running too.
pub fn desired(task: &Task, autoscale: &Autoscale, demand: f64) -> f64 {
    (demand / (task.cores * autoscale.target) * (1.0 - TOLERANCE)).ceil()
}

/// The load at a check. The rounding of a large clock never buys another copy.
pub fn demand(task: &Task, autoscale: &Autoscale, time: f64) -> f64 {
    let from = time - rounding(time);
    let to = time + rounding(time);
    let points = &autoscale.load[autoscale.load.partition_point(|point| point[0] < from)..];
    let corners = points.iter().take_while(|point| point[0] <= to).map(|point| point[1]);
    let lowest = corners.fold(autoscale.demand(from).min(autoscale.demand(to)), f64::min);
    let read = autoscale.demand(time);
    if desired(task, autoscale, lowest) < desired(task, autoscale, read) { lowest } else { read }
}

pub fn wanted(task: &Task, autoscale: &Autoscale, time: f64) -> u32 {
    (desired(task, autoscale, demand(task, autoscale, time)) as u32).clamp(autoscale.min, task.count)
}

/// The time at which the run ends, if any workload follows a load.
pub fn horizon(scenario: &Scenario) -> Result<Option<f64>, Problem> {
    let scaled = || scenario.tasks.iter().filter_map(|task| Some((task, task.autoscale.as_deref()?)));
    let ends = scaled().filter_map(|(_, autoscale)| Some(autoscale.load.last()?[0]));
    let Some(end) = ends.reduce(f64::max) else { return Ok(None) };
    let refuse = |what: String| {
        Err(Problem::new(
            "tasks",
            format!("the autoscaler would {what}"),
            "Shorten the load curves, or let their workloads arrive later",
        ))
    };
    if scaled().map(|(task, _)| (end - task.arrival).max(0.0) / PERIOD).sum::<f64>() > MOST_CHECKS {
        return refuse(format!("look at the load more than the limit of {} times", grouped(MOST_CHECKS)));
    }
    let mut starts = 0;
    for (task, autoscale) in scaled() {
        let mut before = autoscale.min;
        for time in (1..).map(|check| check_time(task, check)).take_while(|&time| no_later(time, end)) {
            let now = wanted(task, autoscale, time);
            (starts, before) = (starts + u64::from(now.saturating_sub(before)), now);
        }
    }
    if starts > MOST_STARTS {
        return refuse(format!("start more than the limit of {} pods", grouped(MOST_STARTS)));
    }
    Ok(Some(end))
}
