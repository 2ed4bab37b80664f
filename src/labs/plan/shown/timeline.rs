//! Lanes with boots, transfers, billed idle time, dependency arrows and the critical path.

use super::links::Links;
use super::{Item, Usage, extras};
use crate::base::number::equal;
use crate::base::units::{Units, exact_seconds};
use crate::base::words::{agreeing, counted};
use crate::picture::Tag;
use crate::picture::chart::{
    Arrow, Bar, Body, Chart, Key, Lane, Lanes, Look, Mark, Paint, Symbol, Texture, merge,
};
use crate::scenario::Cluster;
use crate::scenario::link::Selection;
use crate::schedule::bill::transfer_seconds;
use crate::schedule::{Run, Schedule};

const MOST_LANES: usize = 100;
/// With more dependencies, arrows for all would hide the tasks.
const MOST_ARROWS: usize = 40;
/// An hour billed for a minute's work must not squash the tasks, so the axis ends by this many makespans.
const LONGEST_AXIS: f64 = 1.5;

pub fn chart(cluster: &Cluster, schedule: &Schedule, all: &[Usage], selection: &Selection) -> Chart {
    let (usages, runs, makespan) =
        (&all[..all.len().min(MOST_LANES)], &schedule.runs, schedule.point.makespan);
    let (currency, links) = (&cluster.scenario().currency, Links::new(cluster, runs));
    let paid_until = usages.iter().map(|usage| idle_span(usage).1).fold(makespan, f64::max);
    let end = if makespan > 0.0 { paid_until.min(LONGEST_AXIS * makespan) } else { paid_until };
    let has_dependencies = links.all().next().is_some();
    let on_path = if has_dependencies { links.critical() } else { Vec::new() };
    let path: Vec<usize> = (0..on_path.len()).filter(|&run| on_path[run]).collect();
    let painter = Painter {
        cluster,
        units: Units::telling_apart(currency, usages.iter().map(|usage| (0.0, usage.total()))),
        critical: path.iter().map(|&index| runs[index]).collect(),
        selected: selection.task,
        window: merge::window(selection.window, end),
        most: merge::most(selection, merge::most_per_lane(5 * usages.len())),
        makespan,
    };

    let is_critical = |&(from, to): &(usize, usize)| on_path[to] && equal(runs[from].finish, runs[to].start);
    let mut pairs: Vec<(usize, usize)> = links.all().take(MOST_ARROWS + 1).collect();
    let is_crowded = pairs.len() > MOST_ARROWS;
    if is_crowded {
        pairs = links.between(&path, MOST_ARROWS);
        let selected = runs.iter().position(|run| Some(run.task.0) == selection.task);
        pairs.extend(
            selected
                .into_iter()
                .flat_map(|run| links.around(run))
                .filter(|pair| !is_critical(pair))
                .take(MOST_ARROWS),
        );
    }
    // Along one machine an arrow would strike through the names, and the order of the bars says as much.
    let is_selected = |run: usize| Some(runs[run].task.0) == selection.task;
    pairs
        .retain(|&(from, to)| runs[from].machine != runs[to].machine || is_selected(from) || is_selected(to));
    let lane_of = |run: &Run| usages.iter().position(|usage| usage.machine == run.machine);
    let arrow = |pair: &(usize, usize)| {
        let (from, to) = (&runs[pair.0], &runs[pair.1]);
        let detail = format!("{} waits for {}.", cluster.task_name(to.task), cluster.task_name(from.task));
        let look = Look {
            paint: if is_critical(pair) { Paint::Accent } else { Paint::Neutral },
            detail,
            ..Look::default()
        };
        Some(Arrow { from: (lane_of(from)?, from.finish), to: (lane_of(to)?, to.start), look })
    };
    let finish =
        Look { detail: format!("Finish time (makespan): {}.", exact_seconds(makespan)), ..Look::default() };
    let pins = |(lane, usage): (usize, &Usage)| {
        let name = cluster.machine_name(usage.machine);
        extras::pins(usage, lane, painter.window, |run| painter.task(run, &name))
    };
    let mut marks: Vec<Mark> = usages.iter().enumerate().flat_map(pins).collect();
    let has_pins = !marks.is_empty();
    marks.extend((makespan > 0.0).then(|| Mark { at: makespan, look: finish, ..Mark::default() }));
    let lanes = Lanes {
        lanes: usages.iter().map(|usage| painter.lane(usage)).collect(),
        end,
        window: selection.window,
        marks,
        arrows: pairs.iter().filter_map(arrow).collect(),
        ..Lanes::default()
    };

    let mut chart = Chart::new("timeline", "Timeline", currency, Body::Lanes(lanes));
    chart.legend.push(extras::idle_key());
    chart.legend.extend([Item::Boot, Item::Transfer, Item::Idle].iter().filter_map(|item| item.key(usages)));
    if has_dependencies {
        chart.legend.push(Key::Area(Paint::Accent, Texture::Thin, "critical path".into()));
        chart.legend.push(Key::Arrow(Paint::Neutral, "waits across machines".into()));
    }
    chart.legend.push(Key::Mark(Paint::Neutral, Symbol::Rule, "finish time (makespan)".into()));
    chart.legend.extend(has_pins.then(extras::pin_key));
    let unused = cluster.machines().len() - all.len();
    let notes = [
        all.is_empty().then(|| "No task is placed.".into()),
        (unused > 0 && !all.is_empty())
            .then(|| format!("{} {} unused.", counted(unused, "machine"), agreeing(unused, "is", "are"))),
        usages
            .iter()
            .any(|usage| usage.runs.len() > painter.most)
            .then(|| "A grey bar stands for several tasks.".into()),
        is_crowded.then(|| "Arrows: the critical path's, and a selected task's.".into()),
        (paid_until > end).then(|| "Billed idle time goes on past the edge.".into()),
        (all.len() > MOST_LANES)
            .then(|| format!("Not drawn: {} in use.", counted(all.len() - MOST_LANES, "more machine"))),
    ];
    chart.notes = notes.into_iter().flatten().collect();
    chart
}

/// What rounding adds to the bill, drawn after the machine's last task.
fn idle_span(usage: &Usage) -> (f64, f64) {
    let last = usage.runs.last().map_or(0.0, |run| run.finish);
    (last, last + usage.seconds(Item::Idle))
}

struct Painter<'a> {
    cluster: &'a Cluster,
    units: Units,
    critical: Vec<Run>,
    selected: Option<u32>,
    window: (f64, f64),
    most: usize,
    makespan: f64,
}

impl Painter<'_> {
    fn lane(&self, usage: &Usage) -> Lane {
        let machine = Tag::machine(self.cluster, usage.machine);
        let overhead = |item: Item, (start, finish): (f64, f64)| {
            let (seconds, cost) =
                (exact_seconds(usage.seconds(item)), self.units.exact_money(usage.cost(item)));
            let look = item.look(format!("{}, {}: {seconds}, for {cost}.", machine.name, item.name()));
            (finish > start).then(|| Bar { start, finish, look })
        };
        let whole = |run: &Run| (run.start, run.finish);
        let mut bars = extras::idle_bars(usage, &machine.name, self.makespan, self.window, self.most);
        bars.extend(overhead(Item::Boot, (0.0, usage.seconds(Item::Boot))));
        let mut transfers = Vec::new();
        bars.extend(merge::bars(&usage.runs, self.window, self.most, whole, |runs| match runs {
            [run] => {
                transfers.extend(self.transfer(run));
                self.task(run, &machine.name)
            }
            _ => merge::many(say!("{count} task" | "{count} tasks", count = runs.len())),
        }));
        bars.extend(transfers);
        bars.extend(overhead(Item::Idle, idle_span(usage)));
        let critical: Vec<Run> =
            self.critical.iter().filter(|run| run.machine == usage.machine).copied().collect();
        bars.extend(merge::bars(&critical, self.window, self.most, whole, |_| Look {
            paint: Paint::Accent,
            texture: Texture::Thin,
            detail: "On the critical path: any delay here delays the finish.".into(),
            ..Look::default()
        }));
        Lane {
            name: machine.name.clone(),
            machine: Some(machine),
            bars,
            total: self.units.money(usage.total()),
        }
    }

    fn task(&self, run: &Run, machine: &str) -> Look {
        let tag = Tag::task(self.cluster, run.task);
        let sent = run.start + transfer_seconds(self.cluster, run.task, run.machine);
        let [length, from, to] =
            [self.cluster.seconds(run.task, run.machine).unwrap_or(0.0), sent, run.finish].map(exact_seconds);
        Look {
            paint: Paint::Task(tag.row),
            label: tag.name.clone(),
            detail: format!("{} on {machine}: {length}, from {from} to {to}.", tag.name),
            is_current: self.selected == Some(tag.id),
            task: Some(tag),
            ..Look::default()
        }
    }

    fn transfer(&self, run: &Run) -> Option<Bar> {
        let seconds = transfer_seconds(self.cluster, run.task, run.machine);
        (seconds > 0.0).then(|| {
            let (name, [length, start]) =
                (self.cluster.task_name(run.task), [seconds, run.start].map(exact_seconds));
            let look =
                Item::Transfer.look(format!("Sending the input of {name} takes {length}, from {start}."));
            Bar { start: run.start, finish: run.start + seconds, look }
        })
    }
}
