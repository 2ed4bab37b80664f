//! Finds cells in the page, and the rows that are scrolled into sight.

use crate::scenario::grid::Cell;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, FocusOptions, HtmlElement, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition,
};

/// In pixels, for a row that is not open and shows no error.
pub(super) const ROW_HEIGHT: usize = 26;
/// Drawn beyond each edge, so that scrolling uncovers no gap. The window moves by as many at a time.
const SPARE_ROWS: usize = 4;

pub(super) fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

fn number(element: &Element, attribute: &str) -> Option<usize> {
    element.closest(&format!("[{attribute}]")).ok()??.get_attribute(attribute)?.parse().ok()
}

pub(super) fn cell_of(event: &Event) -> Option<Cell> {
    let target = target(event)?;
    Some(Cell { row: number(&target, "data-row")?, column: number(&target, "data-column")? })
}

/// The text box that the event is in.
pub(super) fn box_of(event: &Event) -> Option<HtmlInputElement> {
    target(event)?.dyn_into::<HtmlInputElement>().ok().filter(|input| input.type_() == "text")
}

/// Whether the selected text, or the caret, touches the start and the end of the box.
pub(super) fn touches_ends(input: &HtmlInputElement) -> (bool, bool) {
    (input.selection_start() == Ok(Some(0)), input.selection_end() == Ok(Some(length(input))))
}

pub(super) fn put_caret_at_end(input: &HtmlInputElement) {
    let _ = input.set_selection_range(length(input), length(input));
}

fn length(input: &HtmlInputElement) -> u32 {
    input.value().encode_utf16().count() as u32
}

pub(super) fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok()??.dyn_into().ok()
}

/// The cell's box or button, or else the cell.
pub(super) fn control(grid: &Element, Cell { row, column }: Cell) -> Option<HtmlElement> {
    let cell = find(grid, &format!("[data-row='{row}'] [data-column='{column}']"))?;
    find(&cell, verbatim!("input, button, select")).or(Some(cell))
}

pub(super) fn focus_in_place(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

pub(super) fn bring_into_sight(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    options.set_inline(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// The text is selected, so that typing replaces it.
pub(super) fn enter(control: &HtmlElement) {
    focus_in_place(control);
    bring_into_sight(control);
    control.dyn_ref::<HtmlInputElement>().inspect(|input| input.select());
}

/// About the position of the row at the top edge, or `None` while the grid is hidden. It is counted from the
/// nearest row that is drawn, since open rows are of any height.
pub(super) fn top_row(grid: &Element) -> Option<usize> {
    let frame = Some(grid.get_bounding_client_rect()).filter(|frame| frame.height() > 0.0)?;
    let drawn = grid.query_selector_all("[data-row]").ok()?;
    let rows = |pixels: f64| pixels as usize / ROW_HEIGHT;
    let mut top = 0;
    for row in (0..drawn.length()).filter_map(|at| drawn.item(at)?.dyn_into::<Element>().ok()) {
        let bounds = row.get_bounding_client_rect();
        let position = number(&row, "data-row")?;
        if bounds.bottom() > frame.top() {
            top = position.saturating_sub(rows(bounds.top() - frame.top()));
            break;
        }
        top = position + 1 + rows(frame.top() - bounds.bottom());
    }
    Some(top - top % SPARE_ROWS)
}

/// The positions to draw: enough to fill the browser's window, whatever room the grid is given.
pub(super) fn window(top: usize, rows: usize) -> Range<usize> {
    let height = gloo::utils::window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    let length = height as usize / ROW_HEIGHT + 2 * SPARE_ROWS;
    let end = rows.min(top.saturating_sub(SPARE_ROWS) + length);
    end.saturating_sub(length)..end
}
