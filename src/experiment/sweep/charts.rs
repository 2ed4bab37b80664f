//! A sweep's charts: for each metric, its means and its spread.

use super::factor::Factor;
use super::results::{Groups, spread};
use super::{Results, Spread, Value};
use crate::experiment::{Column, Tab, spans};
use crate::picture::chart::{Body, Boxes, Chart, Lines, Look, Paint, Scale, Series, Stack, Stacks, Stroke};
use std::collections::BTreeMap;

const MOST_SERIES: usize = 16;
const MOST_BOXES: usize = 160;
const MOST_BARS: usize = 60;
/// Values that differ by these factors get a logarithmic axis.
const WIDE_X: f64 = 50.0;
const WIDE_Y: f64 = 1000.0;

/// One metric, by line and by place on the x axis.
struct Plot<'a> {
    column: &'a Column,
    /// `None` when nothing is varied.
    x: Option<(Factor, &'a [Value])>,
    lines: Vec<(String, Vec<Option<Spread>>)>,
}

impl Results {
    pub fn charts(&self) -> Vec<Chart> {
        self.tabs().into_iter().flat_map(|tab| tab.charts).collect()
    }

    /// One for each metric that any run has.
    pub fn tabs(&self) -> Vec<Tab> {
        let groups = self.groups();
        let tab =
            |column: &Column| Tab { title: column.title.clone(), charts: self.charts_of(column, &groups) };
        self.metrics.iter().map(tab).filter(|tab| !tab.charts.is_empty()).collect()
    }

    /// The means, and box plots too if any point has several runs. None if no run has this metric.
    fn charts_of(&self, column: &Column, groups: &Groups) -> Vec<Chart> {
        let mut plot = self.plot(column, groups);
        let Some(most) = plot.spreads().map(|spread| spread.count).max() else { return Vec::new() };
        let left_out = first_only(&mut plot.lines, MOST_SERIES).map(|all| {
            say!("The first {most} of {all} lines are drawn. The CSV has every run.", most = MOST_SERIES, all)
        });
        let chart = |name: String, title: String, (body, note): (Body, Option<String>)| Chart {
            notes: left_out.iter().cloned().chain(note).collect(),
            ..Chart::new(&name, &title, &self.currency, body)
        };
        let Column { key, title, .. } = column;
        let means = if most > 1 { say!("{title}: mean", title) } else { title.clone() };
        let means = chart(key.clone(), means, plot.lines().unwrap_or_else(|| plot.bars(&self.currency)));
        let boxes =
            (most > 1).then(|| chart(format!("{key}-boxes"), say!("{title}: spread", title), plot.boxes()));
        [means].into_iter().chain(boxes).collect()
    }

    fn plot<'a>(&'a self, column: &'a Column, groups: &Groups) -> Plot<'a> {
        let factors = self.factors();
        let axes = &self.sweep.vary;
        let x = factors.first().cloned().zip(axes.first().map(|axis| axis.values.as_slice()));
        let width = x.as_ref().map_or(1, |(_, values)| values.len());
        let mut lines: BTreeMap<Vec<usize>, (String, Vec<Option<Spread>>)> = BTreeMap::new();
        for (key, rows) in groups {
            let (place, line) = if x.is_some() { (key[0], &key[1..]) } else { (0, &key[..]) };
            let name = || {
                let others = factors.iter().skip(1).map(|factor| factor.label(&rows[0].values[&factor.name]));
                let policy =
                    (self.sweep.policies.len() > 1 || axes.len() < 2).then(|| rows[0].policy.clone());
                policy.into_iter().chain(others).collect::<Vec<_>>().join(", ")
            };
            lines.entry(line.into()).or_insert_with(|| (name(), vec![None; width])).1[place] =
                spread(rows, column);
        }
        Plot { column, x, lines: lines.into_values().collect() }
    }
}

/// Cuts the list short, and then gives the length that it had.
fn first_only<T>(items: &mut Vec<T>, most: usize) -> Option<usize> {
    let all = items.len();
    items.truncate(most);
    (all > most).then_some(all)
}

impl Plot<'_> {
    fn spreads(&self) -> impl Iterator<Item = &Spread> {
        self.lines.iter().flat_map(|(_, spreads)| spreads).flatten()
    }

    fn scale(&self, is_logarithmic: bool) -> Scale {
        Scale { title: self.column.title.clone(), measure: self.column.measure, is_logarithmic, range: None }
    }

    /// `None` unless the x axis holds several numbers.
    fn lines(&self) -> Option<(Body, Option<String>)> {
        let (factor, values) = self.x.as_ref().filter(|(_, values)| values.len() > 1)?;
        let places: Vec<f64> = values.iter().map(Value::number).collect::<Option<_>>()?;
        let series = |(index, (name, spreads)): (usize, &(String, Vec<Option<Spread>>))| {
            let points =
                places.iter().zip(spreads).filter_map(|(&x, spread)| Some((x, spread.as_ref()?.mean)));
            let mut points: Vec<(f64, f64)> = points.collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let stroke = if places.len() > 60 { Stroke::Line } else { Stroke::LineWithDots };
            Series { name: name.clone(), paint: Paint::Series(index), stroke, points }
        };
        // Evenly spaced values belong on an even axis, however many they are.
        let is_even =
            places.windows(3).all(|three| crate::base::number::equal(three[0] + three[2], 2.0 * three[1]));
        let is_logarithmic = !is_even && spans(places.iter().copied(), WIDE_X);
        let lines = Lines {
            x: Scale { title: factor.title.clone(), measure: factor.measure, is_logarithmic, range: None },
            y: self.scale(spans(self.spreads().map(|spread| spread.mean), WIDE_Y)),
            series: self.lines.iter().enumerate().map(series).collect(),
            ..Lines::default()
        };
        Some((Body::Lines(lines), None))
    }

    fn bars(&self, currency: &str) -> (Body, Option<String>) {
        let mut rows = Vec::new();
        for place in 0..self.x.as_ref().map_or(1, |(_, values)| values.len()) {
            let group = self.x.as_ref().map(|(factor, values)| factor.label(&values[place]));
            for (index, (line, spreads)) in self.lines.iter().enumerate() {
                let Some(Spread { mean, .. }) = spreads[place] else { continue };
                let line = (self.lines.len() > 1 || group.is_none()).then(|| line.clone());
                let name = group.iter().cloned().chain(line).collect::<Vec<_>>().join(": ");
                let total = self.column.measure.write(mean, currency);
                let look = Look {
                    paint: Paint::Series(index),
                    detail: format!("{name}: {total}"),
                    ..Look::default()
                };
                rows.push(Stack { name, parts: vec![(mean, look)], total, ..Stack::default() });
            }
        }
        let note = first_only(&mut rows, MOST_BARS).map(|all| {
            say!("The first {most} of {all} bars are drawn. The CSV has every run.", most = MOST_BARS, all)
        });
        (Body::Stacks(Stacks { x: self.scale(false), rows, ..Stacks::default() }), note)
    }

    fn boxes(&self) -> (Body, Option<String>) {
        let (x_title, mut groups) = match &self.x {
            Some((factor, values)) => {
                (factor.title.clone(), values.iter().map(|value| factor.write(value)).collect())
            }
            None => (String::new(), vec![String::new()]),
        };
        let most = MOST_BOXES / self.lines.len();
        let note = first_only(&mut groups, most)
            .map(|all| say!("The first {most} of {all} values are drawn. The CSV has every run.", most, all));
        let series = |(name, spreads): &(String, Vec<Option<Spread>>)| {
            (
                name.clone(),
                spreads[..groups.len()].iter().map(|spread| spread.map(|spread| spread.quartiles)).collect(),
            )
        };
        let series = self.lines.iter().map(series).collect();
        let y = self.scale(spans(self.spreads().flat_map(|spread| spread.quartiles), WIDE_Y));
        (Body::Boxes(Boxes { x_title, y, groups, series }), note)
    }
}
