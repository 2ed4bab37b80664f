//! The candidates of the latest step, and the search's counters.

use crate::base::units::percent;
use crate::base::words::grouped;
use crate::labs::plan::{Counters, Decision, PlanPicture};
use crate::web::highlight::task_colour;
use crate::web::stage::{Panel, PanelButtons};
use crate::web::step_table::StepTableView;
use yew::prelude::*;

pub(super) fn panel(plan: &PlanPicture) -> Panel {
    let counters = counters(&plan.counters);
    let (title, content) = match &plan.decision {
        Some(Decision { task, candidates, .. }) => (
            html! { <>{say!("Choices for")}{" "}<span class={classes!("tag", task_colour(task.row))}>{&task.name}</span></> },
            html! { <StepTableView table={candidates.clone()} label={AttrValue::from(say!("Candidates"))}>{counters}</StepTableView> },
        ),
        None => {
            (say!("The search so far").into(), html! { <div class="scroller" tabindex="0">{counters}</div> })
        }
    };
    let body = html! {
        <section class="panel numbers-panel" aria-label={say!("Numbers")}>
            <h2>{title}</h2>
            <PanelButtons />
            {content}
        </section>
    };
    Panel::new("step", say!(const "This step"), "plan#counters", body)
        .height(128)
        .empty_if(plan.counters.visited == 0 && plan.decision.is_none())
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
    html! { <dl class="counters" aria-label={say!("Counters")}>{for items}</dl> }
}
