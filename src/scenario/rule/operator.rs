//! What each operator means.

use crate::base::number;
use crate::base::wording::Wording;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatchPattern;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Eq,
    Ne,
    Gt,
    Ge,
    Lt,
    Le,
    Like,
    NotLike,
    Contains,
    NotContains,
    In,
    NotIn,
    /// Kubernetes' `NotIn`, which passes a machine that lacks the label.
    AbsentOrNotIn,
    Exists,
    DoesNotExist,
    /// Kubernetes' `Gt` and `Lt`, which take whole numbers only.
    WholeGt,
    WholeLt,
}

/// What an operator compares the label with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Nothing,
    Text,
    Number,
    List,
}

/// The name in a scenario, its title in a menu, and the operand; in the order of the enum.
const TABLE: [(Operator, &str, Wording, Operand); 17] = [
    (Operator::Eq, "eq", say!(const "is"), Operand::Text),
    (Operator::Ne, "ne", say!(const "is not"), Operand::Text),
    (Operator::Gt, "gt", say!(const "is above"), Operand::Number),
    (Operator::Ge, "ge", say!(const "is at least"), Operand::Number),
    (Operator::Lt, "lt", say!(const "is below"), Operand::Number),
    (Operator::Le, "le", say!(const "is at most"), Operand::Number),
    (Operator::Like, "like", say!(const "matches"), Operand::Text),
    (Operator::NotLike, "notlike", say!(const "does not match"), Operand::Text),
    (Operator::Contains, "contains", say!(const "contains"), Operand::Text),
    (Operator::NotContains, "notcontains", say!(const "does not contain"), Operand::Text),
    (Operator::In, "in", say!(const "is one of"), Operand::List),
    (Operator::NotIn, "notin", say!(const "is none of"), Operand::List),
    (Operator::AbsentOrNotIn, "NotIn", say!(const "is absent or none of"), Operand::List),
    (Operator::Exists, verbatim!("Exists"), say!(const "is present"), Operand::Nothing),
    (Operator::DoesNotExist, "DoesNotExist", say!(const "is absent"), Operand::Nothing),
    (Operator::WholeGt, "whole_gt", say!(const "is a whole number above"), Operand::Number),
    (Operator::WholeLt, "whole_lt", say!(const "is a whole number below"), Operand::Number),
];

/// Kubernetes' names for operators that we have already.
const ALIASES: [(&str, Operator); 3] =
    verbatim!([("In", Operator::In), ("Gt", Operator::Gt), ("Lt", Operator::Lt)]);

impl Operator {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// The twelve that the short form has.
    pub(super) fn short() -> impl Iterator<Item = Self> {
        Self::all().take(12)
    }

    /// Every name that the object form takes.
    pub(crate) fn names() -> Vec<(&'static str, Self)> {
        Self::all().map(|operator| (operator.name(), operator)).chain(ALIASES).collect()
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn phrase(self) -> Wording {
        TABLE[self as usize].2
    }

    /// `zone is eu`
    pub(super) fn sentence(self, key: &str, value: &str) -> String {
        match self {
            Self::Eq => say!("{key} is {value}", key, value),
            Self::Ne => say!("{key} is not {value}", key, value),
            Self::Gt => say!("{key} is above {value}", key, value),
            Self::Ge => say!("{key} is at least {value}", key, value),
            Self::Lt => say!("{key} is below {value}", key, value),
            Self::Le => say!("{key} is at most {value}", key, value),
            Self::Like => say!("{key} matches {value}", key, value),
            Self::NotLike => say!("{key} does not match {value}", key, value),
            Self::Contains => say!("{key} contains {value}", key, value),
            Self::NotContains => say!("{key} does not contain {value}", key, value),
            Self::In => say!("{key} is one of {value}", key, value),
            Self::NotIn => say!("{key} is none of {value}", key, value),
            Self::AbsentOrNotIn => say!("{key} is absent or none of {value}", key, value),
            Self::Exists => say!("{key} is present", key),
            Self::DoesNotExist => say!("{key} is absent", key),
            Self::WholeGt => say!("{key} is a whole number above {value}", key, value),
            Self::WholeLt => say!("{key} is a whole number below {value}", key, value),
        }
    }

    pub fn operand(self) -> Operand {
        TABLE[self as usize].3
    }

    pub(super) fn is_pattern(self) -> bool {
        matches!(self, Self::Like | Self::NotLike)
    }

    pub(super) fn holds(self, label: Option<&str>, values: &[String]) -> bool {
        let Some(label) = label else {
            return matches!(self, Self::AbsentOrNotIn | Self::DoesNotExist);
        };
        let value = values.first().map_or("", String::as_str);
        let numbers = || label_number(label).zip(label_number(value));
        let wholes = || label.parse::<i64>().ok().zip(value.parse::<i64>().ok());
        let is_listed = || values.iter().any(|value| value == label);
        let matches = || WildMatchPattern::<'-', '_'>::new(value).matches(label);
        match self {
            Self::Eq | Self::In => is_listed(),
            Self::Ne | Self::NotIn | Self::AbsentOrNotIn => !is_listed(),
            Self::Gt => numbers().is_some_and(|(has, asked)| number::less(asked, has)),
            Self::Ge => numbers().is_some_and(|(has, asked)| number::no_more(asked, has)),
            Self::Lt => numbers().is_some_and(|(has, asked)| number::less(has, asked)),
            Self::Le => numbers().is_some_and(|(has, asked)| number::no_more(has, asked)),
            Self::Like => matches(),
            Self::NotLike => !matches(),
            Self::Contains => label.contains(value),
            Self::NotContains => !label.contains(value),
            Self::Exists => true,
            Self::DoesNotExist => false,
            Self::WholeGt => wholes().is_some_and(|(has, asked)| has > asked),
            Self::WholeLt => wholes().is_some_and(|(has, asked)| has < asked),
        }
    }
}

/// Labels may have a decimal comma.
pub(super) fn label_number(text: &str) -> Option<f64> {
    number::parse(text).or_else(|| number::parse(&text.replacen(',', ".", 1)))
}
