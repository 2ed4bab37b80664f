//! A random scenario from a seed.

use super::submit_row;
use crate::base::words::grouped;
use crate::scenario::{Scenario, generate};
use crate::web::app::{AFTER_GREEDY, Action, use_editing};
use crate::web::widgets::{checkbox, parse_amount, parse_whole, text_box};
use yew::prelude::*;

const MOST_MACHINES: u32 = 1_000;
const MOST_TASKS: u32 = 10_000;
const WIDEST_SPREAD: f64 = 5.0;

#[component]
pub fn Generator() -> Html {
    let editing = use_editing();
    let (seed, machines, tasks) =
        (use_state(|| "1".to_owned()), use_state(|| "4".to_owned()), use_state(|| "6".to_owned()));
    let (median, spread) = (use_state(|| "1800".to_owned()), use_state(|| "1.2".to_owned()));
    let keeps_machines = use_state(|| false);

    let generated = (|| {
        let count = |name: &str, text: &str, most: u32| match parse_whole(text) {
            Ok(count) if count > most => {
                Err(format!("{name}: the generator makes at most {}.", grouped(most)))
            }
            other => other.map_err(|error| format!("{name}: {error}")),
        };
        let seed = count("Seed", &seed, u32::MAX)?;
        let median = parse_amount(&median).map_err(|error| format!("Typical work: {error}"))?;
        let spread = parse_amount(&spread).map_err(|error| format!("Spread: {error}"))?;
        if spread > WIDEST_SPREAD {
            return Err(format!("Spread: use {WIDEST_SPREAD} or less."));
        }
        let current = &editing.scenario;
        let machines = if *keeps_machines {
            current.machines.clone()
        } else {
            generate::machines(seed, count("Machines", &machines, MOST_MACHINES)?)
        };
        let tasks = generate::tasks(seed, count("Tasks", &tasks, MOST_TASKS)?, median, spread);
        let scenario = Scenario {
            name: format!("Generated from seed {seed}"),
            machines,
            tasks,
            ..Scenario::clone(current)
        };
        scenario.validated().map_err(|problems| format!("Typical work: {}", problems.listed()[0].advice()))
    })();

    let footer = submit_row("Generate", generated.as_ref().err().cloned(), generated.is_ok());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Ok(scenario) = generated.clone() {
            editing.act.emit(Action::Load {
                scenario: Box::new(scenario),
                target: AFTER_GREEDY,
                is_saved: false,
            });
        }
    };
    let setter = keeps_machines.setter();
    html! {
        <form {onsubmit}>
            <p class="hint">{"A seed gives the same scenario in every browser. Works are log-normal: half lie below the typical work, and the spread is σ."}</p>
            <div class="fields">
                {text_box("Seed", &seed, None)}
                {text_box("Tasks", &tasks, None)}
                {text_box("Typical work", &median, None)}
                {text_box("Spread", &spread, None)}
                if !*keeps_machines {
                    {text_box("Machines", &machines, None)}
                }
            </div>
            {checkbox("Keep the machines that I have", *keeps_machines, Callback::from(move |keeps| setter.set(keeps)))}
            {footer}
        </form>
    }
}
