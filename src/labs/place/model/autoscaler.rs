//! The dissertation's equation 4.1: desired = ceil(current × usage / target).

use crate::base::instant::{no_later, rounding};
use crate::base::number::TOLERANCE;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::scenario::pod::Autoscale;
use crate::scenario::{Scenario, Task};

pub(crate) const FIRST_CHECK: u32 = 1;
const PERIOD: f64 = 15.0;
const MOST_CHECKS: f64 = 1e6;
const MOST_STARTS: u64 = 2_000_000;

pub(crate) fn check_time(task: &Task, check: u32) -> f64 {
    task.arrival + PERIOD * f64::from(check)
}

/// Usage is demand / (current × cores), so `current` cancels, and this holds with no pod running too.
pub(crate) fn desired(task: &Task, autoscale: &Autoscale, demand: f64) -> f64 {
    (demand / (task.cores * autoscale.target) * (1.0 - TOLERANCE)).ceil()
}

/// The load at a check. The rounding of a large clock never buys another copy.
pub(crate) fn demand(task: &Task, autoscale: &Autoscale, time: f64) -> f64 {
    let from = time - rounding(time);
    let to = time + rounding(time);
    let points = &autoscale.load[autoscale.load.partition_point(|point| point[0] < from)..];
    let corners = points.iter().take_while(|point| point[0] <= to).map(|point| point[1]);
    let lowest = corners.fold(autoscale.demand(from).min(autoscale.demand(to)), f64::min);
    let read = autoscale.demand(time);
    if desired(task, autoscale, lowest) < desired(task, autoscale, read) { lowest } else { read }
}

pub(crate) fn wanted(task: &Task, autoscale: &Autoscale, time: f64) -> u32 {
    (desired(task, autoscale, demand(task, autoscale, time)) as u32).clamp(autoscale.min, task.count)
}

/// The time at which the run ends, if any workload follows a load.
pub(crate) fn horizon(scenario: &Scenario) -> Result<Option<f64>, Problem> {
    let scaled = || scenario.tasks.iter().filter_map(|task| Some((task, task.autoscale.as_deref()?)));
    let ends = scaled().filter_map(|(_, autoscale)| Some(autoscale.load.last()?[0]));
    let Some(end) = ends.reduce(f64::max) else { return Ok(None) };
    let refuse = |cause: String| {
        Err(Problem::new(
            "tasks",
            cause,
            say!("Shorten the load curves, or let their workloads arrive later"),
        ))
    };
    if scaled().map(|(task, _)| (end - task.arrival).max(0.0) / PERIOD).sum::<f64>() > MOST_CHECKS {
        let most = grouped(MOST_CHECKS);
        return refuse(say!(
            "the autoscaler would look at the load more than the limit of {most} times",
            most
        ));
    }
    let mut starts = 0;
    for (task, autoscale) in scaled() {
        let mut before = autoscale.min;
        for time in
            (FIRST_CHECK..).map(|check| check_time(task, check)).take_while(|&time| no_later(time, end))
        {
            let now = wanted(task, autoscale, time);
            starts += u64::from(now.saturating_sub(before));
            before = now;
        }
    }
    if starts > MOST_STARTS {
        let most = grouped(MOST_STARTS);
        return refuse(say!("the autoscaler would start more than the limit of {most} pods", most));
    }
    Ok(Some(end))
}
