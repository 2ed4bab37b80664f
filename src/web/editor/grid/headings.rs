//! The row of headings, which sort, and the widths of the columns.

use super::controller::Controller;
use crate::scenario::field::FieldSpec;
use crate::scenario::grid::GridRow;
use crate::web::editor::layout::Column;
use yew::prelude::*;

pub(super) fn headings<T: GridRow>(
    table: &Controller<T>,
    columns: &[Column<T::Field>],
    select_all: String,
) -> Html {
    let state = table.state.borrow();
    let heading = |column: &Column<T::Field>| {
        let field = column.field;
        let sort = state.grid.sort().filter(|sort| sort.field == field);
        let direction = sort.map(|sort| if sort.is_falling { "descending" } else { "ascending" });
        let onclick = table.on(move |table, _| table.rearrange(|state| state.grid.sort_by(field)));
        html! {
            <div role="columnheader" class={classes!(T::spec(field).is_number.then_some("number"))} aria-sort={direction}>
                <button title={column.explanation.clone()} aria-label={say!("Sort by {column}", column = &column.heading)} {onclick}>
                    {&column.heading}
                </button>
            </div>
        }
    };
    let rows = state.grid.order().len();
    let checked = rows > 0 && state.grid.selection.row_count() == rows;
    let onchange = table.on(move |table, _| {
        table.update(|state| {
            if checked {
                state.grid.selection.clear();
            } else {
                state.grid.selection.tick_all();
            }
        });
    });
    html! {
        <div class="cells headings" role="row" aria-rowindex="1">
            <div role="columnheader" class="tick-box"><input type="checkbox" aria-label={select_all} {checked} {onchange} /></div>
            <>{for columns.iter().map(heading)}</>
            <div role="columnheader" class="actions" aria-colspan="3">{say!("Actions")}</div>
        </div>
    }
}

/// How much room a column asks for.
pub(super) struct Width {
    is_number: bool,
    is_name: bool,
    characters: usize,
}

impl Width {
    /// A long heading takes two lines.
    pub fn of<T: GridRow>(column: &Column<T::Field>) -> Self {
        let longest_word = column.heading.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
        let characters = longest_word.max(column.heading.chars().count() / 2 + 2).max(3);
        Self { is_number: T::spec(column.field).is_number, is_name: column.field == T::NAME, characters }
    }

    /// It never narrows, so that the columns stand still while rows scroll by.
    pub fn make_room_for(&mut self, text: &str, spec: &FieldSpec) {
        let placeholder = (text.is_empty() && spec.is_number).then(|| spec.placeholder.to_string());
        self.characters = self.characters.max(placeholder.as_deref().unwrap_or(text).chars().count());
    }

    /// The least characters, and the share of any further room. Text may be cut short, and a number never is.
    fn track(&self, is_full: bool) -> (usize, usize) {
        match (self.is_number, is_full) {
            (true, _) => (self.characters, 1),
            (false, true) => (self.characters.clamp(10, 32), 3),
            (false, false) if self.is_name => (self.characters.clamp(7, 20), 3),
            (false, false) => (self.characters.clamp(5, 16), 1),
        }
    }
}

/// The variables from which `grid.css` lays out every row alike.
pub(super) fn column_style(widths: &[Width], rows: usize, is_full: bool) -> String {
    let tracks = Vec::from_iter(widths.iter().map(|width| width.track(is_full)));
    let track = |(least, share): &(usize, usize)| {
        verbatim!(format!("minmax(calc({least}ch + var(--inset)), {share}fr) "))
    };
    let characters: usize = tracks.iter().map(|(least, _)| least).sum();
    verbatim!(format!(
        "--fields: {}; --least: calc({characters}ch + {} * var(--inset)); --digits: {}ch;",
        String::from_iter(tracks.iter().map(track)),
        tracks.len(),
        rows.to_string().len()
    ))
}
