//! The charts that have time in them.

use super::placing::{Placing, Stay};
use super::sentence::time;
use crate::base::instant::no_later;
use crate::base::measure::Measure;
use crate::base::words::{counted, grouped};
use crate::picture::Tag;
use crate::picture::chart::{
    Bar, Body, Chart, Key, Lane, Lanes, Lines, Look, Paint, Scale, Series, Stroke, Texture, merge,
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
    pub fn timeline(&self, selection: &Selection) -> Chart {
        let model = &self.model;
        let mut by_node: BTreeMap<usize, Vec<&Stay>> = BTreeMap::new();
        self.stays.iter().for_each(|stay| by_node.entry(stay.run.machine.index()).or_default().push(stay));
        let outages =
            |node: usize| model.outages(node).iter().take_while(|outage| no_later(outage.0, self.now));
        by_node.extend(
            (0..model.node_count())
                .filter(|&node| outages(node).next().is_some() && !by_node.contains_key(&node))
                .map(|node| (node, Vec::new()))
                .collect::<Vec<_>>(),
        );
        let now = model.horizon.filter(|_| self.is_finished()).unwrap_or(self.now);
        // A service runs on, so the axis goes a little past the present.
        let runs_on =
            model.horizon.is_none() && self.stays.iter().any(|stay| stay.run.outcome == Outcome::Running);
        let end = if now == 0.0 {
            60.0
        } else if runs_on {
            1.15 * now
        } else {
            now
        };
        let window = merge::window(selection.window, end);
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
                label: "down".into(),
                detail: format!("{} is down from {}", model.node_name(*node), time(down[0].0)),
                ..Look::default()
            };
            rows.iter_mut()
                .for_each(|bars| bars.extend(merge::bars(&down, window, most, |&span| span, look)));
            let machine = Tag::machine(&model.cluster, MachineId(*node as u32));
            lanes.extend(rows.into_iter().enumerate().map(|(index, bars)| Lane {
                name: if index == 0 { machine.name.clone() } else { String::new() },
                machine: Some(machine.clone()),
                bars,
                ..Lane::default()
            }));
        }
        let mut legend = self.legend(self.stays.iter().any(|stay| stay.breaks_a_rule));
        let has_outage = shown.iter().any(|node| outages(node.0).next().is_some());
        legend.extend(has_outage.then(|| Key::Area(Paint::Neutral, Texture::Hatched, "down".into())));
        let note = match by_node.len() {
            0 => Some("No pod is placed yet.".into()),
            1..=MOST_NODES => None,
            all => Some(format!(
                "These are the first {MOST_NODES} of the {} nodes that have had pods.",
                grouped(all)
            )),
        };
        let now = (!self.is_finished() && now > 0.0).then_some(now);
        let lanes = Lanes { lanes, end, window: selection.window, now, ..Lanes::default() };
        Chart {
            legend,
            notes: Vec::from_iter(note),
            ..self.chart("timeline", "Timeline", Body::Lanes(lanes))
        }
    }

    /// One node's stays in lanes without overlap, unless that takes too many.
    fn packed<'a>(&self, stays: &[&'a Stay]) -> Option<Vec<Vec<Batch<'a>>>> {
        let mut batches: BTreeMap<_, Batch> = BTreeMap::new();
        for &stay in stays {
            let (run, row) = (stay.run, self.model.cluster.task_row(stay.run.task));
            // The bits of numbers from 0 up sort as the numbers do.
            batches
                .entry((run.start.to_bits(), run.finish.to_bits(), row, stay.breaks_a_rule))
                .or_insert((stay, 0))
                .1 += 1;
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
            return merge::many(say!(
                "{count} pod" | "{count} pods",
                count = batches.iter().map(|batch| batch.1 as usize).sum::<usize>()
            ));
        };
        let (mut look, run) = (self.look(stay, copies), stay.run);
        look.is_current = selection.task == Some(run.task.0);
        look.detail += &match run.outcome {
            Outcome::Running => format!(": running since {}", time(run.start)),
            Outcome::Done => format!(": from {} to {}", time(run.start), time(run.finish)),
            _ => format!(": from {}, stopped at {}", time(run.start), time(run.finish)),
        };
        look
    }

    /// Each curve beside the cores that its running pods request.
    pub fn load(&self, selection: &Selection) -> Option<Chart> {
        let (cluster, end) = (&self.model.cluster, self.model.horizon?);
        let tasks = cluster.scenario().tasks.iter().enumerate();
        let scaled: Vec<_> =
            tasks.filter_map(|(row, task)| Some((row, task, task.autoscale.as_deref()?))).collect();
        let mut series = Vec::new();
        for &(row, task, autoscale) in scaled.iter().take(MOST_CURVES) {
            let mut demand: Vec<_> = autoscale.load.iter().map(|&[time, cores]| (time, cores)).collect();
            demand.insert(0, (0.0, autoscale.demand(0.0)));
            demand.push((end, autoscale.demand(end)));
            demand.dedup();
            let own = self.stays.iter().filter(|stay| cluster.task_row(stay.run.task) == row);
            let mut held: Vec<_> =
                counts(own).into_iter().map(|(time, pods)| (time, f64::from(pods) * task.cores)).collect();
            held.extend(
                held.last()
                    .map(|last| (if self.is_finished() { end.max(self.now) } else { self.now }, last.1)),
            );
            let line = |what: &str, stroke, points: &[(f64, f64)]| Series {
                name: format!("{}: {what}", task.name),
                paint: Paint::Task(row),
                stroke,
                points: merge::points(points, merge::most(selection, MOST_POINTS)),
            };
            series.extend([
                line("demand", Stroke::Dashed, &demand),
                line("running pods", Stroke::Steps, &held),
            ]);
        }
        let x = Scale { title: "Time".into(), measure: Measure::Seconds, ..Scale::default() };
        let lines =
            Lines { x, y: Scale { title: "Cores".into(), ..Scale::default() }, series, ..Lines::default() };
        let note = (scaled.len() > MOST_CURVES)
            .then(|| format!("These are the first {MOST_CURVES} of {} curves.", grouped(scaled.len())));
        Some(Chart { notes: Vec::from_iter(note), ..self.chart("load", "Load", Body::Lines(lines)) })
    }
}

/// How many of these stays are under way, from each time at which that changes.
fn counts<'a>(stays: impl Iterator<Item = &'a Stay>) -> Vec<(f64, i32)> {
    let mut changes: BTreeMap<u64, i32> = BTreeMap::new();
    for (time, by) in stays
        .flat_map(|stay| [(stay.run.start, 1), (stay.run.finish, -1)])
        .filter(|change| change.0.is_finite())
    {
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
        let peak = counted(stretches.iter().map(|stretch| stretch.2).max().unwrap_or(0), "pod");
        let label = if stretches.len() > 1 { format!("up to {peak}") } else { peak };
        Look { detail: format!("{label} at once, from {}", time(stretches[0].0)), label, ..Look::default() }
    };
    merge::bars(&stretches, window, most, |stretch| (stretch.0, stretch.1), look)
}
