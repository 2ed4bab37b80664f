//! Writes many cells at once: all of them, or none.

use super::block::Block;
use super::row::GridRow;
use crate::base::problem::{Problem, Problems};
use crate::base::spelling::{Evidence, Mark, evidence};
use crate::base::words::{grouped, quoted};
use crate::scenario::{FreshNames, Scenario};
use std::rc::Rc;

/// A valid scenario, and how many of its rows were written, of which `added` are new.
#[derive(Debug)]
pub struct Changed {
    pub scenario: Scenario,
    pub rows: usize,
    pub added: usize,
}

/// The rows that are written count from 0: first those at `indices`, then the added ones.
pub(super) struct Writing<'a, 'text, T: GridRow> {
    pub indices: Vec<usize>,
    pub added: usize,
    pub fields: &'a [T::Field],
    /// By row and column. `None` leaves the cell as it is, and an empty text gives it its default.
    pub text: &'a dyn Fn(usize, usize) -> Option<&'text str>,
    /// What an error calls a row, given its name.
    pub place: &'a dyn Fn(usize, &str) -> String,
    pub decimal: Mark,
    /// A spreadsheet that writes a decimal comma means a thousand by `1.000`, which one of our boxes does not.
    pub is_pasted: bool,
}

impl<T: GridRow> Writing<'_, '_, T> {
    pub fn applied_to(mut self, old: &Scenario) -> Result<Changed, Problems> {
        let old_rows = T::all(old).len();
        if old_rows + self.added > T::MOST {
            let [total, most] = [old_rows + self.added, T::MOST].map(grouped);
            let cause = say!("{total} rows are more than the limit of {most}", total, most);
            return Err(Problem::new(say!("The paste"), cause, say!("Paste fewer rows")).into());
        }
        let mut scenario = old.clone();
        self.name_rows(&mut scenario);
        self.indices.extend(old_rows..old_rows + self.added);
        self.set_cells(&mut scenario)?;
        let names = T::all(&scenario).to_vec();
        let scenario = scenario.validated_since(old).map_err(|problems| {
            let mut placed = Problems::default();
            problems.listed().iter().for_each(|problem| placed.push(self.placed(problem, &names)));
            placed
        })?;
        Ok(Changed { scenario, rows: self.indices.len(), added: self.added })
    }

    /// Names come first and together, so that two can be swapped and other cells can refer to new ones.
    fn name_rows(&self, scenario: &mut Scenario) {
        let column = self.fields.iter().position(|&field| field == T::NAME);
        let name = |at: usize| (self.text)(at, column?);
        let renamed = |(at, &index): (usize, &usize)| {
            name(at).filter(|&name| name != T::all(scenario)[index].name()).map(|name| (index, name.into()))
        };
        let renames: Vec<(usize, String)> = self.indices.iter().enumerate().filter_map(renamed).collect();
        if !renames.is_empty() {
            scenario.rename_all::<T>(&renames);
        }
        let rows = T::rows(scenario);
        let first_added = rows.len();
        let added = (0..self.added).map(|at| name(self.indices.len() + at).unwrap_or_default());
        rows.extend(added.map(|name| Rc::new(T::fresh().named(name.into()))));
        let unnamed =
            Vec::from_iter((first_added..rows.len()).filter(|&index| rows[index].name().is_empty()));
        if !unnamed.is_empty() {
            let mut names = FreshNames::beside(&*rows);
            let stem = T::fresh();
            // The count is yet to be written, so the name must suit any.
            for index in unnamed {
                rows[index] = Rc::new(T::fresh().named(names.take(stem.name(), u32::MAX)));
            }
        }
    }

    fn set_cells(&self, scenario: &mut Scenario) -> Result<(), Problems> {
        let defaults = Vec::from_iter(self.fields.iter().map(|&field| T::default().text(field)));
        let mut problems = Problems::default();
        for (at, &index) in self.indices.iter().enumerate() {
            for (column, &field) in self.fields.iter().enumerate().filter(|&(_, &field)| field != T::NAME) {
                let Some(text) = (self.text)(at, column) else { continue };
                let has_thousands = self.is_pasted
                    && self.decimal == Mark::Comma
                    && T::spec(field).is_number
                    && evidence(text) == Evidence::Either(Mark::Point);
                let text = match text {
                    "" => defaults[column].clone(),
                    _ if has_thousands => text.replacen('.', "", 1),
                    _ => text.into(),
                };
                if let Err(problem) = scenario.set_cell::<T>(index, field, &text, self.decimal) {
                    let place = self.cell_place(at, T::all(scenario)[index].name(), field);
                    problems.push(Problem { place, ..problem });
                }
            }
            if problems.is_full() {
                break;
            }
        }
        problems.or(())
    }

    fn cell_place(&self, at: usize, name: &str, field: T::Field) -> String {
        format!("{}, {}", (self.place)(at, name), T::spec(field).label)
    }

    /// Puts the cell that was written in the place of `tasks[2].work`.
    fn placed(&self, problem: &Problem, rows: &[Rc<T>]) -> Problem {
        let place = || {
            let (index, path) = problem.place.strip_prefix(T::LIST)?.strip_prefix('[')?.split_once("].")?;
            let index: usize = index.parse().ok()?;
            let at = self.indices.iter().position(|&written| written == index)?;
            Some(self.cell_place(at, rows[index].name(), T::field_called(path.split(['.', '[']).next()?)?))
        };
        Problem { place: place().unwrap_or_else(|| problem.place.clone()), ..problem.clone() }
    }
}

/// The fields of the columns, if every cell of the first line names one and more lines follow.
pub(super) fn header<T: GridRow>(block: &Block) -> Result<Option<Vec<T::Field>>, Problem> {
    let [first, _, ..] = &block.0[..] else { return Ok(None) };
    let named = first[..width(first)].iter().map(|cell| T::field_called(cell));
    let Some(fields) = named.collect::<Option<Vec<_>>>().filter(|fields| !fields.is_empty()) else {
        return Ok(None);
    };
    match (0..fields.len()).find(|&column| fields[..column].contains(&fields[column])) {
        Some(column) => {
            let cause = say!("{field} heads two columns", field = quoted(&first[column]));
            Err(Problem::new(say!("Line {number}", number = 1), cause, say!("Keep one")))
        }
        None => Ok(Some(fields)),
    }
}

/// Without the empty cells at its end.
fn width(line: &[String]) -> usize {
    line.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

pub(super) fn check_width(lines: &[Vec<String>], first_line: usize, room: usize) -> Result<(), Problem> {
    let Some(at) = lines.iter().position(|line| width(line) > room) else { return Ok(()) };
    Err(Problem::new(
        say!("Line {number}", number = first_line + at),
        say!("it has {cells} cells, and there is room for {room}", cells = width(&lines[at]), room),
        say!("Paste further left, or in the full window, or under a first line that names the fields"),
    ))
}

/// The mark that the numbers show, if they agree on one.
pub(super) fn decimal_mark_of<T: GridRow>(lines: &[Vec<String>], fields: &[T::Field]) -> Option<Mark> {
    let cells = lines.iter().flat_map(|line| line.iter().zip(fields));
    let mut marks =
        cells.filter(|&(_, &field)| T::spec(field).is_number).filter_map(|(text, _)| match evidence(text) {
            Evidence::Sure(mark) => Some(mark),
            _ => None,
        });
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}
