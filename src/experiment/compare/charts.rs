//! A comparison's charts: the fronts on top of each other, and each policy's own charts on one scale.

use super::report::Progress;
use super::{Comparison, PolicyResult, fronts};
use crate::base::measure::Measure;
use crate::base::number::equal;
use crate::experiment::{Tab, extent, spans};

use crate::picture::chart::{Body, Chart, Key, Lane, Lanes, Lines, Paint, Scale, Series, Stroke};

const MOST_DRAWN: usize = 300;
const MOST_DOTTED: usize = 40;
/// One poor schedule can be many times slower than a front, and would squeeze it into a corner.
const WIDE: f64 = 8.0;

impl Comparison {
    pub fn charts(&self) -> Vec<Chart> {
        self.tabs().into_iter().flat_map(|tab| tab.charts).collect()
    }

    pub fn tabs(&self) -> Vec<Tab> {
        let mut tabs: Vec<(&str, Tab)> = Vec::new();
        for entry in &self.entries {
            for chart in &entry.charts {
                let place = tabs.iter().position(|(name, _)| *name == chart.name).unwrap_or_else(|| {
                    tabs.push((&chart.name, Tab { title: chart.title.clone(), charts: Vec::new() }));
                    tabs.len() - 1
                });
                let policy = self.policy(entry);
                let name = format!("{}-{policy}", chart.name);
                let title = format!("{policy}: {}", chart.title);
                tabs[place].1.charts.push(Chart { name, title, ..chart.clone() });
            }
        }
        tabs.iter_mut().for_each(|(_, tab)| share_scales(&mut tab.charts));
        if let Some((strips, (_, tab))) =
            self.strips().zip(tabs.iter_mut().find(|(name, _)| *name == "timeline"))
        {
            tab.charts.retain(|chart| strip(chart).is_none());
            tab.charts.insert(0, strips);
        }
        self.front_tabs()
            .into_iter()
            .chain(self.replay_tab())
            .chain(tabs.into_iter().map(|(_, tab)| tab))
            .collect()
    }

    /// Timelines that are a single strip stand one under another, on one axis.
    fn strips(&self) -> Option<Chart> {
        let mut whole = Lanes { writes_times: true, ..Lanes::default() };
        let mut legend = Vec::new();
        for (entry, chart) in
            self.entries.iter().flat_map(|entry| entry.charts.iter().map(move |chart| (entry, chart)))
        {
            let Some(own) = strip(chart) else { continue };
            whole.start = if whole.lanes.is_empty() { own.start } else { whole.start.min(own.start) };
            whole.end = whole.end.max(own.end);
            let bars = own.lanes[0].bars.clone();
            whole.lanes.push(Lane { name: self.policy(entry).into(), bars, ..Lane::default() });
            let new_keys: Vec<Key> =
                chart.legend.iter().filter(|key| !legend.contains(*key)).cloned().collect();
            legend.extend(new_keys);
        }
        let title = say!("One strip for each policy");
        (whole.lanes.len() > 1)
            .then(|| Chart { legend, ..Chart::new("timelines", &title, "", Body::Lanes(whole)) })
    }

    fn front_tabs(&self) -> Vec<Tab> {
        if self.joint_front.is_none() {
            return Vec::new();
        }
        let currency = &self.setup.currency;
        let by_steps = self.effort(say!("Steps"), Measure::Count, |progress| progress.steps as f64);
        let by_steps = Chart {
            notes: vec![say!("A step of one policy can take far longer than a step of another.")],
            ..Chart::new("hypervolume-steps", &say!("Front quality against steps"), currency, by_steps)
        };
        // A clock that has not ticked yet has no place on a logarithmic axis.
        let seconds = |progress: &Progress| progress.seconds.unwrap_or_default().max(1e-4);
        let by_time = self.setup.is_timed.then(|| {
            let body = self.effort(say!("Time to compute"), Measure::Seconds, seconds);
            Chart::new("hypervolume-time", &say!("Front quality against time"), currency, body)
        });
        let tab = |title, charts| Tab { title, charts };
        match by_time {
            Some(by_time) => {
                vec![
                    tab(say!("Fronts"), vec![self.overlay(), by_time]),
                    tab(say!("Quality by steps"), vec![by_steps]),
                ]
            }
            None => vec![tab(say!("Fronts"), vec![self.overlay(), by_steps])],
        }
    }

    /// A policy keeps its colour whichever others are compared.
    fn series(&self, points: impl Fn(&PolicyResult) -> Vec<(f64, f64)>) -> Vec<Series> {
        let series = self.entries.iter().filter(|entry| !entry.history.is_empty()).map(|entry| {
            let name = self.policy(entry);
            let points = points(entry);
            let place = crate::labs::menu::with_script(&self.setup.lab).position(|item| item.policy == name);
            let stroke = match points.len() {
                1 => Stroke::Dots,
                ..=MOST_DOTTED => Stroke::StepsWithDots,
                _ => Stroke::Steps,
            };
            Series { name: name.into(), paint: Paint::Series(place.unwrap_or(0)), stroke, points }
        });
        series.collect()
    }

    fn overlay(&self) -> Chart {
        let whole = |entry: &PolicyResult| {
            entry.history.last().map(|result| result.front.clone()).unwrap_or_default()
        };
        let series = self.series(|entry| {
            fronts::thinned(&whole(entry), MOST_DRAWN).iter().map(|point| point.pair()).collect()
        });
        let series = without_repeats(series);
        let scale = |title, measure, of: fn(&(f64, f64)) -> f64| {
            let is_logarithmic = spans(series.iter().flat_map(|series| &series.points).map(of), WIDE);
            Scale { title, measure, is_logarithmic, range: None }
        };
        let x = scale(say!("Finish time (makespan)"), Measure::Seconds, |point| point.0);
        let y = scale(say!("Cost"), Measure::Money, |point| point.1);
        let is_thinned = self.entries.iter().any(|entry| whole(entry).len() > MOST_DRAWN);
        let body = Body::Lines(Lines { x, y, series, ..Lines::default() });
        Chart {
            notes: is_thinned
                .then(|| say!("Large fronts are drawn with {most} of their points.", most = MOST_DRAWN))
                .into_iter()
                .collect(),
            ..Chart::new("fronts", &say!("Pareto fronts"), &self.setup.currency, body)
        }
    }

    fn effort(&self, title: String, measure: Measure, effort: impl Fn(&Progress) -> f64) -> Body {
        let series = self.series(|entry| {
            self.progress(entry).iter().map(|progress| (effort(progress), progress.hypervolume)).collect()
        });
        let is_logarithmic =
            spans(series.iter().flat_map(|series| &series.points).map(|point| point.0), WIDE);
        let x = Scale { title, measure, is_logarithmic, range: None };
        let y = Scale {
            title: say!("Hypervolume"),
            measure: Measure::Share,
            is_logarithmic: false,
            range: Some((0.0, 1.0)),
        };
        Body::Lines(Lines { x, y, series, ..Lines::default() })
    }
}

fn strip(chart: &Chart) -> Option<&Lanes> {
    match &chart.body {
        Body::Lanes(timeline) if timeline.writes_times && timeline.lanes.len() == 1 => Some(timeline),
        _ => None,
    }
}

/// Equal fronts would hide each other, so they become one line with all their names.
fn without_repeats(all: Vec<Series>) -> Vec<Series> {
    let mut distinct: Vec<Series> = Vec::new();
    for series in all {
        let is_same = |known: &&mut Series| {
            let mut pairs = known.points.iter().zip(&series.points);
            known.points.len() == series.points.len()
                && pairs.all(|(a, b)| equal(a.0, b.0) && equal(a.1, b.1))
        };
        match distinct.iter_mut().find(is_same) {
            Some(known) => known.name = format!("{} = {}", known.name, series.name),
            None => distinct.push(series),
        }
    }
    distinct
}

/// The values along one axis of a chart, and the scale to set. Timelines have an end in its place.
fn axis(body: &mut Body, is_x: bool) -> Option<(Vec<f64>, &mut Scale)> {
    match body {
        Body::Lines(Lines { x, y, series, .. }) => {
            let values =
                series.iter().flat_map(|series| &series.points).map(|&(x, y)| if is_x { x } else { y });
            Some((values.collect(), if is_x { x } else { y }))
        }
        Body::Stacks(stacks) if is_x && !stacks.is_relative => {
            let sums = stacks
                .rows
                .iter()
                .map(|row| row.parts.iter().map(|part| part.0).sum::<f64>().max(row.capacity.unwrap_or(0.0)));
            Some((sums.collect(), &mut stacks.x))
        }
        _ => None,
    }
}

fn share_scales(charts: &mut [Chart]) {
    let mut timelines: Vec<_> = charts
        .iter_mut()
        .filter_map(|chart| match &mut chart.body {
            Body::Lanes(lanes) => Some(lanes),
            _ => None,
        })
        .collect();
    let (_, end) = extent(timelines.iter().map(|lanes| lanes.end));
    timelines.iter_mut().for_each(|lanes| (lanes.end, lanes.window) = (end, None));

    for is_x in [true, false] {
        let axes: Vec<_> = charts.iter_mut().filter_map(|chart| axis(&mut chart.body, is_x)).collect();
        let reach = axes.iter().flat_map(|(values, scale)| match scale.range {
            Some((from, to)) => vec![from, to],
            None => values.iter().copied().chain((!scale.is_logarithmic).then_some(0.0)).collect(),
        });
        let (least, most) = extent(reach);
        if least < most {
            axes.into_iter().for_each(|(_, scale)| scale.range = Some((least, most)));
        }
    }
}
