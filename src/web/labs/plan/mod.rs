//! The Plan lab: tree, front, timeline, and the numbers behind the step.

mod answer;
mod limits;
mod numbers;
mod renting;
mod schedule;
mod settings;
mod work;

pub use settings::EDITOR;

use super::common::{nothing_to_run, use_selecting, what_is_missing};
use crate::base::words::grouped;
use crate::engine::Target;
use crate::labs::Picture;
use crate::labs::plan::{PlanPicture, Proof, Shown};
use crate::scenario::link::Selection;
use crate::script;
use crate::web::app::{Action, Control, Editing, use_editing};
use crate::web::charts::ChartTools;
use crate::web::charts::front::FrontChart;
use crate::web::charts::tree::TreeChart;
use crate::web::stage::{Panel, PanelButtons, Stage};
use limits::Limits;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Rc<Picture>,
    pub own: Rc<PlanPicture>,
    pub selection: Selection,
    pub step: u64,
    #[prop_or_default]
    pub is_running: bool,
}

#[component]
pub(super) fn PlanLab(props: &Props) -> Html {
    let Props { picture, own: plan, .. } = props;
    let selection = props.selection;
    let editing = use_editing();
    let selecting = use_selecting(selection);
    let change = selecting.select.clone();
    let select = change.reform(move |point| Selection { point, ..selection });
    let units = &plan.units;
    let front = use_memo(plan.clone(), |plan| plan.front_chart());
    let front_chart = use_callback(front.clone(), |(), front| front.clone());
    if !plan.has_tasks() {
        let advice =
            what_is_missing(&editing.scenario).unwrap_or_else(|| say!("No task can run on any machine."));
        return nothing_to_run(say!("Timeline"), advice, &picture.unscheduled);
    }
    let tree = html! {
        <section class="panel tree-panel" role="region" aria-label={say!("Search tree")}>
            <h2>{say!("Search tree")}{" "}<span class="node-count">{say!("{count} node visited" | "{count} nodes visited", count = plan.counters.visited)}</span></h2>
            <PanelButtons />
            <TreeChart tree={plan.tree.clone()} units={units.clone()} step={props.step} select={select.clone()} />
        </section>
    };
    // A script gives one schedule, and without prices its point says no more than its timeline.
    let is_bare_point = editing.item.policy == script::POLICY
        && editing.scenario.machines.iter().all(|machine| machine.price == 0.0);
    let has_no_front = front.is_empty() || is_bare_point;
    let front = html! {
        <section class="panel front-panel" role="region" aria-label={say!("Pareto front")}>
            <h2>{say!("Pareto front")}{" "}{proof(plan)}</h2>
            <div class="panel-tools">{solve_button(&editing, plan, props.is_running)}<ChartTools chart={front_chart} /></div>
            <PanelButtons />
            <FrontChart chart={front} when_empty={no_schedule_yet(plan)} selected={selection.point} select={select.clone()} />
            <div class="limits-and-answer">
                <Limits plan={plan.clone()} {selection} {change} />
                if selection.has_limits() {
                    {answer::view(&editing, plan, props.is_running)}
                }
            </div>
        </section>
    };
    let front = Panel::new("front", say!(const "Pareto front"), "app#plans-views", front)
        .height(250 + if selection.has_limits() { answer::height(&editing.scenario, plan) } else { 0 })
        .empty_if(has_no_front && !selection.has_limits());
    let timeline = schedule::timeline(&plan.schedule, picture, caption(plan, &selection), &selecting);
    let mut panels = match &plan.work {
        None => vec![
            Panel::new("tree", say!(const "Search tree"), "app#plans-views", tree),
            front,
            timeline,
            numbers::panel(plan),
        ],
        // A policy that builds one schedule has a front of one point.
        Some(work) if work.facts.is_empty() => vec![timeline, work::panel(work), front],
        Some(work) => vec![front, timeline, work::panel(work)],
    };
    let is_search_in_a_table = ["level-beam", "best-first"].contains(&editing.item.policy);
    if is_search_in_a_table && plan.work.is_some() {
        panels.swap(0, 1);
    }
    // Once there is an answer, what it costs matters more than how the search went.
    let is_answered = selection.has_limits() && plan.work.as_ref().is_some_and(|work| !work.facts.is_empty());
    if let Some(bill) = schedule::bill(&plan.schedule) {
        panels.insert(panels.len() - usize::from(is_answered), bill);
    }
    html! { <Stage class="plan" {panels} /> }
}

fn no_schedule_yet(plan: &PlanPicture) -> String {
    if plan.work.is_none() {
        say!("No schedule yet. The first one appears when Greedy has placed every task.")
    } else {
        say!("No schedule yet. The first one appears when the policy has placed every task.")
    }
}

/// Runs the tuned search to its end, whichever policy is open.
fn solve_button(editing: &Editing, plan: &PlanPicture, is_running: bool) -> Html {
    let best = answer::tuned_search();
    let is_open = editing.item == best;
    let is_solving = is_open && is_running;
    let is_over = is_open && !is_running && plan.front.proof != Proof::Unfinished;
    let action = move || match is_open {
        true if is_solving => Action::Control(Control::PlayOrPause),
        true => Action::Control(Control::Go(Target::End)),
        false => Action::Turn(best, Some(Target::End)),
    };
    let disabled = editing.forbids(&action());
    let onclick = (!is_over).then(|| editing.act.reform(move |_| action()));
    let (words, title) = if is_solving {
        (say!("Cancel"), say!("Stop, and keep the front so far"))
    } else {
        (say!("Solve"), say!("Find the front with the tuned search"))
    };
    html! { <button class="small solve" {title} {disabled} aria-disabled={is_over.to_string()} {onclick}>{words}</button> }
}

fn proof(plan: &PlanPicture) -> Html {
    let count = plan.front.size;
    let words = match plan.front.proof {
        Proof::Proven | Proof::Sliding => say!("✓ {count} point, proven" | "✓ {count} points, proven", count),
        Proof::ForThisOrder => {
            say!("{count} point, best for this order" | "{count} points, best for this order", count)
        }
        Proof::Unfinished if count == 0 => return Html::default(),
        Proof::Unfinished => say!("{count} point so far" | "{count} points so far", count),
        _ => say!("{count} point, not proven" | "{count} points, not proven", count),
    };
    let (class, title) = match plan.front.proof {
        Proof::Proven | Proof::Sliding => {
            ("good", say!("The search has finished: no other schedule beats any of these."))
        }
        Proof::ForThisOrder => (
            "",
            say!(
                "These are the best for this order of tasks, by upward rank. Another order, or a later start, may do better."
            ),
        ),
        Proof::Unfinished => ("", say!("It is not proven yet: the search may still find better schedules.")),
        Proof::Capped => ("warning", say!("The cap on the width kept the search from some nodes.")),
        Proof::Heuristic => ("", say!("The run is over, and better schedules may exist.")),
        Proof::Unsound => ("warning", say!("The published pruning can lose points of the front.")),
    };
    html! { <span class={classes!("badge", class)} {title}>{words}</span> }
}

fn caption(plan: &PlanPicture, selection: &Selection) -> Html {
    let what = match plan.shown {
        Shown::Current { placed: 0, .. } => return say!("No task is placed yet").into(),
        Shown::NothingFits => return say!("No point is within the limits").into(),
        Shown::Current { is_pruned: true, .. } => say!("The pruned node"),
        Shown::Current { placed, tasks, .. } if placed == tasks => say!("This step's schedule"),
        Shown::Current { placed, tasks, .. } => {
            say!(
                "{placed} of {tasks} task placed" | "{placed} of {tasks} tasks placed",
                tasks,
                placed = grouped(placed)
            )
        }
        Shown::Node { .. } => say!("The selected node"),
        Shown::Selected => say!("The selected point"),
        Shown::WithinLimits if selection.deadline.is_some() => say!("The cheapest within the deadline"),
        Shown::WithinLimits => say!("The fastest within the budget"),
        Shown::Preferred if plan.front.size == 1 => say!("The schedule"),
        Shown::Preferred => say!("The preferred point"),
    };
    html! { <span>{what}{": "}<b>{plan.shown_numbers()}</b></span> }
}
