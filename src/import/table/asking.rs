//! What a table leaves open, so that only the user can say.

use super::column::{Column, Decided, find, gives_work};
use super::date::Date;
use super::field::{Holds, Shape};
use super::header::is_amount;
use super::heading::Heading;
use super::{Table, TableOptions};
use crate::base::problem::Problem;
use crate::base::words::{any_of, quoted};

const MOST_NAMED: usize = 4;

/// Headings that people use for different things. Each is asked about unless the table has one of those fields.
const AMBIGUOUS: [(Holds, &str, &[&str]); 5] = [
    (Holds::Machines, "rate", &["price", "speed"]),
    (Holds::Machines, "capacity", &["speed", "cores", "memory"]),
    (Holds::Machines, "power", &["speed", "price"]),
    (Holds::Machines, "size", &["cores", "memory"]),
    (Holds::Tasks, "time", &["arrival", "estimate"]),
];

pub(super) fn which_rows(options: &TableOptions) -> Problem {
    let remedy = if options.is_in_dialog {
        say!("Say which it holds, or head a column speed, price or work")
    } else {
        say!("Say which it holds (--as machines or --as tasks), or head a column speed, price or work")
    };
    Problem::new(say!("the table"), say!("it could hold machines or tasks"), remedy)
}

/// Whether the table is plainly of pods, which run until they are stopped.
pub(super) fn is_of_services(columns: &[Column]) -> bool {
    let fields = ["tolerations", "node", "daemon", "near", "apart", "spread", "autoscale", "gpu-share"];
    let stems = ["pod", "podname", "service", "deployment", "app", "container", "replicas"];
    columns.iter().any(|column| {
        fields.contains(&column.field.name) || stems.contains(&&*Heading::new(&column.heading).stem)
    })
}

impl Table {
    pub(in crate::import) fn lacks_work(holds: Holds, columns: &[Column]) -> bool {
        holds == Holds::Tasks && !gives_work(columns) && !is_of_services(columns)
    }

    pub(super) fn ask(
        &self,
        holds: Holds,
        columns: &[Column],
        options: &TableOptions,
    ) -> Result<(), Problem> {
        if Self::lacks_work(holds, columns) && !options.are_services {
            self.ask_for_work(columns, options)?;
        }
        let unread: Vec<&Column> = columns
            .iter()
            .filter(|column| column.decided == Decided::Not && self.holds_numbers(column))
            .collect();
        let has_no_numbers =
            holds == Holds::Machines && columns.iter().all(|column| column.spelling().is_none());
        // One number beside a host's name may well be its rack.
        if has_no_numbers && unread.len() > usize::from(self.knows_headings) {
            return Err(which_field(unread[0], &["speed", "price", "cores", "memory"]));
        }
        for column in
            columns.iter().filter(|column| matches!(column.decided, Decided::Not | Decided::ByHeading))
        {
            let is_its = |(rows, heading, _): &&(Holds, &str, _)| {
                *rows == holds && column.heading.eq_ignore_ascii_case(heading)
            };
            let Some((_, _, fields)) = AMBIGUOUS.iter().find(is_its) else { continue };
            let is_settled = column.field.name == "work"
                || fields
                    .iter()
                    .any(|field| find(columns, field).is_some_and(|other| other.index != column.index))
                || self.grid.currencies.iter().any(|(index, _)| *index == column.index)
                || column.field.name == "price"
                    && self
                        .samples(column.index)
                        .any(|text| text.contains(|letter: char| !"0123456789., ".contains(letter)));
            if !is_settled && self.holds_numbers(column) {
                return Err(which_field(column, fields));
            }
        }
        Ok(())
    }

    pub(super) fn holds_numbers(&self, column: &Column) -> bool {
        let is_number = |text: &str| {
            is_amount(text)
                || text.contains(':') && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
        };
        let mut cells = self.samples(column.index).take(5).peekable();
        cells.peek().is_some()
            && cells.filter(|text| Date::new(text).is_none()).filter(|text| is_number(text)).count() * 2
                > self.samples(column.index).take(5).count()
    }

    /// On the command line, a table in which nothing could be the work gives services, with a warning.
    fn ask_for_work(&self, columns: &[Column], options: &TableOptions) -> Result<(), Problem> {
        // Under CPU and GPU alone there may be what a task takes, or how long it runs on each.
        let is_device = |column: &Column| ["cpu", "gpu"].contains(&&*column.heading.to_lowercase());
        let are_devices = columns.len() == 3 && columns[1..].iter().all(is_device);
        let could_be_work = |column: &&Column| {
            let is_spare = column.field.shape == Shape::Label && column.heading.to_lowercase() != "user"
                || ["size", "estimate"].contains(&column.field.name);
            (is_spare || are_devices && is_device(column))
                && !column.is_chosen()
                && self.holds_numbers(column)
        };
        let candidates: Vec<&Column> = columns.iter().filter(could_be_work).collect();
        let headings: Vec<String> =
            candidates.iter().take(MOST_NAMED).map(|column| quoted(&column.heading)).collect();
        let cause = match headings[..] {
            [] => say!("no column gives the tasks' work"),
            _ => say!(
                "no heading says which column is the tasks' work; it could be {columns}",
                columns = any_of(&headings)
            ),
        };
        let remedy = match candidates.last() {
            _ if options.is_in_dialog => say!("Read a column as work, or tick that they are services"),
            Some(column) => say!(
                "Say which, as in {flag}, or use --as services for tasks that never finish",
                flag = column.flag("work")
            ),
            None => return Ok(()),
        };
        let remedy = match candidates[..] {
            [first, _, ..] if self.dialect.is_none() && !options.is_in_dialog => {
                say!(
                    "{remedy}. A column of times on one machine is read with {flag}",
                    remedy,
                    flag = first.flag("time-on")
                )
            }
            _ => remedy,
        };
        let advice = self.dialect.as_ref().and_then(|dialect| dialect.how_to_get_work.as_ref());
        let remedy = advice
            .map_or_else(|| remedy.clone(), |advice| format!("{remedy}. {}", advice.trim_end_matches('.')));
        Err(Problem::new(say!("the table"), cause, remedy))
    }
}

fn which_field(column: &Column, fields: &[&str]) -> Problem {
    let remedy = if column.is_in_dialog {
        say!("Choose what to read it as")
    } else {
        say!(
            "Say which, as in {flag}, or keep it as a label with {label}",
            flag = column.flag(fields[0]),
            label = column.flag("label")
        )
    };
    let place = say!("column {column}", column = quoted(&column.heading));
    Problem::new(place, say!("it could be the {fields}", fields = any_of(fields)), remedy)
}
