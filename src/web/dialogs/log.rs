//! Chooses which jobs of a log to take, and the machines to run them on.

use super::submit_row;
use crate::base::words::grouped;
use crate::engine::{Answer, Question, Target};
use crate::import::{Jobs, LogOptions, LogPreview};
use crate::scenario::{Scenario, examples};
use crate::web::app::{AFTER_GREEDY, Action, use_editing};
use crate::web::widgets::{Select, checkbox, parse_amount, parse_whole, segments, text_box};
use std::rc::Rc;
use yew::prelude::*;

/// Up to this many tasks the search is run at once; it ends within seconds on the paper's machines.
const MOST_TO_RUN_AT_ONCE: usize = 7;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub preview: Rc<LogPreview>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Batch,
    First,
    All,
}

#[component]
pub fn LogImport(props: &Props) -> Html {
    let editing = use_editing();
    let suggested = props.preview.taken.as_ref().ok().and_then(|taken| taken.batch).unwrap_or(1);
    let (mode, single_core) = (use_state(|| Mode::Batch), use_state(|| true));
    let (window, batch) =
        (use_state(|| Jobs::SUGGESTED_WINDOW.to_string()), use_state(|| suggested.to_string()));
    let first = use_state(|| "6".to_owned());
    let bases = use_memo((), |()| {
        [examples::CLOUD_13.scenario(), examples::CLOUD_46.scenario(), Scenario::clone(&editing.scenario)]
    });
    let base = use_state(|| 0);
    // The worker's word on what the options take.
    let verdict = use_state(|| Ok::<String, String>(String::new()));
    let is_importing = use_state(|| false);

    let whole = |name: &str, text: &str| parse_whole(text).map_err(|error| format!("{name}: {error}"));
    let jobs = match *mode {
        Mode::All => Ok(Jobs::All),
        Mode::First => whole("Jobs", &first).map(Jobs::First),
        Mode::Batch => parse_amount(&window)
            .map_err(|error| format!("Window: {error}"))
            .and_then(|window| Ok(Jobs::Batch { window, number: Some(whole("Batch", &batch)?) })),
    };
    let (act, setter) = (editing.act.clone(), verdict.setter());
    use_effect_with(jobs.clone().ok(), move |jobs| {
        let asker = Callback::from(move |answer| match answer {
            Answer::Log(preview) => {
                setter.set(preview.taken.map(|taken| taken.description).map_err(|problem| problem.advice()))
            }
            Answer::Refused(problems) => setter.set(Err(problems.to_string())),
            Answer::Scenario(_) => {}
        });
        jobs.inspect(|&jobs| act.emit(Action::Ask(Question::PreviewLog(jobs), asker)));
    });
    let description = jobs.clone().and_then(|_| (*verdict).clone());

    let (act, base_scenario, failure, busy) =
        (editing.act.clone(), bases[*base].clone(), verdict.setter(), is_importing.setter());
    let imported = Callback::from(move |answer: Answer| match answer.into_scenario() {
        Ok(Scenario { name, tasks, .. }) => {
            let target = if tasks.len() <= MOST_TO_RUN_AT_ONCE { Target::End } else { AFTER_GREEDY };
            act.emit(Action::Load {
                scenario: Box::new(Scenario { name, tasks, ..base_scenario.clone() }),
                target,
                is_saved: false,
            });
        }
        Err(problems) => {
            failure.set(Err(problems.to_string()));
            busy.set(false);
        }
    });
    let (options, busy) = (
        jobs.map(|jobs| LogOptions { jobs, single_core: *single_core, deadline_factor: None }),
        is_importing.setter(),
    );
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Ok(options) = options {
            busy.set(true);
            editing.act.emit(Action::Ask(Question::ImportLog(options), imported.clone()));
        }
    };

    let (set_mode, set_single_core, set_base) = (mode.setter(), single_core.setter(), base.setter());
    let modes = [("One batch", Mode::Batch), ("The first jobs", Mode::First), ("All jobs", Mode::All)];
    let machines = vec![
        "The 13 cloud machines".into(),
        "The 46 cloud machines".into(),
        format!("The {} that I have", grouped(bases[2].machine_count())),
    ];
    html! {
        <form {onsubmit}>
            <p class="file"><strong>{&props.preview.name}</strong></p>
            <ul class="notes">{for props.preview.notes.iter().map(|note| html! { <li>{note}</li> })}</ul>
            {segments("Jobs to take", &modes, *mode, Callback::from(move |mode| set_mode.set(mode)))}
            <div class="fields">
                if *mode == Mode::Batch {
                    {text_box("Window, seconds", &window, None)}
                    {text_box("Batch", &batch, None)}
                } else if *mode == Mode::First {
                    {text_box("Jobs", &first, None)}
                }
                <label class="labelled wide">
                    <span>{"Machines"}</span>
                    <Select label="Machines" options={machines} chosen={*base} choose={move |base| set_base.set(base)} />
                </label>
            </div>
            {checkbox("Treat every job as single-core, as the thesis does", *single_core, Callback::from(move |on| set_single_core.set(on)))}
            <p role="status">{description.clone().unwrap_or_default()}</p>
            {submit_row(if *is_importing { "Importing…" } else { "Import" }, description.clone().err(), description.is_ok() && !*is_importing)}
        </form>
    }
}
