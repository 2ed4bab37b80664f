//! A whole table as machines or tasks, with a note for everything that was skipped or assumed.

use super::cells::one_line;
use super::column::{Column, find, gives_work};
use super::field::{Holds, Shape};
use super::grid::Row;
use super::record::Record;
use super::skips::Skips;
use super::tally::{Cause, Tally};
use super::{Table, TableOptions, references};
use crate::base::limits;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{grouped, quoted};
use crate::import::imported::{Imported, Recording};
use crate::import::own_machines::OwnMachines;
use crate::scenario::{FreshNames, Machine, Scenario};
use std::rc::Rc;

/// A label takes about this much besides its text, which has a budget of its own.
const LABEL_BYTES: usize = 100;
/// A table of more rows is searched for a bad cell before any task takes memory.
const MANY_ROWS: usize = 100_000;
const MOST_BAD_ROWS: usize = 100;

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
    origin: Option<f64>,
    is_log: bool,
    records_waits: bool,
    has_work: bool,
    /// No row is kept, since the table will most likely be refused.
    is_only_checking: bool,
    currency: Option<String>,
    names: FreshNames,
    tally: Tally,
    scenario: Scenario,
}

impl Table {
    pub(in crate::import) fn import(&self, options: &TableOptions) -> Result<Imported, Refusal> {
        let holds = self.holds(options).ok_or_else(|| super::asking::which_rows(options))?;
        if holds == Holds::Nothing {
            return Ok(Imported { notes: vec![say!("Left out.")], ..Imported::default() });
        }
        let columns = self.columns(holds, options)?;
        self.ask(holds, &columns, options)?;
        let skips = Skips::new(self, &columns);
        self.check_counts(holds, &columns, &skips)?;
        self.check_label_memory(&columns, options)?;
        let origin = self.origin(holds, &columns);
        let cell_of = |field: &str| find(&columns, field).map(|column| column.index);
        let conversion = |is_only_checking| Conversion {
            table: self,
            holds,
            columns: &columns,
            keys: columns.iter().map(Column::key).collect(),
            origin,
            is_log: holds == Holds::Tasks && self.is_log(),
            records_waits: self.is_log() && cell_of("start") != cell_of("arrival"),
            has_work: gives_work(&columns),
            is_only_checking,
            currency: find(&columns, "price").and_then(|column| column.meaning.currency.clone()),
            names: FreshNames::default(),
            tally: Tally::default(),
            scenario: Scenario { name: self.title.clone(), ..Scenario::default() },
        };
        let bad_rows = |problems| Refusal { problems, has_bad_rows: true };
        if !options.skips_bad_rows
            && self.data().len() > MANY_ROWS
            && let Some(first) = self.first_bad_number(&columns)
        {
            conversion(true).take_rows(first, &skips, false).map_err(bad_rows)?;
        }
        let mut conversion = conversion(false);
        conversion.take_rows(0, &skips, options.skips_bad_rows).map_err(bad_rows)?;
        let mut imported = conversion.finish()?;
        self.note_doubts(holds, &columns, options, &mut imported);
        imported.columns = self.describe(&columns, origin);
        Ok(imported)
    }

    fn first_bad_number(&self, columns: &[Column]) -> Option<usize> {
        let numeric: Vec<&Column> = columns.iter().filter(|column| column.spelling().is_some()).collect();
        self.data()
            .position(|row| row.width > self.width || numeric.iter().any(|column| column.value(row).is_err()))
    }

    fn check_counts(&self, holds: Holds, columns: &[Column], skips: &Skips) -> Result<(), Problem> {
        let machines = columns.iter().filter(|column| column.field.shape == Shape::TimeOn).count();
        let most = if holds == Holds::Machines {
            limits::MACHINES
        } else {
            limits::TASKS.min(limits::TIMES / machines.max(1))
        };
        let kept = || self.data().enumerate().filter(|&(index, row)| skips.cause(index, row).is_none());
        if self.data().len() <= most || kept().count() <= most {
            return Ok(());
        }
        let cause = say!("it has more than the limit of {limit} rows", limit = grouped(most));
        Err(Problem::new(say!("the table"), cause, say!("Leave out what is not needed, or split it")))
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
    fn take_rows(&mut self, first: usize, skips: &Skips, skips_bad_rows: bool) -> Result<(), Problems> {
        let table = self.table;
        let mut problems = Problems::default();
        for (index, row) in table.data().enumerate().skip(first) {
            if problems.listed().len() == MOST_BAD_ROWS {
                let cause = say!("the rows from here on were not checked");
                problems.push(Problem::new(table.place(row), cause, say!("Mend the others first")));
                break;
            } else if let Some(cause) = skips.cause(index, row) {
                self.tally.add(cause, || table.place(row));
            } else if let Err(problem) = self.take_row(row, index + 1) {
                let problem =
                    Problem { place: format!("{}, {}", table.place(row), problem.place), ..problem };
                if skips_bad_rows {
                    self.tally.add(Cause::Unreadable, || format!("{}: {}", problem.place, problem.cause));
                } else {
                    problems.push(problem);
                    self.is_only_checking = true;
                }
            }
        }
        problems.or(())
    }

    fn take_row(&mut self, row: Row, number: usize) -> Result<(), Problem> {
        let table = self.table;
        if row.width > table.width {
            let cause = say!(
                "it lies beyond the table's {count} column" | "it lies beyond the table's {count} columns",
                count = table.width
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
        if self.origin.is_some()
            && !self.is_log
            && record.get("arrival").is_some()
            && !record.dates.contains(&"arrival")
        {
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
        if self.is_only_checking {
            return if self.holds == Holds::Tasks {
                record.task(self.origin, self.records_waits).map(drop)
            } else {
                Ok(())
            };
        }
        self.note_assumptions(row, &record);
        let is_unnamed = record.name.trim().is_empty();
        let is_named_by_file = table.dialect_for(self.holds).is_some_and(|dialect| dialect.is_named_by_file);
        let wanted = if is_unnamed {
            format!("{}-{number}", if is_named_by_file { &table.title } else { self.holds.key() })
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
            let mut task = record.task(self.origin, self.records_waits)?;
            if self.is_log && self.has_work && task.work.is_none_or(|work| work == 0.0) {
                task.work = Some(0.0);
                self.tally.add(Cause::NeverRan, || table.place(row));
            } else if task.is_service() && self.has_work {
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

    fn finish(mut self) -> Result<Imported, Problem> {
        let rows = self.table.data().len();
        let holds_machines = self.holds == Holds::Machines;
        let taken = if holds_machines { self.scenario.machines.len() } else { self.scenario.tasks.len() };
        if taken == 0 {
            let cause = if holds_machines {
                say!("it has no row that gives a machine")
            } else {
                say!("it has no row that gives a task")
            };
            let of_dialect = self.table.dialect.iter().flat_map(|dialect| dialect.notes.clone());
            let advice =
                of_dialect.chain(self.tally.notes()).chain([say!("Put one row for each under the header")]);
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
        let dialect = self.table.dialect_for(self.holds);
        imported.notes.extend(dialect.iter().flat_map(|dialect| dialect.notes.clone()));
        imported.notes.extend(self.tally.notes());
        imported.notes.extend(self.table.notes.iter().cloned());
        imported.notes.extend(self.origin.map(|_| say!("Arrivals count from the earliest date.")));
        let tasks = &mut self.scenario.tasks;
        imported.notes.extend(references::resolve(tasks));
        imported.own =
            self.is_log.then(|| OwnMachines::of_jobs(tasks, find(self.columns, "arrival").is_some()));
        imported.recording =
            dialect.filter(|dialect| dialect.is_recorded && self.has_work).map(|_| Recording::Unknown);
        let timed =
            self.columns.iter().zip(self.keys).filter(|(column, _)| column.field.shape == Shape::TimeOn);
        self.scenario.machines.extend(timed.map(|(_, name)| Rc::new(Machine { name, ..Machine::default() })));
        if let Some(currency) = self.currency {
            self.scenario.currency = currency;
        }
        Ok(Imported { scenario: self.scenario, ..imported })
    }
}
