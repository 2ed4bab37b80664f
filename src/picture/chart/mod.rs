//! Charts as data. A lab says what to show; the page and the exports draw it with the same code.

pub mod colours;
pub mod draw;
mod file;
pub mod merge;
mod span;
pub mod table;
mod utilisation;

pub use file::{svg, svg_within};
pub use utilisation::Utilisation;

use super::Tag;
use super::front::Front;
use super::tree::{Decides, Tree};
use crate::base::measure::Measure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// Names it in exports, such as `timeline`.
    pub name: String,
    pub title: String,
    pub currency: String,
    /// Besides the series, which name themselves.
    pub legend: Vec<Key>,
    /// Such as what is left out.
    pub notes: Vec<String>,
    pub body: Body,
}

impl Chart {
    pub fn new(name: &str, title: &str, currency: &str, body: Body) -> Self {
        let name = name.into();
        let title = title.into();
        let currency = currency.into();
        Self { name, title, currency, legend: Vec::new(), notes: Vec::new(), body }
    }

    pub fn is_empty(&self) -> bool {
        match &self.body {
            Body::Lanes(lanes) => lanes.lanes.is_empty(),
            Body::Lines(lines) => lines.series.iter().all(|series| series.points.is_empty()),
            Body::Boxes(boxes) => boxes.series.iter().flat_map(|(_, boxes)| boxes).all(Option::is_none),
            Body::Stacks(stacks) => stacks.rows.is_empty(),
            Body::Grid(grid) => grid.rows.is_empty() || grid.columns.is_empty(),
            Body::Tiles(tiles) => tiles.groups.iter().all(|(_, tiles)| tiles.is_empty()),
            Body::Front(front) => front.marks.is_empty(),
            Body::Tree(tree) | Body::Sets(tree) => tree.top.nodes.is_empty(),
        }
    }

    /// What stands in place of an empty chart.
    pub fn excuse(&self) -> String {
        if self.notes.is_empty() { say!("Nothing to show yet.") } else { self.notes.join(" ") }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Lanes(Lanes),
    Lines(Lines),
    Boxes(Boxes),
    Stacks(Stacks),
    Grid(Grid),
    Tiles(Tiles),
    Front(Front),
    /// A tree of schedules.
    Tree(Tree),
    /// A tree whose nodes take a task or leave it.
    Sets(Tree),
}

impl Body {
    /// For a tree.
    pub fn decides(&self) -> Decides {
        if matches!(self, Self::Sets(_)) { Decides::Membership } else { Decides::Machine }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    #[default]
    Neutral,
    /// The colour of the task in this row of the editor.
    Task(usize),
    /// The nth of a few policies, streams, kinds or priorities.
    Series(usize),
    Accent,
    Good,
    Bad,
}

/// Repeats in shape what colour says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Texture {
    #[default]
    Solid,
    Hatched,
    Dotted,
    Faint,
    /// A thin strip along the lane, for waiting.
    Thin,
    /// A heavy warning outline, for what is late or breaks a rule.
    Alarm,
    /// A dashed frame with nothing in it, for what is only promised.
    Outline,
    /// A pale ground behind a lane's other bars, for a stretch in which the lane is held.
    Band,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Symbol {
    /// A line across the lane, or across the whole chart.
    #[default]
    Rule,
    Down,
    Up,
    Diamond,
    Cross,
    /// Like `Down`, but those at one place in a lane stand side by side.
    Pin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Area(Paint, Texture, String),
    Mark(Paint, Symbol, String),
    Arrow(Paint, String),
    DashedArrow(Paint, String),
}

/// How one shape looks, and what it stands for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub paint: Paint,
    pub texture: Texture,
    /// Written on it where there is room.
    pub label: String,
    /// Its exact values, shown on hover or focus.
    pub detail: String,
    /// Pointing at it highlights this task everywhere, and a click selects it.
    pub task: Option<Tag>,
    /// The latest step was about it, or it is selected.
    pub is_current: bool,
    /// For a bar that shares its lane with others side by side. Without it, a bar is as high as its lane.
    pub sub_rows: Option<SubRows>,
}

/// The lane is cut into `of` rows, and the bar takes `count` of them from row `first`, which counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubRows {
    pub first: u32,
    pub count: u32,
    pub of: u32,
}

impl Look {
    fn name(&self) -> &str {
        self.task.as_ref().map_or(&self.label, |task| &task.name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub title: String,
    pub measure: Measure,
    pub is_logarithmic: bool,
    /// Fitted to the data if absent.
    pub range: Option<(f64, f64)>,
}

/// An instant, or a place on the x axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub at: f64,
    /// `None` is the whole chart.
    pub lane: Option<usize>,
    pub symbol: Symbol,
    pub look: Look,
}

/// A stretch of time, with its true ends: the drawing clips it. What never ends has an infinite finish.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub start: f64,
    pub finish: f64,
    pub look: Look,
}

/// A timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lanes {
    pub lanes: Vec<Lane>,
    /// The whole runs between these.
    pub start: f64,
    pub end: f64,
    /// The part that is zoomed in on.
    pub window: Option<(f64, f64)>,
    pub now: Option<f64>,
    pub marks: Vec<Mark>,
    /// Shaded across all lanes.
    pub bands: Vec<Bar>,
    pub arrows: Vec<Arrow>,
    /// As in a textbook: the times at which tasks start and finish are written under each lane.
    pub writes_times: bool,
    /// Drawn above the lanes.
    pub utilisation: Option<Utilisation>,
}

impl Lanes {
    /// The stretch of time that is shown.
    pub fn shown(&self) -> (f64, f64) {
        span::window_from(self.start, self.window, self.end)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub name: String,
    /// The name is of a part of the machine, such as a core, and does not say which machine.
    pub is_part: bool,
    /// Neighbouring lanes of one machine are drawn as a group.
    pub machine: Option<Tag>,
    pub bars: Vec<Bar>,
    /// Written at its right end, such as a cost.
    pub total: String,
}

impl Lane {
    /// With its machine's, such as `fast core 2`.
    fn full_name(&self) -> String {
        match &self.machine {
            Some(machine) if self.is_part => format!("{} {}", machine.name, self.name).trim_end().into(),
            _ => self.name.clone(),
        }
    }
}

/// Each end is a lane and a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    pub from: (usize, f64),
    pub to: (usize, f64),
    pub look: Look,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    pub x: Scale,
    pub y: Scale,
    pub series: Vec<Series>,
    pub marks: Vec<Mark>,
    pub bands: Vec<Bar>,
}

impl Lines {
    /// A series without a name holds the samples of the one with its paint.
    fn name_of(&self, series: &Series) -> String {
        let namesake = self.series.iter().find(|other| other.paint == series.paint && !other.name.is_empty());
        match namesake {
            _ if !series.name.is_empty() => series.name.clone(),
            Some(namesake) => say!("{series} sample", series = namesake.name),
            None => self.y.title.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub paint: Paint,
    pub stroke: Stroke,
    /// By rising x.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stroke {
    #[default]
    Line,
    Dashed,
    /// Each value holds until the next point.
    Steps,
    Dots,
    LineWithDots,
    StepsWithDots,
}

/// Box plots: for each group along the x axis, one box for each series.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boxes {
    pub x_title: String,
    pub y: Scale,
    pub groups: Vec<String>,
    /// A name, and for each group its least value, three quartiles and greatest value.
    pub series: Vec<(String, Vec<Option<[f64; 5]>>)>,
}

/// Horizontal bars, each made of parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stacks {
    pub x: Scale,
    /// Each row fills the width with its own capacity, since the rows have different units.
    pub is_relative: bool,
    pub rows: Vec<Stack>,
    /// With n policies here, each n rows stand side by side under them, named after the first.
    pub panes: Vec<String>,
    pub marks: Vec<Mark>,
    pub bands: Vec<Bar>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub name: String,
    pub machine: Option<Tag>,
    pub parts: Vec<(f64, Look)>,
    /// Drawn as an empty track behind the parts.
    pub capacity: Option<f64>,
    /// Written at its right end.
    pub total: String,
}

/// A heat map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub row_title: String,
    pub column_title: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row: how strongly to shade it, from 0 to 1.
    pub cells: Vec<Vec<(f64, Look)>>,
}

/// A map of machines, in named groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tiles {
    /// Such as cores and memory.
    pub gauges: Vec<String>,
    pub groups: Vec<(String, Vec<Tile>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub machine: Tag,
    /// Its detail names the machine.
    pub look: Look,
    /// The used share of each gauge; `None` where it is unlimited.
    pub gauges: Vec<Option<f64>>,
    /// What it holds, as a number of copies of each.
    pub contents: Vec<(u32, Look)>,
}
