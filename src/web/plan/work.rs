//! What a policy without a search tree is doing.

use crate::labs::plan::{PlanPicture, Work};
use crate::web::widgets::reveal;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub plan: Rc<PlanPicture>,
}

#[component]
pub fn WorkPanel(Props { plan }: &Props) -> Html {
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), plan.counters.steps), |(scroller, _)| reveal(scroller, ".chosen"));
    let Some(work) = &plan.work else { return Html::default() };
    let done = ((100.0 * work.progress) as u32).to_string();
    html! {
        <section class="panel numbers-panel work-panel" aria-label="Progress">
            <h2>{&work.title}</h2>
            <div class="panel-tools">
                <progress aria-label="Share done" max="100" value={done.clone()} />
                <span class="hint">{done + "%"}</span>
            </div>
            <div class="scroller" ref={scroller} tabindex="0">
                if !work.facts.is_empty() {
                    <dl class="facts">{for work.facts.iter().map(|(name, value)| html! { <div><dt>{name}</dt><dd>{value}</dd></div> })}</dl>
                }
                if !work.rows.is_empty() {
                    {table(work)}
                }
                <p class="hint">{&work.footnote}</p>
            </div>
        </section>
    }
}

fn table(work: &Work) -> Html {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let is_chosen = work.chosen == Some(index);
        html! {
            <tr class={is_chosen.then_some("chosen")} aria-current={is_chosen.then_some("true")}>
                {for cells.iter().map(|cell| html! { <td>{cell}</td> })}
            </tr>
        }
    };
    html! {
        <table aria-label="Candidates">
            <thead><tr>{for work.columns.iter().map(|column| html! { <th>{column}</th> })}</tr></thead>
            <tbody>{for work.rows.iter().enumerate().map(row)}</tbody>
        </table>
    }
}
