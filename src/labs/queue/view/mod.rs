//! What people see of a run. It is made from the state and the history, and only when it is asked for.

mod context;
mod core_lanes;
mod dispatch;
mod figures;
pub(super) mod line;
mod numbers;
pub(super) mod picture;
mod queues;
mod results;
mod satisfaction;
mod sentence;
mod story;
mod table;
mod timeline;
mod waiting;

use super::model::Order;
use super::run::{Line, Run, Step};
use crate::labs::{Capacity, LabPicture, Picture, Pseudocode, UnscheduledList, Views};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use context::Context;
use figures::{Figures, Progress};
use picture::QueuePicture;
use std::rc::Rc;

impl Views for Run {
    fn picture(&self, selection: &Selection) -> Picture {
        Context::with(self, selection, picture_of)
    }

    fn capacity(&self) -> Capacity<'_> {
        Capacity::Cores(&self.model.cluster)
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        Context::with(self, selection, |view| {
            let (figures, over_time) = satisfaction_over_time(view);
            vec![timeline::chart(view), over_time, satisfaction::by_priority(view.model, &figures)]
        })
    }
}

fn satisfaction_over_time(view: &Context) -> (Figures, Chart) {
    let progress = Progress::of_dispatch(view.run, view.past);
    satisfaction::over_time(view.model, &progress, &view.selection, timeline::span(view).0)
}

fn picture_of(view: &Context) -> Picture {
    let (figures, over_time) = satisfaction_over_time(view);
    let numbers = match view.run.latest {
        Step::Nothing => table::beginning(view),
        Step::Arrived { .. } => table::batch(view),
        Step::Dispatched(offer) => dispatch::predictions(view, offer),
        Step::Started(start) => table::queue(view, start),
        Step::Finished(..) => table::results(view, &figures),
    };
    let (queues, queues_note) = queues::all(view);
    let own = QueuePicture {
        clock: numbers::time(view.run.now),
        metrics: figures.of(&figures.all).into(),
        timeline: timeline::chart(view).into(),
        over_time: over_time.into(),
        // The panel's own switch says which view it is.
        by_priority: Chart { title: say!("Satisfaction"), ..satisfaction::by_priority(view.model, &figures) }
            .into(),
        selected: view.selected_task.map(|task| story::of_task(view, task)),
        queues,
        queues_note,
        table: numbers.table.into(),
        tie: numbers.tie,
        predicted_finish: numbers.predicted.map(|offer| offer.finish),
    };
    Picture {
        sentence: sentence::of_step(view, &figures, numbers.predicted),
        notes: results::notes(view.model),
        unscheduled: UnscheduledList::new(&view.model.cluster, &view.model.unscheduled),
        pseudocode: pseudocode(view.run),
        choice: numbers.choice,
        lab: LabPicture::Queue(Rc::new(own)),
    }
}

fn pseudocode(run: &Run) -> Pseudocode {
    let sort = match run.model.order {
        Order::Joined => say!(const "  keep its queue in the order of joining"),
        Order::Priority => say!(const "  sort its queue by priority"),
        Order::AgedPriority => say!(const "  age its queue's priorities, and sort by them"),
        Order::SlackPriority => {
            say!(const "  raise its queue's priorities as slack runs out, and sort by them")
        }
        Order::DueTime => say!(const "  sort its queue by due time"),
    };
    let mut lines = vec![(Line::Arrive, say!(const "when a batch arrives:"))];
    lines.extend(run.rules.pseudocode);
    lines.push((Line::Wake, say!(const "when a task joins or finishes on a machine:")));
    lines.push((Line::Sort, sort));
    lines.push((Line::StartHead, say!(const "  while the head fits, start it")));
    if run.model.backfills {
        lines.push((Line::Backfill, say!(const "  start any other that fits and cannot delay the head")));
    }
    let current = match run.latest {
        Step::Nothing => None,
        Step::Arrived { .. } => Some(Line::Arrive),
        Step::Dispatched(_) => Some(Line::Send),
        Step::Finished(..) => Some(Line::Wake),
        Step::Started(start) if start.is_backfill() => Some(Line::Backfill),
        Step::Started(_) => Some(Line::StartHead),
    };
    Pseudocode::named(&lines, current)
}
