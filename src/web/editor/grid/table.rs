//! A table of machines or of tasks. Only the rows in sight are drawn, with the open ones and the cursor's.

use super::controller::{Controller, State};
use super::dom::{self, ROW_HEIGHT};
use super::footer::footer;
use super::headings::{Width, column_style, headings};
use super::row_view::{Content, RowView};
use super::{clipboard, keys, pointer};
use crate::base::words::grouped;
use crate::scenario::grid::Cell;
use crate::scenario::total_copies;
use crate::web::app::use_editing;
use crate::web::editor::kind::RowKind;
use crate::web::editor::{Layout, Row};
use crate::web::widgets::{fold_heading, icon, icon_button, input_value, single_click};
use gloo::utils::{body, document};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// A longer table scrolls by itself, and keeps each row to one line.
const SHORT: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props<T: RowKind> {
    pub layout: Rc<Layout<T>>,
    /// The list of the table that fills the window, if one does.
    pub full: Option<&'static str>,
    pub set_full: Callback<Option<&'static str>>,
}

#[component]
pub fn RowTable<T: RowKind>(props: &Props<T>) -> Html {
    let layout = &props.layout;
    let is_full = props.full == Some(T::LIST);
    let columns = layout.all_columns(is_full);
    let table = Controller {
        state: use_mut_ref(State::<T>::default),
        editing: use_editing(),
        section: use_node_ref(),
        node: use_node_ref(),
        redraw: use_force_update(),
        fields: columns.iter().map(|column| column.field).collect(),
        is_full,
    };
    let is_open = use_state_eq(|| true);
    let drawn = catch_up(&table);
    use_focus_keeper(&table);
    let rows = T::all(&table.editing.scenario);
    let total = use_memo(table.editing.clone(), |editing| grouped(total_copies(T::all(&editing.scenario))));
    let widths = use_memo((table.fields.clone(), table.editing.epoch), |_| {
        RefCell::new(Vec::from_iter(columns.iter().map(Width::of::<T>)))
    });
    let toggle = use_callback((), {
        let (state, redraw) = (table.state.clone(), table.redraw.clone());
        move |position, ()| {
            state.borrow_mut().grid.toggle_open(position);
            redraw.force_update();
        }
    });

    let state = table.state.borrow();
    let grid = &state.grid;
    let is_short = rows.len() <= SHORT && !is_full;
    let range = grid.selection.range();
    let mut next = 0;
    let row = |position: usize| {
        let index = grid.order()[position];
        for (width, &field) in widths.borrow_mut().iter_mut().zip(&*table.fields) {
            width.make_room_for(&rows[index].cell(field), T::spec(field));
        }
        let content = Rc::new(Content {
            row: Row { editing: table.editing.clone(), index, value: rows[index].clone() },
            layout: layout.clone(),
            is_full,
            is_open: grid.open_positions().contains(&position),
            shows_chips: is_short,
            is_selected: grid.selection.has_row(position),
            range: range.clone().filter(|[rows, _]| rows.contains(&position)).map(|[_, columns]| columns),
        });
        let skipped = position - std::mem::replace(&mut next, position + 1);
        html! { <RowView<T> key={u64::from(rows[index].id())} {content} {position} {skipped} toggle={toggle.clone()} /> }
    };
    let drawn: Html = drawn.into_iter().map(row).collect();
    let skipped_last = grid.order().len() - next;
    let class =
        classes!("rows", T::LIST, (!*is_open && !is_full).then_some("shut"), (!is_short).then_some("long"));
    html! {
        <section ref={&table.section} {class} aria-label={T::WORDS.title.to_string()} hidden={props.full.is_some() && !is_full}>
            {head(&table, props, &total, &is_open)}
            if rows.is_empty() {
                <p class="hint">{T::WORDS.empty.to_string()}</p>
            } else {
                if let Some(hint) = layout.hint.as_ref().filter(|_| is_short) {
                    <p class="hint">{hint}</p>
                }
                <div ref={&table.node} class="scroller grid" role="grid" aria-label={T::WORDS.grid.to_string()}
                    aria-multiselectable="true" aria-rowcount={(grid.order().len() + 1).to_string()}
                    style={column_style(&widths.borrow(), rows.len(), is_full)}
                    onscroll={table.on(|table, _| table.follow_scrolling())}
                    onkeydown={table.on(keys::pressed)} onfocusin={table.on(pointer::focused)} oninput={table.on(typed)}
                    onmousedown={table.on(pointer::pressed)} onmouseover={table.on(pointer::moved)}
                    onclick={table.on(pointer::clicked)} ondblclick={pointer::double_clicked}
                    ondragstart={|event: DragEvent| event.prevent_default()}
                    oncopy={table.on(clipboard::copy)} oncut={table.on(clipboard::cut)} onpaste={table.on(clipboard::paste)}>
                    {headings(&table, &columns, T::WORDS.select_all.into())}
                    <div role="rowgroup" style={format!("padding-bottom:{}px", skipped_last * ROW_HEIGHT)}>{drawn}</div>
                </div>
            }
            {footer(&table, layout.settable())}
        </section>
    }
}

/// Brings the grid up to the scenario, and gives the positions to draw.
fn catch_up<T: RowKind>(table: &Controller<T>) -> BTreeSet<usize> {
    let state = &mut *table.state.borrow_mut();
    let grid = &mut state.grid;
    grid.show_fields(&table.fields);
    grid.follow(&table.editing.scenario);
    let added = state.awaited_row.and_then(|index| grid.order().iter().position(|&shown| shown == index));
    if let Some(row) = added {
        grid.selection.place(Cell { row, column: 1 }, false);
        state.awaited_row = None;
        state.wants_focus = true;
    }
    let kept = grid.open_positions().iter().copied().chain(grid.selection.cursor().map(|cell| cell.row));
    dom::window(state.top, grid.order().len()).chain(kept).collect()
}

/// A row that is moved or deleted loses the focus, and so does a button that has done its work. It must stay
/// in the table.
#[hook]
fn use_focus_keeper<T>(table: &Controller<T>)
where
    T: RowKind,
{
    let is_inside =
        |element: &Element| table.section.get().is_some_and(|section| section.contains(Some(element)));
    let focused = document().active_element().filter(is_inside).map(JsCast::unchecked_into::<HtmlElement>);
    let table = table.clone();
    use_effect(move || {
        let lost = || focused.as_ref().filter(|_| document().active_element() == Some(body().into()));
        let wants_focus = table.state.borrow().wants_focus;
        match lost() {
            Some(element) if element.is_connected() && !wants_focus => dom::focus_in_place(element),
            lost if lost.is_some() || wants_focus => table.focus_cursor(),
            _ => {}
        }
        if lost().is_some() {
            table.focus_part(".grid-foot");
        }
    });
}

/// Typing is into one cell, so it ends the selection.
fn typed<T: RowKind>(table: &Controller<T>, event: InputEvent) {
    if dom::box_of(&event).is_some() && table.state().grid.selects_many() {
        table.update(|state| state.grid.selection.clear());
    }
}

fn head<T: RowKind>(
    table: &Controller<T>,
    props: &Props<T>,
    total: &str,
    is_open: &UseStateHandle<bool>,
) -> Html {
    let state = table.state.borrow();
    let opener = is_open.setter();
    let add = table.on(move |table, ()| {
        opener.set(true);
        table.add_row();
    });
    let oninput =
        table.on(|table, event: InputEvent| table.rearrange(|state| state.set_filter(&input_value(&event))));
    let (sign, label, full) = match table.is_full {
        true => ("close", say!("Leave the full window"), None),
        false => ("fit", T::WORDS.maximise.into(), Some(T::LIST)),
    };
    html! {
        <div class="section-head">
            if table.is_full {
                <h2>{T::WORDS.title.to_string()}<span class="total">{total}</span></h2>
            } else {
                {fold_heading(T::WORDS.title, Some(total.into()), is_open)}
            }
            <input class="filter" aria-label={T::WORDS.filter.to_string()} placeholder={say!("Filter")}
                title={T::WORDS.filter_help.to_string()} aria-invalid={state.filter_error().is_some().to_string()}
                autocomplete="off" spellcheck="false" value={state.grid.filter_text().to_owned()} {oninput} />
            <button class="small quiet" onclick={single_click(add)}>{icon("add")}{T::WORDS.add.to_string()}</button>
            {icon_button(sign, label, props.set_full.reform(move |_| full))}
        </div>
    }
}
