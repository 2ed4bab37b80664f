//! The Export dialog. A worker replays the run to the player's step, and makes each file when it is asked for.

pub(super) mod offers;

use super::app::use_editing;
use super::browser::{address_with, download};
use super::workers::Runner;
use crate::base::problem::Problems;
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::engine::Job;
use crate::export::{ExportRequest, Overview, Source};
use crate::scenario::Patch;
use crate::scenario::link::View;
use offers::{figure, format_button};
use yew::prelude::*;

/// A title, what it holds, and its files.
const DATA: [(Wording, Wording, &[&str]); 7] = [
    (
        say!(const "Report"),
        say!(const "One page to print, with the link that reproduces it"),
        &["report.html"],
    ),
    (
        say!(const "Front"),
        say!(const "Each point's finish time, cost and assignment"),
        &["front.csv", "front.json"],
    ),
    (
        say!(const "Runs"),
        say!(const "What ran where and when, and what could not"),
        &["runs.csv", "runs.json"],
    ),
    (
        say!(const "Metrics"),
        say!(const "The run's figures, with every digit"),
        &["metrics.csv", "metrics.json"],
    ),
    (say!(const "Trace"), say!(const "The schedule, to open in Perfetto"), &["trace.json"]),
    (say!(const "Machines"), say!(const "To edit in a spreadsheet and import again"), &["machines.csv"]),
    (say!(const "Tasks"), say!(const "To edit in a spreadsheet and import again"), &["tasks.csv"]),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
}

#[derive(Clone, PartialEq)]
enum Progress {
    Idle,
    Making(&'static str),
    Failed(String),
}

fn advice(problems: &Problems) -> String {
    problems.listed().first().map(|problem| problem.advice()).unwrap_or_default()
}

#[component]
pub(super) fn Export(Props { view }: &Props) -> Html {
    let editing = use_editing();
    // Two workers, so that the tables need not wait for a long replay.
    let chart_worker = use_mut_ref(Runner::default);
    let file_worker = use_mut_ref(Runner::default);
    let overview = use_state(|| None::<Result<Overview, Problems>>);
    let progress = use_state_eq(|| Progress::Idle);
    let step = view.step.unwrap_or(0);
    let View { lab, policy, selection, .. } = view.clone();
    let source = Source { lab, policy, step: Some(step), selection, address: address_with("") };
    let scenario = editing.scenario.clone();
    use_effect_with((), {
        let scenario = scenario.clone();
        let source = source.clone();
        let setter = overview.setter();
        move |()| {
            let request =
                |reply| Job::Export(ExportRequest::Overview(Patch::whole(&scenario), source, reply).into());
            chart_worker.borrow_mut().ask(request, Callback::from(move |answer| setter.set(Some(answer))));
        }
    });
    let setter = progress.setter();
    let make = Callback::from(move |name: &'static str| {
        setter.set(Progress::Making(name));
        let setter = setter.clone();
        let save = move |answer: Result<String, Problems>| {
            let saved = answer.map(|text| download(name, &text));
            setter
                .set(saved.map_or_else(|problems| Progress::Failed(advice(&problems)), |()| Progress::Idle));
        };
        let request = |reply| {
            Job::Export(
                ExportRequest::File(Patch::whole(&scenario), source.clone(), name.into(), reply).into(),
            )
        };
        file_worker.borrow_mut().ask(request, Callback::from(save));
    });

    let setter = progress.setter();
    let saved = Callback::from(move |failure: Option<String>| {
        setter.set(failure.map_or(Progress::Idle, Progress::Failed))
    });

    let ready = overview.as_ref().and_then(|answer| answer.as_ref().ok());
    let row = |&(title, holds, files): &(Wording, Wording, &[&'static str])| {
        let is_table = matches!(files, ["machines.csv" | "tasks.csv"]);
        let is_offered =
            is_table || ready.is_some_and(|overview| overview.names.iter().any(|name| name == files[0]));
        let button = |&name: &&'static str| {
            format_button(
                &title.to_string(),
                name.rsplit('.').next().unwrap_or_default(),
                make.reform(move |_| name),
            )
        };
        is_offered.then(|| html! { <li key={files[0]}><p><b>{title}</b><span class="hint">{holds}</span></p>{for files.iter().map(button)}</li> })
    };
    let lab = editing.item.lab_title;
    let policy = editing.item.policy;
    let step = grouped(step);
    let place = match ready {
        Some(Overview { is_finished: true, .. }) => {
            say!("{lab} with {policy}, at step {step}, its last.", lab, policy, step)
        }
        Some(_) => say!(
            "{lab} with {policy}, at step {step}. It has not finished, so these are its results so far.",
            lab,
            policy,
            step
        ),
        None => say!("{lab} with {policy}, at step {step}.", lab, policy, step),
    };
    html! {
        <div class="export">
            <p>{place}</p>
            {match &*overview {
                None => html! { <p class="empty" role="status">{say!("Drawing the charts…")}<progress aria-label={say!("Progress")} /></p> },
                Some(Err(problems)) => html! { <p class="caution" role="alert">{advice(problems)}</p> },
                Some(Ok(overview)) => html! {
                    <ul class="export-figures" aria-label={say!("Charts")}>{for overview.figures.iter().map(|it| figure(it, &saved))}</ul>
                },
            }}
            <ul class="export-files" aria-label={say!("Files")}>{for DATA.iter().filter_map(row)}</ul>
            {match &*progress {
                Progress::Idle => html! { <p class="hint" role="status" /> },
                Progress::Making(name) => html! { <p class="hint" role="status">{say!("Making {name}… Closing this window cancels it.", name)}</p> },
                Progress::Failed(words) => html! { <p class="error" role="alert">{words}</p> },
            }}
        </div>
    }
}
