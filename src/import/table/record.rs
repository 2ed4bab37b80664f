//! One row's cells as a machine or a task.

use super::cells;
use super::date::Date;
use super::field::{Holds, Shape};
use super::grid::{Cell, Row};
use super::layout::Column;
use crate::base::problem::Problem;
use crate::base::spelling::{Amount, Dimension, Mark, Spelling};
use crate::base::words::quoted;
use crate::base::{limits, number};
use crate::scenario::rule::{Condition, Operator, Rule, Test};
use crate::scenario::{Labels, Machine, Scenario, Task};
use std::collections::BTreeMap;
use std::rc::Rc;

const ABOVE_ZERO: [&str; 5] = ["speed", "bandwidth", "deadline", "priority", "value"];
const WHOLE: [&str; 3] = ["count", "slots", "priority"];

/// The cells of a row, read but not yet given to a machine or a task.
#[derive(Default)]
pub(super) struct Record {
    pub name: String,
    kind: Option<String>,
    pub amounts: Vec<(&'static str, Amount)>,
    /// The fields whose amount is a date.
    pub dates: Vec<&'static str>,
    lists: BTreeMap<&'static str, Vec<String>>,
    maps: BTreeMap<&'static str, BTreeMap<String, f64>>,
    labels: Labels,
    /// A scenario whose one row has the fields that its reader had to read.
    written: Option<Scenario>,
}

impl Column {
    /// The cell's number in the scenario's unit.
    pub(crate) fn amount(&self, cell: Cell) -> Result<Amount, Problem> {
        let spelling = self.spelling().unwrap_or(PLAIN);
        let decimal = if cell.is_number { Some(Mark::Point) } else { spelling.decimal };
        let read = |decimal| checked(self.field.name, cell.text, Spelling { decimal, ..spelling });
        read(decimal).map_err(|problem| {
            let lacks_mark = decimal.is_none() && read(Some(Mark::Point)).err().as_ref() != Some(&problem);
            if self.is_in_dialog && lacks_mark {
                Problem { remedy: say!("Choose the decimal mark"), ..problem }
            } else {
                problem
            }
        })
    }
}

const PLAIN: Spelling = Spelling { dimension: Dimension::Plain, unit: None, decimal: Some(Mark::Point) };

fn checked(field: &str, text: &str, spelling: Spelling) -> Result<Amount, Problem> {
    // An apostrophe in front makes a spreadsheet keep a number as text.
    let amount = spelling.read(text.strip_prefix('\'').unwrap_or(text))?;
    let refuse = |cause: String, remedy: String| Err(Problem::new(say!("the cell"), cause, remedy));
    match amount.value {
        ..0.0 => refuse(
            say!("{text} is negative", text = quoted(text)),
            say!("Use 0 or more, or leave the cell empty"),
        ),
        0.0 if ABOVE_ZERO.contains(&field) => refuse(
            say!("{text} cannot be the {field}", text = quoted(text), field),
            say!("Use a number above 0, or leave the cell empty"),
        ),
        value if value > limits::LARGEST_NUMBER => {
            refuse(say!("{text} is above the limit of 1e30", text = quoted(text)), say!("Use a larger unit"))
        }
        value if WHOLE.contains(&field) => number::whole(value).map(|_| amount),
        _ => Ok(amount),
    }
}

impl Record {
    /// `keys` has each column's label key. A failure has the column as its place.
    pub(super) fn read(row: Row, holds: Holds, columns: &[Column], keys: &[String]) -> Result<Self, Problem> {
        let mut record = Self::default();
        let mut written = String::new();
        for column in columns.iter().take(row.width) {
            let cell = row.cell(column.index);
            if !cell.text.is_empty() {
                record.take(column, &keys[column.index], cell, &mut written).map_err(|problem| Problem {
                    place: say!("column {column}", column = quoted(&column.heading)),
                    ..problem
                })?;
            }
        }
        if !written.is_empty() {
            // Some fields are checked against the count.
            written += &verbatim!(format!(r#", "count": {}"#, record.get("count").unwrap_or(1.0)));
            let text = format!(r#"{{"version": 1, "{}s": [{{"name": "row"{written}}}]}}"#, holds.key());
            record.written = Some(Scenario::from_json(&text).map_err(|problems| {
                let first = problems.listed()[0].clone();
                Problem {
                    place: first
                        .place
                        .split_once('.')
                        .map_or_else(|| say!("the cells"), |(_, field)| field.to_owned()),
                    ..first
                }
            })?);
        }
        Ok(record)
    }

    fn take(&mut self, column: &Column, key: &str, cell: Cell, written: &mut String) -> Result<(), Problem> {
        let field = column.field.name;
        match column.field.shape {
            Shape::Ignored => {}
            Shape::Label => drop(self.labels.insert(key.to_owned(), cells::text(cell.text).into_owned())),
            Shape::Text if field == "name" => self.name = cells::text(cell.text).into_owned(),
            Shape::Text => self.kind = Some(cells::text(cell.text).into_owned()),
            _ if cells::is_missing(cell.text) => {}
            Shape::Moment if let Some(date) = Date::new(cell.text) => {
                self.amounts
                    .push((field, Amount { value: date.seconds(column.date_order)?, ..Amount::default() }));
                self.dates.push(field);
            }
            Shape::Amount(_) | Shape::Moment => self.amounts.push((field, column.amount(cell)?)),
            Shape::List => drop(self.lists.insert(field, cells::list(cell.text)?)),
            Shape::Pairs if field == "labels" => self.labels.extend(cells::pairs(cell.text)?),
            Shape::Pairs => {
                let spelling = Spelling {
                    dimension: if field == "times" { Dimension::Time } else { Dimension::Plain },
                    ..PLAIN
                };
                for (key, text) in cells::pairs(cell.text)? {
                    self.maps.entry(field).or_default().insert(key, checked("", &text, spelling)?.value);
                }
            }
            Shape::Written => *written += &format!(r#", "{field}": {}"#, cells::written(field, cell.text)?),
        }
        Ok(())
    }

    pub(super) fn get(&self, field: &str) -> Option<f64> {
        self.amounts.iter().find(|(name, _)| *name == field).map(|(_, amount)| amount.value)
    }

    fn extras(&mut self, field: &str) -> BTreeMap<String, f64> {
        let mut extras = self.maps.remove(field).unwrap_or_default();
        let gpus = self
            .get("gpus")
            .map(|count| count * self.get("gpu-share").unwrap_or(1.0))
            .or(self.get("gpu-share"));
        extras.extend(gpus.filter(|&gpus| gpus > 0.0).map(|gpus| ("gpu".into(), gpus)));
        extras
    }

    pub(super) fn machine(mut self) -> Machine {
        let written = self.written.take().and_then(|mut scenario| scenario.machines.pop());
        let base = written.map_or_else(Machine::default, Rc::unwrap_or_clone);
        Machine {
            count: self.get("count").map_or(base.count, |count| count as u32),
            speed: self.get("speed").unwrap_or(base.speed),
            price: self.get("price").unwrap_or(base.price),
            cores: self.get("cores").unwrap_or(base.cores),
            memory: self.get("memory"),
            bandwidth: self.get("bandwidth"),
            slots: self.get("slots").map(|slots| slots as u32),
            startup: self.get("startup").unwrap_or(base.startup),
            billing: self.get("billing").unwrap_or(base.billing),
            resources: self.extras("resources"),
            name: self.name,
            labels: self.labels,
            ..base
        }
    }

    /// An arrival that is a date counts from `origin`.
    pub(super) fn task(mut self, origin: f64) -> Result<Task, Problem> {
        let written = self.written.take().and_then(|mut scenario| scenario.tasks.pop());
        let mut base = written.map_or_else(Task::default, Rc::unwrap_or_clone);
        if let Some(models) = self.lists.remove("gpu-models") {
            let test = Test::One(Condition::new("model", Operator::In, models)?);
            base.rules.push(Rule { test, prefer: false, weight: 1.0 });
        }
        let arrival = self.get("arrival").unwrap_or(0.0);
        let deadline = if self.dates.contains(&"deadline") {
            self.between("arrival", "deadline")?
        } else {
            self.get("deadline")
        };
        Ok(Task {
            count: self.get("count").map_or(base.count, |count| count as u32),
            work: self.get("work").or(self.between("start", "end")?),
            cores: self.get("cores").unwrap_or(base.cores),
            memory: self.get("memory").unwrap_or(base.memory),
            size: self.get("size").unwrap_or(base.size),
            arrival: if self.dates.contains(&"arrival") { arrival - origin } else { arrival },
            deadline,
            priority: self.get("priority").map_or(base.priority, |priority| priority as u32),
            value: self.get("value").unwrap_or(base.value),
            needs: self.extras("needs"),
            times: self.maps.remove("times").unwrap_or_default(),
            after: self.lists.remove("after").unwrap_or_default(),
            kind: self.kind.unwrap_or_else(|| base.kind.clone()),
            name: self.name,
            labels: self.labels,
            ..base
        })
    }

    fn between(&self, from: &str, to: &str) -> Result<Option<f64>, Problem> {
        let refuse = |cause: String, remedy: String| Err(Problem::new(say!("the {to}", to), cause, remedy));
        let (first, last) = (self.get(from), self.get(to));
        let both_count = to == "deadline" || (first.is_some() && last.is_some());
        match first.zip(last) {
            _ if both_count && self.dates.contains(&from) != self.dates.contains(&to) => refuse(
                say!("only one of {from} and {to} is a date", from, to),
                say!("Write both as dates, or both as seconds"),
            ),
            Some((first, last)) if last < first => {
                refuse(say!("it is before the {from}", from), say!("Correct one of them"))
            }
            times => Ok(times.map(|(first, last)| last - first)),
        }
    }
}
