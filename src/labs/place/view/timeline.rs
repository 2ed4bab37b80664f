//! The charts that have time in them.

use super::looks::{breach_key, outage_key};
use crate::base::instant::no_later;
use crate::base::measure::{Measure, time};
use crate::base::words::{grouped, pod_count};
use crate::labs::place::run::{Placing, Stay};
use crate::picture::Tag;
use crate::picture::chart::{
    Bar, Body, Chart, Lane, Lanes, Lines, Look, Paint, Scale, Series, Stroke, Texture, merge,
};
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::Outcome;
use std::collections::BTreeMap;

const MOST_NODES: usize = 60;
/// A node that would need more lanes has one, which counts its pods.
const MOST_LANES: usize = 12;
const MOST_CURVES: usize = 4;
const MOST_POINTS: usize = 600;

/// Copies of one workload that start and end together.
type Batch<'a> = (&'a Stay, u32);

impl Placing {
    pub(super) fn timeline(&self, selection: &Selection) -> Chart {
        let model = &self.model;
        let mut by_node: BTreeMap<usize, Vec<&Stay>> = BTreeMap::new();
        self.stays.iter().for_each(|stay| by_node.entry(stay.run.machine.index()).or_default().push(stay));
        let outages =
            |node: usize| model.outages(node).iter().take_while(|outage| no_later(outage.0, self.now));
        for node in (0..model.node_count()).filter(|&node| outages(node).next().is_some()) {
            by_node.entry(node).or_default();
        }
        let now = model.horizon.filter(|_| self.is_finished()).unwrap_or(self.now);
        // A service runs on, so the axis goes a little past the present.
        let runs_on =
            model.horizon.is_none() && self.stays.iter().any(|stay| stay.run.outcome == Outcome::Running);
        let start = merge::start(model.cluster.first_arrival(), now);
        let end = match now - start {
            ..=0.0 => start + 60.0,
            length if runs_on => start + 1.15 * length,
            _ => now,
        };
        let window = merge::window_from(start, selection.window, end);
        let is_shown = |&(index, (&node, _)): &(usize, (&usize, _))| {
            index < MOST_NODES || selection.machine == Some(node as u32)
        };
        let shown = by_node
            .iter()
            .enumerate()
            .filter(is_shown)
            .map(|(_, (&node, stays))| (node, stays, self.packed(stays)));
        let shown: Vec<_> = shown.collect();
        let most = merge::most_per_lane(shown.iter().map(|node| node.2.as_ref().map_or(1, Vec::len)).sum());
        let most = merge::most(selection, most);
        let mut lanes = Vec::new();
        for (node, stays, packed) in &shown {
            let span = |batch: &Batch| (batch.0.run.start, batch.0.run.finish);
            let drawn = |lane: &Vec<Batch>| {
                merge::bars(lane, window, most, span, |batches| self.batch_look(batches, selection))
            };
            let mut rows: Vec<Vec<Bar>> = match packed {
                Some(packed) => packed.iter().map(drawn).collect(),
                None => vec![head_count(stays, window, most)],
            };
            let down: Vec<_> = outages(*node).copied().collect();
            let look = |down: &[(f64, f64)]| Look {
                texture: Texture::Hatched,
                label: say!("down"),
                detail: say!(
                    "{node} is down from {time}",
                    node = model.node_name(*node),
                    time = time(down[0].0)
                ),
                ..Look::default()
            };
            rows.iter_mut()
                .for_each(|bars| bars.extend(merge::bars(&down, window, most, |&span| span, look)));
            let machine = Tag::machine(&model.cluster, MachineId(*node as u32));
            lanes.extend(rows.into_iter().enumerate().map(|(index, bars)| Lane {
                name: if index == 0 { machine.name.clone() } else { String::new() },
                is_part: index > 0,
                machine: Some(machine.clone()),
                bars,
                ..Lane::default()
            }));
        }
        let mut legend = self.workload_keys();
        legend.extend(self.stays.iter().any(|stay| stay.breaks_a_rule).then(breach_key));
        legend.extend(shown.iter().any(|node| outages(node.0).next().is_some()).then(outage_key));
        let note = match by_node.len() {
            0 => Some(say!("No pod is placed yet.")),
            1..=MOST_NODES => None,
            all => Some(say!(
                "These are the first {shown} of the {all} nodes that have had pods.",
                shown = MOST_NODES,
                all = grouped(all)
            )),
        };
        let now = (!self.is_finished() && now > 0.0).then_some(now);
        let lanes = Lanes { lanes, start, end, window: selection.window, now, ..Lanes::default() };
        let chart = self.chart("timeline", say!("Timeline"), Body::Lanes(lanes));
        Chart { legend, notes: Vec::from_iter(note), ..chart }
    }

    /// One node's stays in lanes without overlap, unless that takes too many.
    fn packed<'a>(&self, stays: &[&'a Stay]) -> Option<Vec<Vec<Batch<'a>>>> {
        let mut batches: BTreeMap<_, Batch> = BTreeMap::new();
        for &stay in stays {
            let run = stay.run;
            let row = self.model.cluster.task_row(stay.run.task);
            // The bits of numbers from 0 up sort as the numbers do.
            let key = (run.start.to_bits(), run.finish.to_bits(), row, stay.breaks_a_rule);
            batches.entry(key).or_insert((stay, 0)).1 += 1;
        }
        let mut lanes: Vec<Vec<Batch>> = vec![Vec::new()];
        for batch in batches.into_values() {
            let is_free = |last: &Batch| last.0.run.finish <= batch.0.run.start;
            match lanes.iter().position(|lane| lane.last().is_none_or(is_free)) {
                Some(lane) => lanes[lane].push(batch),
                None if lanes.len() == MOST_LANES => return None,
                None => lanes.push(vec![batch]),
            }
        }
        Some(lanes)
    }

    fn batch_look(&self, batches: &[Batch], selection: &Selection) -> Look {
        let &[(stay, copies)] = batches else {
            return merge::many(pod_count(batches.iter().map(|batch| batch.1 as usize).sum::<usize>()));
        };
        let look = self.look(stay, copies);
        let pods = &look.detail;
        let start = time(stay.run.start);
        let finish = || time(stay.run.finish);
        let detail = match stay.run.outcome {
            Outcome::Running => say!("{pods}: running since {start}", pods, start),
            Outcome::Done => say!("{pods}: from {start} to {finish}", pods, start, finish = finish()),
            Outcome::Evicted => {
                say!("{pods}: from {start}, evicted at {finish}", pods, start, finish = finish())
            }
            _ => say!("{pods}: from {start}, stopped at {finish}", pods, start, finish = finish()),
        };
        Look { detail, is_current: selection.task == Some(stay.run.task.0), ..look }
    }

    /// Each curve beside the cores that its running pods request.
    pub(super) fn load(&self, selection: &Selection) -> Option<Chart> {
        let cluster = &self.model.cluster;
        let end = self.model.horizon?;
        let tasks = cluster.scenario().tasks.iter().enumerate();
        let scaled: Vec<_> =
            tasks.filter_map(|(row, task)| Some((row, task, task.autoscale.as_deref()?))).collect();
        let start = merge::start(cluster.first_arrival(), end).min(end);
        let mut series = Vec::new();
        for &(row, task, autoscale) in scaled.iter().take(MOST_CURVES) {
            let mut demand = vec![(start, autoscale.demand(start))];
            demand.extend(
                autoscale.load.iter().map(|&[time, cores]| (time, cores)).filter(|point| point.0 >= start),
            );
            demand.push((end, autoscale.demand(end)));
            demand.dedup();
            let own = self.stays.iter().filter(|stay| cluster.task_row(stay.run.task) == row);
            let mut held: Vec<_> =
                counts(own).into_iter().map(|(time, pods)| (time, f64::from(pods) * task.cores)).collect();
            let until = if self.is_finished() { end.max(self.now) } else { self.now };
            held.extend(held.last().map(|&(_, cores)| (until, cores)));
            let line = |name, stroke, points: &[(f64, f64)]| Series {
                name,
                paint: Paint::Task(row),
                stroke,
                points: merge::points(points, merge::most(selection, MOST_POINTS)),
            };
            series.push(line(say!("{task}: demand", task = task.name), Stroke::Dashed, &demand));
            series.push(line(say!("{task}: running pods", task = task.name), Stroke::Steps, &held));
        }
        let range = (start > 0.0).then(|| merge::window_from(start, None, end));
        let x = Scale { title: say!("Time"), measure: Measure::Seconds, range, ..Scale::default() };
        let lines =
            Lines { x, y: Scale { title: say!("Cores"), ..Scale::default() }, series, ..Lines::default() };
        let note = (scaled.len() > MOST_CURVES).then(|| {
            say!(
                "These are the first {shown} of {all} curves.",
                shown = MOST_CURVES,
                all = grouped(scaled.len())
            )
        });
        Some(Chart { notes: Vec::from_iter(note), ..self.chart("load", say!("Load"), Body::Lines(lines)) })
    }
}

/// How many of these stays are under way, from each time at which that changes.
fn counts<'a>(stays: impl Iterator<Item = &'a Stay>) -> Vec<(f64, i32)> {
    let mut changes: BTreeMap<u64, i32> = BTreeMap::new();
    let ends = stays.flat_map(|stay| [(stay.run.start, 1), (stay.run.finish, -1)]);
    for (time, by) in ends.filter(|(time, _)| time.is_finite()) {
        *changes.entry(time.to_bits()).or_default() += by;
    }
    let mut count = 0;
    let running = changes.into_iter().map(|(time, by)| {
        count += by;
        (f64::from_bits(time), count)
    });
    running.collect()
}

fn head_count(stays: &[&Stay], window: (f64, f64), most: usize) -> Vec<Bar> {
    let counts = counts(stays.iter().copied());
    let until = counts.iter().skip(1).map(|next| next.0).chain([f64::INFINITY]);
    let stretches: Vec<_> = counts
        .iter()
        .zip(until)
        .filter(|(from, _)| from.1 > 0)
        .map(|(from, to)| (from.0, to, from.1))
        .collect();
    let look = |stretches: &[(f64, f64, i32)]| {
        let peak = pod_count(stretches.iter().map(|stretch| stretch.2 as usize).max().unwrap_or(0));
        let label = if stretches.len() > 1 { say!("up to {peak}", peak) } else { peak };
        let detail = say!("{pods} at once, from {time}", pods = label, time = time(stretches[0].0));
        Look { detail, label, ..Look::default() }
    };
    merge::bars(&stretches, window, most, |stretch| (stretch.0, stretch.1), look)
}
