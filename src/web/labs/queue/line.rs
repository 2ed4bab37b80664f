//! Queue under a policy with one shared line: the timeline and its table, the line, and the run as a whole.

use super::entries::{Picking, step_panel};
use crate::labs::queue::{CLASSICS, LinePicture, REPLAYS};
use crate::picture::chart::{Body, Chart};
use crate::web::app::{Action, use_editing};
use crate::web::charts::ChartPanel;
use crate::web::highlight::use_highlighter;
use crate::web::labs::common::{LabProps, Selecting, figures, unscheduled, use_selecting};
use crate::web::stage::{Panel, PanelButtons, Stage};
use crate::web::step_table::StepTableView;
use std::rc::Rc;
use yew::prelude::*;

const MANUAL: &str = "line#in-the-app";
/// A timeline of more lanes needs the whole stage, and the results get a panel of their own.
const MOST_LANES_ABOVE_TABLE: usize = 4;

#[component]
pub fn LineLab(props: &LabProps<LinePicture>) -> Html {
    let LabProps { picture, own, .. } = props;
    let Selecting { select_task, select_machine, zoom, .. } = use_selecting(props.selection);
    let editing = use_editing();

    let is_log = own.is_log;
    let (words, policies) = match is_log {
        true => (say!("Compare backfills"), REPLAYS),
        false => (say!("Compare the classics"), CLASSICS),
    };
    let compare = html! {
        <button class="small" title={policies.join(", ")} disabled={editing.forbids(&Action::Compare(policies))}
            onclick={editing.act.reform(move |_| Action::Compare(policies))}>{words}</button>
    };
    let timeline = html! {
        <ChartPanel chart={own.timeline.clone()} select_task={select_task.clone()} {select_machine} {zoom}>
            {unscheduled(&picture.unscheduled, props.step == 0)}
        </ChartPanel>
    };
    let lanes = if let Body::Lanes(timeline) = &own.timeline.body { timeline.lanes.len() } else { 0 };
    let is_sheet = (1..=MOST_LANES_ABOVE_TABLE).contains(&lanes);
    let results = html! {
        <section class="panel queue-step queue-results" aria-label={say!("Results")}>
            <h2>{&own.results.title}</h2>
            <div class="panel-tools">{compare}</div>
            if !is_sheet { <PanelButtons /> }
            <StepTableView table={own.results.clone()} />
        </section>
    };
    let (timeline, results) = match is_sheet {
        true => (
            html! { <div class="queue-sheet" style={format!("--timeline:{}px", 120 + 30 * lanes)}>{timeline}{results}</div> },
            None,
        ),
        false => (timeline, Some(results)),
    };

    let chart = |name, title, chart: &Rc<Chart>| {
        Panel::new(name, title, MANUAL, html! { <ChartPanel chart={chart.clone()} /> })
            .empty_if(chart.is_empty())
    };
    let line = html! { <Line own={own.clone()} selected={props.selection.task} select={select_task} /> };
    let is_over = own.groups.iter().all(|group| group.first.is_empty()) && own.selected.is_none();
    let mut close_up = vec![
        Panel::new("line", say!(const "Line"), MANUAL, line).height(80 + 28 * own.groups.len().min(5) as u32),
    ];
    close_up.extend(own.shares.iter().map(|shares| chart("shares", say!(const "Shares"), shares)));
    let step = Panel::new("step", say!(const "This step"), MANUAL, step_panel(&own.table, None));
    close_up.push(step.height(180).empty_if(is_over));
    close_up.extend(results.map(|results| Panel::new("results", say!(const "Results"), MANUAL, results)));
    let names = [
        ("utilisation", say!(const "Utilisation")),
        ("length", say!(const "Length" as "of the line")),
        ("slowdown", say!(const "Slowdown")),
    ];
    let trends = names
        .into_iter()
        .zip(&own.trends)
        .map(|((name, title), trend)| chart(name, title, trend).height(170));

    let mut panels = vec![Panel::new("timeline", say!(const "Timeline"), MANUAL, timeline)];
    if is_log {
        panels.extend(trends.chain(close_up));
    } else {
        // Once the line is empty, its history takes the place of the step's table.
        let length = trends.filter(|panel| panel.name == "length" && is_over && props.step > 0);
        panels.extend(close_up.into_iter().chain(length.map(|panel| panel.height(260))));
    }
    html! { <Stage class="queue shared-line" {panels} figures={figures(&own.metrics, "", &picture.notes)} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    own: Rc<LinePicture>,
    selected: Option<u32>,
    select: Callback<u32>,
}

#[component]
fn Line(Props { own, selected, select }: &Props) -> Html {
    let highlighter = use_highlighter();
    let picking = Picking { selected: *selected, select, highlighter: &highlighter };
    html! {
        <section class="panel queue-queues queue-line" aria-label={say!("Line")}>
            <h2>{say!("The line at {at}", at = own.clock)}</h2>
            <PanelButtons />
            {picking.story(own.selected.as_deref())}
            <div class="scroller" tabindex="0">
                {for own.groups.iter().map(|group| picking.group(group))}
                <p class="hint">{&own.line_note}</p>
            </div>
        </section>
    }
}
