//! A timeline.

use super::boundaries;
use super::drawing::{Drawing, Layer, Room, Words};
use super::looks;
use super::overlay::{Overlay, stretch};
use super::palette::{self, ACCENT};
use super::rows::Rows;
use super::ruler::Ruler;
use super::shape::{Area, Shape, sharp};
use super::utilisation;
use crate::base::measure::Measure;
use crate::base::order::Orderable;
use crate::base::units::exact_seconds;
use crate::picture::chart::{Arrow, Bar, Lane, Lanes, Mark, Scale, Symbol, Texture};

/// No bar is narrower, or it could be missed.
const NARROWEST: f64 = 1.2;
const PIN: f64 = 10.0;
const STRIP: f64 = 3.0;
/// A lane with more sub-rows grows no higher than this many plain lanes.
const HIGHEST_LANE: u32 = 8;

pub(super) fn draw(drawing: &mut Drawing, body: &Lanes, room: Room) {
    let overlay = Overlay { bands: &body.bands, marks: &body.marks, write: &exact_seconds };
    let names: Vec<&String> = body.lanes.iter().map(|lane| &lane.name).collect();
    let weights: Vec<u32> = body.lanes.iter().map(weight).collect();
    let foot = if body.writes_times { boundaries::HEIGHT } else { 0.0 };
    let curve_height = body.utilisation.as_ref().map_or(0.0, |_| utilisation::height(room.height));
    let above = overlay.strip() + curve_height + 2.0;
    let tallest = (room.height / 5.0).clamp(48.0, 88.0).floor();
    let mut rows = Rows::uneven(drawing, room, &names, &weights, (above, foot), tallest);
    rows.head(drawing, &machine_headings(&body.lanes));
    if body.utilisation.is_some() {
        rows.left = rows.left.max(utilisation::TICKS_WIDTH);
    }
    let totals = rows.totals_width(body.lanes.iter().map(|lane| &lane.total), room.width * 0.2);
    let span = (rows.left, (room.width - totals).max(rows.left + 10.0));
    let scale = Scale { measure: Measure::Seconds, ..Scale::default() };
    let ruler = Ruler::new(&scale, room.window.unwrap_or(body.shown()), span, "");
    let (top, bottom) = (overlay.strip(), drawing.height);
    overlay.behind(drawing, &ruler, top, bottom);
    if !body.writes_times {
        ruler.grid(drawing, top, bottom);
    }

    if let Some(curve) = &body.utilisation {
        utilisation::draw(drawing, curve, &ruler, rows.y(0) - curve_height, curve_height);
    }

    let has_strips =
        body.lanes.iter().flat_map(|lane| &lane.bars).any(|bar| bar.look.texture == Texture::Thin);
    let painter = Painter { body, rows: &rows, ruler: &ruler, has_strips };
    let continues = |index: usize| {
        index > 0
            && body.lanes[index].machine.is_some()
            && body.lanes[index].machine == body.lanes[index - 1].machine
    };
    let has_groups = (0..body.lanes.len()).any(continues);
    for (index, lane) in body.lanes.iter().enumerate() {
        if has_groups && index > 0 && !continues(index) {
            rows.divide_above(drawing, index);
        }
        rows.name(
            drawing,
            index,
            &lane.name,
            lane.machine.as_ref(),
            Words::Given(lane.full_name(), lane.total.clone()),
        );
        rows.total(drawing, index, &lane.total, (span.1, room.width));
        painter.bars(drawing, index, lane);
        if body.writes_times {
            boundaries::write(drawing, lane, &ruler, rows.y(index) + rows.height_of(index));
        }
    }
    for (index, mark) in body.marks.iter().enumerate() {
        painter.mark(drawing, mark, &body.marks[..index]);
    }
    body.arrows.iter().for_each(|arrow| painter.arrow(drawing, arrow));
    overlay.in_front(drawing, &ruler, top, bottom);
    if let Some(x) = body.now.filter(|&now| ruler.holds(now)).map(|now| ruler.at(now)) {
        drawing.add(Shape::line((x, top), (x, bottom), ACCENT, 1.5));
        drawing.axis.push(Shape::stamp((x, 0.0), "m0-1l4 5h-8z").fill(ACCENT));
    }
    drawing.axis.extend(ruler.labels(12.0, (2.0, room.width - 5.0)));
    drawing.axis_height = 20.0;
    drawing.time_span = span;
}

fn weight(lane: &Lane) -> u32 {
    let sub_rows = lane.bars.iter().filter_map(|bar| Some(bar.look.sub_rows?.of));
    sub_rows.max().unwrap_or(1).clamp(1, HIGHEST_LANE)
}

/// The name and first lane of each machine, unless its lanes' names say it already.
fn machine_headings(lanes: &[Lane]) -> Vec<(usize, &String)> {
    let mut headings = Vec::new();
    let mut first = 0;
    for group in lanes.chunk_by(|a, b| a.machine == b.machine) {
        if let Some(machine) = &group[0].machine
            && group.iter().all(|lane| lane.is_part)
        {
            headings.push((first, &machine.name));
        }
        first += group.len();
    }
    headings
}

struct Painter<'a> {
    body: &'a Lanes,
    rows: &'a Rows,
    ruler: &'a Ruler,
    /// Whether each lane keeps its lowest pixels for thin bars.
    has_strips: bool,
}

impl Painter<'_> {
    /// The top and the height of a lane's bars.
    fn track(&self, lane: usize) -> (f64, f64) {
        let inset = (self.rows.height * 0.1).floor();
        let below = if self.has_strips { STRIP + 1.0 } else { 0.0 };
        (self.rows.y(lane) + inset, self.rows.height_of(lane) - 2.0 * inset - below)
    }

    fn bars(&self, drawing: &mut Drawing, index: usize, lane: &Lane) {
        let (top, height) = self.track(index);
        let area = |bar: &Bar| {
            let (left, right) = (self.ruler.at(bar.start), self.ruler.at(bar.finish));
            let (y, height) = match (bar.look.texture, bar.look.sub_rows) {
                (Texture::Thin, _) => (top + height + 1.0, STRIP),
                (Texture::Band, _) => (self.rows.y(index) + 0.5, self.rows.height_of(index) - 1.0),
                (_, Some(rows)) => {
                    let each = (height + 1.0) / f64::from(rows.of.max(1));
                    (top + f64::from(rows.first) * each, (f64::from(rows.count) * each - 1.0).max(1.0))
                }
                _ => (top, height),
            };
            Area::new(left, y, (right - left).max(NARROWEST), height)
        };
        let shown = lane.bars.iter().filter(|bar| self.ruler.meets(bar.start, bar.finish));
        let (bands, others): (Vec<&Bar>, Vec<&Bar>) =
            shown.partition(|bar| bar.look.texture == Texture::Band);
        let placed: Vec<(Area, &Bar)> = bands.into_iter().chain(others).map(|bar| (area(bar), bar)).collect();
        for &(area, bar) in &placed {
            looks::block(&mut drawing.shapes, area, &bar.look);
            let values = || stretch(bar, &exact_seconds);
            drawing.spot(area, Layer::Shape, &bar.look, lane.machine.as_ref(), &values);
        }
        let is_in_the_way = |mark: &&Mark| {
            let is_central = matches!(mark.symbol, Symbol::Rule | Symbol::Cross) || self.rows.height < 24.0;
            mark.lane == Some(index) && is_central && self.ruler.holds(mark.at)
        };
        let marks: Vec<f64> =
            self.body.marks.iter().filter(is_in_the_way).map(|mark| self.ruler.at(mark.at)).collect();
        for (position, &(area, bar)) in placed.iter().enumerate() {
            if area.width >= 11.0 && !bar.look.label.is_empty() {
                looks::caption(
                    &mut drawing.shapes,
                    uncovered(area, &placed[position + 1..], &marks),
                    &bar.look,
                );
            }
            drawing.ring(area, &bar.look);
        }
    }

    fn mark_x(&self, mark: &Mark, earlier: &[Mark]) -> f64 {
        let x = self.ruler.at(mark.at);
        let is_in_the_way = |other: &&Mark| {
            mark.symbol == Symbol::Pin && other.lane == mark.lane && (self.ruler.at(other.at) - x).abs() < PIN
        };
        let shift = PIN * earlier.iter().rev().take_while(is_in_the_way).count() as f64;
        if x + shift <= self.ruler.span.1 { x + shift } else { x - shift }
    }

    fn mark(&self, drawing: &mut Drawing, mark: &Mark, earlier: &[Mark]) {
        let Some(lane) = mark.lane.filter(|&lane| lane < self.body.lanes.len() && self.ruler.holds(mark.at))
        else {
            return;
        };
        let x = self.mark_x(mark, earlier);
        let top = self.rows.y(lane);
        let height = self.rows.height_of(lane);
        let y = match mark.symbol {
            Symbol::Down | Symbol::Pin | Symbol::Diamond => top + 3.0,
            Symbol::Up => top + height - 3.5,
            Symbol::Rule | Symbol::Cross => self.rows.middle(lane),
        };
        let area = if mark.symbol == Symbol::Rule {
            let colour = palette::strong(mark.look.paint);
            drawing.add(Shape::line((sharp(x), top), (sharp(x), top + height), colour, 1.5).dashed());
            Area::new(x - 1.0, top, 2.0, height)
        } else {
            drawing.add(looks::symbol((x, y), mark.symbol, mark.look.paint));
            Area::around((x, y), 4.5)
        };
        let machine = self.body.lanes[lane].machine.as_ref();
        drawing
            .spot(area, Layer::Mark, &mark.look, machine, &|| say!("at {at}.", at = exact_seconds(mark.at)));
    }

    fn arrow(&self, drawing: &mut Drawing, arrow: &Arrow) {
        let Arrow { from, to, ref look } = *arrow;
        if from.0.max(to.0) >= self.body.lanes.len() || !self.ruler.meets(from.1.min(to.1), from.1.max(to.1))
        {
            return;
        }
        let middle = |lane| self.track(lane).0 + self.track(lane).1 / 2.0;
        // It leaves and meets the bars near their edges, clear of their labels.
        let lean = |lane| self.track(lane).1 * 0.25 * (to.0 as f64 - from.0 as f64).clamp(-1.0, 1.0);
        let start_y = middle(from.0) + lean(from.0);
        let end_y = middle(to.0) - lean(to.0);
        let cut = |time: f64, own_y: f64| {
            let held = time.max(self.ruler.low).min(self.ruler.high);
            let is_whole = held == time || from.1 == to.1;
            (
                self.ruler.at(held),
                if is_whole {
                    own_y
                } else {
                    start_y + (end_y - start_y) * (held - from.1) / (to.1 - from.1)
                },
            )
        };
        let tip = cut(to.1, end_y);
        looks::arrow(&mut drawing.shapes, cut(from.1, start_y), tip, look);
        if !look.detail.is_empty() {
            drawing.spot(Area::around(tip, 5.0), Layer::Mark, look, None, &String::new);
        }
    }
}

/// The widest part of an area that none of the later bars lies over, nor a mark at any of these x.
fn uncovered(area: Area, later: &[(Area, &Bar)], marks: &[f64]) -> Area {
    let middle = area.centre().1;
    let is_level =
        |cover: &Area| cover.y < middle + 5.0 && cover.bottom() > middle - 5.0 && cover.height > STRIP;
    let is_over =
        |cover: &Area| is_level(cover) && cover.x < area.right() - 1.5 && cover.right() > area.x + 1.5;
    let hides = |bar: &Bar| !looks::is_bare(&bar.look) || !bar.look.label.is_empty();
    let mut covers: Vec<Area> =
        later.iter().filter(|(cover, bar)| is_over(cover) && hides(bar)).map(|pair| pair.0).collect();
    covers.extend(marks.iter().map(|x| Area { x: x - 3.0, width: 6.0, ..area }).filter(is_over));
    covers.order_by(|a, b| a.x.total_cmp(&b.x));
    let mut widest = Area { width: 0.0, ..area };
    let mut from = area.x;
    for (start, finish) in covers.iter().map(|cover| (cover.x, cover.right())).chain([(area.right(), 0.0)]) {
        if start - from > widest.width {
            widest = Area { x: from, width: start - from, ..area };
        }
        from = from.max(finish);
    }
    widest
}
