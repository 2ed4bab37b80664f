//! Numbers and lists as they are typed into a box.

use crate::base::number;
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark, Spelling};
use crate::base::words::quoted;

pub(in crate::scenario) fn refusal(cause: String, remedy: String) -> Problem {
    Problem::new(say!("the text"), cause, remedy)
}

pub fn no_number() -> Problem {
    refusal(say!("this is empty"), say!("Enter a number"))
}

/// A number from 0 up, in any spelling that a table may use: `16 GiB` or `1:30:00`.
pub fn amount(text: &str, dimension: Dimension, decimal: Mark) -> Result<f64, Problem> {
    if text.trim().is_empty() {
        return Err(no_number());
    }
    // Boxes show a point, so without a comma that is always a decimal one.
    let decimal = Some(if text.contains(',') { decimal } else { Mark::Point });
    match (Spelling { dimension, unit: None, decimal }).read(text)?.value {
        value if value >= 0.0 => Ok(value),
        value => {
            Err(refusal(say!("{value} is negative", value = number::exact(value)), say!("Use 0 or more")))
        }
    }
}

/// The items between commas.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

pub(in crate::scenario) fn incomplete(item: &str, example: &str) -> Problem {
    refusal(
        say!("{item} is not complete", item = quoted(item)),
        say!("Write it like {example}, with commas between several", example),
    )
}

pub(in crate::scenario) fn given_twice(key: &str) -> Problem {
    refusal(say!("{key} is given twice", key = quoted(key)), say!("Keep one"))
}

pub fn two_numbers(item: &str, between: char, example: &str) -> Result<[f64; 2], Problem> {
    let (first, second) = item.split_once(between).ok_or_else(|| incomplete(item, example))?;
    Ok([amount(first, Dimension::Plain, Mark::Point)?, amount(second, Dimension::Plain, Mark::Point)?])
}
