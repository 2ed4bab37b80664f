//! The table behind the latest step, and the history.

use crate::labs::colocate::ColocatePicture;
use crate::web::app::use_editing;
use crate::web::stage::PanelButtons;
use crate::web::step_table::StepTableView;
use crate::web::widgets::segments;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub own: Rc<ColocatePicture>,
    pub select: Callback<u32>,
}

#[component]
pub(super) fn Numbers(Props { own, select }: &Props) -> Html {
    let editing = use_editing();
    let shows_history = use_state_eq(|| false);
    let table = if *shows_history { &own.history } else { &own.numbers };
    let setter = shows_history.setter();
    let choices = [(say!(const "Step"), false), (say!(const "History"), true)];
    let tabs =
        segments(say!(const "Numbers"), &choices, *shows_history, Callback::from(move |tab| setter.set(tab)));
    let learned = own.clone();
    let save = editing.on(move |scenario| {
        for profile in &learned.learned {
            scenario.colocate.history.insert(profile.name.clone(), profile.saved());
        }
    });
    let may_save = !own.learned.is_empty() && (*shows_history || own.reads_history);
    let may_forget = *shows_history && !editing.scenario.colocate.history.is_empty();
    let forget = editing.on(|scenario| scenario.colocate.history.clear());
    let disabled = editing.forbids_edits();
    let count = own.learned.len();
    html! {
        <section class="panel numbers-panel" aria-label={say!("Numbers")}>
            <h2>{&table.title}</h2>
            <div class="panel-tools">{tabs}</div>
            <PanelButtons />
            <StepTableView table={table.clone()} pick={select} is_plain=true />
            if may_save || may_forget {
                <div class="limits">
                    if may_save {
                        <span>{say!("This run saw {count} task alone." | "This run saw {count} tasks alone.", count)}</span>
                        <button class="small primary" title={say!("Keep it in the scenario, and run again")}
                            {disabled} onclick={save}>{say!("Save history")}</button>
                    }
                    if may_forget {
                        <button class="small" {disabled} onclick={forget}>{say!("Forget history")}</button>
                    }
                </div>
            }
        </section>
    }
}
