//! The settings for how machines are shared, billed and counted.

use crate::scenario::{Bill, CoreSharing};
use crate::web::app::Editing;
use crate::web::editor::SettingsSection;
use crate::web::widgets::segments;
use yew::prelude::*;

pub(super) fn settings(editing: &Editing) -> Html {
    let plan = &editing.scenario.plan;
    let sharing = choice(
        say!("Tasks at once"),
        [(say!("One"), CoreSharing::None), (say!("As many as fit"), CoreSharing::Cores)],
        plan.sharing,
        editing.on_value(|scenario, sharing| scenario.plan.sharing = sharing),
    );
    let bill = choice(
        say!("Pay for"),
        [(say!("Busy time"), Bill::Busy), (say!("Rented time"), Bill::Rented)],
        plan.bill,
        editing.on_value(|scenario, bill| scenario.plan.bill = bill),
    );
    let elastic = choice(
        say!("How many"),
        [(say!("As listed"), false), (say!("Any number"), true)],
        plan.elastic,
        editing.on_value(|scenario, is_elastic| scenario.plan.elastic = is_elastic),
    );
    let meaning = match plan.bill {
        Bill::Busy => say!("A machine costs nothing while it waits."),
        Bill::Rented => say!("A machine is paid for from its boot to the end of its last task."),
    };
    html! {
        <SettingsSection title={say!("Renting")}>
            {sharing}{elastic}{bill}
            <p class="hint">{meaning}</p>
        </SettingsSection>
    }
}

fn choice<T: Copy + PartialEq + 'static>(
    label: String,
    choices: [(String, T); 2],
    value: T,
    set: Callback<T>,
) -> Html {
    html! { <div class="setting"><span>{label.clone()}</span>{segments(label, &choices, value, set)}</div> }
}
