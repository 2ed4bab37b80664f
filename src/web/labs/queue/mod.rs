//! The Queue lab: timeline, satisfaction, the machines' queues, and the numbers behind the step.

mod editor;
mod entries;
mod line;
mod queues;
mod settings;

pub use editor::EDITOR;
pub(super) use line::LineLab;

use super::common::{LabProps, Selecting, figures, unscheduled, use_selecting};
use crate::labs::queue::QueuePicture;
use crate::web::charts::ChartPanel;
use crate::web::stage::{Panel, Stage};
use crate::web::widgets::segments;
use queues::Queues;

use yew::prelude::*;

#[component]
pub(super) fn QueueLab(props: &LabProps<QueuePicture>) -> Html {
    let LabProps { picture, own, .. } = props;
    let selection = props.selection;
    let Selecting { select_task, select_machine, zoom, .. } = use_selecting(selection);
    let by_priority = use_state_eq(|| false);

    let setter = by_priority.setter();
    let views = [(say!("By time"), false), (say!("By priority"), true)];
    let tools =
        segments(say!("Satisfaction"), &views, *by_priority, Callback::from(move |view| setter.set(view)));
    let satisfaction = if *by_priority { &own.by_priority } else { &own.over_time };
    let timeline = html! {
        <ChartPanel chart={own.timeline.clone()} select_task={select_task.clone()} {select_machine} {zoom}>
            {unscheduled(&picture.unscheduled, props.step == 0)}
        </ChartPanel>
    };
    let step = entries::step_panel(&own.table, own.tie.as_deref());
    let queues = html! { <Queues own={own.clone()} selected={selection.task} select={select_task} step={props.step} /> };
    let panels = vec![
        Panel::new("timeline", say!(const "Timeline"), "queue#in-the-app", timeline),
        Panel::new("step", say!(const "This step"), "queue#in-the-app", step)
            .empty_if(own.table.rows.is_empty()),
        Panel::new("queues", say!(const "Queues"), "queue#in-the-app", queues).height(180),
        Panel::new(
            "satisfaction",
            say!(const "Satisfaction"),
            "queue#metrics",
            html! { <ChartPanel chart={satisfaction.clone()} {tools} /> },
        )
        .empty_if(satisfaction.is_empty()),
    ];
    html! { <Stage class="queue" {panels} figures={figures(&own.metrics, "", &picture.notes)} /> }
}
