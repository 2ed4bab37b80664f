//! What the labs' views have in common.

use super::app::{Action, Control, use_editing};
use crate::base::words::{agreeing, counted, grouped};
use crate::labs::{Picture, UnscheduledList};
use crate::scenario::link::Selection;
use crate::schedule::Metric;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct LabProps<P: PartialEq> {
    pub picture: Rc<Picture>,
    /// The lab's own part of the picture.
    pub own: Rc<P>,
    pub selection: Selection,
    pub step: u64,
}

/// Asks the worker for the same step under another selection.
#[hook]
pub fn use_selecting() -> Callback<Selection> {
    use_editing().act.reform(|selection| Action::Control(Control::Select(selection)))
}

pub fn metrics(metrics: &[Metric], currency: &str) -> Html {
    let figure = |metric: &Metric| {
        html! {
            <div title={metric.value.map(crate::base::number::exact)}>
                <dt>{&metric.title}</dt><dd>{metric.written(currency)}</dd>
            </div>
        }
    };
    html! { <dl class="metrics" aria-label="Metrics">{for metrics.iter().map(figure)}</dl> }
}

pub fn unscheduled(list: &UnscheduledList, open: bool) -> Html {
    let Some((first_task, first_reason)) = list.first.first() else { return Html::default() };
    let headline = format!(
        "{} cannot run, and {} left out.",
        counted(list.total, "task"),
        agreeing(list.total, "is", "are")
    );
    html! {
        <details class="unscheduled" {open}>
            <summary><b>{headline}</b><span>{format!(" {first_task}: {first_reason}.")}</span></summary>
            <ul>
                {for list.first.iter().map(|(task, reason)| html! { <li><b>{task}</b>{format!(": {reason}.")}</li> })}
                if list.total > list.first.len() {
                    <li>{format!("… and {} more, which an export lists.", grouped(list.total - list.first.len()))}</li>
                }
            </ul>
        </details>
    }
}
