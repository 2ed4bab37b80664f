//! A chart's values as a table, for those who cannot see it or want the numbers.

use super::draw::exact;
use super::{Bar, Body, Chart, Key, Lane, Look, Scale};
use crate::base::measure::Measure;
use crate::picture::tree::{Siblings, Tree};

#[derive(Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

fn name(look: &Look) -> String {
    look.task.as_ref().map_or(&look.label, |task| &task.name).clone()
}

/// The label of a part may be its amount, so the legend is asked first.
fn part_name(chart: &Chart, look: &Look) -> String {
    let named = chart.legend.iter().find_map(|key| match key {
        Key::Area(paint, texture, words) if (*paint, *texture) == (look.paint, look.texture) => Some(words),
        _ => None,
    });
    named.filter(|_| look.task.is_none()).cloned().unwrap_or_else(|| name(look))
}

/// An axis needs no title where its ticks say what it measures. A column does.
fn heading(scale: &Scale) -> &str {
    match scale.measure {
        _ if !scale.title.is_empty() => &scale.title,
        Measure::Seconds => "Time",
        Measure::Money => "Cost",
        _ => "Value",
    }
}

/// A lane without a name goes on from the one above.
fn lane_names(lanes: &[Lane]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in lanes.iter().map(Lane::full_name) {
        names.push(names.last().filter(|_| name.is_empty()).cloned().unwrap_or(name));
    }
    names
}

impl Table {
    /// Columns that would be empty are left out.
    pub fn new(chart: &Chart) -> Self {
        let mut table = Self { notes: chart.notes.clone(), ..Self::default() };
        table.fill(chart);
        for column in (0..table.columns.len()).rev() {
            if !table.rows.is_empty() && table.rows.iter().all(|row| row[column].is_empty()) {
                table.columns.remove(column);
                table.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        table
    }

    fn head(&mut self, titles: &[&str]) {
        self.columns.extend(titles.iter().map(|&title| title.to_owned()));
    }

    fn add(&mut self, cells: &[&str]) {
        self.rows.push(cells.iter().map(|&cell| cell.to_owned()).collect());
    }

    fn fill(&mut self, chart: &Chart) {
        let write = |measure, value: f64| {
            if value.is_finite() { exact(measure, value, &chart.currency) } else { "no end".into() }
        };
        let stretch = |measure, band: &Bar| {
            format!("{} to {}", write(measure, band.start), write(measure, band.finish))
        };
        let time = |seconds| write(Measure::Seconds, seconds);
        match &chart.body {
            Body::Lanes(body) => {
                self.head(&["Lane", "What", "From", "To", "Details"]);
                let names = lane_names(&body.lanes);
                let (from, to) = body.shown();
                let is_zoomed = body.window == Some((from, to)) && (from > 0.0 || to < body.end);
                let is_listed = |start: f64, finish: f64| !is_zoomed || (start <= to && finish >= from);
                self.notes.extend(is_zoomed.then(|| {
                    format!(
                        "The timeline is zoomed in, so this lists what meets {} to {}.",
                        time(from),
                        time(to)
                    )
                }));
                let lane_name = |index: Option<usize>| {
                    index.and_then(|index| names.get(index)).map_or("all", String::as_str)
                };
                let lanes = body.lanes.iter().enumerate().map(|(index, lane)| (Some(index), &lane.bars));
                for (lane, bars) in lanes.chain([(None, &body.bands)]) {
                    for bar in bars.iter().filter(|bar| is_listed(bar.start, bar.finish)) {
                        self.add(&[
                            lane_name(lane),
                            &name(&bar.look),
                            &time(bar.start),
                            &time(bar.finish),
                            &bar.look.detail,
                        ]);
                    }
                }
                for mark in body.marks.iter().filter(|mark| is_listed(mark.at, mark.at)) {
                    self.add(&[
                        lane_name(mark.lane),
                        &name(&mark.look),
                        &time(mark.at),
                        "",
                        &mark.look.detail,
                    ]);
                }
                for arrow in body.arrows.iter().filter(|arrow| is_listed(arrow.from.1, arrow.to.1)) {
                    let lanes =
                        format!("{} → {}", lane_name(Some(arrow.from.0)), lane_name(Some(arrow.to.0)));
                    self.add(&[
                        &lanes,
                        &name(&arrow.look),
                        &time(arrow.from.1),
                        &time(arrow.to.1),
                        &arrow.look.detail,
                    ]);
                }
            }
            Body::Lines(body) => {
                self.head(&["Series", heading(&body.x), heading(&body.y), "Details"]);
                let x = |value| write(body.x.measure, value);
                for series in &body.series {
                    let name = body.name_of(series);
                    for point in &series.points {
                        self.add(&[&name, &x(point.0), &write(body.y.measure, point.1), ""]);
                    }
                }
                for band in &body.bands {
                    self.add(&[&name(&band.look), &stretch(body.x.measure, band), "", &band.look.detail]);
                }
                body.marks
                    .iter()
                    .for_each(|mark| self.add(&[&name(&mark.look), &x(mark.at), "", &mark.look.detail]));
            }
            Body::Boxes(body) => {
                self.head(&[
                    "Series",
                    &body.x_title,
                    "Least",
                    "Lower quartile",
                    "Median",
                    "Upper quartile",
                    "Greatest",
                ]);
                for (series, boxes) in &body.series {
                    for (group, five) in body.groups.iter().zip(boxes) {
                        let Some([a, b, c, d, e]) =
                            five.map(|five| five.map(|value| write(body.y.measure, value)))
                        else {
                            continue;
                        };
                        self.add(&[series, group, &a, &b, &c, &d, &e]);
                    }
                }
            }
            Body::Stacks(body) => {
                let amount = if body.is_relative { "Amount" } else { heading(&body.x) };
                self.head(&["Name", "Policy", "Part", amount, "Total", "Details"]);
                let panes = body.panes.len().max(1);
                for (index, row) in body.rows.iter().enumerate() {
                    let (row_name, pane) = (
                        &body.rows[index - index % panes].name,
                        body.panes.get(index % panes).map_or("", |pane| pane),
                    );
                    for (amount, look) in &row.parts {
                        self.add(&[
                            row_name,
                            pane,
                            &part_name(chart, look),
                            &write(body.x.measure, *amount),
                            &row.total,
                            &look.detail,
                        ]);
                    }
                    if row.parts.is_empty() {
                        self.add(&[row_name, pane, "", &write(body.x.measure, 0.0), &row.total, ""]);
                    }
                }
                for band in &body.bands {
                    self.add(&[
                        &name(&band.look),
                        "",
                        "",
                        &stretch(body.x.measure, band),
                        "",
                        &band.look.detail,
                    ]);
                }
            }
            Body::Grid(body) => {
                self.head(&[&body.row_title, &body.column_title, "Value", "Details"]);
                for (row, cells) in body.rows.iter().zip(&body.cells) {
                    body.columns
                        .iter()
                        .zip(cells)
                        .for_each(|(column, (_, look))| self.add(&[row, column, &look.label, &look.detail]));
                }
            }
            Body::Tiles(body) => {
                self.head(&["Machine", "Group"]);
                self.columns.extend(body.gauges.iter().cloned());
                self.head(&["Holds", "Details"]);
                for (group, tile) in
                    body.groups.iter().flat_map(|(group, tiles)| tiles.iter().map(move |tile| (group, tile)))
                {
                    let gauge = |index| match tile.gauges.get(index) {
                        Some(&Some(share)) => Measure::Share.write(share, ""),
                        _ => "unlimited".into(),
                    };
                    let holds: Vec<String> = tile
                        .contents
                        .iter()
                        .map(|(copies, look)| format!("{copies} × {}", name(look)))
                        .collect();
                    let mut row = vec![tile.machine.name.clone(), group.clone()];
                    row.extend(
                        (0..body.gauges.len()).map(gauge).chain([holds.join(", "), tile.look.detail.clone()]),
                    );
                    self.rows.push(row);
                }
            }
            Body::Tree(tree) | Body::Sets(tree) => {
                self.head(&["Level", "Decides", "Choice", "Numbers", "State", "Why"]);
                self.add_nodes(&chart.body, tree, &tree.top, 0);
            }
        }
    }

    fn add_nodes(&mut self, body: &Body, tree: &Tree, siblings: &Siblings, level: usize) {
        let (number, decides) =
            ((tree.levels_above + level + 1).to_string(), tree.levels.get(level).map_or("", |tag| &tag.name));
        for node in &siblings.nodes {
            self.add(&[
                &number,
                decides,
                &node.choice.name,
                &node.numbers,
                body.state_words(node.state),
                &node.reason,
            ]);
            self.add_nodes(body, tree, &node.children, level + 1);
        }
    }
}
