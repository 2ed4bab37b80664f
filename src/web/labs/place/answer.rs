//! The answer to a question, with the figures before and after.

use crate::labs::place::Answer;
use crate::web::app::{Action, use_editing};
use crate::web::stage::PanelButtons;
use crate::web::step_table::StepTableView;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// `None` until the run has come to the question.
    pub answer: Option<Answer>,
}

#[component]
pub(super) fn AnswerPanel(Props { answer }: &Props) -> Html {
    let editing = use_editing();
    let disabled = editing.forbids(&Action::WhatIf(None));
    let onclick = editing.act.reform(|_| Action::WhatIf(None));
    let sentence = answer.as_ref().and_then(|answer| answer.sentence.clone());
    html! {
        <section class="panel place-facts" aria-label={say!("What if")}>
            <h2>{say!("What if")}</h2>
            <div class="panel-tools">
                <button class="small" title={say!("Show the cluster as it stands")} {disabled} {onclick}>{say!("Drop the question")}</button>
            </div>
            <PanelButtons />
            <div class="scroller" tabindex="0" role="group" aria-label={say!("Answer")}>
                if let Some(sentence) = sentence {
                    <p class="answer">{sentence}</p>
                } else {
                    <p class="hint">{say!("The answer comes at the last step.")}</p>
                }
                if let Some(Answer { limit, figures, details, .. }) = answer {
                    {limit.as_ref().map(|limit| html! { <p>{limit}</p> })}
                    <StepTableView table={figures.clone()} is_plain=true />
                    {details.clone().map(|table| html! { <StepTableView {table} /> })}
                }
            </div>
        </section>
    }
}
