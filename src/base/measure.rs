//! What a number counts, which decides how it is written.

use super::number::equal;
use super::order::Orderable;
use super::units::{Units, percent, rounded, significant};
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

    /// The shortest way of writing these values, such as a table's column, in which unequal ones look unequal.
    pub fn telling_apart(self, values: impl IntoIterator<Item = f64>, currency: &str) -> Notation {
        let mut sizes: Vec<f64> =
            values.into_iter().filter(|value| value.is_finite()).map(f64::abs).collect();
        if self == Self::Share {
            // A share looks like all or nothing only when it is.
            sizes.extend([0.0, 1.0]);
        }
        sizes.order_by(f64::total_cmp);
        sizes.dedup_by(|a, b| equal(*a, *b));
        let pair = |&size: &f64| if self == Self::Seconds { (size, 0.0) } else { (0.0, size) };
        let units = Units::telling_apart(currency, sizes.iter().map(pair));
        let mut notation = Notation { measure: self, units, extra_digits: 0 };
        while !matches!(self, Self::Seconds | Self::Money)
            && notation.extra_digits < MOST_EXTRA_DIGITS
            && sizes.windows(2).any(|two| notation.write(two[0]) == notation.write(two[1]))
        {
            notation.extra_digits += 1;
        }
        notation
    }
}

const MOST_EXTRA_DIGITS: u8 = 7;

/// How to write one set of values.
pub struct Notation {
    measure: Measure,
    units: Units,
    /// Beyond the three of a number, or the one decimal of a percentage.
    extra_digits: u8,
}

impl Notation {
    pub fn write(&self, value: f64) -> String {
        let size = value.abs();
        let written = match self.measure {
            Measure::Number | Measure::Count => significant(size, 3 + i32::from(self.extra_digits)),
            Measure::Seconds => self.units.time(size),
            Measure::Money => self.units.money(size),
            Measure::Share => rounded(100.0 * size, 1 + usize::from(self.extra_digits)) + "%",
        };
        if value < 0.0 { format!("−{written}") } else { written }
    }
}

/// Seconds, in the unit that suits them.
pub fn time(seconds: f64) -> String {
    Measure::Seconds.write(seconds, "")
}
