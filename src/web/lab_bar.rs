//! The strip above a lab: its policy, and whether to step through it, compare or sweep.

use super::app::{Action, Classroom, Editing, Mode, use_editing};
use super::widgets::{Select, segments};
use crate::labs::menu::{self, Item};
use crate::script;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub mode: Mode,
    pub is_locked: bool,
    pub can_present: bool,
}

fn label(item: &Item) -> String {
    if item.policy == script::POLICY { say!("Write your own") } else { item.policy.into() }
}

#[component]
pub(super) fn LabBar(props: &Props) -> Html {
    let Editing { item, act, .. } = use_editing();
    let policies: Vec<Item> = menu::with_script(item.lab).collect();
    let options: Vec<String> = policies.iter().map(label).collect();
    let groups: Vec<String> =
        policies.iter().filter_map(|&item| menu::group(item)).map(String::from).collect();
    let chosen = policies.iter().position(|&other| other == item).unwrap_or(0);
    let choose = act.reform(move |index: usize| match policies[index] {
        Item { policy: script::POLICY, .. } => Action::WriteScript,
        item => Action::Turn(item, None),
    });
    // The first is the way back, and is offered only from the other two.
    let modes = [
        (say!(const "Step through"), Mode::Step),
        (say!(const "Compare"), Mode::Compare),
        (say!(const "Sweep"), Mode::Sweep),
    ];
    html! {
        <section class="lab-bar" aria-label={say!("Policy and mode")}>
            <fieldset role="none" disabled={props.is_locked}>
                <p class="purpose">{say!("A playground for cluster scheduling.")}{" "}<b>{item.question.to_string()}</b></p>
                if props.mode == Mode::Step {
                    <label title={item.summary.to_string()}>{say!("Policy")}<Select key={item.lab} label={say!("Policy")} {options} {groups} {chosen} {choose} /></label>
                    <p class="summary">{item.summary}</p>
                }
                {segments(say!(const "Mode"), &modes[usize::from(props.mode == Mode::Step)..], props.mode, act.reform(Action::Mode))}
            </fieldset>
            if props.can_present {
                <button class="small" title={say!("Large type, for a projector. A clicker steps forward and back.")}
                    onclick={act.reform(|_| Action::Classroom(Classroom::Present(true)))}>{say!("Present")}</button>
            }
        </section>
    }
}
