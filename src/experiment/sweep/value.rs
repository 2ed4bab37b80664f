//! The values of a factor, and how a list of them is typed.

use crate::base::number::{self, exact};
use crate::base::problem::Problem;
use crate::base::words::{grouped, quoted};
use serde::{Deserialize, Serialize};
use std::fmt;

const MOST_VALUES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Number(f64),
    Text(String),
}

impl Value {
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let number = || number::parse(text).map(Self::Number);
        text.parse().ok().map(Self::Switch).or_else(number).unwrap_or_else(|| Self::Text(text.into()))
    }

    /// Reads `sound, off`, `1..8` or `0..1:0.25, 2`. A value that comes again is dropped.
    pub fn parse_list(name: &str, text: &str) -> Result<Vec<Self>, Problem> {
        let mut values = Vec::new();
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            for value in if item.contains("..") { range(name, item)? } else { vec![Self::parse(item)] } {
                if !values.contains(&value) {
                    values.push(value);
                }
            }
            if values.len() > MOST_VALUES {
                return Err(too_many(name));
            }
        }
        if values.is_empty() {
            return Err(Problem::new(
                name,
                say!("it has no values"),
                say!("List some, such as 1, 2, 5 or 1..8"),
            ));
        }
        Ok(values)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

fn too_many(name: &str) -> Problem {
    let cause = say!("it has more than the limit of {most} values", most = grouped(MOST_VALUES));
    Problem::new(name, cause, say!("Use fewer, or a longer step"))
}

fn range(name: &str, text: &str) -> Result<Vec<Value>, Problem> {
    let read = || {
        let (from, rest) = text.split_once("..")?;
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let from = number::parse(from)?;
        let to = number::parse(to)?;
        let step = number::parse(step)?;
        (from <= to && step > 0.0).then_some((from, to, step))
    };
    let (from, to, step) = read().ok_or_else(|| {
        let remedy = say!("Write the lower end first and any step last, such as 1..8 or 0..1:0.25");
        Problem::new(name, say!("{text} is not a range", text = quoted(text)), remedy)
    })?;
    let steps = (to - from) / step * (1.0 + number::TOLERANCE);
    if steps >= MOST_VALUES as f64 {
        return Err(too_many(name));
    }
    // Rounding makes the third step of 0.1 into 0.3.
    let nth = |index| Value::parse(&format!("{:.13e}", from + index as f64 * step));
    Ok((0..=steps as usize).map(nth).collect())
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(is_on) => write!(out, "{is_on}"),
            Self::Number(number) => out.write_str(&exact(*number)),
            Self::Text(text) => out.write_str(text),
        }
    }
}
