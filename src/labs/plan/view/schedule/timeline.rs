//! Lanes with boots, transfers, billed idle time, dependency arrows and the critical path.

use super::extras;
use super::links::Links;
use super::usage::{Item, Usage};
use crate::base::number::equal;
use crate::base::units::{Units, exact_seconds};
use crate::base::words::task_count;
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

pub(super) fn chart(cluster: &Cluster, schedule: &Schedule, all: &[Usage], selection: &Selection) -> Chart {
    let usages = &all[..all.len().min(MOST_LANES)];
    let runs = &schedule.runs;
    let makespan = schedule.point.makespan;
    let currency = &cluster.scenario().currency;
    let links = Links::new(cluster, runs);
    let paid_until = usages.iter().map(|usage| idle_span(usage).1).fold(makespan, f64::max);
    let end = if makespan > 0.0 { paid_until.min(LONGEST_AXIS * makespan) } else { paid_until };
    let has_dependencies = links.all().next().is_some();
    let painter = Painter {
        cluster,
        runs,
        units: Units::telling_apart(currency, usages.iter().map(|usage| (0.0, usage.total()))),
        critical: if has_dependencies { links.critical() } else { Vec::new() },
        selected: selection.task,
        window: merge::window(selection.window, end),
        most: merge::most(selection, merge::most_per_lane(5 * usages.len())),
        makespan,
    };

    let pins = |(lane, usage): (usize, &Usage)| {
        let name = cluster.machine_name(usage.machine);
        extras::pins(usage, lane, painter.window, |run| painter.task(run, &name))
    };
    let mut marks: Vec<Mark> = usages.iter().enumerate().flat_map(pins).collect();
    let has_pins = !marks.is_empty();
    let detail = say!("Finish time (makespan): {time}.", time = exact_seconds(makespan));
    let look = Look { detail, ..Look::default() };
    marks.extend((makespan > 0.0).then(|| Mark { at: makespan, look, ..Mark::default() }));
    let is_crowded = links.all().nth(MOST_ARROWS).is_some();
    let dependencies = if is_crowded { painter.main_dependencies(&links) } else { links.all().collect() };
    let lanes = Lanes {
        lanes: usages.iter().map(|usage| painter.lane(usage)).collect(),
        end,
        window: selection.window,
        marks,
        arrows: dependencies.into_iter().filter_map(|pair| painter.arrow(usages, pair)).collect(),
        ..Lanes::default()
    };

    let mut chart = Chart::new("timeline", &say!("Timeline"), currency, Body::Lanes(lanes));
    chart.legend.push(extras::idle_key());
    chart.legend.extend([Item::Boot, Item::Transfer, Item::Idle].iter().filter_map(|item| item.key(usages)));
    if has_dependencies {
        chart.legend.push(Key::Area(Paint::Accent, Texture::Thin, say!("critical path")));
        chart.legend.push(Key::Arrow(Paint::Neutral, say!("waits across machines")));
    }
    chart.legend.push(Key::Mark(Paint::Neutral, Symbol::Rule, say!("finish time (makespan)")));
    chart.legend.extend(has_pins.then(extras::pin_key));
    let unused = if cluster.scenario().plan.elastic { 0 } else { cluster.machines().len() - all.len() };
    let undrawn = all.len() - usages.len();
    let is_merged = usages.iter().any(|usage| usage.runs.len() > painter.most);
    let notes = [
        all.is_empty().then(|| say!("No task is placed.")),
        (unused > 0 && !all.is_empty())
            .then(|| say!("{unused} machine is unused." | "{unused} machines are unused.", unused)),
        is_merged.then(|| say!("A grey bar stands for several tasks.")),
        is_crowded.then(|| say!("Arrows: the critical path's, and a selected task's.")),
        (paid_until > end).then(|| say!("Billed idle time goes on past the edge.")),
        (undrawn > 0).then(|| {
            say!(
                "Not drawn: {undrawn} more machine in use." | "Not drawn: {undrawn} more machines in use.",
                undrawn
            )
        }),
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
    runs: &'a [Run],
    units: Units,
    /// Rising indices of runs.
    critical: Vec<usize>,
    selected: Option<u32>,
    window: (f64, f64),
    most: usize,
    makespan: f64,
}

impl Painter<'_> {
    fn lane(&self, usage: &Usage) -> Lane {
        let machine = Tag::machine(self.cluster, usage.machine);
        let overhead = |item: Item, (start, finish): (f64, f64)| {
            let look = item.look(say!(
                "{machine}, {item}: {seconds}, for {cost}.",
                machine = machine.name,
                item = item.name(),
                seconds = exact_seconds(usage.seconds(item)),
                cost = self.units.exact_money(usage.cost(item))
            ));
            (finish > start).then_some(Bar { start, finish, look })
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
            _ => merge::many(task_count(runs.len())),
        }));
        bars.extend(transfers);
        bars.extend(overhead(Item::Idle, idle_span(usage)));
        let critical = self.critical.iter().map(|&run| self.runs[run]);
        let critical: Vec<Run> = critical.filter(|run| run.machine == usage.machine).collect();
        bars.extend(merge::bars(&critical, self.window, self.most, whole, |_| Look {
            paint: Paint::Accent,
            texture: Texture::Thin,
            detail: say!("On the critical path: any delay here delays the finish."),
            ..Look::default()
        }));
        Lane {
            name: machine.name.clone(),
            is_part: false,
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
            detail: say!(
                "{task} on {machine}: {length}, from {from} to {to}.",
                task = tag.name,
                machine,
                length,
                from,
                to
            ),
            is_current: self.selected == Some(tag.id),
            task: Some(tag),
            ..Look::default()
        }
    }

    fn transfer(&self, run: &Run) -> Option<Bar> {
        let seconds = transfer_seconds(self.cluster, run.task, run.machine);
        (seconds > 0.0).then(|| {
            let task = self.cluster.task_name(run.task);
            let [length, start] = [seconds, run.start].map(exact_seconds);
            let detail =
                say!("Sending the input of {task} takes {length}, from {start}.", task, length, start);
            Bar { start: run.start, finish: run.start + seconds, look: Item::Transfer.look(detail) }
        })
    }

    fn is_selected(&self, run: usize) -> bool {
        Some(self.runs[run].task.0) == self.selected
    }

    fn is_critical(&self, (from, to): (usize, usize)) -> bool {
        self.critical.binary_search(&to).is_ok() && equal(self.runs[from].finish, self.runs[to].start)
    }

    /// Those on the critical path, and those of the selected task.
    fn main_dependencies(&self, links: &Links) -> Vec<(usize, usize)> {
        let selected = (0..self.runs.len()).find(|&run| self.is_selected(run));
        let of_selected =
            selected.into_iter().flat_map(|run| links.around(run)).filter(|&pair| !self.is_critical(pair));
        links.between(&self.critical).take(MOST_ARROWS).chain(of_selected.take(MOST_ARROWS)).collect()
    }

    fn arrow(&self, usages: &[Usage], pair: (usize, usize)) -> Option<Arrow> {
        let from = &self.runs[pair.0];
        let to = &self.runs[pair.1];
        // Along one machine an arrow would strike through the names, and the order of the bars says as much.
        if from.machine == to.machine && !self.is_selected(pair.0) && !self.is_selected(pair.1) {
            return None;
        }
        let lane_of = |run: &Run| usages.iter().position(|usage| usage.machine == run.machine);
        let [earlier, later] = [from, to].map(|run| self.cluster.task_name(run.task));
        let look = Look {
            paint: if self.is_critical(pair) { Paint::Accent } else { Paint::Neutral },
            detail: say!("{later} waits for {earlier}.", later, earlier),
            ..Look::default()
        };
        Some(Arrow { from: (lane_of(from)?, from.finish), to: (lane_of(to)?, to.start), look })
    }
}
