//! The questions that can be put to the picked node, the picked pod or the whole map.

use super::find::{Find, copy_of};
use crate::labs::place::PlacePicture;
use crate::scenario::link::Selection;
use crate::scenario::settings::place::WhatIf;
use crate::web::app::{Action, use_editing};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub place: Rc<PlacePicture>,
    pub selection: Selection,
}

#[component]
pub(super) fn Questions(Props { place, selection }: &Props) -> Html {
    let editing = use_editing();
    let button = |text: String, title: String, question: WhatIf| {
        let ask = move || Action::WhatIf(Some(question.clone()));
        let disabled = editing.forbids(&ask());
        html! { <button class="small" {title} {disabled} onclick={editing.act.reform(move |_| ask())}>{text}</button> }
    };
    let node = selection.machine.and_then(|id| copy_of(&editing.scenario.machines, id));
    let pod = selection.task.and_then(|id| copy_of(&editing.scenario.tasks, id));
    let has_pick = node.is_some() || pod.is_some();

    let about_node = node.map(|(machine, node)| {
        let drain = match &place.question {
            Some(WhatIf::Drain(nodes)) if !nodes.contains(&node) => {
                let more = WhatIf::Drain([&nodes[..], std::slice::from_ref(&node)].concat());
                Some(button(say!("Drain it too"), say!("What if {node} goes as well?", node), more))
            }
            _ => None,
        };
        let key = place.group.and_then(|group| place.group_keys.get(group as usize));
        let group = key.and_then(|key| Some((key, machine.labels.get(key)?))).map(|(key, value)| {
            let label = format!("{key}={value}");
            button(say!("Drain its group"), say!("What if every node with {label} goes?", label), WhatIf::Drain(vec![label]))
        });
        html! {
            <div role="group" aria-label={say!("Questions about {node}", node)}>
                <b title={node.clone()}>{&node}</b>
                {button(say!("Drain"), say!("What if {node} goes?", node), WhatIf::Drain(vec![node.clone()]))}
                {drain}
                {group}
                {button(say!("How many to add?"), say!("How many more nodes like {node} leave nothing pending?", node), WhatIf::Grow(node.clone()))}
            </div>
        }
    });
    let about_pod = pod.map(|(_, pod)| {
        html! {
            <div role="group" aria-label={say!("Questions about {pod}", pod)}>
                <b title={pod.clone()}>{&pod}</b>
                {button(say!("How many more fit?"), say!("How many more pods like {pod} fit?", pod), WhatIf::Fit(pod.clone()))}
            </div>
        }
    });
    html! {
        <div class="place-questions">
            <Find selection={*selection} />
            {button(say!("Which nodes can go?"), say!("Which nodes can go with nothing stranded?"), WhatIf::Shrink)}
            {about_node}
            {about_pod}
            if !has_pick {
                <span class="hint">{say!("Pick a node or a pod to ask more.")}</span>
            }
        </div>
    }
}
