//! What has become of each task: the table that students fill in, and one task's story.

use super::context::{Context, is_run, stints};
use crate::base::words::{grouped, paragraph};
use crate::labs::queue::view::context::page_of;
use crate::labs::queue::view::figures::Finished;
use crate::labs::queue::view::numbers::{far_origin, plain, time};
use crate::picture::step_table::{Cell, Column, Row, StepTable};
use crate::scenario::TaskId;
use std::collections::BTreeMap;

pub(super) const MOST_ROWS: usize = 50;

pub(super) fn table(view: &Context, recorded: &[Finished]) -> StepTable {
    let centre = view.selected_task().or(view.subject()).map_or(0, TaskId::index);
    let all = view.base.cluster.tasks().len();
    let page = page_of(centre, all, MOST_ROWS);
    let finished = &view.progress.finished;
    let on_page = finished.iter().filter(|done| page.contains(&done.task.index()));
    let done: BTreeMap<TaskId, &Finished> = on_page.map(|done| (done.task, done)).collect();
    let mut first_starts = BTreeMap::new();
    for stint in stints(view.state).filter(|stint| page.contains(&stint.task.index()) && is_run(stint)) {
        first_starts.entry(stint.task).or_insert(stint.start);
    }

    let row = |task: TaskId| {
        let mut cells = cells(view, task, done.get(&task).copied(), first_starts.get(&task).copied());
        cells.extend((!recorded.is_empty()).then(|| number(view.base.cluster.task(task).recorded_wait)));
        Row { task: Some(view.tag(task)), ..Row::new(cells) }
    };
    let mean = |of: &[Finished], value: fn(&Finished) -> f64| {
        let sum: f64 = of.iter().map(value).sum();
        let working = format!("{} ÷ {}", plain(sum), grouped(of.len()));
        if of.is_empty() { number(None) } else { Cell::new(plain(sum / of.len() as f64), working) }
    };
    let mut means = vec![
        say!("Mean").into(),
        Cell::default(),
        mean(finished, |done| done.seconds),
        Cell::default(),
        mean(finished, Finished::turnaround),
        mean(finished, |done| done.wait),
        mean(finished, |done| done.first_start - done.arrival),
    ];
    means.extend((!recorded.is_empty()).then(|| mean(recorded, |done| done.wait)));

    let mut columns = vec![
        Column::name(say!("Task")),
        Column::number(say!("Arrival")),
        Column::number(say!("Burst")).meaning(say!("Its run time")),
        Column::number(say!("Finish")),
        Column::number(say!("Turnaround")).meaning(say!("Finish less arrival")),
        Column::number(say!("Waiting")).meaning(say!("Turnaround less burst")),
        Column::number(say!("Response")).meaning(say!("First start less arrival")),
    ];
    columns.extend(
        (!recorded.is_empty()).then(|| Column::number(say!("Recorded wait")).meaning(say!("In the log"))),
    );
    let cut = say!(
        "{shown} of {all} are shown; the means are of all that have finished.",
        shown = page.len(),
        all = grouped(all)
    );
    let origin =
        far_origin(view.base).map(|at| say!("Times count from the first arrival, at {at}.", at = time(at)));
    StepTable {
        title: if view.run.is_finished() { say!("Results, in seconds") } else { say!("So far, in seconds") },
        columns,
        note: paragraph([origin, (page.len() < all).then_some(cut)]),
        rows: page
            .map(|id| TaskId(id as u32))
            .filter(|&task| view.base.spec_of(task).can_run)
            .map(row)
            .collect(),
        totals: Some(Row::new(means)),
    }
}

fn number(seconds: Option<f64>) -> Cell {
    seconds.map_or("–".into(), plain).into()
}

fn difference(larger: f64, smaller: f64, result: f64) -> Cell {
    Cell::new(plain(result), format!("{} − {} = {}", plain(larger), plain(smaller), plain(result)))
}

fn cells(view: &Context, task: TaskId, done: Option<&Finished>, first_start: Option<f64>) -> Vec<Cell> {
    let origin = far_origin(view.base).unwrap_or(0.0);
    let arrival = view.arrival(task) - origin;
    let unknown = || number(None);
    vec![
        view.name(task).into(),
        number(Some(arrival)),
        number(Some(done.map_or(view.model.spec(task).seconds, |done| done.seconds))),
        number(done.map(|done| done.finish - origin)),
        done.map_or_else(unknown, |done| difference(done.finish - origin, arrival, done.turnaround())),
        done.map_or_else(unknown, |done| difference(done.turnaround(), done.seconds, done.wait)),
        first_start
            .map_or_else(unknown, |start| difference(start - origin, arrival, start - origin - arrival)),
    ]
}

/// All that has happened to a task so far.
pub(super) fn story(view: &Context, id: TaskId) -> String {
    let task = view.name(id);
    let unscheduled = &view.base.unscheduled;
    if let Ok(index) = unscheduled.binary_search_by_key(&id, |left| left.task) {
        return say!("{task} cannot run: {reason}.", task, reason = unscheduled[index].reason);
    }
    let estimate = time(view.model.spec(id).estimate);
    let arrival = say!(
        "{task} arrives at {at}, with an estimate of {estimate}.",
        task,
        at = time(view.arrival(id)),
        estimate
    );
    let runs = || stints(view.state).filter(|stint| stint.task == id && is_run(stint));
    let start = runs().next().map(|first| {
        say!(
            "It starts at {at}, and has {count} run." | "It first starts at {at}, and has {count} runs.",
            count = runs().count(),
            at = time(first.start)
        )
    });
    let done = view.progress.finished.iter().find(|done| done.task == id);
    let finish = done.map(|done| {
        say!("It finishes at {at}, having waited {wait}.", at = time(done.finish), wait = time(done.wait))
    });
    paragraph([Some(arrival), start, finish])
}
