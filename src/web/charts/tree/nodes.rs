//! Draws the nodes and edges of a laid-out tree.

use super::geometry::{GAP, Geometry, SMALL_FONT};
use super::wording::Wording;
use crate::base::words::{counted, grouped};
use crate::picture::label;
use crate::picture::tree::{Node, State, Tree};
use crate::picture::tree_layout::{Item, Key, Layout, Placed};
use crate::web::charts::{FONT, rect, text, translate};
use crate::web::highlight::{Highlight, Highlighter, lit};
use std::collections::BTreeMap;
use std::ops::Range;
use yew::prelude::*;

pub enum Gesture {
    PointAt(Option<Key>),
    Fold {
        key: Key,
        is_open: bool,
    },
    Unbundle(Key),
    /// A click on the node of this step.
    Choose(u64),
}

pub struct Painter<'a> {
    pub tree: &'a Tree,
    pub layout: &'a Layout<'a>,
    pub geometry: Geometry,
    pub wording: Wording<'a>,
    pub step: u64,
    pub highlighter: &'a Highlighter,
    pub on: Callback<Gesture>,
}

pub fn state_class(state: State) -> &'static str {
    match state {
        State::Found => "found",
        State::Visited => "visited",
        State::Pruned => "pruned",
        State::Waiting => "waiting",
        State::Outside => "outside",
    }
}

/// A sign that says in shape what the node's colour says.
pub fn glyph(state: State) -> Html {
    let outline = match state {
        State::Found => "M0-5.5l1.6 3.6 3.9.4-2.9 2.6.8 3.9L0 3l-3.4 2 .8-3.9-2.9-2.6 3.9-.4z",
        State::Pruned => "M-3.5-3.5l7 7m0-7l-7 7",
        State::Visited | State::Waiting => "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
        State::Outside => "M-3 0h6",
    };
    html! { <path class="glyph" d={outline} /> }
}

impl Painter<'_> {
    pub fn edges(&self, columns: &Range<usize>) -> Html {
        let geometry = &self.geometry;
        let (_, root_y) = geometry.at(0, self.layout.root_row);
        let edge = |placed: &Placed| {
            let (x, y) = geometry.at(placed.column, placed.row);
            let from_parent = |parent: usize| (x - GAP, geometry.at(0, self.layout.items[parent].row).1);
            let (from_x, from_y) = placed.parent.map_or((9.0, root_y), from_parent);
            let class = match placed.item {
                Item::Node { node, .. } if node.on_path => "on-path",
                Item::Node { node, .. } => state_class(node.state),
                _ => "outside",
            };
            let middle = (from_x + x) / 2.0;
            let path =
                format!("M{from_x:.1} {from_y:.1}C{middle:.1} {from_y:.1} {middle:.1} {y:.1} {x:.1} {y:.1}");
            html! { <path class={classes!("edge", class)} d={path} /> }
        };
        html! {
            <g>
                {for self.layout.items.iter().filter(|placed| columns.contains(&placed.column)).map(edge)}
                <circle class="root" r="4" transform={translate(9.0, root_y)} />
            </g>
        }
    }

    pub fn item(&self, placed: &Placed) -> Html {
        let (x, y) = self.geometry.at(placed.column, placed.row);
        let content = match placed.item {
            Item::Node { node, is_open } => {
                html! { <>{self.node(placed, node)}{is_open.map(|is_open| self.fold(placed, node, is_open))}</> }
            }
            Item::Bundle(nodes) => self.bundle(placed, nodes),
            Item::Unlisted(count) => text(
                "unlisted",
                8.0,
                0.0,
                label::fit(&format!("{} not listed", grouped(count)), self.geometry.node_width(), FONT),
            ),
        };
        html! { <g transform={translate(x, y)}>{content}</g> }
    }

    fn pointing<E>(&self, key: Option<&Key>, highlight: Highlight) -> Callback<E> {
        let (key, highlighter, on) = (key.cloned(), self.highlighter.clone(), self.on.clone());
        Callback::from(move |_| {
            highlighter.set(highlight);
            on.emit(Gesture::PointAt(key.clone()));
        })
    }

    fn node(&self, placed: &Placed, node: &Node) -> Html {
        let (width, height) = (self.geometry.node_width(), self.geometry.node_height());
        let task = &self.tree.levels[placed.column];
        let own = self.wording.highlight(task, node);
        let is_lit = match (self.highlighter.point, self.highlighter.task) {
            (Some(point), _) if point != node.point => None,
            (Some(_), _) if self.highlighter.machine.is_none() => Some("lit"),
            (_, Some(_)) => {
                lit(self.highlighter.task, own.task).and(lit(self.highlighter.machine, own.machine))
            }
            _ => lit(self.highlighter.machine, own.machine),
        };
        let class = classes!(
            "node",
            state_class(node.state),
            node.on_path.then_some("on-path"),
            (node.step == Some(self.step)).then_some("latest"),
            is_lit.or(node.is_picked.then_some("lit")),
        );
        let numbers = &node.numbers;
        let name_y = if self.geometry.is_roomy { -7.5 } else { 0.0 };
        let onclick = node
            .step
            .filter(|_| node.state == State::Found)
            .map(|step| self.on.reform(move |_| Gesture::Choose(step)));
        let (enter, leave) = ((Some(&placed.key), own), (None, Highlight::default()));
        html! {
            <g {class} role="img" tabindex={if node.on_path { "0" } else { "-1" }} {onclick}
                aria-label={format!("{}: {numbers}. {}", self.wording.name(task, node), node.reason)}
                onpointerenter={self.pointing(enter.0, enter.1)} onfocus={self.pointing(enter.0, enter.1)}
                onpointerleave={self.pointing(leave.0, leave.1)} onblur={self.pointing(leave.0, leave.1)}>
                {rect("box", 0.0, -height / 2.0, width, height)}
                <g transform={translate(12.0, name_y)}>{glyph(node.state)}</g>
                {text("name", 22.0, name_y, label::fit(&node.choice.name, width - 28.0, FONT))}
                if self.geometry.is_roomy {
                    {text("numbers", ((width - label::width(numbers, SMALL_FONT)) / 2.0 + 2.0).min(8.0), 9.0, numbers.clone())}
                } else if label::width(&node.choice.name, FONT) + label::width(numbers, SMALL_FONT) + 38.0 <= width {
                    {text("numbers end", width - 10.0, 0.0, numbers.clone())}
                }
            </g>
        }
    }

    fn button(
        &self,
        class: Classes,
        name: String,
        gesture: impl Fn() -> Gesture + 'static,
        content: Html,
    ) -> Html {
        let press = self.on.reform(move |()| gesture());
        let onclick = press.reform(|_| ());
        let onkeydown = move |event: KeyboardEvent| {
            if matches!(event.key().as_str(), "Enter" | " ") {
                event.prevent_default();
                press.emit(());
            }
        };
        html! { <g {class} role="button" tabindex="0" aria-label={name} {onclick} {onkeydown}>{content}</g> }
    }

    fn fold(&self, placed: &Placed, node: &Node, is_open: bool) -> Html {
        if node.on_path {
            return Html::default();
        }
        let (key, verb) = (placed.key.clone(), if is_open { "Fold" } else { "Unfold" });
        let sign = html! {
            <g transform={translate(self.geometry.node_width(), 0.0)}>
                <circle r="7" /><path d={if is_open { "M-3 0h6" } else { "M-3 0h6M0-3v6" }} />
            </g>
        };
        self.button(
            classes!("fold"),
            format!("{verb} {}", node.choice.name),
            move || Gesture::Fold { key: key.clone(), is_open: !is_open },
            sign,
        )
    }

    fn bundle(&self, placed: &Placed, nodes: &[Node]) -> Html {
        let (width, key) = (self.geometry.node_width(), placed.key.clone());
        let is_uniform = nodes.iter().all(|node| node.state == nodes[0].state);
        let word = match nodes[0].state {
            State::Outside => "outside",
            State::Found => "done",
            state if is_uniform => state.words(),
            _ => "done",
        };
        let content = html! {
            <g onpointerenter={self.pointing(Some(&key), Highlight::default())} onpointerleave={self.pointing(None, Highlight::default())}>
                {rect("box", 0.0, -10.0, width, 20.0)}
                {text("name", 8.0, 0.0, format!("+ {} {}", nodes.len(), word))}
            </g>
        };
        self.button(
            classes!("node", "bundle"),
            format!("Show {}", tally(nodes)),
            move || Gesture::Unbundle(key.clone()),
            content,
        )
    }

    pub fn describe(&self, key: &Key) -> Option<(String, String)> {
        let placed = self.layout.items.iter().find(|placed| placed.key == *key)?;
        match placed.item {
            Item::Node { node, .. } => {
                let name = self.wording.name(&self.tree.levels[placed.column], node);
                Some((format!("{name}: {}.", self.wording.exact_numbers(node)), node.reason.clone()))
            }
            Item::Bundle(nodes) => Some((
                format!("{}:", counted(nodes.len(), "more choice")),
                format!("{}. Click to show them.", tally(nodes)),
            )),
            Item::Unlisted(_) => None,
        }
    }
}

/// `3 visited, 21 pruned`
fn tally(nodes: &[Node]) -> String {
    let mut counts: BTreeMap<State, usize> = BTreeMap::new();
    nodes.iter().for_each(|node| *counts.entry(node.state).or_default() += 1);
    counts.iter().map(|(state, count)| format!("{count} {}", state.words())).collect::<Vec<_>>().join(", ")
}
