//! The plane of finish time against cost, on which every front is drawn.

use crate::base::order::Orderable;
use crate::picture::axis::Axis;
use crate::picture::chart::draw::palette::{ACCENT, BAD, CAUTION, LINE, LINE_STRONG, MUTED};
use crate::picture::chart::draw::shape::{Anchor, Area, FONT, Px, Shape, Xy, widest};
use crate::picture::front::Front;
use crate::picture::label;
use crate::schedule::Point;

const TICK_FONT: f64 = 12.0;
/// Under the plane: a line of ticks, and one of the title, with room for the page's buttons at both its ends.
const FOOT: f64 = 45.0;
const BUTTONS: f64 = 56.0;
const MONEY_DECIMALS: usize = 2;
/// Enough along the time axis for a curve to look smooth.
const SAMPLES: u32 = 80;

#[derive(Clone)]
pub struct Plane {
    pub time: Axis,
    cost: Axis,
    pub area: Area,
}

fn caption(at: (f64, f64), text: &str, anchor: Anchor) -> Shape {
    Shape::text(at, text, TICK_FONT, anchor).fill(MUTED)
}

fn cost_title(currency: &str) -> String {
    if currency.is_empty() { say!("Cost") } else { say!("Cost, {currency}", currency) }
}

fn titled(axis: &Axis, title: String) -> String {
    if axis.is_logarithmic() { say!("{title} (log)", title) } else { title }
}

impl Plane {
    /// The size of the plane in a question.
    pub const SMALL: (f64, f64) = (360.0, 176.0);

    pub fn new(front: &Front, (width, height): (f64, f64)) -> Self {
        let top = 8.0;
        let height = (height - FOOT - top).max(1.0);
        let scaled =
            |axis: Axis, ticks| if front.view.is_logarithmic { axis.logarithmic(ticks) } else { axis };
        let (least, most) = front.cost_range();
        let ticks = ((height / 30.0) as usize).max(3);
        let cost = scaled(Axis::plain(least, most, ticks), ticks);
        let left = 34.0 + widest(cost.ticks(MONEY_DECIMALS).iter().map(|(_, text)| text), FONT);
        let width = (width - 18.0 - left).max(1.0);
        let (soonest, latest) = front.window().unwrap_or_else(|| front.time_range());
        let ticks = (width / 46.0) as usize;
        let time = scaled(Axis::time(soonest, latest, ticks), ticks);
        Self { time, cost, area: Area::new(left, top, width, height) }
    }

    /// For a question about these points.
    pub fn small(points: &[Point]) -> Self {
        let padded = |of: fn(&Point) -> f64| {
            let low = points.iter().map(of).fold(f64::MAX, f64::min);
            let high = points.iter().map(of).fold(0.0, f64::max);
            let room = if high > low { 0.07 * (high - low) } else { 0.1 * high.max(1.0) };
            ((low - room).max(0.0), high + room)
        };
        let (soonest, latest) = padded(|point| point.makespan);
        let (least, most) = padded(|point| point.cost);
        Self {
            time: Axis::time(soonest, latest, 6),
            cost: Axis::plain(least, most, 4),
            area: Area::new(46.0, 22.0, Self::SMALL.0 - 62.0, Self::SMALL.1 - 56.0),
        }
    }

    /// Whatever lies outside is held at the edge.
    pub fn at(&self, point: Point) -> (f64, f64) {
        (self.x(point.makespan), self.y(point.cost))
    }

    fn x(&self, seconds: f64) -> f64 {
        self.area.x + self.time.share(seconds).clamp(0.0, 1.0) * self.area.width
    }

    fn y(&self, cost: f64) -> f64 {
        self.area.bottom() - self.cost.share(cost).clamp(0.0, 1.0) * self.area.height
    }

    pub fn holds(&self, point: Point) -> bool {
        let shares = [self.time.share(point.makespan), self.cost.share(point.cost)];
        shares.iter().all(|share| (0.0..=1.0).contains(share))
    }

    fn grid(&self, cost_decimals: usize) -> Vec<Shape> {
        let area = self.area;
        let mut shapes = Vec::new();
        // A tick whose text would touch the one before, or leave the drawing, keeps only its line.
        let mut free_from = 0.0;
        for (seconds, text) in self.time.ticks(0) {
            let x = self.x(seconds);
            let half = label::width(&text, TICK_FONT) / 2.0;
            shapes.push(Shape::line((x, area.y), (x, area.bottom()), LINE, 1.0));
            if x - half >= free_from && x + half <= area.right() + 16.0 {
                free_from = x + half + 4.0;
                shapes.push(caption((x, area.bottom() + 13.0), &text, Anchor::Middle));
            }
        }
        let mut free_up_from = f64::MAX;
        for (cost, text) in self.cost.ticks(cost_decimals) {
            let y = self.y(cost);
            shapes.push(Shape::line((area.x, y), (area.right(), y), LINE, 1.0));
            if y <= free_up_from {
                free_up_from = y - 15.0;
                shapes.push(caption((area.x - 7.0, y), &text, Anchor::End));
            }
        }
        shapes
    }

    pub(super) fn axes(&self, currency: &str) -> Vec<Shape> {
        let area = self.area;
        let y = area.centre().1;
        let lines = format!("M{}V{}H{}", Xy((area.x, area.y)), Px(area.bottom()), Px(area.right()));
        let unit = self.time.unit_name;
        let titles = [say!("Finish time (makespan), {unit}", unit), say!("Finish time, {unit}", unit)];
        let [long, short] = titles.map(|title| titled(&self.time, title));
        let room = area.right() + 18.0 - 2.0 * BUTTONS;
        let time_title =
            if label::width(&long, TICK_FONT) <= room { long } else { label::fit(&short, room, TICK_FONT) };
        let height = 2.0 * y.min(area.bottom() + 20.0 - y);
        let cost_title = label::fit(&titled(&self.cost, cost_title(currency)), height, TICK_FONT);
        let mut shapes = self.grid(MONEY_DECIMALS);
        shapes.extend([
            Shape::path(lines).stroke(LINE_STRONG, 1.0),
            caption((BUTTONS + room / 2.0, area.bottom() + 32.0), &time_title, Anchor::Middle),
            caption((16.0, y), &cost_title, Anchor::Upright),
        ]);
        shapes
    }

    /// The axes of a `small` plane, with their titles in its corners.
    pub fn small_axes(&self, currency: &str) -> Vec<Shape> {
        let time_title = say!("Finish time, {unit}", unit = self.time.unit_name);
        let mut shapes = self.grid(0);
        shapes.extend([
            caption((4.0, 9.0), &cost_title(currency), Anchor::Start),
            caption((self.area.right(), self.area.bottom() + 26.0), &time_title, Anchor::End),
        ]);
        shapes
    }

    fn stairs(&self, points: &[Point]) -> String {
        let Some(first) = points.first() else { return String::new() };
        let corners = points.iter().map(|&point| self.at(point));
        let steps: String = corners.map(|(x, y)| format!("H{}V{}", Px(x), Px(y))).collect();
        format!("M{}{steps}H{}", Xy((self.x(first.makespan), self.area.y)), Px(self.area.right()))
    }

    pub fn staircase(&self, points: &[Point]) -> Shape {
        Shape::path(self.stairs(points)).stroke(ACCENT, 1.5)
    }

    /// The shade above the staircase, in which nothing can join the front.
    pub(super) fn dominated(&self, points: &[Point]) -> Shape {
        Shape::path(format!("{}V{}z", self.stairs(points), Px(self.area.y))).fill(ACCENT).faded(0.08)
    }

    /// A line through points by rising makespan. Its stretches are straight in seconds and money, whatever the axes.
    pub(super) fn line_through(&self, points: &[Point]) -> Vec<(f64, f64)> {
        let between = |makespan: f64| {
            let next = points.partition_point(|point| point.makespan <= makespan);
            let (before, after) = (points.get(next.checked_sub(1)?)?, points.get(next)?);
            let share = (makespan - before.makespan) / (after.makespan - before.makespan);
            Some(Point { makespan, cost: before.cost + share * (after.cost - before.cost) })
        };
        let samples = (0..=SAMPLES).map(|sample| self.time.value(f64::from(sample) / f64::from(SAMPLES)));
        let mut all: Vec<Point> = points.iter().copied().chain(samples.filter_map(between)).collect();
        all.order_by(|a, b| a.makespan.total_cmp(&b.makespan));
        all.into_iter().filter(|&point| self.holds(point)).map(|point| self.at(point)).collect()
    }

    /// A line at each limit, and a shade over what lies beyond it.
    pub(super) fn limits(&self, deadline: Option<f64>, budget: Option<f64>) -> Vec<Shape> {
        let area = self.area;
        let limit = |beyond: Area, from, to| {
            [
                Shape::rect(beyond, 0.0).fill(MUTED).faded(0.12),
                Shape::line(from, to, CAUTION, 1.5).dashes("5 3"),
            ]
        };
        let late = deadline.map(|seconds| self.x(seconds)).filter(|&x| x < area.right());
        let late =
            late.map(|x| limit(Area { x, width: area.right() - x, ..area }, (x, area.y), (x, area.bottom())));
        let dear = budget.map(|cost| self.y(cost)).filter(|&y| y > area.y);
        let dear = dear.map(|y| limit(Area { height: y - area.y, ..area }, (area.x, y), (area.right(), y)));
        late.into_iter().chain(dear).flatten().collect()
    }

    /// A deadline on a `small` plane, which has no legend to explain it.
    pub fn named_deadline(&self, seconds: f64) -> [Shape; 2] {
        let x = self.x(seconds);
        [
            Shape::line((x, self.area.y - 4.0), (x, self.area.bottom()), BAD, 1.0).dashed(),
            caption((x.clamp(110.0, self.area.right() - 16.0), 9.0), &say!("deadline"), Anchor::Middle),
        ]
    }
}
