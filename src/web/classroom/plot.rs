//! A small chart of time against cost, for a question.

use crate::picture::chart::draw::front::Plane;
use crate::schedule::Point;
use crate::web::charts::{elements, px};
use yew::prelude::*;

pub(super) struct Plot(Plane);

impl Plot {
    pub(super) fn around(points: impl Iterator<Item = Point>) -> Self {
        Self(Plane::small(&Vec::from_iter(points)))
    }

    pub(super) fn at(&self, point: Point) -> (f64, f64) {
        self.0.at(point)
    }

    pub(super) fn dot(&self, class: &'static str, point: Point, radius: f64) -> Html {
        let (x, y) = self.at(point);
        html! { <circle {class} cx={px(x)} cy={px(y)} r={px(radius)} /> }
    }

    pub(super) fn staircase(&self, front: &[Point]) -> Html {
        elements(&[self.0.staircase(front)])
    }

    pub(super) fn deadline(&self, seconds: f64) -> Html {
        elements(&self.0.named_deadline(seconds))
    }

    pub(super) fn draw(&self, label: impl Into<AttrValue>, currency: &str, content: Html) -> Html {
        let (width, height) = Plane::SMALL;
        html! {
            <svg class="small-plot" viewBox={format!("0 0 {width} {height}")} role="img" aria-label={label.into()}>
                {elements(&self.0.small_axes(currency))}
                {content}
            </svg>
        }
    }
}
