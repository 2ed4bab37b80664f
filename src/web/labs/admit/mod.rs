//! The Admit lab: the queues, the pool and the round above, and power and the timeline below.

mod editor;
mod outage;
mod round;

pub use editor::EDITOR;

use super::common::{LabProps, Selecting, figures, unscheduled, use_selecting, what_is_missing};
use crate::labs::admit::AdmitPicture;
use crate::scenario::link::Selection;
use crate::web::app::use_editing;
use crate::web::charts::ChartPanel;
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
        return html! {
            <section class="panel" aria-label={say!("Pool")}>
                <h2>{say!("Pool")}</h2>
                {unscheduled(&picture.unscheduled, true)}
                <p class="empty">{advice}</p>
            </section>
        };
    }
    let show_node = select.reform(move |point| Selection { point, ..selection });
    let mode = html! { <span class={classes!("badge", "mode", own.has_two_queues.then_some("warning"))}>{&own.mode}</span> };
    let take_down = html! { <TakeDown admit={own.clone()} /> };
    html! {
        <div class={classes!("admit", own.tree.is_some().then_some("searching"))}>
            if own.tree.is_none() {
                {figures(&own.metrics, "", &picture.notes)}
                <ChartPanel class="admit-queues" chart={own.queues.clone()} tools={mode} select_task={select_task.clone()} />
                <ChartPanel class="admit-pool" chart={own.pool.clone()} tools={take_down} select_task={select_task.clone()} />
            }
            <round::Round admit={own.clone()} {show_node} />
            <ChartPanel class="admit-power" chart={own.power.clone()} />
            <ChartPanel class="admit-timeline" chart={own.timeline.clone()} {select_task} {zoom}>
                {unscheduled(&picture.unscheduled, false)}
            </ChartPanel>
        </div>
    }
}
