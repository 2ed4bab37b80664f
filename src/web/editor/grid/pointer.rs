//! A first click selects a cell, and a second edits its text. Shift or a drag stretches a range.

use super::controller::Controller;
use super::dom;
use crate::scenario::grid::GridRow;
use yew::prelude::*;

pub(super) fn pressed<T: GridRow>(table: &Controller<T>, event: MouseEvent) {
    let cell = dom::cell_of(&event).filter(|cell| cell.column <= table.fields.len() && event.button() == 0);
    let Some(cell) = cell else { return };
    let text_box = dom::box_of(&event);
    let is_edited = dom::target(&event) == gloo::utils::document().active_element() && text_box.is_some();
    let is_passing = text_box.is_none_or(|input| dom::touches_ends(&input) == (true, true));
    table.state().is_dragging = cell.column > 0 && (!is_edited || is_passing);
    if event.ctrl_key() || event.meta_key() {
        if cell.column > 0 {
            table.update(|state| state.grid.selection.tick(cell.row, false));
        }
    } else if is_edited {
        return table.update(|state| state.grid.selection.collapse());
    }
    event.prevent_default();
    table.place(cell, event.shift_key() && cell.column > 0);
}

pub(super) fn moved<T: GridRow>(table: &Controller<T>, event: MouseEvent) {
    table.state().is_dragging &= event.buttons() == 1;
    let cursor = table.state().grid.selection.cursor();
    let cell = dom::cell_of(&event).filter(|&cell| table.is_field(cell) && Some(cell) != cursor);
    let is_dragging = table.state().is_dragging;
    if let Some(cell) = cell.filter(|_| is_dragging) {
        table.place(cell, true);
    }
}

pub(super) fn clicked<T: GridRow>(table: &Controller<T>, event: MouseEvent) {
    table.state().is_dragging = false;
    if let Some(cell) = dom::cell_of(&event).filter(|cell| cell.column == 0) {
        table.update(|state| state.grid.selection.tick(cell.row, event.shift_key()));
    }
}

/// The browser has selected a word, which in a cell of one word would look like passing through.
pub(super) fn double_clicked(event: MouseEvent) {
    let text_box = dom::box_of(&event).filter(|input| dom::touches_ends(input) == (true, true));
    text_box.filter(|_| dom::cell_of(&event).is_some()).inspect(dom::put_caret_at_end);
}

pub(super) fn focused<T: GridRow>(table: &Controller<T>, event: FocusEvent) {
    let cursor = table.state().grid.selection.cursor();
    if let Some(cell) = dom::cell_of(&event).filter(|&cell| Some(cell) != cursor) {
        table.update(|state| state.grid.selection.place(cell, false));
    }
}
