//! Copying and pasting blocks of cells. Within one text box the browser does both.

use super::controller::Controller;
use super::dom;
use crate::scenario::grid::{Block, Changed, GridRow};
use crate::web::widgets::decimal_mark;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer};
use yew::prelude::*;

/// `None` in the boxes of an open row, which are no cells.
fn clipboard(event: &Event) -> Option<DataTransfer> {
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data();
    data.filter(|_| dom::cell_of(event).is_some() || dom::box_of(event).is_none())
}

pub(super) fn copy<T: GridRow>(table: &Controller<T>, event: Event) {
    let block = table.state().grid.copy(decimal_mark());
    if let Some((data, block)) = clipboard(&event).zip(block) {
        let _ = data.set_data("text/plain", &block.to_text());
        event.prevent_default();
    }
}

pub(super) fn cut<T: GridRow>(table: &Controller<T>, event: Event) {
    copy(table, event.clone());
    let has_range = table.state().grid.selection.range().is_some();
    if has_range && event.default_prevented() {
        table.change_cells(|grid, _| grid.clear_cells());
    }
}

pub(super) fn paste<T: GridRow>(table: &Controller<T>, event: Event) {
    let text = clipboard(&event).and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    let block = Block::read(&text);
    let is_for_one_box =
        block.is_one_cell() && dom::box_of(&event).is_some() && !table.state().grid.selects_many();
    if text.is_empty() || is_for_one_box {
        return;
    }
    event.prevent_default();
    // Anywhere else, pasted cells open the import dialog.
    event.stop_propagation();
    let outcome = table.state().grid.paste(&block, decimal_mark());
    table.commit(outcome, pasted, Some(text.into()));
}

fn pasted(changed: &Changed) -> String {
    let rows = say!("{count} row was pasted." | "{count} rows were pasted.", count = changed.rows);
    match changed.added {
        0 => rows,
        count => format!("{rows} {}", say!("{count} is new." | "{count} are new.", count)),
    }
}
