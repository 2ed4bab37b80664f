//! The candidates of the latest step, and the search's counters.

use crate::base::units::percent;
use crate::base::words::grouped;
use crate::labs::plan::{Counters, Decision, PlanPicture};
use crate::web::highlight::task_colour;
use crate::web::step_table::StepTableView;
use crate::web::widgets::segments;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub plan: Rc<PlanPicture>,
}

#[component]
pub(super) fn Numbers(Props { plan }: &Props) -> Html {
    let shows_counters = use_state_eq(|| false);
    let setter = shows_counters.setter();
    let tabs = segments(
        say!("Numbers"),
        &[(say!("Candidates"), false), (say!("Counters"), true)],
        *shows_counters,
        Callback::from(move |tab| setter.set(tab)),
    );
    let (title, content) = match &plan.decision {
        _ if *shows_counters => (say!("The search so far").into(), counters(&plan.counters)),
        Some(Decision { task, candidates, .. }) => (
            html! { <><span class="optional">{say!("Choices for")}{" "}</span><span class={classes!("tag", task_colour(task.row))}>{&task.name}</span></> },
            html! { <StepTableView table={candidates.clone()} label={AttrValue::from(say!("Candidates"))} /> },
        ),
        None => (
            say!("Choices").into(),
            html! { <div class="scroller"><p class="empty">{say!("There is nothing to choose yet.")}</p></div> },
        ),
    };
    html! {
        <section class="panel numbers-panel" aria-label={say!("Numbers")}>
            <h2>{title}</h2>
            <div class="panel-tools">{tabs}</div>
            {content}
        </section>
    }
}

fn counters(counters: &Counters) -> Html {
    let item = |name: String, value: String, title: String| html! { <div {title}><dt>{name}</dt><dd>{value}</dd></div> };
    let items = [
        item(
            say!("Nodes visited"),
            grouped(counters.visited),
            say!("Counted again in each stage that opens them"),
        ),
        item(say!("Schedules reported"), grouped(counters.schedules), say!("No schedule is reported twice")),
        item(
            say!("Prunable (outside layer 1)"),
            grouped(counters.prunable),
            say!("Inner nodes that the published rule may drop; the sound rule may drop others too"),
        ),
        item(
            say!("Pruned nodes"),
            grouped(counters.pruned),
            say!("Counted again in each beam that drops them"),
        ),
        item(
            say!("Share of leaves pruned away"),
            percent(counters.removed_share),
            say!(
                "The share of all possible schedules under the nodes that one beam pruned, for the beam with the most"
            ),
        ),
        item(
            say!("Points on the front"),
            grouped(counters.front_size),
            say!("The undominated schedules so far"),
        ),
        item(say!("Width reached"), grouped(counters.final_width), say!("Greedy and LDS count as 1")),
        item(
            say!("Width of last point"),
            grouped(counters.last_point_width),
            say!("The beam that last added to the front"),
        ),
    ];
    html! { <div class="scroller" tabindex="0"><dl class="counters">{for items}</dl></div> }
}
