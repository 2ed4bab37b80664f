//! The answer to a deadline or a budget: what to rent. Until the scenario bills as a cloud does, it proposes that.

use crate::base::units::{Units, significant};
use crate::base::words::grouped;
use crate::engine::Target;
use crate::labs::menu::{self, Item};
use crate::labs::plan::{PlanPicture, Proof};
use crate::scenario::{Machine, Scenario};
use crate::web::app::{Action, Editing};
use yew::prelude::*;

pub(super) fn tuned_search() -> Item {
    menu::policies("plan").find(|item| item.policy == "best").expect("Plan has it")
}

pub(super) fn view(editing: &Editing, plan: &PlanPicture, is_running: bool) -> Html {
    let Some(rental) = &plan.rental else { return Html::default() };
    let scenario = &editing.scenario;
    let lot = |(name, count): &(String, usize)| {
        let machine = scenario.machines.iter().find(|machine| machine.name == *name);
        html! {
            <li>
                <b>{format!("{} × {name}", grouped(*count))}</b>
                {" "}
                <span>{machine.map(|machine| particulars(machine, &scenario.currency))}</span>
            </li>
        }
    };
    let caveat = match plan.front.proof {
        Proof::Unfinished if is_running => Some(say!("The search is still running.")),
        Proof::Unfinished => Some(say!("The search is not over: Solve may find better.")),
        _ => None,
    };
    html! {
        <section class="rental" aria-label={say!("What to rent")}>
            <p role="status"><strong>{&rental.sentence}</strong>{" "}<span class="hint">{caveat}</span></p>
            if !rental.machines.is_empty() {
                <ul tabindex="0" aria-label={say!("Machines to rent")}>{for rental.machines.iter().map(lot)}</ul>
            }
            if is_worth_proposing(scenario) {
                {proposal(editing)}
            }
        </section>
    }
}

/// About how many pixels the view takes.
pub(super) fn height(scenario: &Scenario, plan: &PlanPicture) -> u32 {
    let rows = plan.rental.as_ref().map_or(0, |rental| rental.machines.len().min(4)) as u32;
    60 + 20 * rows + if is_worth_proposing(scenario) { 40 } else { 0 }
}

fn is_worth_proposing(scenario: &Scenario) -> bool {
    scenario.machines.iter().any(|machine| machine.price > 0.0) && !scenario.has_real_billing()
}

/// `8 cores, 15 GiB, $0.398 an hour`
fn particulars(machine: &Machine, currency: &str) -> String {
    let cores = (machine.cores != 1.0).then(|| say!("{cores} cores", cores = significant(machine.cores, 6)));
    let memory = machine.memory.map(|memory| say!("{memory} GiB", memory = significant(memory, 6)));
    let units = Units::telling_apart(currency, [(0.0, machine.price)]);
    let price = say!("{price} an hour", price = units.exact_money(machine.price));
    cores.into_iter().chain(memory).chain([price]).collect::<Vec<_>>().join(", ")
}

/// One edit, so that one Undo takes it back; then the tuned search answers again.
fn proposal(editing: &Editing) -> Html {
    let disabled = editing.forbids_edits();
    let editing = editing.clone();
    let onclick = move |_| match editing.apply(None, Scenario::use_real_billing) {
        Ok(()) => editing.act.emit(Action::Turn(tuned_search(), Some(Target::End))),
        Err(error) => editing.act.emit(Action::Refuse(error)),
    };
    html! {
        <div class="proposal">
            <p>{say!("A cloud bills otherwise: shared cores, rented time, any number of each type, and at least 60 s for each.")}</p>
            <button class="small" {disabled} {onclick}>{say!("Use real billing")}</button>
        </div>
    }
}
