//! The Place lab: the map, one pod's table of nodes, pods per node, and the timeline.

mod editor;
mod pod_rules;
mod why;

pub use editor::EDITOR;

use super::common::{LabProps, Selecting, figures, use_selecting};
use crate::labs::menu;
use crate::labs::place::PlacePicture;
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::web::charts::ChartPanel;
use crate::web::widgets::{Select, segments};
use std::rc::Rc;
use why::Why;
use yew::prelude::*;

#[component]
pub(super) fn PlaceLab(props: &LabProps<PlacePicture>) -> Html {
    let place = &props.own;
    let selection = props.selection;
    let shows_timeline = use_state_eq(|| false);
    let Selecting { select, select_task, select_machine, zoom } = use_selecting(selection);

    let keys = place.group_keys.len();
    let group_by = html! {
        if keys > 0 {
            <span class="hint">{say!("Group by")}</span>
            <Select label={say!("Group by")} options={place.group_keys.iter().map(|key| key_first(key)).chain([say!("nothing")]).collect::<Vec<_>>()}
                chosen={place.group.map_or(keys, |group| group as usize)}
                choose={select.reform(move |group| Selection { group: Some(group as u32), ..selection })} />
        }
    };
    let rival = html! {
        <>
            <span class="hint">{say!("beside")}</span>
            <Select label={say!("Second policy")} options={menu::policies("place").map(|item| item.policy.into()).collect::<Vec<_>>()}
                chosen={place.rival as usize}
                choose={select.reform(move |rival| Selection { rival: Some(rival as u32), ..selection })} />
        </>
    };
    let setter = shows_timeline.setter();
    let tabs = |other| {
        let choices = [(other, false), (say!(const "Timeline"), true)];
        segments(say!(const "Chart"), &choices, *shows_timeline, Callback::from(move |tab| setter.set(tab)))
    };
    let panel = |class: &'static str, chart: &Rc<Chart>, tools: Html| {
        html! {
            <ChartPanel {class} chart={chart.clone()} {tools} zoom={zoom.clone()}
                select_task={select_task.clone()} select_machine={select_machine.clone()} />
        }
    };
    // Where nothing happens over time, the timeline gives its room to the map.
    let lower = match (&place.load, place.has_time) {
        (_, false) if *shows_timeline => panel("place-pods", &place.timeline, tabs(say!(const "Pods"))),
        (_, false) => {
            panel("place-pods", &place.pods_per_node, html! { <>{rival}{tabs(say!(const "Pods"))}</> })
        }
        (load, true) => html! {
            <>
                {panel("place-time", load.as_ref().filter(|_| !*shows_timeline).unwrap_or(&place.timeline),
                    if load.is_some() { tabs(say!(const "Load")) } else { Html::default() })}
                {panel("place-pods", &place.pods_per_node, rival)}
            </>
        },
    };
    let known: Vec<_> = place.metrics.iter().filter(|metric| metric.value.is_some()).cloned().collect();
    html! {
        <div class={classes!("place", (!place.has_time).then_some("timeless"))}>
            {figures(&known, &place.map.currency, &props.picture.notes)}
            {panel("place-map", &place.map, group_by)}
            <Why picture={props.picture.clone()} own={place.clone()} {selection} step={props.step} />
            {lower}
        </div>
    }
}

/// `zone (topology.kubernetes.io)`, since a narrow list shows only how a key begins.
fn key_first(key: &str) -> String {
    key.rsplit_once('/').map_or_else(|| key.into(), |(domain, name)| format!("{name} ({domain})"))
}
