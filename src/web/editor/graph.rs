//! The dependency graph, in which a click on two tasks makes the second wait for the first.

use crate::base::words::grouped;
use crate::picture::graph::Graph;
use crate::picture::label;
use crate::scenario::{Entry, RowId};
use crate::web::app::use_editing;
use crate::web::charts::{FONT, px, rect, text, translate};
use crate::web::highlight::{Highlight, Subject, lit, task_colour, use_highlighter};
use crate::web::widgets::single_click;
use std::collections::BTreeSet;
use yew::prelude::*;

const MOST_ROWS: usize = 400;
const MOST_EDGES: usize = 3_000;
const HEIGHT: f64 = 26.0;
const ROW_GAP: f64 = 10.0;
const COLUMN_GAP: f64 = 36.0;
const MARGIN: f64 = 12.0;

#[component]
pub(super) fn GraphView() -> Html {
    let editing = use_editing();
    let highlighter = use_highlighter();
    let picked = use_state_eq(|| None::<RowId>);
    let error = use_state_eq(|| None::<String>);
    let tasks = &editing.scenario.tasks;
    let is_small = tasks.len() <= MOST_ROWS
        && tasks.iter().map(|task| task.after.len().max(task.inputs.len())).sum::<usize>() <= MOST_EDGES;
    let graph = use_memo(editing.clone(), |editing| is_small.then(|| Graph::new(&editing.scenario)));
    let Some(graph) = graph.as_ref().as_ref().filter(|_| !tasks.is_empty()) else {
        let words = say!(
            "The graph shows from 1 to {rows} rows of tasks, with up to {arrows} arrows. Under Tables, each row has an After field.",
            rows = MOST_ROWS,
            arrows = grouped(MOST_EDGES)
        );
        return html! { <p class="empty">{words}</p> };
    };
    let first = tasks.iter().position(|task| Some(task.id()) == *picked);
    let toggle = {
        let editing = editing.clone();
        let picked = picked.setter();
        let error = error.setter();
        let edges = graph.edges.clone();
        Callback::from(move |edge: (usize, usize)| {
            picked.set(None);
            error.set(editing.apply(None, |scenario| scenario.set_wait(edge, !edges.contains(&edge))).err());
        })
    };
    let name = |row: usize| match tasks[row].count {
        1 => tasks[row].name.clone(),
        count => format!("{} ×{}", tasks[row].name, grouped(count)),
    };
    let width =
        (0..tasks.len()).map(|row| label::width(&name(row), FONT) + 14.0).fold(48.0, f64::max).min(140.0);
    let corner = |row: usize| {
        let (column, place) = graph.cells[row];
        (MARGIN + column as f64 * (width + COLUMN_GAP), MARGIN + place as f64 * (HEIGHT + ROW_GAP))
    };
    let edge = |&(from, to): &(usize, usize)| {
        let (start, end) = (corner(from), corner(to));
        let x1 = start.0 + width;
        let y1 = start.1 + HEIGHT / 2.0;
        let x2 = end.0 - 1.0;
        let y2 = end.1 + HEIGHT / 2.0;
        // An arrow that skips a column bows, so as not to pass for two arrows.
        let (reach, bow) =
            if x2 - x1 > width { (COLUMN_GAP, 0.75 * (HEIGHT + ROW_GAP)) } else { (COLUMN_GAP / 2.0, 0.0) };
        let path = format!(
            "M{x1:.1} {y1:.1}C{:.1} {:.1} {:.1} {:.1} {:.1} {y2:.1}h5m-5 -4l5 4l-5 4",
            x1 + reach,
            y1 + bow,
            x2 - reach - 5.0,
            y2 + bow,
            x2 - 5.0
        );
        let is_lit = [from, to]
            .into_iter()
            .any(|row| first == Some(row) || lit(highlighter.task, Subject::row(row)).is_some());
        html! {
            <g class={classes!("wait", is_lit.then_some("lit"))} onclick={single_click(toggle.reform(move |()| (from, to)))}>
                <path class="grip" d={path.clone()} /><path d={path} />
            </g>
        }
    };
    let node = |row: usize| {
        let (x, y) = corner(row);
        let picked = picked.setter();
        let toggle = toggle.clone();
        let id = tasks[row].id();
        let press = Callback::from(move |()| match first {
            Some(from) if from != row => toggle.emit((from, row)),
            _ => picked.set(first.is_none().then_some(id)),
        });
        let onclick = single_click(press.clone());
        let onkeydown = move |event: KeyboardEvent| {
            if verbatim!(["Enter", " "]).contains(&event.key().as_str()) {
                event.prevent_default();
                press.emit(());
            }
        };
        let description = match &Vec::from_iter(BTreeSet::from_iter(tasks[row].awaited().cloned()))[..] {
            [] => name(row),
            awaited => say!("{task}, after {awaited}", task = name(row), awaited = awaited.join(", ")),
        };
        let own = Highlight { task: Subject::row(row), ..Highlight::default() };
        html! {
            <g class={classes!("stage", task_colour(row), lit(highlighter.task, Subject::row(row)))} transform={translate(x, y)}
                role="button" tabindex="0" aria-label={description} aria-pressed={(first == Some(row)).to_string()}
                {onclick} {onkeydown} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
                {rect("box", 0.0, 0.0, width, HEIGHT)}
                {text("middle", width / 2.0, HEIGHT / 2.0, label::fit_or_abbreviate(&name(row), width - 8.0, FONT))}
            </g>
        }
    };
    let (right, bottom) = (0..tasks.len())
        .map(corner)
        .fold((0.0, 0.0), |most: (f64, f64), (x, y)| (most.0.max(x), most.1.max(y)));
    let advice = match first {
        Some(row) => say!(
            "Now click the task that must wait for {task}. If it does already, the arrow goes.",
            task = name(row)
        ),
        None => say!("Click a task, and then one that must wait for it. Click an arrow to remove it."),
    };
    html! {
        <section class="graph-view" aria-label={say!("Dependency graph")}>
            <p class="hint" aria-live="polite">{advice}</p>
            if let Some(error) = &*error {
                <p class="error" role="alert">{error}</p>
            }
            <div class="scroller">
                <svg width={px(right + width + MARGIN)} height={px(bottom + HEIGHT + 2.0 * MARGIN)}>
                    {for graph.edges.iter().map(edge)}{for (0..tasks.len()).map(node)}
                </svg>
            </div>
        </section>
    }
}
