//! Queue.

use crate::meter::{allow, measure, real_file, wants};
use beamlab::engine;
use beamlab::import::{self, Options};
use beamlab::labs::LabRun;
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Scenario, Task, generate};
use std::rc::Rc;

/// QTS is quadratic in a batch, so the largest cases would hold up the other areas.
const MOST_SECONDS: f64 = 300.0;

fn solve(scenario: &Scenario, policy: &str) -> Box<dyn LabRun> {
    let mut has_time = allow(MOST_SECONDS);
    engine::solve(scenario.clone(), "queue", Some(policy), None, |_| has_time()).unwrap()
}

fn time(case: &str, repeats: usize, scenario: &Scenario, policy: &str) {
    measure(case, repeats, || {
        let (run, tasks) = (solve(scenario, policy), scenario.task_count());
        match run.status().is_finished {
            true => {
                let metrics = run.metrics();
                let [satisfaction, wait] = [0, 3].map(|index| metrics[index].written(""));
                format!("{tasks} tasks, satisfaction {satisfaction}, mean wait {wait}")
            }
            false => format!("{tasks} tasks, stopped unfinished at step {}", run.status().step),
        }
    });
}

fn batches(machines: f64, largest_batch: f64) -> Scenario {
    let given = [("machines", machines), ("batch", largest_batch)];
    generate::find("batches").unwrap().scenario(&Scenario::default(), 1, &given).unwrap()
}

/// The log, and then the log again from its last arrival on.
fn repeated(log: &Scenario, times: u32) -> Scenario {
    let span = log.tasks.iter().map(|task| task.arrival).fold(0.0, f64::max);
    let copy = |round: u32| {
        log.tasks.iter().map(move |task| {
            let (name, arrival) = (format!("{}r{round}", task.name), task.arrival + f64::from(round) * span);
            Rc::new(Task { name, arrival, ..Task::clone(task) })
        })
    };
    Scenario { tasks: (0..times).flat_map(copy).collect(), ..log.clone() }
}

/// What the worker does for each frame of a pan.
fn pan() {
    if !wants("pan") {
        return;
    }
    let mut scenario = repeated(&batches(5.0, 10_000.0), 2);
    scenario.tasks.truncate(100_000);
    let run = solve(&scenario, "mct");
    let schedule = run.schedules().remove(0);
    for (case, share) in
        [("pan: a picture of half the timeline", 0.5), ("pan: a picture of a thousandth", 0.001)]
    {
        let (width, mut from) = (schedule.point.makespan * share, schedule.point.makespan / 4.0);
        measure(case, 21, || {
            from += width / 50.0;
            let picture =
                run.picture(&Selection { window: Some((from, from + width)), ..Selection::default() });
            format!(
                "{} runs, {} kB of JSON",
                schedule.runs.len(),
                serde_json::to_string(&picture).unwrap().len() / 1000
            )
        });
    }
}

pub fn run() {
    let mut first = batches(5.0, 1000.0);
    for policy in ["qts", "qts-static", "min-min", "edf"] {
        time(&format!("first experiment, {policy}"), 3, &first, policy);
    }
    first.queue.backfill = true;
    time("first experiment, qts with backfill", 1, &first, "qts");

    if let Some(path) = real_file("swf/KTH-SP2-1996-2.1-cln.swf.gz") {
        let options = Options { own_machines: true, ..Options::default() };
        let mut log = import::load("KTH", &std::fs::read(path).unwrap(), &options).unwrap().scenario;
        time("KTH, mct", 5, &log, "mct");
        log.queue.backfill = true;
        time("KTH, mct with backfill", 5, &log, "mct");
        log.queue.backfill = false;
        time("KTH ten times over, mct", 3, &repeated(&log, 10), "mct");
        for policy in ["fcfs", "srtf", "easy", "conservative", "drf"] {
            time(&format!("KTH, {policy}"), 5, &log, policy);
        }
        let tenfold = repeated(&log, 10);
        for policy in ["easy", "conservative"] {
            time(&format!("KTH ten times over, {policy}"), 3, &tenfold, policy);
        }
    }
    pan();
    time("tenfold tasks and machines, qts", 1, &batches(50.0, 10_000.0), "qts");
    time("tenfold tasks on the same 5 machines, qts", 1, &batches(5.0, 10_000.0), "qts");
}
