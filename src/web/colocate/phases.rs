//! A task's phases: a strip whose boundaries can be dragged, and a line for each.

use super::kind_colour;
use crate::base::number::{self, exact};
use crate::base::units::rounded;
use crate::base::words::counted;
use crate::scenario::{Phase, Task};
use crate::web::editor::Row;
use crate::web::widgets::{Field, Select, icon, icon_button, input_value, parse_amount};
use yew::prelude::*;

/// A task with more is edited as text.
const MOST_LINES: usize = 24;

/// The phases side by side, each as wide as its work.
pub fn strip(row: &Row<Task>, is_labelled: bool) -> Html {
    let (phases, kinds) = (row.value.scaled_phases(), row.editing.scenario.colocate.kinds());
    let (total, mut from) = (phases.iter().map(|phase| phase.work).sum::<f64>(), 0.0);
    let part = |phase: &Phase| {
        let (x, width) = (from, if total > 0.0 { 100.0 * phase.work / total } else { 100.0 });
        from += width;
        html! {
            <g class={kind_colour(&kinds, &phase.kind)}>
                <rect x={format!("{x:.2}%")} width={format!("{width:.2}%")} height="100%" />
                if is_labelled && width > 8.0 + 2.4 * phase.kind.len() as f64 {
                    <text x={format!("{:.2}%", x + width / 2.0)} y="50%">{&phase.kind}</text>
                }
            </g>
        }
    };
    let names: Vec<&str> = phases.iter().take(MOST_LINES).map(|phase| phase.kind.as_str()).collect();
    let words = names.join(", then ");
    html! {
        <span class="strip" role="img" aria-label={words.clone()} title={words}>
            <svg>{for phases.iter().take(200).map(part)}</svg>
        </span>
    }
}

pub fn editor(row: &Row<Task>) -> Html {
    let (phases, index) = (row.value.scaled_phases(), row.index);
    if phases.len() > MOST_LINES {
        return html! { <p class="phases hint">{format!("Edit its {} in the Text view.", counted(phases.len(), "phase"))}</p> };
    }
    let kinds: Vec<String> = row.editing.scenario.colocate.kinds().into_iter().map(String::from).collect();
    let line = |(at, phase): (usize, &Phase)| {
        let of = format!("phase {} of {}", at + 1, row.value.name);
        let known = kinds.iter().position(|kind| *kind == phase.kind);
        let options: Vec<String> =
            kinds.iter().cloned().chain(known.is_none().then(|| phase.kind.clone())).collect();
        let (editing, names) = (row.editing.clone(), options.clone());
        let choose = Callback::from(move |chosen: usize| {
            let kind = names[chosen].clone();
            editing
                .on(move |scenario| {
                    scenario.row_mut::<Task>(index).edit_phases(|phases| phases[at].kind = kind.clone())
                })
                .emit(());
        });
        let shown = phase.work;
        let apply = row.editing.on_text(
            format!("tasks[{index}].phases[{at}].work"),
            parse_amount,
            move |scenario, work| {
                if work != shown {
                    scenario.row_mut::<Task>(index).edit_phases(|phases| phases[at].work = work);
                }
            },
        );
        html! {
            <li>
                <Select label={format!("Kind of {of}")} {options} chosen={known.unwrap_or(kinds.len())} {choose} />
                <Field label={format!("Work of {of}")} value={exact(phase.work)} {apply} />
                if phases.len() > 1 {
                    {icon_button("delete", format!("Delete {of}"), row.on_click(move |task| task.edit_phases(|phases| drop(phases.remove(at)))))}
                }
            </li>
        }
    };
    let next_kinds = kinds.clone();
    let add = row.on_click(move |task| task.add_phase(&next_kinds));
    html! {
        <div class="phases">
            <div class="boundaries">{strip(row, true)}{for (1..phases.len()).map(|at| boundary(row, &phases, at))}</div>
            <p class="hint" aria-hidden="true"><span>{"Kind of phase"}</span><span>{"Work"}</span></p>
            <ol>{for phases.iter().enumerate().map(line)}</ol>
            <button class="small" onclick={add}>{icon("add")}{"Add phase"}</button>
        </div>
    }
}

/// A slider for where phase `at` begins. It moves work between that phase and the one before.
fn boundary(row: &Row<Task>, phases: &[Phase], at: usize) -> Html {
    let sum = |phases: &[Phase]| phases.iter().map(|phase| phase.work).sum::<f64>();
    let (total, earliest, both) = (sum(phases), sum(&phases[..at - 1]), sum(&phases[at - 1..=at]));
    let (editing, index) = (row.editing.clone(), row.index);
    let oninput = move |event: InputEvent| {
        let wanted = number::parse(&input_value(&event)).unwrap_or(0.0) * total / 100.0 - earliest;
        let tidy = |work: f64| (work * 1e6).round() / 1e6;
        let before = tidy(if total >= 100.0 { wanted.round() } else { wanted }).clamp(0.0, both);
        // The slider has no invalid position.
        let _ = editing.apply(Some(format!("tasks[{index}].phases[{at}]")), |scenario| {
            scenario
                .row_mut::<Task>(index)
                .edit_phases(|phases| (phases[at - 1].work, phases[at].work) = (before, tidy(both - before)));
        });
    };
    let share = if total > 0.0 { 100.0 * sum(&phases[..at]) / total } else { 0.0 };
    let label = format!("Start of phase {} of {}, in percent", at + 1, row.value.name);
    html! { <input type="range" aria-label={label} min="0" max="100" value={rounded(share, 0)} {oninput} /> }
}
