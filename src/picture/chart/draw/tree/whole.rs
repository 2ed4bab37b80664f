//! All of a small tree, from the root down. Every node keeps its place from step to step, and takes the colour
//! of the first stage that came to it. Under the leaves, a strip for each stage shows which it reached.

use super::geometry::{LINE as TEXT_LINE, lines};
use super::node::{STAR, glyph};
use crate::base::words::grouped;
use crate::picture::chart::Paint;
use crate::picture::chart::draw::drawing::{Entry, MARGIN, SWATCH_MIDDLE};
use crate::picture::chart::draw::palette::{
    self, ACCENT, BAD, Colour, GOOD, GREEDY, INK, LDS, LINE_STRONG, MUTED, ON_SOFT, RAISED, SURFACE,
};
use crate::picture::chart::draw::shape::{Anchor, Area, Px, SMALL_FONT, Shape, Xy, circle, widest};
use crate::picture::label;
use crate::picture::tree::{Node, State, Tree, Turn, Whole};

const STRIP: f64 = 18.0;
const ROOT_Y: f64 = 9.0;
/// In a narrower box, the path's time and cost have a line each.
const ROOMY: f64 = 520.0;
/// Of the palette's series, those that are not mistaken for Greedy, LDS or the first beam.
const BEAM_SERIES: [usize; 4] = [3, 6, 4, 5];

pub struct Dot<'a> {
    pub node: &'a Node,
    pub level: usize,
    pub at: (f64, f64),
    /// Where its edge begins.
    from: (f64, f64),
    /// A bit for each stage that pruned it or a node above it.
    cut_in: u16,
}

pub struct WholeDrawing<'a> {
    /// By the nodes' numbers.
    pub dots: Vec<Dot<'a>>,
    pub shapes: Vec<Shape>,
    /// From the root to the leaves.
    area: Area,
    levels: usize,
    leaves: usize,
}

fn colour_of(stage: usize) -> Colour {
    match stage {
        0 => GREEDY,
        1 => LDS,
        2 => ACCENT,
        _ => palette::strong(Paint::Series(BEAM_SERIES[(stage - 3) % BEAM_SERIES.len()])),
    }
}

/// The sign that LDS has on the front.
pub(super) fn discrepancy(at: (f64, f64)) -> Shape {
    Shape::stamp(at, "m-5.5-5.5h11v11h-11z").fill(LDS).stroke(SURFACE, 1.2).class("turn")
}

fn path_halo(outline: String) -> Shape {
    Shape::path(outline).stroke(INK, 9.0).faded(0.17).round_ends()
}

fn edges<'a>(dots: impl Iterator<Item = &'a Dot<'a>>) -> String {
    dots.map(|dot| format!("M{}L{}", Xy(dot.from), Xy(dot.at))).collect()
}

impl<'a> WholeDrawing<'a> {
    pub fn new(tree: &'a Tree, whole: &Whole, (width, height): (f64, f64)) -> Self {
        let nodes = tree.nodes();
        let is_stacked = width < ROOMY;
        let names = tree.levels.iter().map(|task| &task.name).chain(&whole.stages);
        let left = MARGIN + (widest(names, SMALL_FONT) + 8.0).min(width * 0.17) + 8.0;
        let numbers = nodes.iter().flat_map(|(_, node)| lines(&node.numbers, is_stacked));
        let numbers = numbers.map(|text| label::width(text, SMALL_FONT)).fold(70.0, f64::max);
        let right = width - numbers.min(width * 0.3) - 14.0;
        let strips = whole.stages.len().min((height * 0.42 / STRIP) as usize).max(1);
        let bottom = height - strips as f64 * STRIP - if is_stacked { 24.0 } else { 17.0 };
        let mut drawing = Self {
            dots: Vec::new(),
            shapes: Vec::new(),
            area: Area::new(left, ROOT_Y, right - left, (bottom - ROOT_Y).max(10.0)),
            levels: tree.levels.len().max(1),
            leaves: nodes.iter().filter(|(_, node)| node.children.nodes.is_empty()).count().max(1),
        };
        let root = drawing.place(&tree.top.nodes, 0, 0, &mut 0);
        drawing.branches(whole.stages.len(), root);
        drawing.margins(tree, is_stacked, width);
        let first = (whole.current + 1).saturating_sub(strips);
        for (row, stage) in (first..first + strips).enumerate() {
            drawing.strip(whole, stage, height - (strips - row) as f64 * STRIP + STRIP / 2.0 - 1.0, width);
        }
        drawing
    }

    pub fn ring(&self, number: usize) -> Shape {
        Shape::stamp(self.dots[number].at, &circle(9.0)).stroke(ACCENT, 2.0).class("pointed")
    }

    fn y(&self, level: usize) -> f64 {
        self.area.y + self.area.height * (level + 1) as f64 / self.levels as f64
    }

    fn pitch(&self) -> f64 {
        self.area.width / self.leaves as f64
    }

    /// Returns the place of these siblings' parent, which is over their middle.
    fn place(&mut self, siblings: &'a [Node], level: usize, cut_in: u16, leaves: &mut usize) -> (f64, f64) {
        let first_leaf = *leaves;
        let mut own = Vec::new();
        for node in siblings {
            let number = self.dots.len();
            let cut_in = cut_in | node.pruned_in;
            let at = (self.area.x + (*leaves as f64 + 0.5) * self.pitch(), self.y(level));
            self.dots.push(Dot { node, level, at, from: at, cut_in });
            if node.children.nodes.is_empty() {
                *leaves += 1;
            } else {
                self.dots[number].at = self.place(&node.children.nodes, level + 1, cut_in, leaves);
            }
            own.push(number);
        }
        let x = self.area.x + (first_leaf + *leaves) as f64 / 2.0 * self.pitch();
        let parent = (x, level.checked_sub(1).map_or(ROOT_Y, |above| self.y(above)));
        own.into_iter().for_each(|number| self.dots[number].from = parent);
        parent
    }

    fn branches(&mut self, stages: usize, root: (f64, f64)) {
        let dots = &self.dots;
        let those = |is_meant: fn(&Node) -> bool| dots.iter().filter(move |dot| is_meant(dot.node));
        let is_leaf = |dot: &&Dot| dot.node.children.nodes.is_empty();
        let leaf = (self.pitch() * 0.42).clamp(0.8, 4.5);
        let fine = (self.pitch() * 0.3).clamp(0.5, 1.0);
        let mut shapes = vec![
            path_halo(edges(those(|node| node.on_path))),
            Shape::path(edges(those(|node| node.reached_in == 0))).stroke(LINE_STRONG, fine).faded(0.7),
        ];
        // The earlier stages are few and thick, and lie on top.
        for stage in (0..stages).rev() {
            let own = || dots.iter().filter(|dot| dot.node.reached_in.trailing_zeros() as usize == stage);
            let (colour, width) =
                (colour_of(stage), [3.2, 2.4, 1.6 * fine].get(stage).copied().unwrap_or(1.2 * fine));
            let inner = own().filter(|dot| !is_leaf(dot)).map(|dot| dot.at);
            shapes.extend([
                Shape::path(edges(own())).stroke(colour, width).round_ends(),
                Shape::stamps(inner, &circle((1.6 * leaf).min(4.5))).fill(colour),
                Shape::stamps(own().filter(is_leaf).map(|dot| dot.at), &circle(leaf)).fill(colour),
            ]);
        }
        shapes.push(Shape::path(edges(those(|node| node.is_picked))).stroke(INK, 2.0).dashed());
        shapes.push(Shape::stamp(root, &circle(4.5)).fill(INK));
        let middle = |dot: &Dot| (dot.from.0.midpoint(dot.at.0), dot.from.1.midpoint(dot.at.1));
        shapes.extend(those(|node| node.turn == Turn::Discrepancy).map(|dot| discrepancy(middle(dot))));
        shapes.extend(those(|node| node.state == State::Pruned).map(|dot| glyph(dot.at, State::Pruned)));
        let found = those(|node| node.state == State::Found).map(|dot| (dot.at.0, dot.at.1 + 9.5));
        shapes.push(Shape::stamps(found, STAR).fill(GOOD).stroke(SURFACE, 0.5).class("found"));
        let latest = those(|node| node.on_path).next_back();
        shapes.extend(latest.map(|dot| Shape::stamp(dot.at, &circle(7.0)).stroke(INK, 2.0).class("latest")));
        self.shapes = shapes;
    }

    /// Each level's task on the left. On the right, the numbers of the picked path, or else of the search's.
    fn margins(&mut self, tree: &Tree, is_stacked: bool, width: f64) {
        let pitch = self.area.height / self.levels as f64;
        for (level, task) in tree.levels.iter().enumerate() {
            let height = (pitch - 1.0).min(20.0);
            let chip = Area::new(MARGIN, self.y(level) - height / 2.0, self.area.x - MARGIN - 8.0, height);
            self.shapes.push(Shape::rect(chip, 4.0).fill(palette::soft(Paint::Task(task.row))));
            if pitch >= TEXT_LINE {
                let name =
                    Shape::fitted(chip.centre(), &task.name, chip.width - 4.0, SMALL_FONT, Anchor::Middle);
                self.shapes.push(name.fill(ON_SOFT));
            }
        }
        let has_picked = tree.along(|node| node.is_picked).next().is_some();
        let path = tree.along(if has_picked { |node| node.is_picked } else { |node| node.on_path });
        let x = self.area.right() + 10.0;
        for (level, node) in path.enumerate() {
            let numbers = lines(&node.numbers, is_stacked);
            let room = (pitch / TEXT_LINE) as usize;
            let name =
                (room > numbers.len() || (1..numbers.len()).contains(&room)).then_some(&node.choice.name);
            let numbers = if room >= numbers.len() { numbers } else { Vec::new() };
            let count = numbers.len() + usize::from(name.is_some());
            let top = self.y(level) - (count as f64 - 1.0) * TEXT_LINE / 2.0;
            let text = |line: usize, text: &str, weight: f64| {
                let at = (x, top + line as f64 * TEXT_LINE);
                Shape::fitted(at, text, (width - x - 2.0) / weight, SMALL_FONT, Anchor::Start)
            };
            self.shapes.extend(name.map(|name| text(0, name, 1.1).bold().class("name")));
            let lines = (count - numbers.len()..).zip(numbers);
            self.shapes.extend(lines.map(|(line, numbers)| text(line, numbers, 1.0).class("numbers")));
        }
    }

    fn strip(&mut self, whole: &Whole, stage: usize, y: f64, width: f64) {
        let pitch = self.pitch();
        let cell = |height: f64| {
            let width = if pitch >= 4.0 { pitch - 1.0 } else { pitch.max(1.0) };
            format!("m-{}-{}h{2}v{3}h-{2}z", Px(width / 2.0), Px(height / 2.0), Px(width), Px(height))
        };
        let leaves = |stages: fn(&Dot) -> u16| -> Vec<(f64, f64)> {
            let is_meant = |dot: &&Dot| dot.node.children.nodes.is_empty() && stages(dot) >> stage & 1 == 1;
            self.dots.iter().filter(is_meant).map(|dot| (dot.at.0, y)).collect()
        };
        let (reached, cut) = (leaves(|dot| dot.node.reached_in), leaves(|dot| dot.cut_in));
        let name = Shape::fitted(
            (MARGIN, y),
            &whole.stages[stage],
            self.area.x - MARGIN - 6.0,
            SMALL_FONT,
            Anchor::Start,
        );
        self.shapes.push(if stage == whole.current { name.bold() } else { name.fill(MUTED) });
        if stage <= whole.current {
            let words =
                say!("{reached} of {all}", reached = grouped(reached.len()), all = grouped(self.leaves));
            let x = self.area.right() + 10.0;
            let count = Shape::fitted((x, y), &words, width - x, SMALL_FONT, Anchor::Start);
            self.shapes.push(count.fill(if stage == whole.current { INK } else { MUTED }).class("covered"));
        }
        self.shapes.extend([
            Shape::rect(Area::new(self.area.x, y - 6.5, self.area.width, 13.0), 2.0).fill(RAISED),
            Shape::stamps(cut.into_iter(), &cell(3.0)).fill(BAD).faded(0.75),
            Shape::stamps(reached.into_iter(), &cell(13.0)).fill(colour_of(stage)),
        ]);
    }
}

/// The stages' colours need no entries, since their strips name them.
pub(super) fn legend() -> Vec<Entry> {
    let (x, y) = SWATCH_MIDDLE;
    let across = format!("M{}h7", Xy((x - 3.5, y)));
    let entry = |shape, words| Entry { shapes: vec![shape], words };
    vec![
        entry(path_halo(across), say!("path")),
        entry(Shape::line((x - 6.0, y), (x + 6.0, y), LINE_STRONG, 1.0), say!("not reached")),
        entry(glyph((x, y), State::Pruned), say!("pruned")),
        entry(Shape::line((x - 6.0, y), (x + 6.0, y), BAD, 3.0).faded(0.75), say!("cut off")),
        entry(glyph((x, y), State::Found), say!("on the front")),
    ]
}
