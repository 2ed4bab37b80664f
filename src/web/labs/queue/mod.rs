//! The Queue lab: timeline, satisfaction, the machines' queues, and the numbers behind the step.

mod editor;
mod queues;

pub use editor::EDITOR;

use super::common::{LabProps, Selecting, figures, unscheduled, use_selecting};
use crate::labs::queue::QueuePicture;
use crate::web::charts::ChartPanel;
use crate::web::step_table::StepTableView;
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
    html! {
        <div class="queue">
            {figures(&own.metrics, "", &picture.notes)}
            <ChartPanel class="queue-timeline" chart={own.timeline.clone()} select_task={select_task.clone()} {select_machine} {zoom}>
                {unscheduled(&picture.unscheduled, props.step == 0)}
            </ChartPanel>
            <ChartPanel class="queue-satisfaction" chart={satisfaction.clone()} {tools} />
            <Queues own={own.clone()} selected={selection.task} select={select_task} step={props.step} />
            <section class="panel queue-step" aria-label={say!("This step")}>
                <h2>{&own.table.title}</h2>
                if let Some(tie) = &own.tie { <p class="queue-note">{tie}</p> }
                <StepTableView table={own.table.clone()} shows_working=true />
            </section>
        </div>
    }
}
