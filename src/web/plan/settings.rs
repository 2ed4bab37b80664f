//! The search's settings.

use crate::base::number::exact;
use crate::scenario::{PlanSettings, Pruning, Scenario};
use crate::web::app::use_editing;
use crate::web::editor::LabEditor;
use crate::web::widgets::{fold_heading, input_value, parse_amount, segments};
use yew::prelude::*;

pub struct PlanEditor;

impl LabEditor for PlanEditor {
    fn settings(&self) -> Html {
        html! { <Settings /> }
    }

    fn machine_hint(&self, scenario: &Scenario) -> Option<&'static str> {
        let has_cores = scenario.machines.iter().any(|machine| machine.whole_cores().is_some());
        has_cores.then_some(
            "Plan runs one task at a time on a machine, whatever its cores. Open a row to split it by core.",
        )
    }
}

#[component]
fn Settings() -> Html {
    let (editing, is_open) = (use_editing(), use_state_eq(|| true));
    let PlanSettings { preference, pruning } = editing.scenario.plan;
    let prefer = editing
        .on_text("plan.preference".into(), parse_amount, |scenario, value| scenario.plan.preference = value);
    // The slider has no invalid position.
    let oninput = move |event: InputEvent| drop(prefer.emit(input_value(&event)));
    let prune =
        Callback::from(move |pruning| editing.on(move |scenario| scenario.plan.pruning = pruning).emit(()));
    let choices = [("Sound", Pruning::Sound), ("Off", Pruning::Off), ("Published", Pruning::Published)];
    let meaning = match pruning {
        Pruning::Sound => "Drops only nodes that cannot beat the front.",
        Pruning::Off => "Opens every node within the beam.",
        Pruning::Published => "The published rule can lose points of the front.",
    };
    html! {
        <section class={classes!("settings", (!*is_open).then_some("shut"))} aria-label="Settings">
            <div class="section-head">{fold_heading("Search", None, &is_open)}</div>
            <div class="setting">
                <span>{"Preference "}<b>{exact(preference)}</b></span>
                <div class="slider">
                    <small>{"time"}</small>
                    <input type="range" aria-label="Preference" min="0" max="1" step="0.05" value={exact(preference)} {oninput} />
                    <small>{"cost"}</small>
                </div>
            </div>
            <div class="setting"><span>{"Pruning"}</span>{segments("Pruning", &choices, pruning, prune)}</div>
            <p class="hint">{meaning}</p>
        </section>
    }
}
