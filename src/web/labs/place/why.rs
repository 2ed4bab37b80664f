//! One pod's table of nodes against rules.

use crate::base::words::grouped;
use crate::labs::UnscheduledList;
use crate::labs::place::{Explanation, PlacePicture};
use crate::scenario::Task;
use crate::scenario::link::Selection;
use crate::web::app::use_editing;
use crate::web::highlight::task_colour;
use crate::web::labs::common::{LabProps, Selecting, use_selecting};
use crate::web::stage::PanelButtons;
use crate::web::step_table::StepTableView;
use crate::web::widgets::{Select, icon_button};
use yew::prelude::*;

/// Holds the place of the pod's coloured name in a heading.
const TAG: char = '\u{fffc}';

#[component]
pub(super) fn Why(props: &LabProps<PlacePicture>) -> Html {
    let place = &props.own;
    let selection = props.selection;
    let editing = use_editing();
    let Selecting { select, select_machine, .. } = use_selecting(selection);
    let Some(Explanation { pod, outcome, is_pending, relaxable, verdict, table }) = &place.explanation else {
        return html! {
            <section class="panel place-why" aria-label={say!("Explanation")}>
                <h2>{say!("Nodes against rules")}</h2>
                <PanelButtons />
                <p class="empty">{say!("There are no pods. Add a task, or import a Kubernetes manifest.")}</p>
            </section>
        };
    };
    let show = select.reform(move |task| Selection { task, ..selection });
    let options = [say!("Follow the run")].into_iter().chain(place.pods.iter().map(|pod| pod.name.clone()));
    let chosen =
        place.pods.iter().position(|pod| Some(pod.id) == selection.task).map_or(0, |index| index + 1);
    let ids: Vec<u32> = place.pods.iter().map(|pod| pod.id).collect();
    let choose = show.reform(move |index: usize| ids.get(index.wrapping_sub(1)).copied());
    let before = pod.id.saturating_sub(1);
    let after = (pod.id + 1).min(place.pod_count - 1);
    let entry = pod.row;
    // The picture may be of the scenario before the latest edit.
    let relax = relaxable.map(|rule| {
        editing.on(move |scenario| {
            if scenario.tasks.get(entry).is_some_and(|task| rule < task.rules.len()) {
                scenario.row_mut::<Task>(entry).rules[rule].prefer = true;
            }
        })
    });
    let heading = say!("Nodes for {pod}", pod = TAG);
    let (before_tag, after_tag) = heading.split_once(TAG).unwrap_or_default();
    html! {
        <section class="panel place-why" aria-label={say!("Explanation")}>
            <h2>{before_tag}<span class={classes!("tag", task_colour(pod.row))}>{&pod.name}</span>{after_tag}</h2>
            <div class="panel-tools">
                {icon_button("back", say!("Previous pod"), show.reform(move |_| Some(before)))}
                <Select label={say!("Pod to explain")} options={options.collect::<Vec<_>>()} {chosen} {choose} />
                {icon_button("step", say!("Next pod"), show.reform(move |_| Some(after)))}
            </div>
            <PanelButtons />
            <div class="place-words" tabindex="0" role="group" aria-label={say!("Reasons")}>
                if let Some(verdict) = verdict {
                    <p class="verdict" role="status">{verdict}</p>
                } else {
                    <p class={classes!(is_pending.then_some("pending"))}>
                        {outcome}
                        if let Some(onclick) = relax {
                            <button class="small" disabled={editing.forbids_edits()} {onclick}>{say!("Make it a preference")}</button>
                        } else if table.rows.len() > 1 {
                            <span class="hint">{" "}{say!("Click a node to ask why not.")}</span>
                        }
                    </p>
                }
                if !is_pending || props.picture.unscheduled.total > 1 {
                    {pending(&props.picture.unscheduled, false)}
                }
            </div>
            // Another pod's table starts from its top.
            <StepTableView key={selection.task.unwrap_or(u32::MAX)} table={table.clone()}
                pick={select_machine} picked={selection.machine} />
        </section>
    }
}

pub(super) fn pending(list: &UnscheduledList, open: bool) -> Html {
    html! {
        if list.total > 0 {
            <details class="pending" {open}>
                <summary>{say!("{count} pod has no node" | "{count} pods have no node", count = list.total)}</summary>
                <ul tabindex="0" aria-label={say!("Pods with no node")}>
                    {for list.first.iter().map(|(pod, reason)| html! { <li><b>{pod}</b>{format!(": {reason}.")}</li> })}
                    if list.total > list.first.len() {
                        <li>{say!("… and {count} more, which an export lists.", count = grouped(list.total - list.first.len()))}</li>
                    }
                </ul>
            </details>
        }
    }
}
