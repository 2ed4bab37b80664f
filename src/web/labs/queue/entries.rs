//! What both kinds of Queue's policies show: tasks as chips, the selected one's story, and the step's table.

use crate::base::words::grouped;
use crate::labs::queue::{QueueEntry, QueueGroup};
use crate::picture::step_table::StepTable;
use crate::web::highlight::{Highlight, Highlighter, Subject, lit, task_colour};
use crate::web::stage::PanelButtons;
use crate::web::step_table::StepTableView;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Picking<'a> {
    pub selected: Option<u32>,
    pub select: &'a Callback<u32>,
    pub highlighter: &'a Highlighter,
}

impl Picking<'_> {
    pub fn story(self, story: Option<&str>) -> Html {
        let Some((story, task)) = story.zip(self.selected) else { return Html::default() };
        let onclick = self.select.reform(move |_| task);
        html! { <p class="queue-note">{story}{" "}<button class="small" {onclick}>{say!("Deselect")}</button></p> }
    }

    pub fn group(self, QueueGroup { heading, first, more }: &QueueGroup) -> Html {
        html! {
            <div class="queue-group" role="group" aria-label={heading.clone()}>
                <span class="hint">{heading}</span>
                <div>
                    {for first.iter().map(|entry| self.entry(entry))}
                    if first.is_empty() { <span class="hint">{say!("nobody")}</span> }
                    if *more > 0 { <span class="hint">{say!("+ {count} more", count = grouped(more))}</span> }
                </div>
            </div>
        }
    }

    fn entry(self, entry: &QueueEntry) -> Html {
        let Self { selected, select, highlighter } = self;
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
            <button {class} title={entry.detail.clone()} aria-pressed={(selected == Some(id)).to_string()}
                onclick={select.reform(move |_| id)} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
                <b>{&entry.task.name}</b>{" "}<span>{&entry.note}</span>
                if entry.is_late { <em>{" "}{say!("late")}</em> }
                if let Some(share) = entry.ageing { <progress aria-hidden="true" value={share.to_string()} /> }
            </button>
        }
    }
}

pub(super) fn step_panel(table: &Rc<StepTable>, tie: Option<&str>) -> Html {
    html! {
        <section class="panel queue-step" aria-label={say!("This step")}>
            <h2>{&table.title}</h2>
            <PanelButtons />
            if let Some(tie) = tie { <p class="queue-note">{tie}</p> }
            <StepTableView table={table.clone()} shows_working=true />
        </section>
    }
}
