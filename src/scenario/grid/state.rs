//! The rows in view, and what the selection means among them. Sorting and filtering change no scenario.

use super::block::Block;
use super::change::{self, Changed, Writing};
use super::filter::Filter;
use super::row::GridRow;
use super::selection::Selection;
use super::sort::Sort;
use crate::base::problem::{Problem, Problems};
use crate::base::spelling::Mark;
use crate::scenario::identity::{are_same_rows, may_share_rows};
use crate::scenario::{RowId, Scenario, parse_labels};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

pub struct Grid<T: GridRow> {
    pub selection: Selection,
    scenario: Rc<Scenario>,
    fields: Vec<T::Field>,
    sort: Option<Sort<T::Field>>,
    filter: Filter<T>,
    /// As it was typed, even if it is wrong.
    filter_text: String,
    /// The index in the scenario of the row at each position.
    order: Vec<usize>,
    /// By identity, so that a row is still open when an undo or the filter brings it back.
    opened: BTreeSet<RowId>,
    open_positions: Vec<usize>,
}

impl<T: GridRow> Default for Grid<T> {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            scenario: Rc::default(),
            fields: Vec::new(),
            sort: None,
            filter: Filter::NONE,
            filter_text: String::new(),
            order: Vec::new(),
            opened: BTreeSet::new(),
            open_positions: Vec::new(),
        }
    }
}

impl<T: GridRow> Grid<T> {
    /// While only values change, rows keep their places, so that none jumps away from under the cursor.
    /// A table of wholly other rows is shown unsorted and unfiltered.
    pub fn follow(&mut self, scenario: &Rc<Scenario>) {
        let old = std::mem::replace(&mut self.scenario, scenario.clone());
        if Rc::ptr_eq(&old, scenario) || are_same_rows(T::all(&old), T::all(scenario)) {
            return;
        }
        if !may_share_rows(T::all(&old), T::all(scenario)) {
            self.sort = None;
            self.filter = Filter::NONE;
            self.filter_text.clear();
            self.selection = Selection::default();
            self.selection.set_fields(self.fields.len());
        }
        self.arrange(&old);
    }

    pub fn show_fields(&mut self, fields: &[T::Field]) {
        if self.fields != fields {
            self.fields = fields.into();
            self.selection.set_fields(fields.len());
        }
    }

    pub fn order(&self) -> &[usize] {
        &self.order
    }

    pub fn sort(&self) -> Option<Sort<T::Field>> {
        self.sort
    }

    /// Rising, then falling, and then in the scenario's order again.
    pub fn sort_by(&mut self, field: T::Field) {
        self.set_sort(match self.sort.filter(|sort| sort.field == field) {
            None => Some(Sort { field, is_falling: false }),
            Some(sort) => (!sort.is_falling).then_some(Sort { field, is_falling: true }),
        });
    }

    pub fn set_sort(&mut self, sort: Option<Sort<T::Field>>) {
        self.sort = sort;
        self.arrange(&self.scenario.clone());
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.is_empty()
    }

    pub fn filter_text(&self) -> &str {
        &self.filter_text
    }

    /// A row that the filter hides is no longer selected. A wrong filter leaves the last in force.
    pub fn set_filter(&mut self, text: &str, decimal: Mark) -> Result<(), Problem> {
        self.filter_text = text.into();
        self.filter = Filter::read(text, decimal)?;
        self.arrange(&self.scenario.clone());
        Ok(())
    }

    pub fn open_positions(&self) -> &[usize] {
        &self.open_positions
    }

    pub fn toggle_open(&mut self, position: usize) {
        let Some(&index) = self.order.get(position) else { return };
        self.opened = &self.opened ^ &BTreeSet::from([T::all(&self.scenario)[index].id()]);
        self.find_open();
    }

    fn find_open(&mut self) {
        let rows = T::all(&self.scenario);
        let searched = if self.opened.is_empty() { 0 } else { self.order.len() };
        self.open_positions = (0..searched)
            .filter(|&position| self.opened.contains(&rows[self.order[position]].id()))
            .collect();
    }

    /// `old` is the scenario that the present order is of.
    fn arrange(&mut self, old: &Scenario) {
        let rows = T::all(&self.scenario);
        let mut order: Vec<usize> =
            (0..rows.len()).filter(|&index| self.filter.admits(&rows[index])).collect();
        self.sort.inspect(|sort| sort.arrange(rows, &mut order));
        let old_order = std::mem::replace(&mut self.order, order);
        let old_id = |position: usize| T::all(old)[old_order[position]].id();
        let followed = self.selection.rows().into_iter().chain(self.selection.cursor().map(|cell| cell.row));
        let mut moved: BTreeMap<RowId, Option<usize>> = followed.map(|row| (old_id(row), None)).collect();
        for (position, &index) in self.order.iter().enumerate() {
            moved.entry(rows[index].id()).and_modify(|new| *new = Some(position));
        }
        self.selection.carry(self.order.len(), &|position| moved[&old_id(position)]);
        self.find_open();
    }

    fn indices(&self, positions: impl IntoIterator<Item = usize>) -> Vec<usize> {
        positions.into_iter().map(|position| self.order[position]).collect()
    }

    fn selected_indices(&self) -> Vec<usize> {
        self.indices(self.selection.rows())
    }

    fn fields_in(&self, columns: RangeInclusive<usize>) -> &[T::Field] {
        &self.fields[columns.start() - 1..*columns.end()]
    }

    /// Whether a copy or a paste is of more than the cursor's cell: of a range, or of ticked rows that it is in.
    pub fn selects_many(&self) -> bool {
        let selection = &self.selection;
        let is_among = selection.cursor().is_none_or(|cell| selection.has_row(cell.row));
        selection.range().is_some() || (is_among && selection.row_count() > 0)
    }

    fn selected_cells(&self) -> (Vec<usize>, &[T::Field]) {
        match self.selection.range() {
            Some([rows, columns]) => (self.indices(rows), self.fields_in(columns)),
            None => (self.selected_indices(), &self.fields),
        }
    }

    /// `None` where one cell is all that is selected. Numbers have the user's decimal mark, as their
    /// spreadsheet expects.
    pub fn copy(&self, decimal: Mark) -> Option<Block> {
        let (indices, fields) = self.selects_many().then(|| self.selected_cells())?;
        let cell = |index: usize, field: T::Field| match T::all(&self.scenario)[index].cell(field) {
            text if decimal == Mark::Comma && T::spec(field).is_number => text.replace('.', ","),
            text => text,
        };
        let line = |index| fields.iter().map(|&field| cell(index, field)).collect();
        Some(Block(indices.into_iter().map(line).collect()))
    }

    /// Writes down the view from the cursor, and adds the rows that are lacking. A first line that names
    /// fields says where the columns go. A single line is repeated in every selected row.
    pub fn paste(&self, block: &Block, decimal: Mark) -> Result<Changed, Problems> {
        let range = self.selection.range();
        let cursor = self.selection.cursor();
        let (top, left) = match (&range, cursor) {
            (Some([rows, columns]), _) => (*rows.start(), *columns.start()),
            (None, Some(cell)) => {
                (cell.row, if cell.column > self.fields.len() { 1 } else { cell.column.max(1) })
            }
            (None, None) => (0, 1),
        };
        let header = change::header::<T>(block)?;
        let lines = &block.0[usize::from(header.is_some())..];
        let first_line = 1 + block.0.len() - lines.len();
        let fields = header.as_deref().unwrap_or(self.fields_in(left..=self.fields.len()));
        change::check_width(lines, first_line, fields.len())?;
        let line = |at: usize| first_line + at.min(lines.len() - 1);
        let mut writing = Writing::<T> {
            indices: self.order[top..].iter().copied().take(lines.len()).collect(),
            added: lines.len().saturating_sub(self.order.len() - top),
            fields,
            text: &|at, column| lines[at.min(lines.len() - 1)].get(column).map(String::as_str),
            place: &|at, _| say!("Line {number}", number = line(at)),
            decimal: change::decimal_mark_of::<T>(lines, fields).unwrap_or(decimal),
            is_pasted: true,
        };
        let only = |_, _| Some(lines[0][0].as_str());
        if lines.len() == 1 && self.selects_many() && self.selection.row_count() > 0 {
            writing.indices = self.selected_indices();
            writing.added = 0;
        }
        if let Some([_, columns]) = range.filter(|_| block.is_one_cell()) {
            writing.fields = self.fields_in(columns);
            writing.text = &only;
        }
        writing.applied_to(&self.scenario)
    }

    /// Copies the top selected row into the others, but for its name.
    pub fn fill_down(&self) -> Result<Changed, Problems> {
        let (indices, fields) = self.selected_cells();
        let top = indices.first().map(|&index| &T::all(&self.scenario)[index]);
        let texts = Vec::from_iter(
            fields.iter().map(|&field| top.filter(|_| field != T::NAME).map(|top| top.cell(field))),
        );
        self.write(indices, fields, &|_, column| texts[column].as_deref(), Mark::Point)
    }

    /// Gives the selected cells their defaults. A name has none, and stays.
    pub fn clear_cells(&self) -> Result<Changed, Problems> {
        let (indices, fields) = self.selected_cells();
        self.write(indices, fields, &|_, column| (fields[column] != T::NAME).then_some(""), Mark::Point)
    }

    fn write<'a>(
        &self,
        indices: Vec<usize>,
        fields: &[T::Field],
        text: &dyn Fn(usize, usize) -> Option<&'a str>,
        decimal: Mark,
    ) -> Result<Changed, Problems> {
        let place = &|_, name: &str| name.to_owned();
        Writing::<T> { indices, added: 0, fields, text, place, decimal, is_pasted: false }
            .applied_to(&self.scenario)
    }

    /// Sets a field in every selected row. An empty text gives it its default.
    pub fn set_field(&self, field: T::Field, text: &str, decimal: Mark) -> Result<Changed, Problems> {
        self.write(self.selected_indices(), &[field], &|_, _| Some(text.trim()), decimal)
    }

    pub fn add_labels(&self, text: &str) -> Result<Changed, Problems> {
        let labels = parse_labels(text)?;
        self.change_selected(&|scenario, indices| {
            indices
                .iter()
                .for_each(|&index| scenario.row_mut::<T>(index).labels_mut().extend(labels.clone()));
        })
    }

    pub fn delete_selected(&self) -> Result<Changed, Problems> {
        self.change_selected(&Scenario::remove_all::<T>)
    }

    fn change_selected(&self, change: &dyn Fn(&mut Scenario, &[usize])) -> Result<Changed, Problems> {
        let indices = self.selected_indices();
        let mut scenario = Scenario::clone(&self.scenario);
        change(&mut scenario, &indices);
        Ok(Changed { scenario: scenario.validated_since(&self.scenario)?, rows: indices.len(), added: 0 })
    }

    /// The scenario with all of these rows, hidden or not, in the order of the sort.
    pub fn reordered(&self) -> Changed {
        let rows = T::all(&self.scenario);
        let mut order: Vec<usize> = (0..rows.len()).collect();
        self.sort.inspect(|sort| sort.arrange(rows, &mut order));
        let mut scenario = Scenario::clone(&self.scenario);
        *T::rows(&mut scenario) = order.into_iter().map(|index| rows[index].clone()).collect();
        Changed { scenario, rows: rows.len(), added: 0 }
    }
}
