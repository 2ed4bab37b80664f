//! What a number counts, which decides how it is written.

use super::units::{Units, percent, significant};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Number,
    /// A whole number.
    Count,
    Seconds,
    Money,
    /// From 0 to 1, written as a percentage.
    Share,
}

impl Measure {
    pub fn write(self, value: f64, currency: &str) -> String {
        match self {
            Self::Number | Self::Count => significant(value, 4),
            Self::Seconds => Units::telling_apart(currency, [(value, 0.0)]).time(value),
            Self::Money => Units::telling_apart(currency, [(0.0, value)]).money(value),
            Self::Share => percent(value),
        }
    }
}

/// Seconds, in the unit that suits them.
pub fn time(seconds: f64) -> String {
    Measure::Seconds.write(seconds, "")
}
