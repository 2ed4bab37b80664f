//! The controls that Compare and Sweep share.

use super::pool::Pool;
use crate::base::words::grouped;
use crate::experiment::Budget;
use crate::experiment::form::Form;
use crate::labs::menu;
use crate::scenario::Scenario;
use crate::script;
use crate::web::widgets::{input_value, is_repeated_click};
use std::rc::Rc;
use yew::prelude::*;

pub type Change = Box<dyn FnOnce(&mut Form)>;

/// A callback that changes the form.
pub(super) fn on<E: 'static>(
    edit: &Callback<Change>,
    change: impl Fn(&mut Form, E) + 'static,
) -> Callback<E> {
    let change = Rc::new(change);
    edit.reform(move |event| {
        let change = change.clone();
        Box::new(move |form| change(form, event))
    })
}

pub(super) fn text_field(
    (label, placeholder): (String, String),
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

pub(super) fn budget(form: &Form, edit: &Callback<Change>) -> Html {
    let seconds =
        if form.steps.trim().is_empty() { Budget::DEFAULT_SECONDS.to_string() } else { say!("any") };
    html! {
        <>
            {text_field((say!("Seconds a run"), seconds), &form.time_limit, edit, |form| &mut form.time_limit)}
            {text_field((say!("Steps a run"), say!("any")), &form.steps, edit, |form| &mut form.steps)}
        </>
    }
}

/// The lab's policies, with the script if the scenario has one.
pub(super) fn offered(lab: &'static str, scenario: &Scenario) -> impl Iterator<Item = menu::Item> + use<> {
    let has_script = !scenario.script(lab).is_empty();
    menu::with_script(lab).filter(move |item| has_script || item.policy != script::POLICY)
}

pub(super) fn policies(lab: &'static str, scenario: &Scenario, form: &Form, edit: &Callback<Change>) -> Html {
    let choice = |item: menu::Item| {
        let checked = form.policies.iter().any(|policy| policy == item.policy);
        let onchange = on(edit, move |form, _: Event| {
            let is_ticked =
                |name: &&str| form.policies.iter().any(|policy| policy == name) != (*name == item.policy);
            form.policies =
                menu::with_script(lab).map(|item| item.policy).filter(is_ticked).map(String::from).collect();
        });
        html! { <label class="check" title={item.summary}><input type="checkbox" {checked} {onchange} />{item.policy}</label> }
    };
    let is_listed = |item: &menu::Item| {
        offered(lab, scenario).any(|other| other == *item)
            || form.policies.iter().any(|name| name == item.policy)
    };
    let items: Vec<menu::Item> = menu::with_script(lab).filter(is_listed).collect();
    let group = |items: &[menu::Item]| {
        let choices = items.iter().copied().map(&choice);
        match menu::group(items[0]) {
            Some(title) => {
                html! { <div role="group" aria-label={title}><span class="hint">{title}</span>{for choices}</div> }
            }
            None => choices.collect(),
        }
    };
    let groups = items.chunk_by(|&a, &b| menu::group(a) == menu::group(b)).map(group);
    html! { <div class="policies" role="group" aria-label={say!("Policies")}>{for groups}</div> }
}

/// The form's button, which is Cancel while it runs, and its progress.
pub(super) fn running(pool: &Pool, start: String, cancel: Callback<()>) -> Html {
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
        None => say!("Starting…"),
        Some((done, runs)) if is_running => {
            say!("{done} of {runs} run" | "{done} of {runs} runs", runs, done = grouped(done))
        }
        Some((done, runs)) if done < runs => say!("Cancelled"),
        Some(_) => String::new(),
    };
    let (done, runs) = progress.unwrap_or((0, 1));
    html! {
        <div class="running">
            // While it runs this is no submit button, or Enter in a field would cancel.
            <button type={if is_running { "button" } else { "submit" }} class={(!is_running).then_some("primary")} {onclick}>
                {if is_running { say!("Cancel") } else { start }}
            </button>
            <div>
                <span class="hint" role="status">{status}</span>
                if is_running {
                    <progress aria-label={say!("Runs made")} value={done.to_string()} max={runs.to_string()} />
                }
            </div>
        </div>
    }
}

pub(super) fn problems(pool: &Pool) -> Html {
    let Some(problems) = &pool.gathered.problems else { return Html::default() };
    html! { <div class="error" role="alert">{for problems.lines().into_iter().take(3).map(|line| html! { <p>{line}</p> })}</div> }
}

pub(super) fn submit(start: Callback<()>) -> Callback<SubmitEvent> {
    start.reform(|event: SubmitEvent| event.prevent_default())
}
