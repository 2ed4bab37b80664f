//! The line as it stands, in order, with the number that orders it.

use super::context::Context;
use crate::base::order::Orderable;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{Books, Job};
use crate::labs::queue::view::numbers::{share, time};
use crate::labs::queue::view::picture::{QueueEntry, QueueGroup};
use crate::scenario::TaskId;

const MOST_ENTRIES: usize = 24;
/// With more levels, the empty ones are left out.
const MOST_LEVELS: usize = 8;

pub(super) fn groups(view: &Context) -> Vec<QueueGroup> {
    let state = view.state;
    let running = state.running.values().map(|active| {
        let job = active.at(state.now).job;
        let note = match view.model.rank {
            Rank::TimeLeft => say!("{time} left", time = time(state.rank_of(&job))),
            Rank::Priority => say!("P{priority}", priority = state.rank_of(&job)),
            Rank::Level => {
                say!("level {level}, until {at}", level = job.level + 1, at = time(active.stint.finish))
            }
            _ => say!("until {at}", at = time(active.stint.finish)),
        };
        let machine = view.machine_name(active.stint.machine);
        let detail = say!(
            "{task} runs on {machine}, with {left} left.",
            task = view.name(job.task()),
            machine,
            left = time(job.left)
        );
        entry(view, job.task(), note, detail)
    });
    let mut groups = vec![group(say!("Running"), running, state.running.len())];
    let mut line: Vec<&Job> = state.line.values().collect();
    if state.books == Books::Shares {
        let mut ranked: Vec<(f64, &Job)> = line.iter().map(|&job| (view.rank(job), job)).collect();
        ranked.order_by(|a, b| a.0.total_cmp(&b.0));
        line = ranked.into_iter().map(|(_, job)| job).collect();
    }
    let waiting =
        |heading, jobs: &[&Job]| group(heading, jobs.iter().map(|job| waiting_entry(view, job)), jobs.len());
    if view.model.rank != Rank::Level {
        groups.push(waiting(say!("In line"), &line));
        return groups;
    }
    for (level, &slice) in view.model.slices.iter().enumerate() {
        let [first, end] = [level, level + 1].map(|level| line.partition_point(|job| job.level < level));
        if first < end || view.model.slices.len() <= MOST_LEVELS {
            let heading = say!("Level {level}, {slice}", level = level + 1, slice = time(slice));
            groups.push(waiting(heading, &line[first..end]));
        }
    }
    groups
}

fn group(heading: String, entries: impl Iterator<Item = QueueEntry>, count: usize) -> QueueGroup {
    QueueGroup {
        heading,
        first: entries.take(MOST_ENTRIES).collect(),
        more: count.saturating_sub(MOST_ENTRIES),
    }
}

fn entry(view: &Context, task: TaskId, note: String, detail: String) -> QueueEntry {
    let is_late = !view.base.spec_of(task).promise.is_kept(view.state.now);
    QueueEntry { task: view.tag(task), note, detail, ageing: None, has_aged: false, is_late }
}

fn waiting_entry(view: &Context, job: &Job) -> QueueEntry {
    let task = job.task();
    let rank = view.rank(job);
    let arrived = time(view.arrival(task));
    let note = match (view.model.rank, view.state.calendar.reservation(job.place.seniority)) {
        (_, Some(slot)) => say!("arrived {arrived}, booked {at}", arrived, at = time(slot.start)),
        (Rank::Arrival, _) => say!("arrived {arrived}", arrived),
        (Rank::Estimate, _) => say!("estimate {time}", time = time(rank)),
        (Rank::TimeLeft, _) => say!("{time} left", time = time(rank)),
        (Rank::Priority, _) => say!("P{priority}", priority = rank),
        (Rank::Turn, _) => say!("joined {at}", at = time(job.joined)),
        (Rank::Level, _) => {
            say!("{time} of slice left", time = time(view.model.slices[job.level] - job.slice_used))
        }
        (Rank::Share, _) => say!("{owner} holds {share}", owner = view.owner_name(task), share = share(rank)),
    };
    let detail = say!(
        "{task} arrived at {arrived}, has stood in line since {since}, and has {left} left.",
        task = view.name(task),
        arrived,
        since = time(job.joined),
        left = time(job.left)
    );
    entry(view, task, note, detail)
}

pub(super) fn note(view: &Context) -> String {
    if view.run.is_finished() && view.run.steps > 0 {
        return say!("The run is over. Play it again, or step back, to watch the line.");
    }
    rule(view)
}

/// What orders the line.
pub(super) fn rule(view: &Context) -> String {
    match (view.model.rank, view.state.books) {
        (_, Books::Candidates) => {
            say!("The earliest arrival goes first, but another may pass if it cannot delay it.")
        }
        (_, Books::Calendar) => {
            say!("Each task starts at its reserved time. The earliest arrival reserves first.")
        }
        _ if view.state.script.is_some() => say!("The script chooses. A tie goes to the earliest arrival."),
        (Rank::Arrival, _) => say!("The earliest arrival goes first."),
        (Rank::Estimate, _) => say!("The shortest estimate goes first. A tie goes to the earlier arrival."),
        (Rank::TimeLeft, _) => say!("The least time left goes first. A tie goes to the earlier arrival."),
        (Rank::Priority, _) => say!("Priority 1 goes first. A tie goes to the earlier arrival."),
        (Rank::Turn, _) => {
            say!("The first to join goes first. An arrival joins before a task whose slice ends then.")
        }
        (Rank::Level, _) => say!("The highest level goes first, and within a level the first to join."),
        (Rank::Share, _) => {
            say!("The owner with the least dominant share goes first, if its next task fits.")
        }
    }
}
