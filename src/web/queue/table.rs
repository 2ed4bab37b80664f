//! The numbers behind the latest step.

use crate::labs::queue::{Cell, Emphasis, QueuePicture, TableRow};
use crate::web::highlight::{Highlight, Subject, lit, task_colour, use_highlighter};
use crate::web::widgets::reveal;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub own: Rc<QueuePicture>,
    pub step: u64,
}

#[component]
pub fn StepTable(props: &Props) -> Html {
    let (highlighter, scroller, table) = (use_highlighter(), use_node_ref(), &props.own.table);
    // The working of the cell that was pointed at in this step, or else of the chosen one.
    let pointed = use_state_eq(|| None::<(u64, usize, usize)>);
    use_effect_with((scroller.clone(), props.step), |(scroller, _)| reveal(scroller, ".chosen"));
    let pointed_cell = pointed
        .filter(|&(step, ..)| step == props.step)
        .and_then(|(_, row, column)| table.rows.get(row)?.cells.get(column));
    let chosen_cell =
        || table.rows.iter().flat_map(|row| &row.cells).find(|cell| cell.emphasis == Emphasis::Chosen);
    let working =
        pointed_cell.or_else(chosen_cell).map(|cell| html! { <p class="working">{&cell.detail}</p> });

    let cell = |row: usize, (column, cell): (usize, &Cell)| {
        let (class, sign) = match cell.emphasis {
            Emphasis::Plain => (None, ""),
            Emphasis::Chosen => (Some("chosen"), "✓ "),
            Emphasis::Tied => (Some("tied"), "= "),
            Emphasis::Muted => (Some("hint"), ""),
        };
        let (setter, place) = (pointed.setter(), Some((props.step, row, column)));
        html! {
            <td class={classes!("number", class)}>
                if cell.detail.is_empty() {
                    {&cell.text}
                } else {
                    <button title={cell.detail.clone()} onclick={move |_| setter.set(place)}>{sign}{&cell.text}</button>
                }
            </td>
        }
    };
    let row = |(index, row): (usize, &TableRow)| {
        let own = Highlight { task: row.task.as_ref().and_then(Subject::of), ..Highlight::default() };
        let class = row.task.as_ref().map(|task| classes!("tag", task_colour(task.row)));
        html! {
            <tr class={lit(highlighter.task, own.task)} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
                <th scope="row" title={row.name.clone()}><span {class}>{&row.name}</span></th>
                {for row.cells.iter().enumerate().map(|entry| cell(index, entry))}
            </tr>
        }
    };
    html! {
        <section class="panel queue-step" aria-label="This step">
            <h2>{&table.title}</h2>
            {table.tie.as_ref().map(|tie| html! { <p class="queue-note">{tie}</p> })}
            if table.rows.is_empty() {
                <p class="empty">{&table.note}</p>
            } else {
                <div class="scroller" ref={scroller} tabindex="0">
                    <table aria-label={table.title.clone()}>
                        <thead><tr>{for table.columns.iter().map(|column| html! { <th title={column.clone()}>{column}</th> })}</tr></thead>
                        <tbody>{for table.rows.iter().enumerate().map(row)}</tbody>
                    </table>
                    <p class="hint">{&table.note}</p>
                </div>
                {working}
            }
        </section>
    }
}
