//! The script, what is wrong with it, and the templates.

use super::code_box::CodeBox;
use crate::labs::menu;
use crate::scenario::ChildOrder;
use crate::script::{self, Failure, templates};
use crate::web::app::{Action, Editing, use_editing};
use crate::web::dialogs::Dialog;
use crate::web::widgets::{Select, checkbox};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub failure: Option<Failure>,
    /// For a challenge: no templates, and nothing but the script and its mistakes.
    #[prop_or_default]
    pub is_plain: bool,
}

#[component]
pub fn ScriptPanel(Props { failure, is_plain }: &Props) -> Html {
    let editing = use_editing();
    let lab = editing.item.lab;
    let source = editing.scenario.script(lab).to_owned();
    let edit = editing.on_typing(
        format!("{lab}.script"),
        Box::new(move |scenario, source| {
            scenario.set_script(lab, source.into());
            Ok(())
        }),
    );
    let act = editing.act.clone();
    let change = Callback::from(move |source| {
        if let Err(cause) = edit.emit(source) {
            act.emit(Action::Refuse(cause));
        }
    });
    let error = failure.as_ref().and_then(|failure| Some((failure.line?, failure.problem.advice())));
    let is_running = editing.item.policy == script::POLICY || orders_search(&editing);
    html! {
        <section class="script" aria-label={say!("Your policy")}>
            if !is_plain {
                <div class="script-bar">
                    {template_menu(&editing, &source)}
                    <a href="manual/script.html" target="_blank">{say!("What a script sees")}</a>
                </div>
            }
            <CodeBox {source} {lab} {error} is_locked={editing.forbids_edits()} {change} />
            <div class="script-foot">
                if let Some(Failure { problem, .. }) = failure {
                    <p class="error" role="alert">{problem.advice()}<small>{format!(" ({})", problem.place)}</small></p>
                } else if is_running {
                    if !is_plain {
                        <p class="hint">{say!("Each edit runs again. Press Escape and then Tab to leave the editor.")}</p>
                        <button type="button" class="small" onclick={editing.act.reform(|_| Action::Show(Some(Dialog::Duel)))}>{say!("Find a case where this loses")}</button>
                    }
                } else {
                    <button class="primary" disabled={editing.forbids(&Action::WriteScript)} onclick={editing.act.reform(|_| Action::WriteScript)}>{say!("Run this script")}</button>
                }
                if lab == "plan" && !is_plain {
                    {search_switch(&editing)}
                }
            </div>
        </section>
    }
}

fn orders_search(editing: &Editing) -> bool {
    editing.item == menu::MENU[0] && editing.scenario.plan.order == ChildOrder::Script
}

/// Its first option stands for the user's own text. Undo brings that back.
fn template_menu(editing: &Editing, source: &str) -> Html {
    let lab = editing.item.lab;
    let chosen =
        templates::of(lab).position(|template| template.source == source).map_or(0, |index| index + 1);
    let options: Vec<String> = [say!("Your own")]
        .into_iter()
        .chain(templates::of(lab).map(|template| template.title.into()))
        .collect();
    let choose = editing.on_value(move |scenario, index: usize| {
        if let Some(template) = index.checked_sub(1).and_then(|index| templates::of(lab).nth(index)) {
            scenario.set_script(lab, template.source.into());
        }
    });
    html! { <label>{say!("Template")}<Select label={say!("Template")} {options} {chosen} {choose} /></label> }
}

fn search_switch(editing: &Editing) -> Html {
    let set = editing.on_value(|scenario, is_on| {
        scenario.plan.order = if is_on { ChildOrder::Script } else { ChildOrder::Preference };
    });
    let act = editing.act.clone();
    let switch = Callback::from(move |is_on| {
        set.emit(is_on);
        act.emit(if is_on { Action::Turn(menu::MENU[0], None) } else { Action::WriteScript });
    });
    checkbox(say!(const "Let it order the children in the search tree"), orders_search(editing), switch)
}
