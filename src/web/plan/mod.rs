//! The Plan lab: tree, front, timeline, and the numbers behind the step.

mod limits;
mod numbers;
mod settings;

pub use settings::PlanEditor;

use super::app::{Action, Control, use_editing};
use super::charts::front::FrontChart;
use super::charts::timeline::TimelineChart;
use super::charts::tree::TreeChart;
use super::lab::{LabProps, unscheduled};
use crate::base::words::{counted, grouped};
use crate::labs::plan::{PlanPicture, Proof, Shown};
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use limits::Limits;
use numbers::Numbers;
use yew::prelude::*;

#[component]
pub fn PlanLab(props: &LabProps<PlanPicture>) -> Html {
    let (LabProps { picture, own: plan, .. }, selection) = (props, props.selection);
    let editing = use_editing();
    let change = editing.act.reform(|selection| Action::Control(Control::Select(selection)));
    let select = change.reform(move |point| Selection { point, ..selection });
    let units = &plan.units;
    let body =
        |content: Html| if plan.decision.is_some() { content } else { nothing_to_plan(&editing.scenario) };
    html! {
        <div class="plan">
            <section class="panel tree-panel" role="region" aria-label="Search tree">
                <h2>{"Search tree"}</h2>
                {body(html! {
                    <TreeChart tree={plan.tree.clone()} units={units.clone()} step={props.step} select={select.clone()} />
                })}
            </section>
            <section class="panel front-panel" role="region" aria-label="Pareto front">
                <h2>{"Pareto front"}</h2>
                {body(html! {
                    <>
                        <div class="panel-tools">{proof(plan)}</div>
                        <FrontChart front={plan.front.clone()} units={units.clone()} {selection} select={select.clone()} />
                        <Limits plan={plan.clone()} {selection} {change} />
                    </>
                })}
            </section>
            <section class="panel timeline-panel" role="region" aria-label="Timeline">
                <h2>{"Timeline"}</h2>
                if plan.decision.is_some() {
                    <p class="panel-tools caption">{caption(plan, &selection)}</p>
                }
                {unscheduled(&picture.unscheduled, plan.decision.is_none())}
                if plan.decision.is_some() {
                    <TimelineChart timeline={plan.timeline.clone()} currency={units.currency().to_owned()} notes={picture.notes.clone()} />
                } else if picture.unscheduled.total == 0 {
                    {nothing_to_plan(&editing.scenario)}
                }
            </section>
            <Numbers plan={plan.clone()} />
        </div>
    }
}

fn nothing_to_plan(scenario: &Scenario) -> Html {
    let advice = match (scenario.machine_count(), scenario.task_count()) {
        (0, 0) => "Add a machine and a task to begin.",
        (0, _) => "Add a machine, or pick some from the catalogue.",
        (_, 0) => "Add a task, or generate some.",
        _ => "No task can run on any machine. The timeline says why.",
    };
    html! { <p class="empty">{advice}</p> }
}

fn proof(plan: &PlanPicture) -> Html {
    let size = counted(plan.front.size, "point");
    let (class, words, title) = match plan.front.proof {
        Proof::Proven => (
            "good",
            format!("✓ {size}, proven"),
            "The search has finished: no other schedule beats any of these.",
        ),
        Proof::Unfinished => {
            ("", format!("{size}, not proven yet"), "The search may still find better schedules.")
        }
        Proof::Unsound => {
            ("warning", format!("{size}, not proven"), "The published pruning can lose points of the front.")
        }
    };
    html! { <span class={classes!("badge", class)} {title}>{words}</span> }
}

fn caption(plan: &PlanPicture, selection: &Selection) -> Html {
    let what = match plan.shown {
        Shown::Current { placed: 0, .. } => return "No task is placed yet".into(),
        Shown::Current { is_pruned: true, .. } => "The pruned node".into(),
        Shown::Current { placed, tasks, .. } if placed == tasks => "This step's schedule".into(),
        Shown::Current { placed, tasks, .. } => {
            format!("{} of {} placed", grouped(placed), counted(tasks, "task"))
        }
        Shown::Selected => "The selected point".into(),
        Shown::WithinLimits if selection.deadline.is_some() => "The cheapest within the deadline".into(),
        Shown::WithinLimits => "The fastest within the budget".into(),
        Shown::Preferred => "The point that the preference picks".into(),
    };
    // The same digits as in the sentence, or else as on the front.
    let of_step = plan.decision.as_ref().filter(|_| matches!(plan.shown, Shown::Current { .. }));
    let (point, units) = (plan.timeline.point, of_step.map_or(&plan.units, |decision| &decision.units));
    html! { <span>{what}{": "}<b>{units.pair(point.makespan, point.cost)}</b></span> }
}
