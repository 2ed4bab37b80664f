//! The table behind the latest step, and the history.

use crate::base::words::counted;
use crate::labs::colocate::{ColocatePicture, TableRow};
use crate::web::app::use_editing;
use crate::web::widgets::{reveal, segments};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub own: Rc<ColocatePicture>,
    pub select: Callback<u32>,
}

#[component]
pub fn Numbers(Props { own, select }: &Props) -> Html {
    let (editing, scroller, shows_history) = (use_editing(), use_node_ref(), use_state_eq(|| false));
    let table = if *shows_history { &own.history } else { &own.numbers };
    let chosen = table.rows.iter().position(|row| row.is_chosen);
    use_effect_with((scroller.clone(), chosen), |(scroller, _)| reveal(scroller, ".chosen"));
    let setter = shows_history.setter();
    let tabs = segments(
        "Numbers",
        &[("Step", false), ("History", true)],
        *shows_history,
        Callback::from(move |tab| setter.set(tab)),
    );
    let learned = own.clone();
    let save = editing.on(move |scenario| {
        for profile in &learned.learned {
            scenario.colocate.history.insert(profile.name.clone(), profile.saved());
        }
    });
    let may_save = !own.learned.is_empty() && (*shows_history || editing.item.policy == "learning");
    let may_forget = *shows_history && !editing.scenario.colocate.history.is_empty();
    let row = |row: &TableRow| {
        let name = match row.task {
            Some(task) => {
                html! { <button title="Watch it in the monitor" onclick={select.reform(move |_| task)}>{&row.cells[0]}</button> }
            }
            None => row.cells[0].clone().into(),
        };
        html! {
            <tr class={classes!(row.is_chosen.then_some("chosen"), row.is_ruled_out.then_some("outside"))}>
                <th scope="row">{name}</th>
                {for row.cells[1..].iter().map(|cell| html! { <td>{cell}</td> })}
            </tr>
        }
    };
    html! {
        <section class="panel numbers-panel" aria-label="Numbers">
            <h2>{&table.title}</h2>
            <div class="panel-tools">{tabs}</div>
            <div class="scroller" ref={scroller} tabindex="0">
                if !table.rows.is_empty() {
                    <table aria-label={table.title.clone()}>
                        <thead><tr>{for table.columns.iter().map(|column| html! { <th>{column}</th> })}</tr></thead>
                        <tbody>{for table.rows.iter().map(row)}</tbody>
                    </table>
                }
                <p class="hint">{&table.footnote}</p>
            </div>
            if may_save || may_forget {
                <div class="limits">
                    if may_save {
                        <span>{format!("This run saw {} alone.", counted(own.learned.len(), "task"))}</span>
                        <button class="small primary" title="Keep it in the scenario, and run again" onclick={save}>{"Save history"}</button>
                    }
                    if may_forget {
                        <button class="small" onclick={editing.on(|scenario| scenario.colocate.history.clear())}>{"Forget history"}</button>
                    }
                </div>
            }
        </section>
    }
}
