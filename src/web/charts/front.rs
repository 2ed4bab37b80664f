//! The Pareto front, whose points can be pointed at and selected.

use super::front_zoom::FrontZoom;
use super::options::use_options;
use super::svg::{element, elements, legend, px};
use super::{pointer_in, readout, seconds_and_money, unless_finger, use_size};
use crate::picture::chart::draw::Shape;
use crate::picture::chart::draw::front::{self, FrontDrawing};
use crate::picture::chart::{Body, Chart};
use crate::picture::front::{Front, FrontMark};
use crate::web::highlight::{Highlight, use_highlighter};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// The side of a legend's picture, in the drawing's pixels.
const KEY_SIDE: f64 = 16.0;
/// A press that moves less than this, in pixels, is a click.
const SHORTEST_DRAG: f64 = 4.0;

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
    let options = use_options();
    // The view changes at once, ahead of the worker's answer.
    let view = options.as_ref().map_or(front.view, |options| options.selection.charts.front);
    let front = use_memo((chart.clone(), view), |_| Front { view, ..front.clone() });
    let drawing = use_memo((chart.clone(), view, size), |_| FrontDrawing::new(&front, size));
    let zoom =
        options.filter(|_| !chart.is_empty()).map(|options| FrontZoom::new(&front, &drawing.plane, &options));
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
        let zoom = zoom.clone();
        let has_selected = selected.is_some();
        move |event: KeyboardEvent| {
            let mark = match event.key().as_str() {
                "ArrowUp" => marks.get(picked.map_or(0, |index| index.saturating_sub(1))),
                "ArrowDown" => marks.get(picked.map_or(0, |index| (index + 1).min(marks.len() - 1))),
                verbatim!("Escape") if has_selected => None,
                _ => return zoom.iter().for_each(|zoom| zoom.key(&event)),
            };
            event.prevent_default();
            select.emit(mark.map(|mark| mark.id));
            point_at.emit(mark.cloned());
        }
    };

    let grip = use_mut_ref(|| None::<(f64, FrontZoom)>);
    let onpointerdown = {
        let (grip, node, under) = (grip.clone(), node.clone(), under.clone());
        let zoom = zoom.clone().filter(|zoom| !zoom.is_whole());
        point_at.reform(move |event: PointerEvent| {
            grip.replace(zoom.clone().map(|zoom| (pointer_in(&node, &event).0, zoom)));
            under(&event)
        })
    };
    let onpointermove = {
        let node = node.clone();
        point_at.reform(move |event: PointerEvent| {
            let x = pointer_in(&node, &event).0;
            let held = grip.borrow().clone().filter(|_| event.buttons() == 1);
            let Some((from, zoom)) = held.filter(|(from, _)| (x - from).abs() >= SHORTEST_DRAG) else {
                return under(&event);
            };
            // The click that ends the drag then selects nothing.
            node.cast::<Element>().inspect(|plot| drop(plot.set_pointer_capture(event.pointer_id())));
            zoom.drag(x - from);
            None
        })
    };
    let onwheel = {
        let (zoom, node) = (zoom.clone(), node.clone());
        move |event: WheelEvent| zoom.iter().for_each(|zoom| zoom.wheel(&event, pointer_in(&node, &event).0))
    };
    let onpointerleave = unless_finger(point_at.reform(|()| None));

    let option = |(index, sign): &(usize, Shape)| {
        let FrontMark { point, stage, id, .. } = &front.marks[*index];
        let numbers = front.units.pair(point.makespan, point.cost);
        let mut option = element(sign);
        option.add_attribute("role", "option");
        option.add_attribute("aria-label", say!("{numbers}, found by {stage}", numbers, stage));
        option.add_attribute("aria-selected", (front.picked == Some(*index)).to_string());
        option.key = Some((*id).into());
        Html::from(option)
    };
    let still_there = |pointed: &FrontMark| {
        front.marks.iter().find(|mark| mark.id == pointed.id && mark.point == pointed.point)
    };
    let detail = pointed.as_ref().and_then(still_there).map(|FrontMark { point, detail, .. }| {
        let others: Vec<_> = front.marks.iter().map(|mark| mark.point).collect();
        (format!("{}.", seconds_and_money(*point, &others, front.units.currency())), detail.clone())
    });
    let notes = if chart.is_empty() { &[] } else { &chart.notes[..] };
    html! {
        <>
            <div class={classes!("plot", "front", pointed.is_some().then_some("clickable"))} ref={node} {onpointermove} {onpointerleave} {onwheel}>
                <svg width={px(size.0)} height={px(size.1)} role="listbox" tabindex="0"
                    aria-label={say!("Points of the front; the up and down arrows select one")} {onclick} {onkeydown}
                    {onpointerdown} onblur={point_at.reform(|_| None)}>
                    if !chart.is_empty() {
                        <g aria-hidden="true">{elements(&drawing.behind)}</g>
                        <g>{for drawing.signs.iter().map(option)}</g>
                        <g class="rings">
                            {elements(highlighter.point.and_then(|point| drawing.pointer_ring(point)).as_slice())}
                            {elements(&drawing.in_front)}
                        </g>
                    }
                </svg>
                {zoom.as_ref().map(FrontZoom::buttons)}
                if chart.is_empty() {
                    <p class="empty">{when_empty}</p>
                }
            </div>
            <footer>{legend(&front::legend(&front), KEY_SIDE, notes)}{readout(detail)}</footer>
        </>
    }
}
