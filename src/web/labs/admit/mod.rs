//! The Admit lab: the timeline, the round and its search, the queues, the pool and power.

mod editor;
mod outage;
mod round;

pub use editor::EDITOR;

use super::common::{
    LabProps, Selecting, figures, nothing_to_run, unscheduled, use_selecting, what_is_missing,
};
use crate::labs::admit::AdmitPicture;
use crate::scenario::link::Selection;
use crate::web::app::use_editing;
use crate::web::charts::ChartPanel;
use crate::web::stage::{Panel, Stage};
use outage::TakeDown;
use yew::prelude::*;

#[component]
pub(super) fn AdmitLab(props: &LabProps<AdmitPicture>) -> Html {
    let LabProps { picture, own, .. } = props;
    let selection = props.selection;
    let editing = use_editing();
    let Selecting { select, select_task, zoom, .. } = use_selecting(selection);
    if !own.has_jobs {
        let advice =
            what_is_missing(&editing.scenario).unwrap_or_else(|| say!("No job can run on this pool."));
        return nothing_to_run(say!("Pool"), advice, &picture.unscheduled);
    }
    let show_node = select.reform(move |point| Selection { point, ..selection });
    let mode = html! { <span class={classes!("badge", "mode", own.has_two_queues.then_some("warning"))}>{&own.mode}</span> };
    let take_down = html! { <TakeDown admit={own.clone()} /> };
    let queues =
        html! { <ChartPanel chart={own.queues.clone()} tools={mode} select_task={select_task.clone()} /> };
    let pool =
        html! { <ChartPanel chart={own.pool.clone()} tools={take_down} select_task={select_task.clone()} /> };
    let timeline = html! {
        <ChartPanel chart={own.timeline.clone()} {select_task} {zoom}>{unscheduled(&picture.unscheduled, false)}</ChartPanel>
    };
    let mut panels = Vec::from_iter(round::tree(own, &show_node));
    panels.extend([
        Panel::new("timeline", say!(const "Timeline"), "admit#in-the-app", timeline),
        round::round(own, &show_node),
        Panel::new("pool", say!(const "Pool"), "admit#in-the-app", pool).height(130),
        Panel::new("queues", say!(const "Queues"), "admit#in-the-app", queues).height(110),
        Panel::new(
            "power",
            say!(const "Power"),
            "admit#metrics",
            html! { <ChartPanel chart={own.power.clone()} /> },
        )
        .empty_if(own.power.is_empty()),
    ]);
    html! { <Stage class="admit" {panels} figures={figures(&own.metrics, "", &picture.notes)} /> }
}
