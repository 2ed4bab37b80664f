//! A schedule in the Trace Event Format, which Perfetto and Chromium's profiler open.
//!
//! A machine is a process. Slices on one thread must not overlap, so runs that do are spread over threads.

use super::results::outcome_name;
use crate::base::json;
use crate::base::problem::Problem;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::{Run, Schedule};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Perfetto counts nanoseconds in 64 bits.
const LONGEST_SECONDS: f64 = 9e9;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Trace {
    trace_events: Vec<Event>,
}

#[derive(Serialize)]
struct Event {
    name: String,
    ph: char,
    pid: usize,
    tid: usize,
    /// In microseconds. Whole ones, so that rounding never makes neighbours overlap.
    ts: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<u64>,
    args: Args,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Args {
    Run { outcome: String, start: f64, finish: Option<f64> },
    Other(Value),
}

fn note(name: &str, ph: char, (pid, tid): (usize, usize), args: Value) -> Event {
    Event { name: name.into(), ph, pid, tid, ts: 0, dur: None, args: Args::Other(args) }
}

pub fn trace(cluster: &Cluster, schedule: &Schedule) -> Result<String, Problem> {
    let times = schedule.runs.iter().flat_map(|run| [run.start, run.finish]);
    let last = times.filter(|time| time.is_finite()).fold(0.0, f64::max);
    if last > LONGEST_SECONDS {
        let cause = say!("the schedule is longer than the 285 years that a trace can hold");
        return Err(Problem::new(say!("the trace"), cause, say!("Export the runs as CSV or JSON")));
    }
    // A run that has not ended goes on a little past everything else, so that it can be seen.
    let horizon = last + (0.02 * last).max(1.0);
    let micros = |seconds: f64| (seconds.min(horizon) * 1e6).round() as u64;
    let mut by_machine: BTreeMap<MachineId, Vec<&Run>> = BTreeMap::new();
    schedule.runs.iter().for_each(|run| by_machine.entry(run.machine).or_default().push(run));

    let mut events = Vec::new();
    // Viewers take a thread's id to be unique among all processes, and equal to its process' for the first.
    let mut pid = 1;
    for (machine, mut runs) in by_machine {
        runs.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.finish.total_cmp(&b.finish)));
        events.push(note("process_name", 'M', (pid, pid), json!({"name": cluster.machine_name(machine)})));
        events.push(note("process_sort_index", 'M', (pid, pid), json!({"sort_index": pid})));
        let mut threads = Threads::default();
        for run in runs {
            let ts = micros(run.start);
            let end = micros(run.finish);
            let finish = run.finish.is_finite().then_some(run.finish);
            let args = Args::Run { outcome: outcome_name(run.outcome), start: run.start, finish };
            let name = cluster.task_name(run.task);
            let tid = pid + threads.take(ts, end);
            events.push(Event { name, ph: 'X', pid, tid, ts, dur: Some(end.saturating_sub(ts)), args });
        }
        for thread in 0..threads.count {
            events.push(note(
                "thread_name",
                'M',
                (pid, pid + thread),
                json!({"name": say!("lane {number}", number = thread + 1)}),
            ));
        }
        pid += threads.count;
    }
    if !schedule.unscheduled.is_empty() {
        events.push(note("process_name", 'M', (pid, pid), json!({"name": say!("Unscheduled")})));
    }
    for left in &schedule.unscheduled {
        events.push(note(&cluster.task_name(left.task), 'i', (pid, pid), json!({"reason": &*left.reason})));
    }
    Ok(json::readable(&Trace { trace_events: events }))
}

/// Gives each run, by rising start, the first thread that is free.
#[derive(Default)]
struct Threads {
    count: usize,
    free: BTreeSet<usize>,
    /// Until when, and which.
    busy: BTreeSet<(u64, usize)>,
}

impl Threads {
    fn take(&mut self, start: u64, end: u64) -> usize {
        while let Some(&(_, thread)) = self.busy.first().filter(|(until, _)| *until <= start) {
            self.busy.pop_first();
            self.free.insert(thread);
        }
        let thread = self.free.pop_first().unwrap_or(self.count);
        self.count = self.count.max(thread + 1);
        self.busy.insert((end, thread));
        thread
    }
}
