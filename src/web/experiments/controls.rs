//! The controls that Compare and Sweep share.

use super::pool::Pool;
use crate::base::words::{counted, grouped};
use crate::experiment::form::Form;
use crate::labs::menu;
use crate::web::widgets::{input_value, is_repeated_click};
use std::rc::Rc;
use yew::prelude::*;

pub type Change = Box<dyn FnOnce(&mut Form)>;

/// A callback that changes the form.
pub fn on<E: 'static>(edit: &Callback<Change>, change: impl Fn(&mut Form, E) + 'static) -> Callback<E> {
    let change = Rc::new(change);
    edit.reform(move |event| {
        let change = change.clone();
        Box::new(move |form| change(form, event))
    })
}

pub fn text_field(
    (label, placeholder): (&'static str, &'static str),
    text: &str,
    edit: &Callback<Change>,
    field: fn(&mut Form) -> &mut String,
) -> Html {
    let oninput =
        on(edit, move |form, text| *field(form) = text).reform(|event: InputEvent| input_value(&event));
    html! {
        <label class="labelled">
            <span>{label}</span>
            <input value={text.to_owned()} {placeholder} autocomplete="off" spellcheck="false" {oninput} />
        </label>
    }
}

pub fn budget(form: &Form, edit: &Callback<Change>) -> Html {
    let seconds = if form.steps.trim().is_empty() { "10" } else { "any" };
    html! {
        <>
            {text_field(("Seconds a run", seconds), &form.time_limit, edit, |form| &mut form.time_limit)}
            {text_field(("Steps a run", "any"), &form.steps, edit, |form| &mut form.steps)}
        </>
    }
}

pub fn policies(lab: &'static str, form: &Form, edit: &Callback<Change>) -> Html {
    let choice = |item: menu::Item| {
        let checked = form.policies.iter().any(|policy| policy == item.policy);
        let onchange = on(edit, move |form, _: Event| {
            let is_ticked =
                |name: &&str| form.policies.iter().any(|policy| policy == name) != (*name == item.policy);
            form.policies =
                menu::policies(lab).map(|item| item.policy).filter(is_ticked).map(String::from).collect();
        });
        html! { <label class="check" title={item.summary}><input type="checkbox" {checked} {onchange} />{item.policy}</label> }
    };
    html! { <div class="policies" role="group" aria-label="Policies">{for menu::policies(lab).map(choice)}</div> }
}

/// The form's button, which is Cancel while it runs, and its progress.
pub fn running(pool: &Pool, start: &'static str, cancel: Callback<()>) -> Html {
    let is_running = pool.is_running();
    let onclick = move |event: MouseEvent| {
        // The second click of a double click finds the other button here.
        let is_second = is_repeated_click(&event);
        if is_running || is_second {
            event.prevent_default();
        }
        if is_running && !is_second {
            cancel.emit(());
        }
    };
    let progress = pool.progress();
    let status = match progress {
        None => "Starting…".into(),
        Some((done, runs)) if is_running => format!("{} of {}", grouped(done), counted(runs, "run")),
        Some((done, runs)) if done < runs => "Cancelled".into(),
        Some(_) => String::new(),
    };
    let (done, runs) = progress.unwrap_or((0, 1));
    html! {
        <div class="running">
            // While it runs this is no submit button, or Enter in a field would cancel.
            <button type={if is_running { "button" } else { "submit" }} class={(!is_running).then_some("primary")} {onclick}>
                {if is_running { "Cancel" } else { start }}
            </button>
            <div>
                <span class="hint" role="status">{status}</span>
                if is_running {
                    <progress aria-label="Runs made" value={done.to_string()} max={runs.to_string()} />
                }
            </div>
        </div>
    }
}

pub fn problems(pool: &Pool) -> Html {
    let Some(problems) = &pool.gathered.problems else { return Html::default() };
    html! { <div class="error" role="alert">{for problems.lines().into_iter().take(3).map(|line| html! { <p>{line}</p> })}</div> }
}

pub fn submit(start: Callback<()>) -> Callback<SubmitEvent> {
    start.reform(|event: SubmitEvent| event.prevent_default())
}
