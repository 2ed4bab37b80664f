//! The timeline: a lane for each machine, the arrows between them, and what they mean.

use super::arrows::Arrows;
use super::extras;
use super::lane::{Painter, lease_key, rounding_span};
use super::links::Links;
use super::usage::{Item, Usage};
use crate::base::units::{Units, exact_seconds};
use crate::picture::chart::{Body, Chart, Key, Lanes, Look, Mark, Paint, Symbol, Texture, merge};
use crate::scenario::Cluster;
use crate::scenario::link::Selection;
use crate::schedule::Schedule;

const MOST_LANES: usize = 100;
/// An hour billed for a minute's work must not squash the tasks, so the axis ends by this many makespans.
const LONGEST_AXIS: f64 = 1.5;

pub(super) fn chart(cluster: &Cluster, schedule: &Schedule, all: &[Usage], selection: &Selection) -> Chart {
    let usages = &all[..all.len().min(MOST_LANES)];
    let runs = &schedule.runs;
    let makespan = schedule.point.makespan;
    let scenario = cluster.scenario();
    let links = Links::new(cluster, runs);
    let paid_until = usages.iter().map(|usage| rounding_span(usage).1).fold(makespan, f64::max);
    let end = if makespan > 0.0 { paid_until.min(LONGEST_AXIS * makespan) } else { paid_until };
    let window = merge::window(selection.window, end);
    let has_dependencies = links.all().next().is_some();
    let critical = if has_dependencies { links.critical() } else { Vec::new() };
    let arrows =
        Arrows { cluster, runs, links: &links, critical: &critical, selected: selection.task, window };
    let painter = Painter {
        cluster,
        units: Units::telling_apart(&scenario.currency, usages.iter().map(|usage| (0.0, usage.total()))),
        critical: critical.iter().map(|&run| runs[run]).collect(),
        selected: selection.task,
        window,
        most: merge::most(selection, merge::most_per_lane(5 * usages.len())),
        makespan,
        has_prices: scenario.machines.iter().any(|machine| machine.price > 0.0),
    };

    let pins = |(lane, usage): (usize, &Usage)| {
        let name = cluster.machine_name(usage.machine);
        extras::pins(usage, lane, window, |run| painter.task(run, &name))
    };
    let mut marks: Vec<Mark> = usages.iter().enumerate().flat_map(pins).collect();
    let has_pins = !marks.is_empty();
    let detail = say!("Finish time (makespan): {time}.", time = exact_seconds(makespan));
    let look = Look { detail, ..Look::default() };
    // A textbook's exercise has few tasks and no prices, and is read for its times. A line would cross the last.
    let writes_times = !painter.has_prices && cluster.tasks().len() <= 20 && cluster.machines().len() <= 4;
    marks.extend((makespan > 0.0 && !writes_times).then(|| Mark { at: makespan, look, ..Mark::default() }));
    let lanes = Lanes {
        lanes: usages.iter().map(|usage| painter.lane(usage)).collect(),
        end,
        window: selection.window,
        marks,
        arrows: arrows.between(usages),
        writes_times,
        ..Lanes::default()
    };

    let mut legend = vec![if painter.is_rented() { lease_key() } else { extras::idle_key() }];
    legend.extend(Item::Waiting.key(usages).map(|_| extras::waiting_key()));
    legend.extend([Item::Boot, Item::Transfer, Item::Idle].iter().filter_map(|item| item.key(usages)));
    legend.extend(has_dependencies.then(|| Key::Area(Paint::Accent, Texture::Thin, say!("critical path"))));
    legend.extend(Arrows::keys(&lanes.arrows));
    legend.extend(
        (!writes_times).then(|| Key::Mark(Paint::Neutral, Symbol::Rule, say!("finish time (makespan)"))),
    );
    legend.extend(has_pins.then(extras::pin_key));

    let unused = if scenario.plan.elastic { 0 } else { cluster.machines().len() - all.len() };
    let undrawn = all.len() - usages.len();
    let is_merged = usages.iter().any(|usage| usage.runs.len() > painter.most_tasks());
    let notes = [
        all.is_empty().then(|| say!("No task is placed.")),
        (unused > 0 && !all.is_empty())
            .then(|| say!("{unused} machine is unused." | "{unused} machines are unused.", unused)),
        is_merged.then(|| say!("A grey bar stands for several tasks.")),
        arrows.are_too_many().then(|| {
            if links.flights.is_empty() {
                say!("Arrows: the critical path's, and a selected task's.")
            } else {
                say!("Arrows: the critical path's, a selected task's, and the longest flights.")
            }
        }),
        (paid_until > end).then(|| say!("Billed idle time goes on past the edge.")),
        (undrawn > 0).then(|| {
            say!(
                "Not drawn: {undrawn} more machine in use." | "Not drawn: {undrawn} more machines in use.",
                undrawn
            )
        }),
    ];
    let chart = Chart::new("timeline", &say!("Timeline"), &scenario.currency, Body::Lanes(lanes));
    Chart { legend, notes: notes.into_iter().flatten().collect(), ..chart }
}
