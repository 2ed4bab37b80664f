//! All of a small tree. Its nodes are too many and too small to be elements, so the nearest is pointed at.

use super::shown::Shown;
use crate::picture::chart::draw::tree::WholeDrawing;
use crate::web::charts::svg::{elements, px, view_box};
use crate::web::charts::{pointer_in, unless_finger, use_size};
use crate::web::highlight::{Highlight, use_highlighter};
use std::rc::Rc;
use yew::prelude::*;

/// In a larger box than this, everything grows.
const USUAL_SIZE: (f64, f64) = (620.0, 340.0);
const LARGEST_SCALE: f64 = 1.6;
/// How near the pointer must be to a node.
const REACH: f64 = 22.0;

#[component]
pub(super) fn WholeTree(shown: &Shown) -> Html {
    let tree = &shown.tree;
    let node = use_node_ref();
    let highlighter = use_highlighter();
    let size = use_size(&node);
    let pointed = use_state_eq(|| None::<usize>);
    let is_by_key = use_state_eq(|| false);
    let scale = (size.0 / USUAL_SIZE.0).min(size.1 / USUAL_SIZE.1).clamp(1.0, LARGEST_SCALE);
    let whole = tree.whole.as_ref().expect("it is given a whole tree");
    let drawing = WholeDrawing::new(tree, whole, ((size.0 / scale).max(200.0), (size.1 / scale).max(80.0)));
    let places: Rc<[_]> = drawing.dots.iter().map(|dot| (dot.level, dot.at)).collect();

    let at = pointed.filter(|&number| number < places.len());
    let dot = at.map(|number| &drawing.dots[number]);
    let own = dot.map(|dot| shown.wording().highlight(&tree.levels[dot.level], dot.node));
    use_effect_with(own, move |own| {
        let to_clear = own.inspect(|&own| highlighter.set(own)).map(|_| highlighter);
        move || to_clear.iter().for_each(|linked| linked.set(Highlight::default()))
    });

    let under = {
        let (node, places) = (node.clone(), places.clone());
        move |event: &MouseEvent| {
            let (x, y) = pointer_in(&node, event);
            let distances =
                places.iter().map(|(_, at)| (at.0 - x / scale).hypot(at.1 - y / scale)).enumerate();
            distances
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|nearest| nearest.1 <= REACH)
                .map(|nearest| nearest.0)
        }
    };
    let point_at = {
        let (pointed, is_by_key) = (pointed.setter(), is_by_key.setter());
        Callback::from(move |(number, by_key)| {
            pointed.set(number);
            is_by_key.set(by_key);
        })
    };
    let onclick = {
        let (under, picked) = (under.clone(), shown.picked);
        shown.pick.reform(move |event: MouseEvent| {
            under(&event).map(|number| number as u32).filter(|&number| Some(number) != picked)
        })
    };
    let follow = point_at.reform(move |event: PointerEvent| (under(&event), false));
    let onpointerleave = unless_finger(point_at.reform(|()| (None, false)));
    let onkeydown = {
        let (point_at, toggle, pick) = (point_at.clone(), shown.toggling(), shown.pick.clone());
        let has_picked = shown.picked.is_some();
        move |event: KeyboardEvent| {
            let go = |number: Option<usize>| point_at.emit((number.or(at), true));
            let is_level = |from: usize, other: usize| places[other].0 == places[from].0;
            match (event.key().as_str(), at) {
                ("ArrowDown" | "ArrowUp" | "PageDown" | "PageUp", None) => go(Some(0)),
                ("ArrowDown", Some(at)) => go(Some(at + 1).filter(|&next| next < places.len())),
                ("ArrowUp", Some(at)) => go(at.checked_sub(1)),
                ("PageDown", Some(at)) => go((at + 1..places.len()).find(|&other| is_level(at, other))),
                ("PageUp", Some(at)) => go((0..at).rfind(|&other| is_level(at, other))),
                (verbatim!("Enter"), Some(at)) => toggle.emit(at as u32),
                (verbatim!("Escape"), _) if has_picked => pick.emit(None),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let help = say!(
        "The whole tree. The up and down arrows go through its nodes, Page Up and Page Down along a level, and Enter shows a node's schedule."
    );
    html! {
        <>
            <div class="panel-tools">{shown.tools(None)}</div>
            <div class={classes!("plot", "whole-tree", at.map(|_| "clickable"))} ref={node}>
                <svg width={px(size.0)} height={px(size.1)} viewBox={view_box(size, scale)} role="group" tabindex="0" aria-label={help}
                    {onclick} {onkeydown} onpointerdown={follow.clone()} onpointermove={follow} {onpointerleave}
                    onblur={point_at.reform(|_| (None, false))}>
                    <g>{elements(&drawing.shapes)}</g>
                    {elements(at.map(|number| drawing.ring(number)).as_slice())}
                </svg>
            </div>
            {shown.footer(dot.map(|dot| shown.wording().describe(tree, dot.level, dot.node)), *is_by_key)}
        </>
    }
}
