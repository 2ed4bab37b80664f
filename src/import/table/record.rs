//! One row's cells as a machine or a task.

use super::cells;
use super::column::{Column, PLAIN, checked};
use super::date::between;
use super::field::{Holds, Shape};
use super::grid::Row;
use crate::base::problem::Problem;
use crate::base::spelling::{Amount, Dimension, Spelling};
use crate::base::words::quoted;
use crate::scenario::rule::{Condition, Operator, Rule, Test};
use crate::scenario::{Labels, Machine, Scenario, Task};
use std::collections::BTreeMap;
use std::rc::Rc;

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

impl Record {
    /// `keys` has each column's key. A failure has the column as its place.
    pub(super) fn read(row: Row, holds: Holds, columns: &[Column], keys: &[String]) -> Result<Self, Problem> {
        let mut record = Self::default();
        let mut written = String::new();
        for (column, key) in columns.iter().zip(keys) {
            if !row.text(column.index).is_empty() {
                record.take(column, key, row, &mut written).map_err(|problem| Problem {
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

    fn take(&mut self, column: &Column, key: &str, row: Row, written: &mut String) -> Result<(), Problem> {
        let cell = row.cell(column.index);
        let field = column.field.name;
        match column.field.shape {
            Shape::Ignored => {}
            Shape::Label => drop(self.labels.insert(key.to_owned(), cells::text(cell.text).into_owned())),
            Shape::Text if field == "name" => self.name = cells::text(cell.text).into_owned(),
            Shape::Text => self.kind = Some(cells::text(cell.text).into_owned()),
            _ if cells::is_missing(cell.text) => {}
            Shape::Amount(_) | Shape::Moment => {
                if let Some(value) = column.value(row)? {
                    self.amounts.push((field, value.amount));
                    self.dates.extend(value.is_date.then_some(field));
                }
            }
            Shape::TimeOn => {
                let seconds = column.value(row)?.map(|value| (key.to_owned(), value.amount.value));
                self.maps.entry("times").or_default().extend(seconds);
            }
            Shape::List => drop(self.lists.insert(field, cells::list(cell.text)?)),
            Shape::Pairs if field == "labels" => self.labels.extend(cells::pairs(cell.text)?),
            Shape::Pairs => {
                let spelling = Spelling {
                    dimension: match field {
                        "times" => Dimension::Time,
                        "inputs" => Dimension::Size,
                        _ => Dimension::Plain,
                    },
                    ..PLAIN
                };
                for (key, text) in cells::pairs(cell.text)? {
                    self.maps
                        .entry(field)
                        .or_default()
                        .insert(key, checked("", &text, spelling.read(&text)?)?.value);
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
            min_billing: self.get("min_billing").unwrap_or(base.min_billing),
            resources: self.extras("resources"),
            name: self.name,
            labels: self.labels,
            ..base
        }
    }

    /// Arrivals count from `origin`, if there is one. A job of a log has waited from its arrival to its start.
    pub(super) fn task(mut self, origin: Option<f64>, records_waits: bool) -> Result<Task, Problem> {
        let written = self.written.take().and_then(|mut scenario| scenario.tasks.pop());
        let mut base = written.map_or_else(Task::default, Rc::unwrap_or_clone);
        if let Some(models) = self.lists.remove("gpu-models") {
            let test = Test::One(Condition::new("model", Operator::In, models)?);
            base.rules.push(Rule { test, prefer: false, weight: 1.0 });
        }
        let arrival = self.get("arrival");
        let deadline = match self.get("due-at") {
            Some(due) if arrival.is_none() && !self.dates.contains(&"due-at") => Some(due),
            Some(_) => self.between("arrival", "due-at")?,
            None if self.dates.contains(&"deadline") => self.between("arrival", "deadline")?,
            None => self.get("deadline"),
        };
        let waited = arrival.zip(self.get("start")).filter(|_| records_waits);
        Ok(Task {
            count: self.get("count").map_or(base.count, |count| count as u32),
            work: self.get("work").or(self.between("start", "end")?),
            cores: self.get("cores").unwrap_or(base.cores),
            memory: self.get("memory").unwrap_or(base.memory),
            size: self.get("size").unwrap_or(base.size),
            arrival: arrival.map_or(0.0, |arrival| between(origin.unwrap_or(0.0), arrival)),
            estimate: self.get("estimate").filter(|&seconds| seconds > 0.0),
            recorded_wait: self
                .get("recorded_wait")
                .or(waited.map(|(arrival, start)| between(arrival, start).max(0.0))),
            inputs: self.maps.remove("inputs").unwrap_or_default(),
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
        let both_count = to != "end" || (first.is_some() && last.is_some());
        match first.zip(last) {
            _ if both_count && self.dates.contains(&from) != self.dates.contains(&to) => refuse(
                say!("only one of {from} and {to} is a date", from, to),
                say!("Write both as dates, or both as seconds"),
            ),
            Some((first, last)) if last < first => {
                refuse(say!("it is before the {from}", from), say!("Correct one of them"))
            }
            times => Ok(times.map(|(first, last)| between(first, last))),
        }
    }
}
