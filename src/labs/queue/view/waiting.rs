//! The lanes of the timeline that show a machine's queue.

use super::context::Context;
use super::numbers::time;
use super::story::{self, task_look};
use crate::base::instant::{earlier, no_later};
use crate::base::words::{grouped, task_count};
use crate::labs::queue::run::leading;
use crate::picture::chart::{Bar, Look, Texture, merge};
use crate::scenario::{MachineId, TaskId};

/// Beyond either, one lane gives the length of the queue.
const MOST_WAITS: usize = 40;
const MOST_LANES: usize = 4;
const LENGTH_BARS: usize = 60;

/// At least one.
pub(super) fn lanes(view: &Context, machine: MachineId, window: (f64, f64)) -> Vec<Vec<Bar>> {
    let span = |task| {
        let record = view.past.record(task);
        (record.joined, if view.past.has_started(task) { record.start } else { view.run.now })
    };
    let waits = view
        .past
        .sent(machine)
        .iter()
        .map(|&task| (task, span(task)))
        .filter(|(_, (from, to))| earlier(*from, *to));
    let mut lanes: Vec<Vec<Bar>> = vec![Vec::new()];
    for (count, (task, (start, finish))) in waits.enumerate() {
        let is_free = |lane: &Vec<Bar>| lane.last().is_none_or(|last| no_later(last.finish, start));
        let lane = lanes.iter().position(is_free).unwrap_or(lanes.len());
        if count == MOST_WAITS || lane == MOST_LANES {
            return vec![lengths(view, machine, window)];
        }
        lanes.resize(lanes.len().max(lane + 1), Vec::new());
        let story = story::of_task(view, task);
        let detail = say!("Waiting for {wait}: {story}", wait = time(finish - start), story);
        lanes[lane].push(Bar { start, finish, look: task_look(view, task, Texture::Faint, detail) });
    }
    lanes
}

fn lengths(view: &Context, machine: MachineId, (from, to): (f64, f64)) -> Vec<Bar> {
    let sent = view.past.sent(machine);
    let started = view.past.started(machine);
    let join = |task: TaskId| view.past.record(task).joined;
    let start = |task: TaskId| view.past.record(task).start;
    let counts = |at: f64| {
        (leading(sent, |task| join(task) <= at).len(), leading(started, |task| start(task) <= at).len())
    };
    let margin = (to - from) / 2.0;
    let (from, to) = ((from - margin).max(0.0), (to + margin).min(view.run.now));
    if from >= to {
        return Vec::new();
    }

    let before = counts(from);
    let after = counts(to);
    let joins = &sent[before.0..after.0];
    let starts = &started[before.1..after.1];
    let is_exact = joins.len() + starts.len() <= merge::most(&view.selection, LENGTH_BARS);
    let mut cuts: Vec<f64> = if is_exact {
        joins.iter().map(|&task| join(task)).chain(starts.iter().map(|&task| start(task))).collect()
    } else {
        // Fixed in time, so that the bars keep still while the window pans.
        let cell = libm::exp2(libm::log2((to - from) / LENGTH_BARS as f64 * 2.0).ceil());
        (1..=LENGTH_BARS)
            .map(|index| ((from / cell).floor() + index as f64) * cell)
            .filter(|&cut| cut < to)
            .collect()
    };
    // The first and the last length hold beyond the window.
    let changes = |joined: Option<&TaskId>, left: Option<&TaskId>| {
        joined.map(|&task| join(task)).into_iter().chain(left.map(|&task| start(task)))
    };
    let since = changes(sent[..before.0].last(), started[..before.1].last()).fold(0.0, f64::max);
    let until = changes(sent.get(after.0), started.get(after.1)).fold(view.run.now, f64::min);
    cuts.extend(if is_exact { [since, until] } else { [from, to] });
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();

    let bar = |ends: &[f64]| {
        let middle = ends[0].midpoint(ends[1]);
        let (joined, left) = counts(middle);
        let length = joined.checked_sub(left).filter(|&length| length > 0)?;
        let tasks = task_count(length);
        let detail = if is_exact {
            say!(
                "From {from} to {to}, the queue holds {tasks}.",
                from = time(ends[0]),
                to = time(ends[1]),
                tasks
            )
        } else {
            say!("At {at}, the queue holds {tasks}.", at = time(middle), tasks)
        };
        let look = Look { texture: Texture::Faint, label: grouped(length), detail, ..Look::default() };
        Some(Bar { start: ends[0], finish: ends[1], look })
    };
    cuts.windows(2).filter_map(bar).collect()
}
