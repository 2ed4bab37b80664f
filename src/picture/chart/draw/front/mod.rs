//! A Pareto front: its staircase, each point's stage, and the points that were overtaken.

mod plane;

pub use plane::Plane;

use super::drawing::{Entry, SWATCH_MIDDLE};
use super::palette::{ACCENT, BAD, GREEDY, INK, LDS, MUTED, SURFACE};
use super::shape::{Anchor, Area, FONT, Px, Shape, Xy, circle};
use crate::base::words::grouped;
use crate::picture::front::{Front, MOST_SIGNS, Sign};
use crate::picture::label;
use crate::schedule::Point;

/// Above this many, signs are drawn smaller.
const MOST_LARGE_SIGNS: usize = 30;
/// How near, in pixels, the pointer must be to a point.
const REACH: f64 = 28.0;
const RING: f64 = 9.0;
const CROSS: &str = "m-3-3l6 6m0-6l-6 6";

/// Three layers, from the bottom up.
pub struct FrontDrawing {
    pub plane: Plane,
    pub behind: Vec<Shape>,
    /// Each mark that has a sign of its own, by its index in the front.
    pub signs: Vec<(usize, Shape)>,
    pub in_front: Vec<Shape>,
    /// Of the marks in sight, by their index.
    places: Vec<(usize, (f64, f64))>,
}

impl FrontDrawing {
    pub fn new(front: &Front, size: (f64, f64)) -> Self {
        let plane = Plane::new(front, size);
        let points: Vec<Point> = front.marks.iter().map(|mark| mark.point).collect();
        let in_sight = points.iter().enumerate().filter(|(_, point)| plane.holds(**point));
        let places: Vec<_> = in_sight.map(|(index, &point)| (index, plane.at(point))).collect();
        let (signed, dotted): (Vec<_>, Vec<_>) = places
            .iter()
            .copied()
            .partition(|&(index, _)| places.len() <= MOST_SIGNS || front.marks[index].is_prominent);

        let mut behind = plane.axes(front.units.currency());
        behind.extend([plane.dominated(&points), plane.staircase(&points)]);
        behind.extend(plane.limits(front.deadline, front.budget));
        behind.push(crosses(overtaken(front, &plane).map(|point| plane.at(point))));
        behind.push(Shape::stamps(dotted.into_iter().map(|(_, at)| at), &circle(2.0)).fill(ACCENT));

        let scale = if places.len() > MOST_LARGE_SIGNS { 0.75 } else { 1.0 };
        let signs = signed.into_iter().map(|(index, at)| (index, sign(at, front.marks[index].sign, scale)));

        let mut in_front = vec![lower_bound(plane.line_through(&front.bound).into_iter())];
        let current = front.current.filter(|&point| plane.holds(point));
        in_front.extend(current.map(|point| current_ring(plane.at(point), RING)));
        let picked = front.picked.map(|index| points[index]).filter(|&point| plane.holds(point));
        in_front.extend(
            picked.map(|point| Shape::stamp(plane.at(point), &circle(RING)).stroke(INK, 2.0).class("picked")),
        );
        // Only one point has its numbers written, so that no two texts meet.
        match front.pruned_by.as_ref().zip(front.current).filter(|((by, _), _)| plane.holds(*by)) {
            Some(((by, numbers), node)) => in_front.extend(pruning(&plane, node, *by, numbers)),
            None => in_front.extend(picked.map(|point| {
                callout(&plane, point, &front.units.pair(point.makespan, point.cost)).class("callout")
            })),
        }
        Self { signs: signs.collect(), plane, behind, in_front, places }
    }

    pub fn into_shapes(self) -> Vec<Shape> {
        let signs = self.signs.into_iter().map(|(_, shape)| shape);
        self.behind.into_iter().chain(signs).chain(self.in_front).collect()
    }

    /// The index of the mark that a pointer here means.
    pub fn mark_at(&self, (x, y): (f64, f64)) -> Option<usize> {
        let distances =
            self.places.iter().map(|&(index, place)| (index, libm::hypot(place.0 - x, place.1 - y)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(_, distance)| distance <= REACH).map(|(index, _)| index)
    }

    /// Marks a point that is pointed at, here or in another view.
    pub fn pointer_ring(&self, point: Point) -> Option<Shape> {
        let ring = Shape::stamp(self.plane.at(point), &circle(RING)).stroke(ACCENT, 2.0).class("pointed");
        self.plane.holds(point).then_some(ring)
    }
}

fn overtaken<'a>(front: &'a Front, plane: &'a Plane) -> impl Iterator<Item = Point> + 'a {
    front.overtaken.iter().copied().filter(|&point| plane.holds(point))
}

fn sign(at: (f64, f64), sign: Sign, scale: f64) -> Shape {
    let (outline, colour) = match sign {
        Sign::Diamond => (format!("m0-{0}l{0} {0}-{0} {0}-{0}-{0}z", Px(7.0 * scale)), GREEDY),
        Sign::Square => (format!("m-{0}-{0}h{1}v{1}h-{1}z", Px(4.5 * scale), Px(9.0 * scale)), LDS),
        Sign::Circle => (circle(5.0 * scale), ACCENT),
    };
    Shape::stamp(at, &outline).fill(colour).stroke(SURFACE, scale).class("mark")
}

fn crosses(places: impl Iterator<Item = (f64, f64)>) -> Shape {
    Shape::stamps(places, CROSS).stroke(MUTED, 1.2).faded(0.7).class("overtaken")
}

fn lower_bound(places: impl Iterator<Item = (f64, f64)>) -> Shape {
    let piece = |(index, at)| format!("{}{}", if index == 0 { 'M' } else { 'L' }, Xy(at));
    Shape::path(places.enumerate().map(piece).collect()).stroke(INK, 1.25).dashes("5 4")
}

fn current_ring(at: (f64, f64), radius: f64) -> Shape {
    Shape::stamp(at, &circle(radius)).stroke(INK, 1.5).dashes("3 2.5")
}

/// Bold type is about a tenth wider.
fn bold_width(text: &str) -> f64 {
    1.12 * label::width(text, FONT)
}

/// Words in the shade above a point, where no other point of the front can be.
fn callout(plane: &Plane, point: Point, words: &str) -> Shape {
    let (x, y) = plane.at(point);
    let room = plane.area.width + 10.0;
    let start = (x + 11.0).min(plane.area.right() + 10.0 - bold_width(words).min(room));
    let rise = if start < x { 22.0 } else { 13.0 };
    let at = (start, (y - rise).max(plane.area.y + 6.0));
    Shape::fitted(at, words, room / 1.12, FONT, Anchor::Start).bold().stroke(SURFACE, 4.0)
}

/// The point that pruned a node, the corner of all that it covers, and a line to the node.
fn pruning(plane: &Plane, node: Point, by: Point, numbers: &str) -> Vec<Shape> {
    let (x, y) = plane.at(by);
    let area = plane.area;
    let mut shapes = vec![
        Shape::rect(Area::new(x, area.y, area.right() - x, y - area.y), 0.0).fill(BAD).faded(0.09),
        Shape::line((x, y), plane.at(node), BAD, 1.5).dashed(),
        Shape::stamp((x, y), &circle(RING)).stroke(BAD, 2.5).class("pruner"),
    ];
    shapes.extend(plane.holds(node).then(|| Shape::stamp(plane.at(node), CROSS).stroke(BAD, 2.0)));
    shapes.extend(pruner_label(plane, by, numbers).into_iter().map(|line| line.fill(BAD).class("pruned-by")));
    shapes
}

/// Below the staircase, where there is nothing to hide, unless only the shade has room.
fn pruner_label(plane: &Plane, by: Point, numbers: &str) -> Vec<Shape> {
    let (x, y) = plane.at(by);
    let area = plane.area;
    let words = say!("pruned by {numbers}", numbers);
    let line = |at, text: &str, anchor| {
        Shape::fitted(at, text, area.width / 1.12, FONT, anchor).bold().stroke(SURFACE, 4.0)
    };
    let two_lines = |(x, y): (f64, f64), anchor| {
        vec![line((x, y), &say!("pruned by"), anchor), line((x, y + 15.0), numbers, anchor)]
    };
    let fits_left =
        |text: &str, height: f64| x - 8.0 - bold_width(text) >= area.x && y + height <= area.bottom();
    if fits_left(&words, 24.0) {
        vec![line((x - 8.0, y + 17.0), &words, Anchor::End)]
    } else if fits_left(numbers, 39.0) {
        two_lines((x - 8.0, y + 17.0), Anchor::End)
    } else if x + bold_width(&words) <= area.right() {
        vec![callout(plane, by, &words)]
    } else {
        two_lines((area.x + 5.0, area.bottom() - 24.0), Anchor::Start)
    }
}

pub fn legend(front: &Front) -> Vec<Entry> {
    let (x, y) = SWATCH_MIDDLE;
    let entry = |shape, words| Entry { shapes: vec![shape], words };
    let mut entries: Vec<Entry> =
        front.signs.iter().map(|(of, words)| entry(sign((x, y), *of, 1.0), words.clone())).collect();
    if let Some(all) = front.overtaken_count {
        // What a plane holds does not depend on its size.
        let drawn = overtaken(front, &Plane::new(front, Plane::SMALL)).count();
        let words = if all > drawn as u64 {
            say!("overtaken ({drawn} of {all})", drawn, all = grouped(all))
        } else {
            say!("overtaken")
        };
        entries.push(entry(crosses([(x, y)].into_iter()), words));
    }
    if !front.bound.is_empty() {
        entries.push(entry(lower_bound([(x - 8.0, y), (x + 8.0, y)].into_iter()), say!("lower bound")));
    }
    entries.extend(front.current.map(|_| entry(current_ring((x, y), 6.0), say!("this node"))));
    entries
}
