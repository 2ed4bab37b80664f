//! The keys of a spreadsheet. A cell whose whole text is selected is being passed through; any other is being
//! edited, and keeps the keys that move its caret.

use super::controller::Controller;
use super::dom::{self, ROW_HEIGHT};
use crate::scenario::grid::{Cell, GridRow, Move};
use web_sys::Element;
use yew::prelude::*;

pub(super) fn pressed<T: GridRow>(table: &Controller<T>, event: KeyboardEvent) {
    let key = event.key().to_lowercase();
    let Some(cell) = dom::cell_of(&event) else { return };
    if key == "shift" || event.alt_key() || event.is_composing() {
        return;
    }
    let tab_leaves = std::mem::replace(&mut table.state().tab_leaves, key == "escape");
    if key == "tab" && tab_leaves {
        // The browser's Tab goes on from that end of the grid.
        return table.focus_part(if event.shift_key() { verbatim!(".headings input") } else { ".grid-foot" });
    }
    let cursor = table.state().grid.selection.cursor();
    let is_on_its_way = cursor != Some(cell) && table.state().wants_focus && !has_modifier(&event);
    let is_taken = match movement(table, &event, &key, cell) {
        Some(step) => {
            let stretches = event.shift_key() && key != "tab" && key != "enter";
            let has_moved = table.update(|state| state.grid.selection.go(step, stretches));
            table.focus_cursor();
            has_moved || key != "tab"
        }
        None if key == "escape" => escape(table, &event, tab_leaves),
        // The cursor's row is not drawn yet, and the key must not reach the cell that it has left.
        None if is_on_its_way => true,
        None => command(table, &event, &key, cell),
    };
    if is_taken {
        event.prevent_default();
    }
}

fn has_modifier(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

fn movement<T: GridRow>(table: &Controller<T>, event: &KeyboardEvent, key: &str, cell: Cell) -> Option<Move> {
    let text_box = dom::box_of(event);
    let (at_start, at_end) = text_box.as_ref().map_or((true, true), dom::touches_ends);
    let is_passing = at_start && at_end;
    let is_caret = text_box.as_ref().is_some_and(|input| input.selection_start() == input.selection_end());
    let may_step_out = is_caret && !event.shift_key() && !has_modifier(event);
    let page = || {
        table.node.cast::<Element>().map_or(0, |grid| grid.client_height() as usize / ROW_HEIGHT).max(3) - 2
    };
    // From there Tab goes on to the buttons and the rest of an open row.
    let ends_open_row =
        cell.column == table.fields.len() && table.state().grid.open_positions().contains(&cell.row);
    Some(match (key, has_modifier(event)) {
        ("arrowup", false) => Move::Up(1),
        ("arrowdown", false) => Move::Down(1),
        ("arrowup", true) => Move::Up(usize::MAX),
        ("arrowdown", true) => Move::Down(usize::MAX),
        ("pageup", false) => Move::Up(page()),
        ("pagedown", false) => Move::Down(page()),
        ("arrowleft", false) if is_passing || (may_step_out && at_start) => Move::Left,
        ("arrowright", false) if is_passing || (may_step_out && at_end) => Move::Right,
        ("home", false) | ("arrowleft", true) if is_passing => Move::RowStart,
        ("end", false) | ("arrowright", true) if is_passing => Move::RowEnd,
        ("home", true) => Move::First,
        ("end", true) => Move::Last,
        ("enter", false) if text_box.is_some() => {
            if event.shift_key() {
                Move::Up(1)
            } else {
                Move::Down(1)
            }
        }
        ("tab", false) if !table.is_field(cell) => return None,
        ("tab", false) if event.shift_key() => Move::Previous,
        ("tab", false) if !ends_open_row => Move::Next,
        _ => return None,
    })
}

/// Returns whether the key meant something.
fn command<T: GridRow>(table: &Controller<T>, event: &KeyboardEvent, key: &str, cell: Cell) -> bool {
    let text_box = dom::box_of(event);
    let is_passing = text_box.as_ref().is_none_or(|input| dom::touches_ends(input) == (true, true));
    let has_range = table.state().grid.selection.range().is_some();
    let has_rows = table.state().grid.selection.row_count() > 0;
    match (key, has_modifier(event)) {
        ("f2", false) => text_box.iter().for_each(dom::put_caret_at_end),
        ("a", true) if is_passing => table.update(|state| state.grid.selection.tick_all()),
        (" ", false) if event.shift_key() && is_passing && cell.column > 0 => {
            table.update(|state| state.grid.selection.tick(cell.row, false));
        }
        ("delete" | "backspace", false) if cell.column == 0 && has_rows => table.delete_selected(),
        ("delete" | "backspace", false) if has_range => table.change_cells(|grid, _| grid.clear_cells()),
        ("d", true) if has_range => table.change_cells(|grid, _| grid.fill_down()),
        _ => return false,
    }
    true
}

/// Takes back the typing, or else the selection. With neither, it is for the drawer or the full window.
fn escape<T: GridRow>(table: &Controller<T>, event: &KeyboardEvent, is_repeated: bool) -> bool {
    let has_taken_back = table.update(|state| {
        state.wants_focus = event.default_prevented();
        state.wants_focus || state.grid.selection.clear()
    });
    has_taken_back || !(is_repeated || table.is_full)
}
