//! A whole table as machines or tasks, with a note for everything that was skipped or assumed.

use super::cells::{self, one_line};
use super::date::Date;
use super::field::{Holds, Shape};
use super::grid::Row;
use super::layout::Column;
use super::record::Record;
use super::tally::{Cause, Tally};
use super::{Table, TableOptions};
use crate::base::limits;
use crate::base::number::{equal, exact};
use crate::base::problem::{Problem, Problems};
use crate::base::words::{all_of, grouped, quoted};
use crate::import::imported::Imported;
use crate::scenario::{FreshNames, Scenario};
use std::rc::Rc;

/// A label takes about this much besides its text, which has a budget of its own.
const LABEL_BYTES: usize = 100;
const MOST_HEADINGS_NAMED: usize = 4;

/// Why a file gives no rows.
pub(crate) struct Refusal {
    pub problems: Problems,
    /// They lie in rows of a table, which could be skipped.
    pub has_bad_rows: bool,
}

impl<P: Into<Problems>> From<P> for Refusal {
    fn from(problems: P) -> Self {
        Self { problems: problems.into(), has_bad_rows: false }
    }
}

struct Conversion<'a> {
    table: &'a Table,
    holds: Holds,
    columns: &'a [Column],
    keys: Vec<String>,
    /// The earliest arrival that is a date.
    origin: Option<f64>,
    currency: Option<String>,
    names: FreshNames,
    tally: Tally,
    scenario: Scenario,
}

impl Table {
    pub(in crate::import) fn import(&self, options: &TableOptions) -> Result<Imported, Refusal> {
        let holds = self.holds(options).ok_or_else(|| {
            let remedy = if options.is_in_dialog {
                say!("Say which it holds, or head a column speed, price or work")
            } else {
                say!(
                    "Say which it holds (--as machines or --as tasks), or head a column speed, price or work"
                )
            };
            Problem::new(say!("the table"), say!("it could hold machines or tasks"), remedy)
        })?;
        if holds == Holds::Nothing {
            return Ok(Imported { notes: vec![say!("Left out.")], ..Imported::default() });
        }
        let columns = self.columns(holds, options)?;
        self.check_label_memory(&columns, options)?;
        let find = |name: &str| columns.iter().find(|column| column.field.name == name);
        let dates = find("arrival").into_iter().flat_map(|column| {
            self.data()
                .filter_map(|row| Date::new(row.cell(column.index).text)?.seconds(column.date_order).ok())
        });
        let mut conversion = Conversion {
            table: self,
            holds,
            columns: &columns,
            keys: columns.iter().map(Column::label_key).collect(),
            origin: dates.reduce(f64::min),
            currency: find("price").and_then(|column| column.meaning.currency.clone()),
            names: FreshNames::default(),
            tally: Tally::default(),
            scenario: Scenario { name: self.title.clone(), ..Scenario::default() },
        };
        conversion
            .take_rows(options.skips_bad_rows)
            .map_err(|problems| Refusal { problems, has_bad_rows: true })?;
        Ok(conversion.finish()?)
    }

    /// Every row gets its own copy of each heading, so a small file could ask for a great deal.
    fn check_label_memory(&self, columns: &[Column], options: &TableOptions) -> Result<(), Problem> {
        let mut bytes = 0_u64;
        for column in columns.iter().filter(|column| column.field.shape == Shape::Label) {
            let filled = self.data().filter(|row| !row.cell(column.index).text.is_empty()).count();
            bytes += filled as u64 * (column.heading.len() + LABEL_BYTES) as u64;
        }
        if bytes > 2 * limits::FILE_BYTES as u64 {
            let remedy = if options.is_in_dialog {
                say!("Ignore the columns that you do not need")
            } else {
                say!("Ignore the columns that you do not need (--column HEADING=ignore)")
            };
            return Err(Problem::new(
                say!("the table"),
                say!("its labels would take more than the limit of 512 MB"),
                remedy,
            ));
        }
        Ok(())
    }
}

impl Conversion<'_> {
    fn column(&self, field: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.field.name == field)
    }

    fn take_rows(&mut self, skips_bad_rows: bool) -> Result<(), Problems> {
        let table = self.table;
        let is_remark = |row: &Row| table.headings.len() > 1 && row.filled().count() == 1;
        let is_footnote = |row: &Row| is_remark(row) && row.filled().all(|text| text.contains([' ', ':']));
        let body = table.data().len() - table.data().rev().take_while(is_footnote).count();
        let has_prices = self
            .column("price")
            .is_some_and(|price| table.data().any(|row| !row.cell(price.index).text.is_empty()));
        let mut problems = Problems::default();
        for (index, row) in table.data().enumerate() {
            let price = self.column("price").map(|column| row.cell(column.index).text);
            let skip = match row {
                _ if index >= body || (is_remark(&row) && row.cell(0).text.starts_with('#')) => {
                    Some(Cause::OnlyRemark)
                }
                _ if table.header().is_some_and(|header| header.texts().eq(row.texts())) => {
                    Some(Cause::RepeatedHeader)
                }
                _ if index + 1 == body && self.is_total(row, body) => Some(Cause::Totals),
                // Reading these as 0 would make them the bargain of every plan.
                _ if has_prices
                    && row.width <= self.columns.len()
                    && price.is_some_and(cells::is_missing) =>
                {
                    Some(Cause::NoPrice)
                }
                _ => None,
            };
            if let Some(cause) = skip {
                self.tally.add(cause, || table.place(row));
            } else if let Err(problem) = self.take_row(row, index + 1) {
                let problem =
                    Problem { place: format!("{}, {}", table.place(row), problem.place), ..problem };
                if skips_bad_rows {
                    self.tally.add(Cause::Unreadable, || format!("{}: {}", problem.place, problem.cause));
                } else {
                    problems.push(problem);
                }
            }
        }
        problems.or(())
    }

    /// A task may be named "total", so the numbers have to agree too.
    fn is_total(&self, last: Row, body: usize) -> bool {
        let says_total = last.filled().any(|text| {
            ["total", "totals", verbatim!("grand total"), "sum"]
                .contains(&text.trim_end_matches(':').to_lowercase().as_str())
        });
        let is_sum = |column: &Column| {
            let value = |row: Row| column.amount(row.cell(column.index)).map(|amount| amount.value).ok();
            value(last).map(|total| equal(total, self.table.data().take(body - 1).filter_map(value).sum()))
        };
        let mut sums = self.columns.iter().filter(|column| column.spelling().is_some()).filter_map(is_sum);
        // An exported table has a count in every row, which a total would not leave at 1.
        let is_one_row = self.column("count").is_some_and(|count| last.cell(count.index).text == "1");
        says_total && body > 1 && !is_one_row && sums.clone().next().is_none_or(|_| sums.any(|is_sum| is_sum))
    }

    fn take_row(&mut self, row: Row, number: usize) -> Result<(), Problem> {
        let table = self.table;
        if row.width > self.columns.len() {
            let cause = say!(
                "it lies beyond the table's {count} column" | "it lies beyond the table's {count} columns",
                count = self.columns.len()
            );
            let remedy = say!("Give it a heading, or put quotes around a cell that holds the delimiter");
            return Err(Problem::new(say!("cell {number}", number = row.width), cause, remedy));
        }
        let mut record = Record::read(row, self.holds, self.columns, &self.keys)?;
        if let Some(currency) = record.amounts.iter().find_map(|(_, amount)| amount.currency) {
            let earlier = self.currency.get_or_insert_with(|| currency.into());
            if earlier != currency && crate::base::spelling::split_currency(earlier).0 != Some(currency) {
                let cause = say!("it is in {currency}, and the others are in {earlier}", currency, earlier);
                return Err(Problem::new(say!("the price"), cause, say!("Convert them to one currency")));
            }
        }
        if self.origin.is_some() && record.get("arrival").is_some() && !record.dates.contains(&"arrival") {
            return Err(Problem::new(
                say!("the arrival"),
                say!("it is not a date, and others are"),
                say!("Write them all alike"),
            ));
        }
        if record.name.chars().nth(limits::NAME_CHARACTERS).is_some() {
            let cause =
                say!("it is longer than the limit of {limit} characters", limit = limits::NAME_CHARACTERS);
            return Err(Problem::new(say!("the name"), cause, say!("Shorten it")));
        }
        self.note_assumptions(row, &record);
        let is_unnamed = record.name.trim().is_empty();
        let wanted = if is_unnamed {
            format!("{}-{number}", self.holds.key())
        } else {
            std::mem::take(&mut record.name)
        };
        record.name = self.names.take(&wanted, record.get("count").map_or(1, |count| count as u32));
        if is_unnamed {
            self.tally.add(Cause::NoName, || table.place(row));
        } else if record.name != wanted {
            self.tally.add(Cause::NameTaken, || {
                say!("{place}, now {name}", place = table.place(row), name = quoted(&record.name))
            });
        }
        if self.holds == Holds::Machines {
            self.scenario.machines.push(Rc::new(record.machine()));
        } else {
            let task = record.task(self.origin.unwrap_or(0.0))?;
            if task.is_service() {
                self.tally.add(Cause::NoWork, || table.place(row));
            }
            self.scenario.tasks.push(Rc::new(task));
        }
        Ok(())
    }

    fn note_assumptions(&mut self, row: Row, record: &Record) {
        let table = self.table;
        for column in self.columns.iter().filter(|column| column.spelling().is_some()) {
            let field = column.field.name;
            let text = row.cell(column.index).text;
            let first = || format!("{}: {}", table.place(row), quoted(&one_line(text)));
            match record.amounts.iter().find(|(name, _)| *name == field) {
                Some((_, amount)) if amount.has_remark => {
                    self.tally.add(Cause::MoreWords(field), first);
                }
                Some((_, amount))
                    if amount.unit.or(column.meaning.unit).is_some_and(|unit| unit.is_loose()) =>
                {
                    self.tally.add(Cause::LooseMemory, first);
                }
                None if field == "speed" || field == "cores" => {
                    self.tally.add(Cause::TakenAsOne(field), || table.place(row));
                }
                _ => {}
            }
        }
    }

    /// Whether every arrival is a bare number that, counted in days from 1900, falls between 1990 and 2050.
    fn has_day_numbers(&self) -> bool {
        let is_day_number = |row: Row, column: &Column| {
            let amount = column.amount(row.cell(column.index));
            amount.is_ok_and(|amount| amount.unit.is_none() && (32_874.0..54_789.0).contains(&amount.value))
        };
        let bare = self.column("arrival").filter(|column| column.meaning.unit.is_none());
        bare.is_some_and(|column| self.table.data().all(|row| is_day_number(row, column)))
    }

    fn finish(mut self) -> Result<Imported, Problem> {
        let rows = self.table.data().len();
        let taken = self.scenario.machines.len() + self.scenario.tasks.len();
        let holds_machines = self.holds == Holds::Machines;
        if taken == 0 {
            let cause = if holds_machines {
                say!("it has no row that gives a machine")
            } else {
                say!("it has no row that gives a task")
            };
            let advice = self.tally.notes().chain([say!("Put one row for each under the header")]);
            return Err(Problem::new(say!("the table"), cause, advice.collect::<Vec<_>>().join(" ")));
        }
        let skipped = grouped(rows - taken);
        let taken = grouped(taken);
        let rows = say!("{count} row" | "{count} rows", count = rows);
        let mut imported = Imported::default();
        imported.notes.push(if holds_machines {
            say!("Read {rows} as machines: {taken} taken, {skipped} skipped.", rows, taken, skipped)
        } else {
            say!("Read {rows} as tasks: {taken} taken, {skipped} skipped.", rows, taken, skipped)
        });
        imported.notes.extend(self.tally.notes());
        imported.notes.extend(self.table.notes.iter().cloned());
        imported.notes.extend(self.origin.map(|_| say!("Arrivals count from the earliest date.")));
        if self.has_day_numbers() {
            imported.warn(say!(
                "Warning: the arrivals were read as seconds, but they look like the day numbers that a spreadsheet \
                 keeps for dates. If they are, format that column as dates and save it again."
            ));
        }
        self.columns.iter().for_each(|column| note_doubts(column, &mut imported));
        imported.columns = vec![describe(self.columns)];
        if let Some(currency) = self.currency {
            self.scenario.currency = currency;
        }
        Ok(Imported { scenario: self.scenario, ..imported })
    }
}

fn note_doubts(column: &Column, imported: &mut Imported) {
    let heading = quoted(&column.heading);
    if let Some(words) = &column.meaning.unread {
        imported.warn(say!(
            "Warning: {words} in {heading} is no known unit, and was passed over.",
            words = quoted(words),
            heading
        ));
    }
    if let Some(text) = &column.doubtful
        && let Some(Ok(amount)) = column.spelling().map(|spelling| spelling.read(text))
    {
        imported.notes.push(say!(
            "Read {text} in {heading} as {value}; the other decimal mark would change that.",
            text = quoted(text),
            heading,
            value = exact(amount.value)
        ));
    }
}

/// For the command line, where there is no preview.
pub(crate) fn describe(columns: &[Column]) -> String {
    let own_field = |column: &Column| {
        let heading = quoted(&column.heading);
        let field = column.field.name;
        match column.meaning.unit {
            Some(unit) => say!("{heading} as {field} ({unit})", heading, field, unit = unit.name),
            None => say!("{heading} as {field}", heading, field),
        }
    };
    let shared = |shape: Shape| {
        let alike = columns.iter().filter(|column| column.field.shape == shape);
        let headings: Vec<String> = alike.map(|column| quoted(&column.heading)).collect();
        match headings.len() {
            0 => None,
            1..=MOST_HEADINGS_NAMED => Some(all_of(&headings)),
            count => Some(say!("{count} other columns", count)),
        }
    };
    let mut parts: Vec<String> =
        columns.iter().filter(|column| !column.field.is_shared()).map(own_field).collect();
    parts.extend(shared(Shape::Label).map(|columns| say!("{columns} as labels", columns)));
    parts.extend(shared(Shape::Ignored).map(|columns| say!("{columns} as nothing", columns)));
    say!("Columns: {columns}.", columns = parts.join("; "))
}
