//! The Place lab: the map, one pod's table of nodes, pods per node, and the timeline.

mod answer;
mod editor;
mod find;
mod pod_rules;
mod questions;
mod standing;
mod why;

pub use editor::EDITOR;

use super::common::{LabProps, Selecting, figures, use_selecting};
use crate::labs::menu;
use crate::labs::place::PlacePicture;
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::web::charts::ChartPanel;
use crate::web::stage::{Panel, Stage};
use crate::web::widgets::{Select, segments};
use answer::AnswerPanel;
use questions::Questions;
use std::rc::Rc;
use why::Why;
use yew::prelude::*;

#[component]
pub(super) fn PlaceLab(props: &LabProps<PlacePicture>) -> Html {
    let place = &props.own;
    let selection = props.selection;
    let Selecting { select, select_task, select_machine, zoom } = use_selecting(selection);

    let shows_before = use_state_eq(|| false);
    let setter = shows_before.setter();
    use_effect_with(place.question.clone(), move |_| setter.set(false));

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
    if place.question.is_none() {
               <span class="hint">{say!("beside")}</span>
               <Select label={say!("Second policy")} options={menu::policies("place").map(|item| item.policy.into()).collect::<Vec<_>>()}
                   chosen={place.rival as usize}
                   choose={select.reform(move |rival| Selection { rival: Some(rival as u32), ..selection })} />
    }
       };
    let chart = |chart: &Rc<Chart>, tools: Html| {
        html! {
            <ChartPanel chart={chart.clone()} {tools} zoom={zoom.clone()}
                select_task={select_task.clone()} select_machine={select_machine.clone()} />
        }
    };
    let why =
        html! { <Why picture={props.picture.clone()} own={place.clone()} {selection} step={props.step} /> };
    let setter = shows_before.setter();
    let moments = [(say!(const "Before"), true), (say!(const "After"), false)];
    let tools = html! {
        <>
            if place.answer.is_some() {
                {segments(say!(const "Map"), &moments, *shows_before, Callback::from(move |is_before| setter.set(is_before)))}
            }
            {group_by}
        </>
    };
    let shown = place.answer.as_ref().filter(|_| *shows_before).map_or(&place.map, |answer| &answer.before);
    let map = html! {
        <ChartPanel chart={shown.clone()} {tools} select_task={select_task.clone()} select_machine={select_machine.clone()}>
            if !place.map.is_empty() {
                <Questions place={place.clone()} {selection} />
            }
        </ChartPanel>
    };
    let mut panels = vec![Panel::new("map", say!(const "Map"), "place#the-model", map)];
    panels.extend(place.question.as_ref().map(|_| {
        let answer = html! { <AnswerPanel answer={place.answer.clone()} /> };
        Panel::new("what-if", say!(const "What if"), "what-if#in-the-page", answer).height(300)
    }));
    let standing = place.standing.as_ref().map(|facts| {
        let body = standing::standing(facts, &props.picture.unscheduled);
        Panel::new("standing", say!(const "As it stands"), "what-if#the-cluster-as-it-stands", body)
            .height(230)
    });
    let explanation =
        Some(Panel::new("step", say!(const "Explanation"), "place#explanations", why).height(230));
    // A cluster at rest is about the whole, until one pod or node is picked.
    let is_about_the_whole = place.is_at_rest && selection.task.is_none() && selection.machine.is_none();
    panels.extend(
        if is_about_the_whole { [standing, explanation] } else { [explanation, standing] }
            .into_iter()
            .flatten(),
    );
    panels.extend(place.load.as_ref().map(|load| {
        Panel::new("load", say!(const "Load"), "place#the-autoscaler", chart(load, Html::default()))
            .empty_if(load.is_empty())
    }));
    let pods = Panel::new("pods", say!(const "Pods"), "place#policies", chart(&place.pods_per_node, rival))
        .empty_if(place.pods_per_node.is_empty());
    let timeline = Panel::new(
        "timeline",
        say!(const "Timeline"),
        "place#the-model",
        chart(&place.timeline, Html::default()),
    )
    .empty_if(place.timeline.is_empty());
    // Where nothing happens over time, the timeline has the least to say.
    panels.extend(if place.has_time { [timeline, pods] } else { [pods, timeline] });
    let known: Vec<_> = place.metrics.iter().filter(|metric| metric.value.is_some()).cloned().collect();
    html! { <Stage class="place" {panels} figures={figures(&known, &place.map.currency, &props.picture.notes)} /> }
}

/// `zone (topology.kubernetes.io)`, since a narrow list shows only how a key begins.
fn key_first(key: &str) -> String {
    key.rsplit_once('/').map_or_else(|| key.into(), |(domain, name)| format!("{name} ({domain})"))
}
