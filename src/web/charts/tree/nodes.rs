//! Gives the tree's drawn items their names, and lets them be pointed at, chosen and folded.

use super::shown::Shown;
use super::wording::tally;
use crate::picture::Tag;
use crate::picture::chart::draw::tree::{self, Camera, TreeDrawing};
use crate::picture::tree::{Node, State};
use crate::picture::tree_layout::{Item, Key, Placed};
use crate::web::charts::svg::{elements, moved};
use crate::web::charts::unless_finger;
use crate::web::highlight::{Highlight, Highlighter, Subject, lit};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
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
    /// A click on the node with this number.
    Pick(u32),
}

pub struct Nodes<'a> {
    pub shown: &'a Shown,
    pub numbered: Vec<(usize, &'a Node)>,
    pub drawing: &'a TreeDrawing<'a>,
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
    /// It stays the same while the path grows past the drawn levels, so that an item moves rather than is replaced.
    fn identity(&self, placed: &Placed) -> String {
        let above = self.shown.tree.levels_above;
        let turns = (above..).zip(&placed.key).filter(|&(_, &rank)| rank > 0);
        let turns: String = turns.map(|(level, rank)| format!("{level}.{rank}/")).collect();
        format!("{turns}{}", above + placed.column)
    }

    pub(crate) fn edge(&self, placed: &Placed) -> Html {
        html! { <g key={self.identity(placed)} class="moves">{elements(&self.drawing.edge(placed, 0.0))}</g> }
    }

    pub(crate) fn beam(&self, placed: &Placed) -> Option<Html> {
        let (x, y) = self.drawing.place(placed);
        let shapes = self.drawing.beam(placed, ORIGIN);
        (!shapes.is_empty())
            .then(|| html! { <g key={self.identity(placed)} class="moves" style={moved(x, y)}>{elements(&shapes)}</g> })
    }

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
        html! { <g key={self.identity(placed)} class="moves" style={moved(x, y)}>{content}</g> }
    }

    pub(crate) fn heading(&self, task: &Tag, column: usize, camera: Camera) -> Html {
        let subject = Subject::of(task);
        let x = camera.x + self.drawing.geometry.at(column, 0.0).0 * camera.zoom;
        html! {
            <g key={self.shown.tree.levels_above + column} style={moved(x, 0.0)} class={classes!("level", "moves", lit(self.highlighter.task, subject))} onpointerleave={self.highlighter.off()}
                onpointerenter={self.highlighter.on(Highlight { task: subject, ..Highlight::default() })}>
                {elements(&self.drawing.heading(task, 0.0, camera.zoom))}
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

    fn leaving(&self) -> Callback<PointerEvent> {
        unless_finger(self.pointing(None, Highlight::default()))
    }

    fn node(&self, placed: &Placed, node: &Node, shapes: Html) -> Html {
        let task = &self.shown.tree.levels[placed.column];
        let own = self.shown.wording().highlight(task, node);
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
        let number =
            self.numbered.iter().position(|(_, other)| std::ptr::eq(*other, node)).unwrap_or(0) as u32;
        let has_schedule = self.shown.units.is_some();
        let pick = self.on.reform(move |()| Gesture::Pick(number));
        let onclick = pick.reform(|_| ());
        let onkeydown = move |event: KeyboardEvent| {
            match event.key().as_str() {
                verbatim!("Enter") => pick.emit(()),
                "ArrowDown" if !event.shift_key() => focus_in_column(&event, 1),
                "ArrowUp" if !event.shift_key() => focus_in_column(&event, -1),
                _ => return,
            }
            event.prevent_default();
        };
        // Tab goes along the path, and then to the first child of its end.
        let is_stop = node.on_path || (self.is_below_the_path(placed) && placed.key[placed.column] == 0);
        let key = Some(&placed.key);
        html! {
            <g {class} role={if has_schedule { "button" } else { "img" }} tabindex={if is_stop { "0" } else { "-1" }}
                aria-pressed={has_schedule.then(|| (self.shown.picked == Some(number)).to_string())}
                aria-label={format!("{}: {}. {}", self.shown.wording().name(task, node), node.numbers, node.reason)}
                data-column={placed.column.to_string()} {onclick} {onkeydown}
                onpointerenter={self.pointing(key, own)} onfocus={self.pointing(key, own)}
                onpointerleave={self.leaving()} onblur={self.pointing(None, Highlight::default())}>
                {shapes}
            </g>
        }
    }

    fn is_below_the_path(&self, placed: &Placed) -> bool {
        placed.parent.is_none_or(|parent| {
            let node = self.drawing.layout.items[parent].item.node();
            node.is_some_and(|node| node.on_path && !node.children.nodes.iter().any(|child| child.on_path))
        })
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
                Some(self.shown.wording().describe(&self.shown.tree, placed.column, node))
            }
            Item::Bundle(nodes) => Some((
                say!("{count} more choice:" | "{count} more choices:", count = nodes.len()),
                say!("{tally}. Click to show them.", tally = tally(nodes)),
            )),
            Item::Unlisted(_) => None,
        }
    }
}

/// Moves the focus up or down from the node that has it.
fn focus_in_column(event: &KeyboardEvent, by: i32) {
    let next = || {
        let node: Element = event.target_dyn_into()?;
        let selector = format!("[data-column='{}']", node.get_attribute("data-column")?);
        let column = node.closest("svg").ok()??.query_selector_all(&selector).ok()?;
        let here = (0..column.length()).find(|&index| node.is_same_node(column.item(index).as_ref()))?;
        column.item(here.checked_add_signed(by)?)
    };
    // An SVG element has `focus` too.
    next().map(|node| node.unchecked_into::<HtmlElement>().focus());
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
