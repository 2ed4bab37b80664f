//! Takes a machine down at the current step.

use crate::base::number::{exact, less};
use crate::engine::Target;
use crate::labs::admit::{AdmitPicture, take_down};
use crate::scenario::Outage;
use crate::web::app::{Action, Control, use_editing};
use crate::web::widgets::{Select, input_value, parse_amount};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub admit: Rc<AdmitPicture>,
}

#[component]
pub fn TakeDown(Props { admit }: &Props) -> Html {
    let (editing, wanted, typed) = (use_editing(), use_state_eq(|| 0), use_state_eq(|| None::<String>));
    let Some(last) = admit.machines_up.len().checked_sub(1) else {
        let why =
            if admit.is_finished { "Step back to take a machine down." } else { "Every machine is down." };
        return html! { <p class="take-down hint">{why}</p> };
    };
    let (chosen, from, first_step) = (last.min(*wanted), admit.now, admit.first_step);
    let (row, seconds) =
        (admit.machines_up[chosen].0, (*typed).clone().unwrap_or_else(|| exact(admit.typical_seconds)));
    let text = seconds.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let outcome = parse_amount(&text).and_then(|seconds| match from + seconds {
            to if !less(from, to) => Err("The outage would end as it begins. Enter more seconds.".into()),
            // The picture may be of the scenario before the latest edit.
            _ if row >= editing.scenario.machines.len() => Err("That machine is no longer there.".into()),
            to => editing.apply(None, |scenario| take_down(scenario, row, Outage { from, to })),
        });
        editing.act.emit(match outcome {
            Ok(()) => Action::Control(Control::Go(Target::Step(first_step))),
            Err(error) => Action::Refuse(error),
        });
    };
    let (choose, write) = (wanted.setter(), typed.setter());
    let options: Vec<String> = admit.machines_up.iter().map(|(_, name)| name.clone()).collect();
    html! {
        <form class="take-down" {onsubmit}>
            <button class="small danger" title="Adds an outage to the scenario, from the time of this step">{"Take down"}</button>
            <Select label="Machine to take down" {options} {chosen} choose={move |index| choose.set(index)} />
            {"for"}
            <input class="number" aria-label="Seconds down" inputmode="decimal" autocomplete="off" value={seconds}
                oninput={move |event: InputEvent| write.set(Some(input_value(&event)))} />
            {"s"}
        </form>
    }
}
