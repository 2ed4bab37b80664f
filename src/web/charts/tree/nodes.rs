//! Gives the tree's drawn items their names, and lets them be pointed at, chosen and folded.

use super::wording::{Wording, tally};
use crate::picture::Tag;
use crate::picture::chart::draw::tree::{self, Camera, TreeDrawing};
use crate::picture::tree::{Node, State, Tree};
use crate::picture::tree_layout::{Item, Key, Placed};
use crate::web::charts::svg::{elements, translate};
use crate::web::highlight::{Highlight, Highlighter, Subject, lit};
use yew::prelude::*;

/// Each item is drawn here and then moved to its place, so that a move changes one attribute.
const ORIGIN: (f64, f64) = (0.0, 0.0);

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

pub struct Nodes<'a> {
    pub tree: &'a Tree,
    pub drawing: &'a TreeDrawing<'a>,
    pub wording: Wording<'a>,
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

/// A state's sign, centred on the origin.
pub fn glyph(state: State) -> Html {
    elements(&[tree::glyph(ORIGIN, state)])
}

impl Nodes<'_> {
    pub(crate) fn item(&self, placed: &Placed) -> Html {
        let (x, y) = self.drawing.place(placed);
        let shapes = elements(&self.drawing.item(placed, ORIGIN));
        let content = match placed.item {
            Item::Node { node, is_open } => {
                let fold = is_open.filter(|_| !node.on_path).map(|is_open| self.fold(placed, node, is_open));
                html! { <>{self.node(placed, node, shapes)}{fold}</> }
            }
            Item::Bundle(nodes) => self.bundle(placed, nodes, shapes),
            Item::Unlisted(_) => shapes,
        };
        html! { <g transform={translate(x, y)}>{content}</g> }
    }

    pub(crate) fn heading(&self, task: &Tag, column: usize, camera: Camera) -> Html {
        let subject = Subject::of(task);
        html! {
            <g class={classes!("level", lit(self.highlighter.task, subject))} onpointerleave={self.highlighter.off()}
                onpointerenter={self.highlighter.on(Highlight { task: subject, ..Highlight::default() })}>
                {elements(&self.drawing.heading(task, column, camera))}
            </g>
        }
    }

    fn pointing<E>(&self, key: Option<&Key>, highlight: Highlight) -> Callback<E> {
        let key = key.cloned();
        let highlighter = self.highlighter.clone();
        self.on.reform(move |_| {
            highlighter.set(highlight);
            Gesture::PointAt(key.clone())
        })
    }

    fn leaving<E>(&self) -> Callback<E> {
        self.pointing(None, Highlight::default())
    }

    fn node(&self, placed: &Placed, node: &Node, shapes: Html) -> Html {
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
            self.drawing.is_latest(placed).then_some("latest"),
            is_lit.or(node.is_picked.then_some("lit")),
        );
        let found_at = node.step.filter(|_| node.state == State::Found);
        let key = Some(&placed.key);
        html! {
            <g {class} role="img" tabindex={if node.on_path { "0" } else { "-1" }}
                aria-label={format!("{}: {}. {}", self.wording.name(task, node), node.numbers, node.reason)}
                onclick={found_at.map(|step| self.on.reform(move |_| Gesture::Choose(step)))}
                onpointerenter={self.pointing(key, own)} onfocus={self.pointing(key, own)}
                onpointerleave={self.leaving()} onblur={self.leaving()}>
                {shapes}
            </g>
        }
    }

    fn fold(&self, placed: &Placed, node: &Node, is_open: bool) -> Html {
        let choice = &node.choice.name;
        let name = if is_open { say!("Fold {choice}", choice) } else { say!("Unfold {choice}", choice) };
        let key = placed.key.clone();
        let press = self.on.reform(move |()| Gesture::Fold { key: key.clone(), is_open: !is_open });
        button(classes!("fold"), name, press, elements(&self.drawing.fold_sign(ORIGIN, is_open)))
    }

    fn bundle(&self, placed: &Placed, nodes: &[Node], shapes: Html) -> Html {
        let key = placed.key.clone();
        let content = html! {
            <g onpointerenter={self.pointing(Some(&key), Highlight::default())} onpointerleave={self.leaving()}>{shapes}</g>
        };
        let press = self.on.reform(move |()| Gesture::Unbundle(key.clone()));
        button(classes!("node", "bundle"), say!("Show {tally}", tally = tally(nodes)), press, content)
    }

    /// A heading and a sentence about an item.
    pub fn describe(&self, key: &Key) -> Option<(String, String)> {
        let placed = self.drawing.layout.items.iter().find(|placed| placed.key == *key)?;
        match placed.item {
            Item::Node { node, .. } => {
                let name = self.wording.name(&self.tree.levels[placed.column], node);
                Some((format!("{name}: {}.", self.wording.exact_numbers(node)), node.reason.clone()))
            }
            Item::Bundle(nodes) => Some((
                say!("{count} more choice:" | "{count} more choices:", count = nodes.len()),
                say!("{tally}. Click to show them.", tally = tally(nodes)),
            )),
            Item::Unlisted(_) => None,
        }
    }
}

fn button(class: Classes, name: String, press: Callback<()>, content: Html) -> Html {
    let onclick = press.reform(|_| ());
    let onkeydown = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), verbatim!("Enter") | " ") {
            event.prevent_default();
            press.emit(());
        }
    };
    html! { <g {class} role="button" tabindex="0" aria-label={name} {onclick} {onkeydown}>{content}</g> }
}
