//! A chart's values as a table, for those who cannot see it or want the numbers.

use super::draw::exact;
use super::{Bar, Body, Boxes, Chart, Grid, Key, Lane, Lanes, Lines, Look, Scale, Stacks, Tiles};
use crate::base::measure::Measure;
use crate::picture::front::Front;
use crate::picture::tree::{Decides, Siblings, Tree};
use crate::schedule::Point;

#[derive(Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub title: String,
    pub holds_numbers: bool,
}

fn words(title: impl Into<String>) -> Column {
    Column { title: title.into(), holds_numbers: false }
}

fn numbers(title: impl Into<String>) -> Column {
    Column { title: title.into(), holds_numbers: true }
}

/// An axis needs no title where its ticks say what it measures. A column does.
fn measured(scale: &Scale) -> Column {
    numbers(match scale.measure {
        _ if !scale.title.is_empty() => scale.title.clone(),
        Measure::Seconds => say!("Time"),
        Measure::Money => say!("Cost"),
        _ => say!("Value"),
    })
}

impl Table {
    /// Columns that would be empty are left out.
    pub fn new(chart: &Chart) -> Self {
        let mut table = match &chart.body {
            Body::Lanes(body) => timeline(chart, body),
            Body::Lines(body) => lines(chart, body),
            Body::Boxes(body) => boxes(chart, body),
            Body::Stacks(body) => stacks(chart, body),
            Body::Grid(body) => grid(body),
            Body::Tiles(body) => tiles(body),
            Body::Front(body) => front(chart, body),
            Body::Tree(body) | Body::Sets(body) => tree(body, chart.body.decides()),
        };
        for column in (0..table.columns.len()).rev() {
            if !table.rows.is_empty() && table.rows.iter().all(|row| row[column].is_empty()) {
                table.columns.remove(column);
                table.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        table.notes.splice(..0, chart.notes.iter().cloned());
        table
    }

    fn headed(columns: Vec<Column>) -> Self {
        Self { columns, ..Self::default() }
    }

    fn add(&mut self, cells: &[&str]) {
        self.rows.push(cells.iter().map(|&cell| cell.to_owned()).collect());
    }
}

fn written(chart: &Chart, measure: Measure, value: f64) -> String {
    if value.is_finite() { exact(measure, value, &chart.currency) } else { say!("no end") }
}

/// Writes one column's values alike. Times keep every digit, for checking by hand.
fn column<'a>(chart: &'a Chart, measure: Measure, values: Vec<f64>) -> impl Fn(f64) -> String + 'a {
    let notation = measure.telling_apart(values, &chart.currency);
    move |value| {
        if measure == Measure::Seconds || !value.is_finite() {
            written(chart, measure, value)
        } else {
            notation.write(value)
        }
    }
}

fn stretch(chart: &Chart, measure: Measure, band: &Bar) -> String {
    let [start, finish] = [band.start, band.finish].map(|value| written(chart, measure, value));
    say!("{start} to {finish}", start, finish)
}

/// A lane without a name goes on from the one above.
fn lane_names(lanes: &[Lane]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in lanes.iter().map(Lane::full_name) {
        names.push(names.last().filter(|_| name.is_empty()).cloned().unwrap_or(name));
    }
    names
}

fn timeline(chart: &Chart, body: &Lanes) -> Table {
    let mut table = Table::headed(vec![
        words(say!("Lane")),
        words(say!("What")),
        numbers(say!("From")),
        numbers(say!("To")),
        words(say!("Details")),
    ]);
    let time = |seconds| written(chart, Measure::Seconds, seconds);
    let names = lane_names(&body.lanes);
    let all = say!("all");
    let lane_name = |index: Option<usize>| index.and_then(|index| names.get(index)).unwrap_or(&all);
    let (from, to) = body.shown();
    let is_zoomed = body.window == Some((from, to)) && (from > body.start || to < body.end);
    let mut list = |lane: &str, look: &Look, start: f64, finish: Option<f64>| {
        if !is_zoomed || (start <= to && finish.unwrap_or(start) >= from) {
            table.add(&[
                lane,
                look.name(),
                &time(start),
                &finish.map(time).unwrap_or_default(),
                &look.detail,
            ]);
        }
    };
    let lanes = body.lanes.iter().enumerate().map(|(index, lane)| (Some(index), &lane.bars));
    for (lane, bars) in lanes.chain([(None, &body.bands)]) {
        bars.iter().for_each(|bar| list(lane_name(lane), &bar.look, bar.start, Some(bar.finish)));
    }
    body.marks.iter().for_each(|mark| list(lane_name(mark.lane), &mark.look, mark.at, None));
    for arrow in &body.arrows {
        let lanes = format!("{} → {}", lane_name(Some(arrow.from.0)), lane_name(Some(arrow.to.0)));
        list(&lanes, &arrow.look, arrow.from.1, Some(arrow.to.1));
    }
    if let Some(curve) = &body.utilisation {
        for &(at, amount) in curve.points.iter().filter(|point| (from..=to).contains(&point.0)) {
            table.add(&[&curve.name, "", &time(at), "", &curve.reading(amount)]);
        }
    }
    table.notes.extend(is_zoomed.then(|| {
        say!(
            "The timeline is zoomed in, so this lists what meets {from} to {to}.",
            from = time(from),
            to = time(to)
        )
    }));
    table
}

fn lines(chart: &Chart, body: &Lines) -> Table {
    let mut table = Table::headed(vec![
        words(say!("Series")),
        measured(&body.x),
        measured(&body.y),
        words(say!("Details")),
    ]);
    let across = |value| written(chart, body.x.measure, value);
    let heights = body.series.iter().flat_map(|series| &series.points).map(|point| point.1);
    let up = column(chart, body.y.measure, heights.collect());
    for series in &body.series {
        let name = body.name_of(series);
        for &(x, y) in &series.points {
            table.add(&[&name, &across(x), &up(y), ""]);
        }
    }
    for band in &body.bands {
        table.add(&[band.look.name(), &stretch(chart, body.x.measure, band), "", &band.look.detail]);
    }
    for mark in &body.marks {
        table.add(&[mark.look.name(), &across(mark.at), "", &mark.look.detail]);
    }
    table
}

fn boxes(chart: &Chart, body: &Boxes) -> Table {
    let mut table = Table::headed(vec![words(say!("Series")), numbers(&body.x_title)]);
    let five =
        [say!("Least"), say!("Lower quartile"), say!("Median"), say!("Upper quartile"), say!("Greatest")];
    table.columns.extend(five.map(numbers));
    let all = body.series.iter().flat_map(|(_, boxes)| boxes).flatten().flatten();
    let up = column(chart, body.y.measure, all.copied().collect());
    for (series, boxes) in &body.series {
        for (group, five) in body.groups.iter().zip(boxes) {
            let Some(five) = five else { continue };
            let values = five.map(&up);
            table.rows.push([series.clone(), group.clone()].into_iter().chain(values).collect());
        }
    }
    table
}

/// The label of a part may be its amount, so the legend is asked first.
fn part_name<'a>(chart: &'a Chart, look: &'a Look) -> &'a str {
    let named = chart.legend.iter().find_map(|key| match key {
        Key::Area(paint, texture, words) if (*paint, *texture) == (look.paint, look.texture) => Some(words),
        _ => None,
    });
    named.filter(|_| look.task.is_none()).map_or(look.name(), String::as_str)
}

fn stacks(chart: &Chart, body: &Stacks) -> Table {
    let mut table = Table::headed(vec![
        words(say!("Name")),
        words(say!("Policy")),
        words(say!("Part")),
        if body.is_relative { numbers(say!("Amount")) } else { measured(&body.x) },
        numbers(say!("Total")),
        words(say!("Details")),
    ]);
    let nothing = [(0.0, Look::default())];
    for rows in body.rows.chunks(body.panes.len().max(1)) {
        for (pane, row) in rows.iter().enumerate() {
            let policy = body.panes.get(pane).map_or("", String::as_str);
            for (amount, look) in if row.parts.is_empty() { &nothing } else { &row.parts[..] } {
                let part = if row.parts.is_empty() { "" } else { part_name(chart, look) };
                let amount = written(chart, body.x.measure, *amount);
                table.add(&[&rows[0].name, policy, part, &amount, &row.total, &look.detail]);
            }
        }
    }
    for band in &body.bands {
        table.add(&[band.look.name(), "", "", &stretch(chart, body.x.measure, band), "", &band.look.detail]);
    }
    table
}

fn grid(body: &Grid) -> Table {
    let mut table = Table::headed(vec![
        words(&body.row_title),
        words(&body.column_title),
        numbers(say!("Value")),
        words(say!("Details")),
    ]);
    for (row, cells) in body.rows.iter().zip(&body.cells) {
        for (column, (_, look)) in body.columns.iter().zip(cells) {
            table.add(&[row, column, &look.label, &look.detail]);
        }
    }
    table
}

fn tiles(body: &Tiles) -> Table {
    let mut table = Table::headed(vec![words(say!("Machine")), words(say!("Group"))]);
    table.columns.extend(body.gauges.iter().map(numbers).chain([say!("Holds"), say!("Details")].map(words)));
    for (group, tiles) in &body.groups {
        for tile in tiles {
            let gauge = |index| match tile.gauges.get(index) {
                Some(&Some(share)) => Measure::Share.write(share, ""),
                _ => say!("unlimited"),
            };
            let holds: Vec<String> =
                tile.contents.iter().map(|(copies, look)| format!("{copies} × {}", look.name())).collect();
            let mut row = vec![tile.machine.name.clone(), group.clone()];
            row.extend((0..body.gauges.len()).map(gauge).chain([holds.join(", "), tile.look.detail.clone()]));
            table.rows.push(row);
        }
    }
    table
}

fn front(chart: &Chart, front: &Front) -> Table {
    let mut table = Table::headed(vec![
        words(say!("Series")),
        numbers(say!("Finish time (makespan)")),
        numbers(say!("Cost")),
        words(say!("Details")),
    ]);
    let money = column(chart, Measure::Money, front.marks.iter().map(|mark| mark.point.cost).collect());
    let mut list = |series: &str, point: Point, detail: &str| {
        let time = written(chart, Measure::Seconds, point.makespan);
        table.add(&[series, &time, &money(point.cost), detail]);
    };
    front.marks.iter().for_each(|mark| list(&front.name, mark.point, &mark.detail));
    front.bound.iter().for_each(|&point| list(&say!("Lower bound"), point, ""));
    table
}

fn tree(tree: &Tree, decides: Decides) -> Table {
    fn list(table: &mut Table, tree: &Tree, decides: Decides, siblings: &Siblings, level: usize) {
        let number = (tree.levels_above + level + 1).to_string();
        let task = tree.levels.get(level).map_or("", |tag| &tag.name);
        for node in &siblings.nodes {
            table.add(&[
                &number,
                task,
                &node.choice.name,
                &node.numbers,
                &decides.words(node.state),
                &node.reason,
            ]);
            list(table, tree, decides, &node.children, level + 1);
        }
    }
    let mut table = Table::headed(vec![
        words(say!("Level")),
        words(say!("Decides")),
        words(say!("Choice")),
        numbers(say!("Numbers")),
        words(say!("State")),
        words(say!("Why")),
    ]);
    list(&mut table, tree, decides, &tree.top, 0);
    table
}
