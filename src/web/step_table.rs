//! Draws the table of a step, for every lab.

use super::charts::tree::{glyph, state_class};
use super::highlight::{Highlight, Subject, lit, task_colour, use_highlighter};
use super::widgets::reveal;
use crate::picture::step_table::{Cell, Column, Content, Row, StepTable, Verdict};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub table: Rc<StepTable>,
    /// Its accessible name, if that is not its title.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    /// Names the box that scrolls, as a group.
    #[prop_or_default]
    pub group_label: Option<AttrValue>,
    /// Hears the id of a row's machine, or else its task, when its name is clicked.
    #[prop_or_default]
    pub pick: Callback<u32>,
    #[prop_or_default]
    pub picked: Option<u32>,
    /// Writes out the working of the chosen cell, or of the one that was clicked.
    #[prop_or_default]
    pub shows_working: bool,
    /// Names have no colour and mark nothing elsewhere, and as buttons they go by their own text.
    #[prop_or_default]
    pub is_plain: bool,
    /// Follows the table, and scrolls with it.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub(super) fn StepTableView(props: &Props) -> Html {
    let Props { table, label, pick, picked, shows_working, .. } = props;
    let highlighter = use_highlighter();
    let scroller = use_node_ref();
    let clicked = use_state_eq(|| None::<String>);
    let forget = clicked.setter();
    use_effect_with((scroller.clone(), table.clone(), *picked), move |(scroller, _, picked)| {
        forget.set(None);
        reveal(
            scroller,
            if picked.is_some() { verbatim!(".asked, .chosen:not(:has(~ .asked))") } else { ".chosen" },
        )
    });
    if table.rows.is_empty() {
        return html! { <p class="empty">{&table.note}</p> };
    }

    let name = |row: &Row, cell: &Cell| {
        let task = row.task.as_ref().filter(|_| row.machine.is_none() && !props.is_plain);
        let colour = task.map(|task| task_colour(task.row));
        let text = html! { <span class={colour.map(|colour| classes!("tag", colour))}>{&cell.text}</span> };
        let content = match row.action.as_ref().zip(subject_id(row)) {
            Some((action, id)) if props.is_plain => {
                html! { <button title={action.clone()} onclick={pick.reform(move |_| id)}>{text}</button> }
            }
            Some((action, id)) => html! {
                <button title={action.clone()} aria-label={action.clone()} aria-pressed={(*picked == Some(id)).to_string()}
                    onclick={pick.reform(move |_| id)}>{text}</button>
            },
            None => text,
        };
        html! { <th scope="row" title={cell.text.clone()}>{content}</th> }
    };
    let value = |column: &Column, cell: &Cell| {
        let working = (!cell.working.is_empty()).then(|| cell.working.clone());
        let text = html! { <>{sign(cell.verdict)}{&cell.text}</> };
        let content = match working.clone().filter(|_| *shows_working) {
            Some(working) => {
                let show = clicked.setter();
                html! { <button onclick={move |_| show.set(Some(working.clone()))}>{text}</button> }
            }
            None => text,
        };
        html! { <td class={classes!(column_class(column), verdict_class(cell.verdict))} title={working}
        aria-current={(cell.verdict == Verdict::Chosen).then_some("true")}>{content}</td> }
    };
    let row = |row: &Row| {
        let own = Highlight {
            task: row.task.as_ref().and_then(Subject::of),
            machine: row.machine.as_ref().and_then(Subject::of),
            point: row.point,
        };
        let own = if props.is_plain { Highlight::default() } else { own };
        let lit = if own.machine.is_some() {
            lit(highlighter.machine, own.machine)
        } else {
            lit(highlighter.task, own.task)
        };
        let asked = (picked.is_some() && *picked == subject_id(row)).then_some("asked");
        let cell = |(column, cell): (&Column, &Cell)| match column.content {
            Content::Name => name(row, cell),
            Content::Text | Content::Number => value(column, cell),
        };
        html! {
            <tr class={classes!(verdict_class(row.verdict), lit, asked)} aria-current={(row.verdict == Verdict::Chosen).then_some("true")}
                onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
                {for table.columns.iter().zip(&row.cells).map(cell)}
            </tr>
        }
    };
    let chosen_working = || {
        let mut cells = table.rows.iter().flat_map(|row| &row.cells);
        cells.find(|cell| cell.verdict == Verdict::Chosen).map(|cell| &cell.working)
    };
    let working = clicked.as_ref().or_else(chosen_working).filter(|_| *shows_working);
    html! {
        <>
            <div class="scroller step-table" ref={scroller} tabindex="0"
                role={props.group_label.as_ref().map(|_| "group")} aria-label={props.group_label.clone()}>
                <table aria-label={label.clone().unwrap_or_else(|| table.title.clone().into())}>
                    <thead><tr>{for table.columns.iter().map(heading)}</tr></thead>
                    <tbody>{for table.rows.iter().map(row)}</tbody>
                    {table.totals.as_ref().map(|totals| html! { <tfoot>{row(totals)}</tfoot> })}
                </table>
                if !table.note.is_empty() {
                    <p class="hint">{&table.note}</p>
                }
                {props.children.clone()}
            </div>
            {working.map(|working| html! { <p class="working">{working}</p> })}
        </>
    }
}

fn subject_id(row: &Row) -> Option<u32> {
    row.machine.as_ref().or(row.task.as_ref()).map(|tag| tag.id)
}

fn heading(column: &Column) -> Html {
    let meaning = if column.meaning.is_empty() { &column.title } else { &column.meaning };
    html! {
        <th scope="col" class={column_class(column)} title={meaning.clone()}>
            {&column.title}
            if !column.subtitle.is_empty() {
                <small>{&column.subtitle}</small>
            }
        </th>
    }
}

fn column_class(column: &Column) -> Classes {
    classes!(
        (column.content == Content::Number).then_some("number"),
        column.is_optional.then_some("optional")
    )
}

fn verdict_class(verdict: Verdict) -> Option<&'static str> {
    Some(match verdict {
        Verdict::None => return None,
        Verdict::Chosen => "chosen",
        Verdict::Tied => "tied",
        Verdict::RuledOut => "out",
        Verdict::Passes => "passes",
        Verdict::Fails => "fails",
        Verdict::Misses => "misses",
        Verdict::Decides => "decides",
        Verdict::Node(state) => state_class(state),
    })
}

/// Says in shape what the colour says.
fn sign(verdict: Verdict) -> Html {
    let sign = match verdict {
        Verdict::Chosen | Verdict::Passes => "✓ ",
        Verdict::Tied => "= ",
        Verdict::Fails => "✗ ",
        Verdict::Misses => "○ ",
        Verdict::Node(state) => {
            return html! { <svg class="key" viewBox="-7 -7 14 14" role="img" aria-label={state.words()}>{glyph(state)}</svg> };
        }
        Verdict::None | Verdict::RuledOut | Verdict::Decides => return Html::default(),
    };
    html! { <b>{sign}</b> }
}
