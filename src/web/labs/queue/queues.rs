//! Each machine's running tasks, queue and transfers at this step.

use super::entries::Picking;
use crate::labs::queue::{MachineQueue, QueuePicture};
use crate::web::highlight::{Subject, lit, use_highlighter};
use crate::web::stage::PanelButtons;
use crate::web::widgets::reveal;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub own: Rc<QueuePicture>,
    pub selected: Option<u32>,
    pub select: Callback<u32>,
    pub step: u64,
}

#[component]
pub(super) fn Queues(props: &Props) -> Html {
    let highlighter = use_highlighter();
    let scroller = use_node_ref();
    let own = &props.own;
    use_effect_with((scroller.clone(), props.step), |(scroller, _)| reveal(scroller, ".current"));
    let picking = Picking { selected: props.selected, select: &props.select, highlighter: &highlighter };
    let machine = |view: &MachineQueue| {
        let class = classes!(
            "station",
            view.is_current.then_some("current"),
            lit(highlighter.machine, Subject::of(&view.machine))
        );
        html! {
            <div {class} role="group" aria-label={say!("Queue of {machine}", machine = view.machine.name)}>
                <p><b>{&view.machine.name}</b>{" "}<span class="hint">{&view.state}</span></p>
                {for view.groups.iter().map(|group| picking.group(group))}
            </div>
        }
    };
    html! {
        <section class="panel queue-queues" aria-label={say!("Queues")}>
            <h2>{say!("Queues at {at}", at = own.clock)}</h2>
            <PanelButtons />
            {picking.story(own.selected.as_deref())}
            <div class="scroller" ref={scroller} tabindex="0">
                {for own.queues.iter().map(machine)}
                {own.queues_note.as_ref().map(|note| html! { <p class="hint">{note}</p> })}
            </div>
        </section>
    }
}
