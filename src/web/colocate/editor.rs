//! What Colocate adds to the sidebar.

use super::phases;
use crate::base::number::exact;
use crate::base::words::quoted;
use crate::scenario::settings::colocate::{ColocateSettings, DEFAULT_SLOTS};
use crate::scenario::{Machine, Scenario, Task};
use crate::web::app::use_editing;
use crate::web::editor::{Column, LabEditor, Row};
use crate::web::widgets::{Field, fold_heading, parse_amount, parse_whole, single_click};
use yew::prelude::*;

pub struct ColocateEditor;

impl LabEditor for ColocateEditor {
    fn settings(&self) -> Html {
        html! { <Settings /> }
    }

    fn machine_columns(&self, _: &Scenario) -> Vec<Column> {
        vec![("Speed".into(), "Work done in a second"), ("Slots".into(), "How many tasks it holds at once")]
    }

    fn machine_cells(&self, row: &Row<Machine>) -> Html {
        let slots = Some(row.value.slots.unwrap_or(DEFAULT_SLOTS).into());
        html! { <>{row.speed()}{row.field("slots", slots, parse_whole, |machine, slots| machine.slots = Some(slots))}</> }
    }

    fn task_columns(&self) -> Vec<Column> {
        vec![
            ("Work".into(), "Alone, it runs for work ÷ speed seconds"),
            ("Arrival".into(), "Seconds from the start"),
            ("Kinds".into(), "Its phases; open the row to change them"),
        ]
    }

    fn task_cells(&self, row: &Row<Task>) -> Html {
        html! { <>{row.work()}{row.arrival()}{phases::strip(row, false)}</> }
    }

    fn task_details(&self, row: &Row<Task>) -> Html {
        html! {
            <>
                {phases::editor(row)}
                <label>{"Cores"}{row.cores()}</label>
                <label>{"Memory, GiB"}{row.memory()}</label>
                {row.after()}
            </>
        }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("Open a row to edit its phases.")
    }
}

#[component]
fn Settings() -> Html {
    let (editing, is_open) = (use_editing(), use_state_eq(|| true));
    let lab = &editing.scenario.colocate;
    let field = |label: &'static str, title: &'static str, value: f64, apply| {
        html! { <label {title}>{label}<Field {label} value={exact(value)} {apply} /></label> }
    };
    let amount = |name: &str, place: fn(&mut ColocateSettings) -> &mut f64| {
        editing.on_text(format!("colocate.{name}"), parse_amount, move |scenario, value| {
            *place(&mut scenario.colocate) = value
        })
    };
    let seed =
        editing.on_text("colocate.seed".into(), parse_whole, |scenario, seed| scenario.colocate.seed = seed);
    let missing = editing.scenario.kinds_in_use().find(|&kind| !lab.matrix.contains_key(kind));
    html! {
        <section class={classes!("settings", "colocate-settings", (!*is_open).then_some("shut"))} aria-label="Settings">
            <div class="section-head">{fold_heading("Monitor and migration", None, &is_open)}</div>
            if let Some(kind) = missing {
                <p class="caution">
                    {format!("The matrix has no kind {}. ", quoted(kind))}
                    <button class="small" onclick={single_click(editing.on(Scenario::add_missing_kinds))}>{"Add missing kinds"}</button>
                </p>
            }
            <div class="details">
                {field("Sample every, s", "The monitor's period", lab.period, amount("period", |lab| &mut lab.period))}
                {field("Smoothing, α", "The weight of the newest sample in the moving average", lab.alpha, amount("alpha", |lab| &mut lab.alpha))}
                {field("Migration, s", "How long a migration pauses a task", lab.migration_time, amount("migration_time", |lab| &mut lab.migration_time))}
                {field("Noise, ±", "The most by which a sample is off, from 0 to 1", lab.noise, amount("noise", |lab| &mut lab.noise))}
                {field("Spike chance", "The chance that a sample has a spike, from 0 to 1", lab.spikes, amount("spikes", |lab| &mut lab.spikes))}
                {field("Seed", "For the noise, the spikes and the random policy", lab.seed.into(), seed)}
            </div>
        </section>
    }
}
