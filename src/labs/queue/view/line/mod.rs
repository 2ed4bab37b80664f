//! What people see of a run with one shared line.

mod context;
mod order;
mod outcomes;
pub(crate) mod picture;
mod results;
mod sentence;
mod shares;
mod table;
mod timeline;
mod trends;

use super::figures::Figures;
use super::numbers::time;
use super::satisfaction;
use crate::labs::queue::run::line::{Books, Line, LineRun, Reason, Step};
use crate::labs::{Capacity, LabPicture, Picture, Pseudocode, UnscheduledList, Views};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::schedule::Metric;
use context::Context;
use picture::LinePicture;
use std::rc::Rc;

impl Views for LineRun {
    fn picture(&self, selection: &Selection) -> Picture {
        let view = &Context::new(self, selection);
        let figures = Figures::new(view.base, &view.progress);
        let recorded = view.recorded();
        let (table, choice) = table::of_step(view);
        let own = LinePicture {
            clock: time(self.state.now),
            metrics: telling(view, &figures),
            timeline: timeline::chart(view).into(),
            results: outcomes::table(view, &recorded).into(),
            groups: order::groups(view),
            line_note: order::note(view),
            selected: view.selected_task().map(|task| outcomes::story(view, task)),
            table: table.into(),
            shares: (self.state.books == Books::Shares).then(|| shares::chart(view).into()),
            trends: trends::charts(view, &recorded).map(Rc::new).into(),
            is_log: !recorded.is_empty() || view.base.runnable > outcomes::MOST_ROWS,
        };
        Picture {
            sentence: sentence::of_step(view),
            notes: results::notes(view, &recorded),
            unscheduled: UnscheduledList::new(&view.base.cluster, &self.unscheduled()),
            pseudocode: Pseudocode::named(self.rules.pseudocode, line_of(&self.latest)),
            choice,
            lab: LabPicture::Line(Rc::new(own)),
        }
    }

    fn capacity(&self) -> Capacity<'_> {
        Capacity::Cores(&self.state.model.base.cluster)
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let view = &Context::new(self, selection);
        let mut charts = vec![timeline::chart(view)];
        charts.extend(trends::charts(view, &view.recorded()));
        let holds_any = self.state.books == Books::Shares && !self.state.running.is_empty();
        charts.extend(holds_any.then(|| shares::chart(view)));
        if view.base.has_deadlines() {
            let start = timeline::span(view).0;
            let (figures, over_time) = satisfaction::over_time(view.base, &view.progress, selection, start);
            charts.extend([over_time, satisfaction::by_priority(view.base, &figures)]);
        }
        charts
    }
}

/// The metrics that this scenario and policy give a meaning.
fn telling(view: &Context, figures: &Figures) -> Vec<Metric> {
    let [_, on_time, _, wait, _, utilisation] = figures.of(&figures.all);
    let [turnaround, response, slowdown, preemptions, fairness] = figures.overall.clone();
    let interrupts =
        view.run.rules.pseudocode.iter().any(|(line, _)| matches!(line, Line::Interrupt | Line::SliceEnd));
    let shown = [
        (turnaround, true),
        (wait, true),
        (response, interrupts),
        (preemptions, interrupts),
        (slowdown, !interrupts || view.base.runnable > outcomes::MOST_ROWS),
        (fairness, !view.base.owners.is_empty()),
        (on_time, view.base.has_deadlines()),
        (utilisation, !interrupts && view.state.books != Books::Shares),
    ];
    shown.into_iter().filter_map(|(metric, is_shown)| is_shown.then_some(metric)).collect()
}

fn line_of(step: &Step) -> Option<Line> {
    Some(match step {
        Step::Nothing => return None,
        Step::Arrived { .. } => Line::Arrive,
        Step::Reserved(reserved) if reserved.before.is_some() => Line::MoveForward,
        Step::Reserved(_) => Line::Reserve,
        Step::Started(start) => match start.reason {
            Reason::Interrupts(_) => Line::Interrupt,
            Reason::Backfills(_) => Line::Backfill,
            Reason::Head | Reason::Reserved | Reason::Share(_) | Reason::Scored(_) => Line::Start,
        },
        Step::Waited(_) => Line::Wait,
        Step::SliceEnded(end) if end.goes_on => Line::GoOn,
        Step::SliceEnded(_) => Line::SliceEnd,
        Step::Boosted(_) => Line::Boost,
        Step::Finished { .. } => Line::Finish,
    })
}
