//! A column, and the number that it gives for a row.

use super::cells::is_missing;
use super::date::{Date, Order};
use super::dialect::Reader;
use super::field::{Field, Shape};
use super::grid::{Cell, Row};
use super::heading::{LABEL_PREFIX, Meaning};
use crate::base::problem::Problem;
use crate::base::spelling::{Amount, Dimension, Mark, Spelling};
use crate::base::words::quoted;
use crate::base::{limits, number};

const ABOVE_ZERO: [&str; 5] = ["speed", "bandwidth", "deadline", "priority", "value"];
const WHOLE: [&str; 3] = ["count", "slots", "priority"];

pub(super) const PLAIN: Spelling =
    Spelling { dimension: Dimension::Plain, unit: None, decimal: Some(Mark::Point) };

/// What gave a column its field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Decided {
    Not,
    ByUser,
    ByDialect,
    ByHeading,
    ByContent,
}

pub(crate) struct Column {
    /// Of its cell in a row.
    pub index: usize,
    pub heading: String,
    pub field: &'static Field,
    pub meaning: Meaning,
    pub decimal: Option<Mark>,
    /// The first number that could be read in two ways, if nothing in the file settles it.
    pub doubtful: Option<String>,
    pub(super) decided: Decided,
    /// A field that its heading suggests, and that another column got.
    pub(super) rival_for: Option<&'static str>,
    pub(super) reader: Option<Reader>,
    /// Is added to each number.
    pub(super) shift: f64,
    /// What was concluded from its numbers, for the user to check.
    pub(super) conclusion: Option<String>,
    pub(super) date_order: Option<Order>,
    pub(super) is_in_dialog: bool,
}

pub(super) struct Value {
    pub amount: Amount,
    /// Then it is seconds since 1970.
    pub is_date: bool,
}

pub(super) fn find<'a>(columns: &'a [Column], field: &str) -> Option<&'a Column> {
    columns.iter().find(|column| column.field.name == field)
}

pub(super) fn gives_work(columns: &[Column]) -> bool {
    let has = |field: &str| find(columns, field).is_some();
    ["work", "times", "time-on", "phases"].into_iter().any(has) || has("start") && has("end")
}

impl Column {
    pub(super) fn new(index: usize, heading: String, field: &'static Field, is_in_dialog: bool) -> Self {
        Self {
            index,
            heading,
            field,
            meaning: Meaning::default(),
            decimal: None,
            doubtful: None,
            decided: Decided::Not,
            rival_for: None,
            reader: None,
            shift: 0.0,
            conclusion: None,
            date_order: None,
            is_in_dialog,
        }
    }

    pub(super) fn read_as(&mut self, field: &'static Field, meaning: Meaning, decided: Decided) {
        self.field = field;
        self.meaning = meaning;
        self.decided = decided;
        self.rival_for = None;
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.decided == Decided::ByUser
    }

    pub(super) fn spelling(&self) -> Option<Spelling> {
        Some(Spelling { dimension: self.field.dimension()?, unit: self.meaning.unit, decimal: self.decimal })
    }

    /// The name of its machine, or the key of its label: in lower case, so that the case of a header makes no difference.
    pub(super) fn key(&self) -> String {
        if self.field.shape == Shape::TimeOn {
            let unit = self.meaning.unit.and_then(|_| self.heading.rsplit_once(['(', '[']));
            return unit.map_or(&*self.heading, |(name, _)| name).trim().to_owned();
        }
        self.heading.strip_prefix(LABEL_PREFIX).map_or_else(|| self.heading.to_lowercase(), str::to_owned)
    }

    /// The command line's flag that reads this column so.
    pub(super) fn flag(&self, reading: &str) -> String {
        let is_plain = self.heading.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
        let quote = if is_plain { "" } else { "'" };
        verbatim!(format!("--column {quote}{}={reading}{quote}", self.heading))
    }

    /// `None` where the row has none.
    pub(super) fn value(&self, row: Row) -> Result<Option<Value>, Problem> {
        let cell = row.cell(self.index);
        let plain = |value| Amount { value, ..Amount::default() };
        let amount = match &self.reader {
            _ if is_missing(cell.text) => None,
            Some(read) => {
                read(row)?.map(|value| checked(self.field.name, cell.text, plain(value))).transpose()?
            }
            None if self.field.shape == Shape::Moment
                && let Some(date) = Date::new(cell.text) =>
            {
                return Ok(Some(Value { amount: plain(date.seconds(self.date_order)?), is_date: true }));
            }
            None => Some(self.amount(cell)?),
        };
        Ok(amount.map(|amount| Value { amount, is_date: false }))
    }

    pub(super) fn number(&self, row: Row) -> Option<f64> {
        Some(self.value(row).ok()??.amount.value)
    }

    /// The cell's number in the scenario's unit.
    fn amount(&self, cell: Cell) -> Result<Amount, Problem> {
        let spelling = self.spelling().unwrap_or(PLAIN);
        let decimal = if cell.is_number { Some(Mark::Point) } else { spelling.decimal };
        // An apostrophe in front makes a spreadsheet keep a number as text.
        let text = cell.text.strip_prefix('\'').unwrap_or(cell.text);
        let read = |decimal| {
            // Most cells of a long table are whole numbers.
            let amount = match text.parse::<u64>().map(|whole| whole as f64) {
                Ok(whole) => Amount {
                    value: spelling.unit.map_or(whole, |unit| unit.convert(whole)),
                    ..Amount::default()
                },
                Err(_) => Spelling { decimal, ..spelling }.read(text)?,
            };
            checked(self.field.name, cell.text, Amount { value: amount.value + self.shift, ..amount })
        };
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

pub(super) fn checked(field: &str, text: &str, amount: Amount) -> Result<Amount, Problem> {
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
