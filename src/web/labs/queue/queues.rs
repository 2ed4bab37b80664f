//! Each machine's running tasks, queue and transfers at this step.

use crate::base::words::grouped;
use crate::labs::queue::{MachineQueue, QueueEntry, QueueGroup, QueuePicture};
use crate::web::highlight::{Highlight, Highlighter, Subject, lit, task_colour, use_highlighter};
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
    let group = |QueueGroup { heading, first, more }: &QueueGroup| {
        html! {
            <div class="queue-group" role="group" aria-label={heading.clone()}>
                <span class="hint">{heading}</span>
                <div>
                    {for first.iter().map(|own| entry(own, props, &highlighter))}
                    if *more > 0 { <span class="hint">{say!("+ {count} more", count = grouped(more))}</span> }
                </div>
            </div>
        }
    };
    let machine = |view: &MachineQueue| {
        let class = classes!(
            "station",
            view.is_current.then_some("current"),
            lit(highlighter.machine, Subject::of(&view.machine))
        );
        html! {
            <div {class} role="group" aria-label={say!("Queue of {machine}", machine = view.machine.name)}>
                <p><b>{&view.machine.name}</b>{" "}<span class="hint">{&view.state}</span></p>
                {for view.groups.iter().map(group)}
            </div>
        }
    };
    html! {
        <section class="panel queue-queues" aria-label={say!("Queues")}>
            <h2>{say!("Queues at {at}", at = own.clock)}</h2>
            <PanelButtons />
            if let Some((story, task)) = own.selected.as_ref().zip(props.selected) {
                <p class="queue-note">{story}{" "}<button class="small" onclick={props.select.reform(move |_| task)}>{say!("Deselect")}</button></p>
            }
            <div class="scroller" ref={scroller} tabindex="0">
                {for own.queues.iter().map(machine)}
                {own.queues_note.as_ref().map(|note| html! { <p class="hint">{note}</p> })}
            </div>
        </section>
    }
}

fn entry(entry: &QueueEntry, props: &Props, highlighter: &Highlighter) -> Html {
    let id = entry.task.id;
    let subject = Subject::of(&entry.task);
    let class = classes!(
        "queue-entry",
        task_colour(entry.task.row),
        entry.has_aged.then_some("aged"),
        lit(highlighter.task, subject)
    );
    let own = Highlight { task: subject, ..Highlight::default() };
    html! {
        <button {class} title={entry.detail.clone()} aria-pressed={(props.selected == Some(id)).to_string()}
            onclick={props.select.reform(move |_| id)} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
            <b>{&entry.task.name}</b>{" "}<span>{&entry.note}</span>
            if entry.is_late { <em>{" "}{say!("late")}</em> }
            if let Some(share) = entry.ageing { <progress aria-hidden="true" value={share.to_string()} /> }
        </button>
    }
}
