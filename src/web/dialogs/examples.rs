//! The list of examples, by lab.

use crate::base::order::Orderable;
use crate::labs::menu::{self, Item, MENU};
use crate::scenario::Scenario;
use crate::scenario::examples::{BY_LAB, Example};
use crate::web::app::{Action, use_editing};
use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

#[component]
pub(crate) fn Examples() -> Html {
    let editing = use_editing();
    let card = |title: String, summary: String, item: Item, example: Option<&'static Example>| {
        let onclick = editing.act.reform(move |_| {
            Action::OpenExample(item, Box::new(example.map_or_else(Scenario::default, Example::scenario)))
        });
        html! { <li><button class="card" {onclick}><strong>{title}</strong><span>{summary}</span></button></li> }
    };
    let group = |(lab, examples): (&'static str, &'static [&'static Example])| {
        let first = menu::policies(lab).next()?;
        let example = |&example: &&'static Example| {
            let item = menu::find(Some(lab), example.policy).map_or(first, |index| MENU[index]);
            card(example.title.into(), example.summary.into(), item, Some(example))
        };
        let empty = say!("Start from nothing. What you have changed so far stays under Recent.");
        Some(html! {
            <>
                <h3 class="cards-heading" id={heading_id(lab)}>{first.lab_title}<span>{first.question}</span></h3>
                <ul class="cards examples">
                    {for examples.iter().map(example)}
                    if lab == editing.item.lab {
                        {card(say!("An empty scenario"), empty, first, None)}
                    }
                </ul>
            </>
        })
    };
    let jump = |item: Item| {
        let onclick = move |_| {
            document().get_element_by_id(&heading_id(item.lab)).inspect(Element::scroll_into_view);
        };
        html! { <button class="small" aria-label={say!("Examples of {lab}", lab = item.lab_title)} {onclick}>{item.lab_title}</button> }
    };
    let mut labs = BY_LAB;
    labs.order_by_key(|&(lab, _)| lab != editing.item.lab);
    html! {
        <>
            <div class="example-labs">{for menu::labs().map(jump)}</div>
            {for labs.into_iter().filter_map(group)}
        </>
    }
}

fn heading_id(lab: &str) -> String {
    format!("examples-{lab}")
}
