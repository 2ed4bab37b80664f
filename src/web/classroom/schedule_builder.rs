//! Building a schedule by hand: by dragging, by two taps, or by keyboard.

use super::plot::Plot;
use crate::base::number::no_more;
use crate::base::units::{Units, significant};

use crate::lesson::assignment::Assignments;
use crate::web::highlight::task_colour;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assignments: Assignments,
    /// The machine of each task.
    pub placed: Vec<Option<usize>>,
    pub place: Callback<(usize, Option<usize>)>,
}

/// Less movement than this, in pixels, is a tap.
const DRAG: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
struct Drag {
    task: usize,
    from: (i32, i32),
    by: (i32, i32),
}

#[component]
pub(super) fn ScheduleBuilder(props: &Props) -> Html {
    let Props { assignments, placed, .. } = props;
    let drag = use_state_eq(|| None::<Drag>);
    let held = use_state_eq(|| None::<usize>);
    let node = use_node_ref();
    // A task that changes lanes is a new element, which must take the focus back.
    let moved = use_mut_ref(|| None::<usize>);
    use_effect_with((node.clone(), placed.clone()), {
        let moved = moved.clone();
        move |(node, _): &(NodeRef, _)| {
            let chip =
                |task| node.cast::<Element>()?.query_selector(&format!("[data-task='{task}']")).ok()?;
            moved.take().and_then(chip).inspect(|chip| drop(chip.unchecked_ref::<HtmlElement>().focus()));
        }
    });
    let put = {
        let seconds = assignments.seconds.clone();
        let place = props.place.clone();
        let held = held.setter();
        Callback::from(move |(task, machine): (usize, Option<usize>)| {
            if machine.is_none_or(|machine| seconds[task][machine].is_some()) {
                moved.replace(Some(task));
                held.set(None);
                place.emit((task, machine));
            }
        })
    };
    let chip = |task: usize| {
        let tag = &assignments.tasks[task];
        let machine = placed[task];
        let lanes = (0..assignments.machines.len())
            .filter(|&machine| assignments.seconds[task][machine].is_some())
            .map(Some);
        let lanes: Vec<Option<usize>> = [None].into_iter().chain(lanes).collect();
        let by_key = put.clone();
        let by_drop = put.clone();
        let onkeydown = move |event: KeyboardEvent| {
            let forward = match event.key().as_str() {
                "ArrowDown" | "ArrowRight" => 1,
                "ArrowUp" | "ArrowLeft" => lanes.len() - 1,
                _ => return,
            };
            event.prevent_default();
            let here = lanes.iter().position(|&lane| lane == machine).unwrap_or(0);
            by_key.emit((task, lanes[(here + forward) % lanes.len()]));
        };
        let start = drag.setter();
        let follow = drag.clone();
        let end = drag.clone();
        let cancel = drag.setter();
        let onpointerdown = move |event: PointerEvent| {
            let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
            start.set(Some(Drag { task, from: (event.client_x(), event.client_y()), by: (0, 0) }));
        };
        let onpointermove = move |event: PointerEvent| {
            follow.set(follow.map(|drag| Drag {
                by: (event.client_x() - drag.from.0, event.client_y() - drag.from.1),
                ..drag
            }));
        };
        let onpointerup = move |event: PointerEvent| {
            if let Some(lane) =
                end.filter(|drag| drag.by.0.abs() + drag.by.1.abs() > DRAG).and_then(|_| lane_under(&event))
            {
                by_drop.emit((task, lane));
            }
            end.set(None);
        };
        let hold = held.setter();
        let is_held = *held == Some(task);
        let onclick = move |event: MouseEvent| {
            event.stop_propagation();
            hold.set((!is_held).then_some(task));
        };
        let offset = drag
            .filter(|drag| drag.task == task)
            .map(|drag| verbatim!(format!("translate: {}px {}px", drag.by.0, drag.by.1)));
        let label = match machine {
            Some(machine) => {
                say!("{task}, on {machine}", task = tag.name, machine = assignments.machines[machine].0)
            }
            None => say!("{task}, not placed", task = tag.name),
        };
        let seconds = machine
            .and_then(|machine| assignments.seconds[task][machine])
            .map(|seconds| format!("{} s", significant(seconds, 4)));
        html! {
            <button type="button" key={task} class={classes!("piece", task_colour(tag.row), offset.is_some().then_some("dragged"))} style={offset.clone()}
                data-task={task.to_string()} aria-label={label} aria-pressed={is_held.to_string()}
                {onkeydown} {onpointerdown} {onpointermove} {onpointerup} {onclick} onpointercancel={move |_| cancel.set(None)}
            >{&tag.name}<small>{seconds}</small></button>
        }
    };
    let schedule = assignments.schedule(placed.iter().copied());
    let lane = |machine: Option<usize>| {
        let name =
            machine.map_or_else(|| say!("To place"), |machine| assignments.machines[machine].0.clone());
        let is_barred = held
            .or(drag.map(|drag| drag.task))
            .zip(machine)
            .is_some_and(|(task, machine)| assignments.seconds[task][machine].is_none());
        let onclick = held.map(|task| put.reform(move |_| (task, machine)));
        let busy = schedule
            .runs
            .iter()
            .rfind(|run| Some(run.machine.index()) == machine)
            .map(|run| format!("{} s", significant(run.finish, 4)));
        html! {
            <div class={classes!("shelf", machine.is_none().then_some("unplaced"), is_barred.then_some("barred"))} role="group" aria-label={name.clone()}
                data-lane={machine.map(|machine| machine.to_string()).unwrap_or_default()} {onclick}>
                <span>{name}</span>
                <div>{for (0..placed.len()).filter(|&task| placed[task] == machine).map(chip)}</div>
                <b>{busy}</b>
            </div>
        }
    };
    let point = schedule.point;
    let is_begun = !schedule.runs.is_empty();
    let plot = Plot::around(assignments.front.iter().copied().chain(is_begun.then_some(point)));
    let content = html! {
        <>
            {plot.staircase(&assignments.front)}
            {assignments.deadline.map(|seconds| plot.deadline(seconds))}
            {for assignments.front.iter().map(|&point| plot.dot("true", point, 2.5))}
            {is_begun.then(|| plot.dot("yours", point, 6.0))}
        </>
    };
    html! {
        <div class="board" ref={node}>
            {for [None].into_iter().chain((0..assignments.machines.len()).map(Some)).map(lane)}
            <p class="hint">{say!("Drag a task, tap it and then a machine, or move it with ↑ and ↓.")}</p>
            {plot.draw(say!("Your schedule against the true front"), &assignments.currency, content)}
            <p class="verdict" aria-live="polite">{verdict(assignments, point, placed.len() - schedule.runs.len())}</p>
        </div>
    }
}

/// `Some(None)` is the shelf of unplaced tasks.
fn lane_under(event: &PointerEvent) -> Option<Option<usize>> {
    let stack = document().elements_from_point(event.client_x() as f32, event.client_y() as f32);
    stack
        .iter()
        .find_map(|element| element.unchecked_into::<Element>().get_attribute("data-lane"))
        .map(|lane| lane.parse().ok())
}

fn verdict(assignments: &Assignments, point: crate::schedule::Point, left: usize) -> String {
    let units = Units::telling_apart(&assignments.currency, [point.pair()]);
    let standing = if left > 0 {
        say!("{left} task is still to be placed." | "{left} tasks are still to be placed.", left)
    } else if assignments.deadline.is_some_and(|deadline| !no_more(point.makespan, deadline)) {
        say!("It misses the deadline.")
    } else if assignments.front.iter().any(|&best| point.covers(best)) {
        say!("It is on the front.")
    } else {
        say!("Another schedule beats it.")
    };
    say!(
        "Your point: {seconds} s, {cost}. {standing}",
        seconds = significant(point.makespan, 6),
        cost = units.money(point.cost),
        standing
    )
}
