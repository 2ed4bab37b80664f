//! Decides what a table holds and how each column is read: the user's choices first, then the headings.

use super::date::{Order, usual_order};
use super::field::{Field, Holds, IGNORED, LABEL, Shape};
use super::header::{SAMPLE_ROWS, is_amount};
use super::heading::{Heading, LABEL_PREFIX, Meaning};
use super::{ColumnChoice, Table, TableOptions};
use crate::base::problem::Problem;
use crate::base::spelling::{Mark, Spelling};
use crate::base::words::{choose_from, quoted};

pub(crate) struct Column {
    pub index: usize,
    pub heading: String,
    pub field: &'static Field,
    pub meaning: Meaning,
    pub decimal: Option<Mark>,
    pub(super) date_order: Option<Order>,
    pub(super) is_in_dialog: bool,
    /// The first number that could be read in two ways, if nothing in the file settles it.
    pub doubtful: Option<String>,
}

impl Column {
    pub(crate) fn spelling(&self) -> Option<Spelling> {
        Some(Spelling { dimension: self.field.dimension()?, unit: self.meaning.unit, decimal: self.decimal })
    }

    /// Lower case, so that the case of a header makes no difference.
    pub(super) fn label_key(&self) -> String {
        self.heading.strip_prefix(LABEL_PREFIX).map_or_else(|| self.heading.to_lowercase(), str::to_owned)
    }
}

impl Table {
    /// `None` if the headings fit machines and tasks equally well.
    pub(super) fn guess_holds(&self) -> Option<Holds> {
        let headings: Vec<Heading> = self.headings.iter().map(|text| Heading::new(text)).collect();
        let score = |holds: Holds, other: Holds| {
            let weight = |field: &Field| {
                let names = |heading: &&Heading| heading.meaning(field).is_some();
                let mut named = headings.iter().filter(names);
                match field.name {
                    "name" => {
                        2 * usize::from(
                            named.any(|heading| heading.meaning(&other.own_fields()[0]).is_none()),
                        )
                    }
                    "speed" | "price" | "work" => 3 * named.take(1).count(),
                    _ => named.take(1).count(),
                }
            };
            holds.own_fields().iter().map(weight).sum::<usize>()
        };
        match score(Holds::Machines, Holds::Tasks).cmp(&score(Holds::Tasks, Holds::Machines)) {
            std::cmp::Ordering::Greater => Some(Holds::Machines),
            std::cmp::Ordering::Less => Some(Holds::Tasks),
            // A list of job sizes.
            std::cmp::Ordering::Equal => (self.headings.len() == 1).then_some(Holds::Tasks),
        }
    }

    pub(in crate::import) fn columns(
        &self,
        holds: Holds,
        options: &TableOptions,
    ) -> Result<Vec<Column>, Problem> {
        let headings: Vec<Heading> = self.headings.iter().map(|text| Heading::new(text)).collect();
        let mut fields: Vec<Option<(&'static Field, Meaning)>> = vec![None; headings.len()];
        for choice in &options.columns {
            let Some(index) = self.column_named(&choice.heading) else { continue };
            fields[index] = Some(chosen(holds, choice, &headings[index])?);
        }
        let is_chosen = |name: &str| fields.iter().any(|field| is_read_as(field, name));
        let has_own_work = is_chosen("start") && is_chosen("end");
        for field in holds.fields().filter(|field| !field.is_shared()) {
            let mut taken = (0..fields.len()).filter(|&index| is_read_as(&fields[index], field.name));
            match (taken.next(), taken.next()) {
                (Some(first), Some(second)) => {
                    let first = quoted(&self.headings[first]);
                    let second = quoted(&self.headings[second]);
                    let cause = say!(
                        "both {first} and {second} are read as {field}",
                        first,
                        second,
                        field = field.name
                    );
                    return Err(Problem::new(
                        say!("the columns"),
                        cause,
                        say!("Read one of them as something else"),
                    ));
                }
                (Some(_), None) => {}
                (None, _) if field.name == "work" && has_own_work => {}
                (None, _) => {
                    let free = (0..fields.len()).filter(|&index| fields[index].is_none());
                    let named = free.filter_map(|index| Some((index, headings[index].meaning(field)?)));
                    let fitting = named.filter(|(index, meaning)| self.suits(*index, field, meaning));
                    if let Some((index, meaning)) = fitting.min_by_key(|(_, meaning)| meaning.doubt) {
                        fields[index] = Some((field, meaning));
                    }
                }
            }
        }
        // Start and end only serve to give the work.
        let has = |name: &str| fields.iter().any(|field| is_read_as(field, name));
        if has("work") || !has("start") || !has("end") {
            fields
                .iter_mut()
                .filter(|field| is_read_as(field, "start") || is_read_as(field, "end"))
                .for_each(|field| *field = Some((&LABEL, Meaning::default())));
        }
        if !has_own_work || self.knows_headings {
            self.guess_by_content(holds, &mut fields);
        }
        let column = |(index, field): (usize, Option<(&'static Field, Meaning)>)| {
            let is_unnamed = self.header().is_some_and(|header| header.cell(index).text.is_empty());
            let (field, meaning) =
                field.unwrap_or((if is_unnamed { &IGNORED } else { &LABEL }, Meaning::default()));
            Column {
                index,
                heading: self.headings[index].clone(),
                field,
                meaning,
                decimal: None,
                date_order: None,
                is_in_dialog: options.is_in_dialog,
                doubtful: None,
            }
        };
        let mut columns: Vec<Column> = fields.into_iter().enumerate().map(column).collect();
        self.settle_decimals(&mut columns, options.decimal);
        let moments = columns.iter().filter(|column| column.field.shape == Shape::Moment);
        let date_order =
            usual_order(moments.flat_map(|column| self.data().map(|row| row.cell(column.index).text)));
        columns.iter_mut().for_each(|column| column.date_order = date_order);
        Ok(columns)
    }

    fn samples(&self, column: usize) -> impl Iterator<Item = &str> {
        self.data().take(SAMPLE_ROWS).map(move |row| row.cell(column).text).filter(|text| !text.is_empty())
    }

    /// A column headed `CPU` may well hold `Xeon`. Only a field's own name is believed over the cells.
    fn suits(&self, column: usize, field: &Field, meaning: &Meaning) -> bool {
        let Shape::Amount(dimension) = field.shape else { return true };
        let spelling = Spelling { dimension, unit: None, decimal: Some(Mark::Point) };
        let mut cells = self.samples(column).filter(|text| !super::cells::is_missing(text)).peekable();
        meaning.is_own_name()
            || cells.peek().is_none()
            || cells.any(|text| text.contains(':') || spelling.read(text).is_ok())
    }

    /// Without a header, or with one that names nothing, the first text is the name and the numbers come in
    /// the editor's order.
    fn guess_by_content(&self, holds: Holds, fields: &mut [Option<(&'static Field, Meaning)>]) {
        let holds_amounts = |column: usize| self.samples(column).next().is_some_and(is_amount);
        let leading = if holds == Holds::Machines { 3 } else { 2 };
        for field in holds.own_fields().iter().take(if self.knows_headings { 1 } else { leading }) {
            let wants_amounts = field.dimension().is_some();
            let is_label = |column: usize| self.headings[column].starts_with(LABEL_PREFIX);
            let fits = |&column: &usize| {
                fields[column].is_none()
                    && !is_label(column)
                    && self.samples(column).next().is_some()
                    && holds_amounts(column) == wants_amounts
            };
            // Under a known header, only the first column is taken for the name.
            let candidates = 0..if self.knows_headings { fields.len().min(1) } else { fields.len() };
            if let Some(column) = candidates.into_iter().find(fits)
                && !fields.iter().any(|other| is_read_as(other, field.name))
            {
                fields[column] = Some((field, Heading::new(&self.headings[column]).bracket_as(field)));
            }
        }
    }
}

fn is_read_as(column: &Option<(&'static Field, Meaning)>, name: &str) -> bool {
    column.as_ref().is_some_and(|(field, _)| field.name == name)
}

fn chosen(
    holds: Holds,
    choice: &ColumnChoice,
    heading: &Heading,
) -> Result<(&'static Field, Meaning), Problem> {
    let place = say!("column {column}", column = quoted(&choice.heading));
    let field =
        holds.fields().find(|field| field.name.eq_ignore_ascii_case(&choice.field)).ok_or_else(|| {
            let names: Vec<&str> = holds.fields().map(|field| field.name).collect();
            let field = quoted(&choice.field);
            let cause = match holds {
                Holds::Machines => say!("a machine has no field {field}", field),
                _ => say!("a task has no field {field}", field),
            };
            Problem::new(&place, cause, choose_from(&choice.field, &names))
        })?;
    let mut meaning = heading.meaning(field).unwrap_or_else(|| heading.bracket_as(field));
    if let Some(written) = &choice.unit {
        let unit = field.dimension().and_then(|dimension| dimension.unit(written)).ok_or_else(|| {
            let units = field.dimension().map_or(&[][..], |dimension| dimension.units());
            let names: Vec<&str> = units.iter().map(|unit| unit.name).collect();
            let remedy = if names.is_empty() {
                say!("Leave the unit out")
            } else {
                say!("Use {units}", units = crate::base::words::any_of(&names))
            };
            Problem::new(
                &place,
                say!("{unit} is no unit of {field}", unit = quoted(written), field = field.name),
                remedy,
            )
        })?;
        meaning.unit = Some(unit);
        meaning.unread = None;
    }
    Ok((field, meaning))
}
