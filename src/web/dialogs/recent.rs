//! The autosaved drafts.

use crate::base::words::counted;
use crate::web::app::{AFTER_GREEDY, Action, use_editing};
use crate::web::drafts::Draft;
use crate::web::widgets::icon_button;
use js_sys::Date;
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[component]
pub fn Recent() -> Html {
    let act = use_editing().act;
    let drafts = use_state(Draft::all);
    // Deleting cannot be undone, so it takes two clicks.
    let doomed = use_state_eq(|| None::<String>);
    let card = |draft: &Draft| {
        let (title, summary, onclick) = match draft.scenario() {
            Ok(scenario) => {
                let saved = Date::new(&draft.saved.into()).to_locale_string("default", &JsValue::UNDEFINED);
                let (tasks, machines) =
                    (counted(scenario.task_count(), "task"), counted(scenario.machine_count(), "machine"));
                let title =
                    if scenario.name.is_empty() { "Untitled scenario".into() } else { scenario.name.clone() };
                let open = move |_| Action::Load {
                    scenario: Box::new(scenario.clone()),
                    target: AFTER_GREEDY,
                    is_saved: true,
                };
                (title, format!("{tasks}, {machines} · {}", String::from(saved)), Some(act.reform(open)))
            }
            Err(problems) => ("An unreadable draft".into(), problems.to_string(), None),
        };
        let (marked, key, deleted, list) =
            (doomed.setter(), draft.key.clone(), draft.clone(), drafts.setter());
        let delete = move |_| {
            deleted.delete();
            list.set(Draft::all());
        };
        html! {
            <li key={draft.key.clone()}>
                <button class="card" disabled={onclick.is_none()} {onclick}><strong>{&title}</strong><span>{summary}</span></button>
                if doomed.as_ref() == Some(&draft.key) {
                    <button class="small danger" onclick={delete}>{"Delete for good"}</button>
                } else {
                    {icon_button("delete", format!("Delete {title}"), Callback::from(move |_| marked.set(Some(key.clone()))))}
                }
            </li>
        }
    };
    html! {
        <>
            <p class="hint">{"Whatever you change is saved in this browser, and nowhere else. Each tab keeps a draft of its own."}</p>
            if drafts.is_empty() {
                <p>{"Nothing has been saved yet."}</p>
            }
            <ul class="cards">{for drafts.iter().map(card)}</ul>
        </>
    }
}
