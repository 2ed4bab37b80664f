//! Each machine's running tasks, queue and transfers at this step.

use crate::base::words::grouped;
use crate::labs::queue::{QueuePicture, QueueView, Ticket};
use crate::web::highlight::{Highlight, Highlighter, Subject, lit, task_colour, use_highlighter};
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
pub fn Queues(props: &Props) -> Html {
    let (highlighter, scroller, own) = (use_highlighter(), use_node_ref(), &props.own);
    use_effect_with((scroller.clone(), props.step), |(scroller, _)| reveal(scroller, ".current"));
    let group = |(heading, tickets, more): &(String, Vec<Ticket>, usize)| {
        html! {
            <div class="tickets" role="group" aria-label={heading.clone()}>
                <span class="hint">{heading}</span>
                <div>
                    {for tickets.iter().map(|own| ticket(own, props, &highlighter))}
                    if *more > 0 { <span class="hint">{format!("+ {} more", grouped(more))}</span> }
                </div>
            </div>
        }
    };
    let machine = |view: &QueueView| {
        let class = classes!(
            "station",
            view.is_current.then_some("current"),
            lit(highlighter.machine, Subject::of(&view.machine))
        );
        html! {
            <div {class} role="group" aria-label={format!("Queue of {}", view.machine.name)}>
                <p><b>{&view.machine.name}</b>{" "}<span class="hint">{&view.state}</span></p>
                {for view.groups.iter().map(group)}
            </div>
        }
    };
    html! {
        <section class="panel queue-queues" aria-label="Queues">
            <h2>{format!("Queues at {}", own.clock)}</h2>
            if let Some((story, task)) = own.selected.as_ref().zip(props.selected) {
                <p class="queue-note">{story}{" "}<button class="small" onclick={props.select.reform(move |_| task)}>{"Deselect"}</button></p>
            }
            <div class="scroller" ref={scroller} tabindex="0">
                {for own.queues.iter().map(machine)}
                {own.queues_note.as_ref().map(|note| html! { <p class="hint">{note}</p> })}
            </div>
        </section>
    }
}

fn ticket(ticket: &Ticket, props: &Props, highlighter: &Highlighter) -> Html {
    let (id, subject) = (ticket.task.id, Subject::of(&ticket.task));
    let class = classes!(
        "ticket",
        task_colour(ticket.task.row),
        ticket.has_aged.then_some("aged"),
        lit(highlighter.task, subject)
    );
    let own = Highlight { task: subject, ..Highlight::default() };
    html! {
        <button {class} title={ticket.detail.clone()} aria-pressed={(props.selected == Some(id)).to_string()}
            onclick={props.select.reform(move |_| id)} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
            <b>{&ticket.task.name}</b>{" "}<span>{&ticket.note}</span>
            if ticket.is_late { <em>{" late"}</em> }
            if let Some(share) = ticket.ageing { <progress aria-hidden="true" value={share.to_string()} /> }
        </button>
    }
}
