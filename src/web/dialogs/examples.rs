//! The list of examples.

use crate::scenario::{Scenario, examples};
use crate::web::app::{AFTER_GREEDY, Action, use_editing};
use yew::prelude::*;

#[component]
pub fn Examples() -> Html {
    let act = use_editing().act;
    let card = |title: &'static str, summary: &'static str, scenario: Scenario| {
        let onclick = act.reform(move |_| Action::Load {
            scenario: Box::new(scenario.clone()),
            target: AFTER_GREEDY,
            is_saved: true,
        });
        html! { <li><button class="card" {onclick}><strong>{title}</strong><span>{summary}</span></button></li> }
    };
    html! {
        <ul class="cards">
            {for examples::ALL.iter().map(|example| card(example.title, example.summary, example.scenario()))}
            {card("An empty scenario", "Start from nothing. What you have changed so far stays under Recent.", Scenario::default())}
        </ul>
    }
}
