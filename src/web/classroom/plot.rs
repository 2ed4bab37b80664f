//! A small chart of time against cost, for a question.

use crate::picture::axis::Axis;
use crate::schedule::Point;
use crate::web::charts::{line, px, text};
use yew::prelude::*;

const SIZE: (f64, f64) = (360.0, 176.0);
const LEFT: f64 = 46.0;
const RIGHT: f64 = SIZE.0 - 16.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = SIZE.1 - 34.0;

pub struct Plot {
    time: Axis,
    cost: Axis,
}

impl Plot {
    pub fn around(points: impl Iterator<Item = Point> + Clone) -> Self {
        let padded = |of: fn(Point) -> f64| {
            let (low, high) = points
                .clone()
                .map(of)
                .fold((f64::MAX, 0.0), |(low, high), value| (value.min(low), value.max(high)));
            let room = if high > low { 0.07 * (high - low) } else { 0.1 * high.max(1.0) };
            ((low - room).max(0.0), high + room)
        };
        let (time, cost) = (padded(|point| point.makespan), padded(|point| point.cost));
        Self { time: Axis::time(time.0, time.1, 6), cost: Axis::plain(cost.0, cost.1, 4) }
    }

    pub fn at(&self, point: Point) -> (f64, f64) {
        (
            LEFT + self.time.share(point.makespan) * (RIGHT - LEFT),
            BOTTOM - self.cost.share(point.cost) * (BOTTOM - TOP),
        )
    }

    pub fn dot(&self, class: &'static str, point: Point, radius: f64) -> Html {
        let (x, y) = self.at(point);
        html! { <circle {class} cx={px(x)} cy={px(y)} r={px(radius)} /> }
    }

    pub fn staircase(&self, front: &[Point]) -> Html {
        let corner = |(index, &point): (usize, &Point)| match (index, self.at(point)) {
            (0, (x, y)) => format!("M{x:.1} {TOP}V{y:.1}"),
            (_, (x, y)) => format!("H{x:.1}V{y:.1}"),
        };
        html! { <path class="stairs" d={format!("{}H{RIGHT}", front.iter().enumerate().map(corner).collect::<String>())} /> }
    }

    pub fn deadline(&self, seconds: f64) -> Html {
        let x = self.at(Point { makespan: seconds, cost: 0.0 }).0.min(RIGHT);
        html! { <>{line("deadline", (x, TOP - 4.0), (x, BOTTOM))}{text("tick middle", x.clamp(110.0, RIGHT - 16.0), 9.0, "deadline")}</> }
    }

    pub fn draw(&self, label: &'static str, currency: &str, content: Html) -> Html {
        let across = |(makespan, number): (f64, String)| {
            let x = self.at(Point { makespan, cost: 0.0 }).0;
            html! { <>{line("grid", (x, TOP), (x, BOTTOM))}{text("tick middle", x, BOTTOM + 10.0, number)}</> }
        };
        let up = |(cost, number): (f64, String)| {
            let y = self.at(Point { makespan: 0.0, cost }).1;
            html! { <>{line("grid", (LEFT, y), (RIGHT, y))}{text("tick end", LEFT - 6.0, y, number)}</> }
        };
        html! {
            <svg class="small-plot" viewBox={format!("0 0 {} {}", SIZE.0, SIZE.1)} role="img" aria-label={label}>
                {for self.time.ticks(0).into_iter().map(across)}
                {for self.cost.ticks(0).into_iter().map(up)}
                {text("tick", 4.0, 9.0, format!("Cost, {currency}"))}
                {text("tick end", RIGHT, SIZE.1 - 8.0, format!("Finish time, {}", self.time.unit_name))}
                {content}
            </svg>
        }
    }
}
