//! The Place lab: the map, one pod's table of nodes, pods per node, and the timeline.

mod editor;
mod pod_rules;
mod why;

pub use editor::PlaceEditor;

use super::charts::ChartPanel;
use super::lab::{LabProps, metrics, use_selecting};
use super::widgets::{Select, segments};
use crate::labs::menu;
use crate::labs::place::PlacePicture;
use crate::scenario::link::Selection;
use why::Why;
use yew::prelude::*;

#[component]
pub fn PlaceLab(props: &LabProps<PlacePicture>) -> Html {
    let (place, selection, select) = (&props.own, props.selection, use_selecting());
    let shows_load = use_state_eq(|| true);
    // A second click lets go.
    let toggled = |id: u32, held: Option<u32>| (held != Some(id)).then_some(id);
    let select_task = select.reform(move |id| Selection { task: toggled(id, selection.task), ..selection });
    let select_machine =
        select.reform(move |id| Selection { machine: toggled(id, selection.machine), ..selection });
    let zoom = select.reform(move |window| Selection { window, ..selection });

    let keys = place.group_keys.len();
    let group_by = html! {
        if keys > 0 {
            <span class="hint">{"Group by"}</span>
            <Select label="Group by" options={[&place.group_keys[..], &["nothing".into()]].concat()}
                chosen={place.group.map_or(keys, |group| group as usize)}
                choose={select.reform(move |group| Selection { group: Some(group as u32), ..selection })} />
        }
    };
    let rival = html! {
        <>
            <span class="hint">{"beside"}</span>
            <Select label="Second policy" options={menu::policies("place").map(|item| item.policy.into()).collect::<Vec<_>>()}
                chosen={place.rival as usize}
                choose={select.reform(move |rival| Selection { rival: Some(rival as u32), ..selection })} />
        </>
    };
    let setter = shows_load.setter();
    let choose = Callback::from(move |tab| setter.set(tab));
    let tabs = html! {
        if place.load.is_some() {
            {segments("Chart", &[("Load", true), ("Timeline", false)], *shows_load, choose)}
        }
    };
    let over_time = place.load.as_ref().filter(|_| *shows_load).unwrap_or(&place.timeline).clone();
    let known: Vec<_> = place.metrics.iter().filter(|metric| metric.value.is_some()).cloned().collect();
    html! {
        <div class="place">
            <div class="panel place-figures">
                {metrics(&known, &place.map.currency)}
                {for props.picture.notes.iter().map(|note| html! { <p class="hint">{note}</p> })}
            </div>
            <ChartPanel class="place-map" chart={place.map.clone()} tools={group_by}
                select_task={select_task.clone()} select_machine={select_machine.clone()} />
            <Why picture={props.picture.clone()} own={place.clone()} {selection} step={props.step} />
            <ChartPanel class="place-time" chart={over_time} tools={tabs} {zoom}
                select_task={select_task} select_machine={select_machine.clone()} />
            <ChartPanel class="place-pods" chart={place.pods_per_node.clone()} tools={rival} {select_machine} />
        </div>
    }
}
