//! Satisfaction over time and by priority.

use super::figures::{Figures, Progress, Tally};
use super::numbers::share;
use crate::base::measure::Measure;
use crate::base::words::grouped;
use crate::labs::queue::model::Model;
use crate::picture::chart::{Body, Chart, Lines, Look, Paint, Scale, Series, Stack, Stacks, Stroke, merge};
use crate::scenario::link::Selection;

const MOST_POINTS: usize = 150;
const MOST_LINES: usize = 5;

fn satisfaction_scale(title: String, least: f64) -> Scale {
    Scale { title, measure: Measure::Share, range: Some((least, 1.0)), ..Scale::default() }
}

fn chart(model: &Model, figures: &Figures, name: &str, title: &str, body: Body) -> Chart {
    let mut chart = Chart::new(name, title, &model.cluster.scenario().currency, body);
    if figures.all.tasks == 0 {
        chart.notes.push(say!("No task has finished yet."));
    } else if !model.has_deadlines() {
        chart.notes.push(say!("No task has a deadline, so all are satisfied."));
    }
    chart
}

/// The mean over the tasks that have finished by each time from `start` on.
pub(super) fn over_time(
    model: &Model,
    progress: &Progress,
    selection: &Selection,
    start: f64,
) -> (Figures, Chart) {
    let priorities = if model.priorities.len() > 1 { &model.priorities[..] } else { &[] };
    let line = |name, paint, stroke| Series { name, paint, stroke, points: Vec::new() };
    let of_class =
        |(index, priority)| line(say!("P{priority}", priority), Paint::Series(index), Stroke::Steps);
    let mut series: Vec<Series> = priorities.iter().take(MOST_LINES).enumerate().map(of_class).collect();
    let mut all = line(say!("All"), Paint::Neutral, Stroke::Steps);

    let finished = progress.finished.len();
    let spacing = finished.div_ceil(merge::most(selection, MOST_POINTS));
    let figures = Figures::watching(model, progress, |figures| {
        if (finished - figures.all.tasks).is_multiple_of(spacing) {
            let tallies = figures.classes.iter().map(|(_, tally)| tally);
            for (line, tally) in series.iter_mut().zip(tallies).chain([(&mut all, &figures.all)]) {
                line.points.pop_if(|(time, _)| *time == figures.all.last_finish);
                line.points.extend(tally.satisfaction().map(|mean| (figures.all.last_finish, mean)));
            }
        }
    });
    series.push(all);
    // A line of one point would be invisible.
    series
        .iter_mut()
        .filter(|line| line.points.len() == 1)
        .for_each(|line| line.stroke = Stroke::StepsWithDots);
    series.retain(|line| !line.points.is_empty());

    let range = (progress.now > start).then_some((start, progress.now));
    let x = Scale { title: say!("Time"), measure: Measure::Seconds, range, ..Scale::default() };
    let lowest = series.iter().flat_map(|line| &line.points).map(|point| point.1).fold(0.9, f64::min);
    let lines = Lines {
        x,
        y: satisfaction_scale(say!("Mean so far"), (lowest * 5.0).floor() / 5.0),
        series,
        ..Lines::default()
    };
    let mut chart = chart(model, &figures, "satisfaction", &say!("Satisfaction"), Body::Lines(lines));
    if priorities.len() > MOST_LINES {
        chart.notes.push(say!("The {most} highest priorities have a line.", most = MOST_LINES));
    }
    (figures, chart)
}

pub(super) fn by_priority(model: &Model, figures: &Figures) -> Chart {
    let stack = |name: String, paint, tally: &Tally| {
        let mean = tally.satisfaction()?;
        let detail = say!(
            "{name}: mean satisfaction {mean}, with {on_time} of {count} task on time."
                | "{name}: mean satisfaction {mean}, with {on_time} of {count} tasks on time.",
            count = tally.tasks,
            name,
            mean = share(mean),
            on_time = grouped(tally.on_time)
        );
        let parts = vec![(mean, Look { paint, detail, ..Look::default() })];
        Some(Stack { name, parts, capacity: Some(1.0), total: share(mean), machine: None })
    };
    let classes = figures.distinct_classes().iter().enumerate();
    let rows = classes.map(|(index, (priority, tally))| {
        stack(say!("Priority {priority}", priority), Paint::Series(index), tally)
    });
    let rows = rows.chain([stack(say!("All"), Paint::Neutral, &figures.all)]).flatten().collect();
    let stacks = Stacks { x: satisfaction_scale(say!("Mean satisfaction"), 0.0), rows, ..Stacks::default() };
    chart(model, figures, "priorities", &say!("Satisfaction by priority"), Body::Stacks(stacks))
}
