//! The Pareto front, whose points can be pointed at and selected.

use super::svg::{element, elements, legend, px};
use super::{pointer_in, readout, use_size};
use crate::base::units::exact_seconds;
use crate::picture::chart::draw::Shape;
use crate::picture::chart::draw::front::{self, FrontDrawing};
use crate::picture::chart::{Body, Chart};
use crate::picture::front::FrontMark;
use crate::web::highlight::{Highlight, use_highlighter};
use std::rc::Rc;
use yew::prelude::*;

/// The side of a legend's picture, in the drawing's pixels.
const KEY_SIDE: f64 = 16.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Of a front.
    pub chart: Rc<Chart>,
    /// What to say while it has no points.
    pub when_empty: AttrValue,
    /// The id of the mark that the user has selected. A click on it lets go of it.
    pub selected: Option<u64>,
    pub select: Callback<Option<u64>>,
}

#[component]
pub(crate) fn FrontChart(props: &Props) -> Html {
    let Props { chart, when_empty, selected, select } = props;
    let Body::Front(front) = &chart.body else { unreachable!("it is given a front") };
    let node = use_node_ref();
    let highlighter = use_highlighter();
    let size = use_size(&node);
    let drawing = use_memo((chart.clone(), size), |_| FrontDrawing::new(front, size));
    let marks = use_memo(chart.clone(), |_| front.marks.clone());
    let pointed = use_state_eq(|| None::<FrontMark>);

    let under = {
        let drawing = drawing.clone();
        let marks = marks.clone();
        let node = node.clone();
        move |event: &MouseEvent| drawing.mark_at(pointer_in(&node, event)).map(|index| marks[index].clone())
    };
    let point_at = {
        let pointed = pointed.setter();
        let highlighter = highlighter.clone();
        Callback::from(move |mark: Option<FrontMark>| {
            highlighter
                .set(Highlight { point: mark.as_ref().map(|mark| mark.point), ..Highlight::default() });
            pointed.set(mark);
        })
    };
    let onclick = {
        let under = under.clone();
        let selected = *selected;
        select.reform(move |event: MouseEvent| {
            under(&event).map(|mark| mark.id).filter(|&id| Some(id) != selected)
        })
    };
    let onkeydown = {
        let picked = front.picked;
        let select = select.clone();
        let point_at = point_at.clone();
        move |event: KeyboardEvent| {
            let mark = match event.key().as_str() {
                "ArrowUp" => marks.get(picked.map_or(0, |index| index.saturating_sub(1))),
                "ArrowDown" => marks.get(picked.map_or(0, |index| (index + 1).min(marks.len() - 1))),
                verbatim!("Escape") => None,
                _ => return,
            };
            event.prevent_default();
            select.emit(mark.map(|mark| mark.id));
            point_at.emit(mark.cloned());
        }
    };

    let option = |(index, sign): &(usize, Shape)| {
        let FrontMark { point, stage, .. } = &front.marks[*index];
        let numbers = front.units.pair(point.makespan, point.cost);
        let mut option = element(sign);
        option.add_attribute("role", "option");
        option.add_attribute("aria-label", say!("{numbers}, found by {stage}", numbers, stage));
        option.add_attribute("aria-selected", (front.picked == Some(*index)).to_string());
        Html::from(option)
    };
    let still_there = |pointed: &FrontMark| {
        front.marks.iter().find(|mark| mark.id == pointed.id && mark.point == pointed.point)
    };
    let detail = pointed.as_ref().and_then(still_there).map(|FrontMark { point, detail, .. }| {
        (
            format!("{}, {}.", exact_seconds(point.makespan), front.units.exact_money(point.cost)),
            detail.clone(),
        )
    });
    let notes = if chart.is_empty() { &[] } else { &chart.notes[..] };
    html! {
        <>
            <div class={classes!("plot", pointed.is_some().then_some("clickable"))} ref={node}>
                <svg width={px(size.0)} height={px(size.1)} role="listbox" tabindex="0"
                    aria-label={say!("Points of the front; the up and down arrows select one")} {onclick} {onkeydown}
                    onpointermove={point_at.reform(move |event: PointerEvent| under(&event))}
                    onpointerleave={point_at.reform(|_| None)} onblur={point_at.reform(|_| None)}>
                    if !chart.is_empty() {
                        <g aria-hidden="true">{elements(&drawing.behind)}</g>
                        <g>{for drawing.signs.iter().map(option)}</g>
                        <g class="rings">
                            {elements(highlighter.point.and_then(|point| drawing.pointer_ring(point)).as_slice())}
                            {elements(&drawing.in_front)}
                        </g>
                    }
                </svg>
                if chart.is_empty() {
                    <p class="empty">{when_empty}</p>
                }
            </div>
            <footer>{legend(&front::legend(front), KEY_SIDE, notes)}{readout(detail)}</footer>
        </>
    }
}
