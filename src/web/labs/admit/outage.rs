//! Takes a machine down at the current step.

use crate::base::instant::earlier;
use crate::base::number::written;
use crate::engine::Target;
use crate::labs::admit::{AdmitPicture, take_down};
use crate::scenario::{Entry, Outage, RowId};
use crate::web::app::{Action, Control, use_editing};
use crate::web::widgets::{Select, input_value, is_repeated_click, own_undo, parse_seconds};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub admit: Rc<AdmitPicture>,
}

#[component]
pub(super) fn TakeDown(Props { admit }: &Props) -> Html {
    let editing = use_editing();
    let wanted = use_state_eq(|| None::<RowId>);
    let typed = use_state_eq(|| None::<String>);
    if admit.machines_up.is_empty() {
        let why = if admit.is_finished {
            say!("Step back to take a machine down.")
        } else {
            say!("Every machine is down.")
        };
        return html! { <p class="take-down hint">{why}</p> };
    }
    let machines = &editing.scenario.machines;
    let ids: Vec<_> =
        admit.machines_up.iter().map(|&(row, _)| machines.get(row).map(|row| row.id())).collect();
    let chosen = ids.iter().position(|id| *id == *wanted).unwrap_or(0);
    let from = admit.now;
    let first_step = admit.first_step;
    let row = admit.machines_up[chosen].0;
    let seconds = (*typed).clone().unwrap_or_else(|| written(admit.typical_seconds));
    let is_bare = !seconds.contains(char::is_alphabetic);
    let text = seconds.clone();
    let disabled = editing.forbids_edits();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let outcome = parse_seconds(&text).and_then(|seconds| match from + seconds {
            to if !earlier(from, to) => Err(say!("The outage would end as it begins. Enter more seconds.")),
            // The picture may be of the scenario before the latest edit.
            _ if row >= editing.scenario.machines.len() => Err(say!("That machine is no longer there.")),
            to => editing.apply(None, |scenario| take_down(scenario, row, Outage { from, to })),
        });
        editing.act.emit(match outcome {
            Ok(()) => Action::Control(Control::Go(Target::Step(first_step))),
            Err(error) => Action::Refuse(error),
        });
    };
    let onclick = |event: MouseEvent| {
        if is_repeated_click(&event) {
            event.prevent_default();
        }
    };
    let forget = typed.setter();
    let onkeydown = own_undo(Callback::from(move |()| forget.set(None)));
    let choose = wanted.setter();
    let write = typed.setter();
    let options: Vec<String> = admit.machines_up.iter().map(|(_, name)| name.clone()).collect();
    html! {
        <form class="take-down" {onsubmit}>
            <button class="small danger" title={say!("Adds an outage to the scenario, from the time of this step")} {disabled} {onclick}>{say!("Take down")}</button>
            <Select label={say!("Machine to take down")} {options} {chosen} choose={move |index: usize| choose.set(ids[index])} />
            {say!("for")}
            <input class="number" aria-label={say!("Seconds down")} autocomplete="off" value={seconds}
                oninput={move |event: InputEvent| write.set(Some(input_value(&event)))} {onkeydown} />
            if is_bare {
                {say!("s")}
            }
        </form>
    }
}
