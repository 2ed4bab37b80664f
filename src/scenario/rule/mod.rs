//! Label rules: what a task asks of a machine's labels.

mod operator;
mod short_form;

pub use operator::{Operand, Operator};

use super::{Labels, Machine};
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::base::{limits, number};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::collections::BTreeMap;
use std::fmt;

/// In a rule on machines this key reads the entry's name, as Kubernetes' `matchFields` does.
pub const NAME_KEY: &str = "metadata.name";

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Rule {
    pub test: Test,
    /// A preference never makes a machine ineligible.
    pub prefer: bool,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Test {
    One(Condition),
    /// Holds when all the conditions of any one alternative hold.
    Any(Vec<Vec<Condition>>),
}

impl Rule {
    pub fn required(condition: Condition) -> Self {
        Self { test: Test::One(condition), prefer: false, weight: 1.0 }
    }

    pub fn holds(&self, labels: &Labels) -> bool {
        self.is_met(|condition| condition.holds(labels))
    }

    pub fn admits(&self, machine: &Machine) -> bool {
        self.is_met(|condition| condition.accepts(machine.label(&condition.key)))
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let (one, alternatives) = match &self.test {
            Test::One(condition) => (Some(condition), &[][..]),
            Test::Any(alternatives) => (None, &alternatives[..]),
        };
        one.into_iter().chain(alternatives.iter().flatten())
    }

    /// `None` if it names none of the machines. Each pair is an old name and a new one.
    pub(super) fn with_machines_renamed(&self, names: &BTreeMap<&str, &str>) -> Option<Self> {
        self.conditions().find(|condition| condition.lists_machines())?;
        let mut renamed = self.clone();
        let conditions = match &mut renamed.test {
            Test::One(condition) => vec![condition],
            Test::Any(alternatives) => alternatives.iter_mut().flatten().collect(),
        };
        for condition in conditions.into_iter().filter(|condition| condition.lists_machines()) {
            for value in &mut condition.values {
                if let Some(&new) = names.get(value.as_str()) {
                    *value = new.into();
                }
            }
        }
        (renamed != *self).then_some(renamed)
    }

    fn is_met(&self, holds: impl Fn(&Condition) -> bool) -> bool {
        match &self.test {
            Test::One(condition) => holds(condition),
            Test::Any(alternatives) => alternatives.iter().any(|all| all.iter().all(&holds)),
        }
    }
}

impl Machine {
    /// The value that a rule on this key sees.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).or_else(|| (key == NAME_KEY).then_some(&self.name)).map(String::as_str)
    }
}

/// A test of one label.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Condition {
    key: String,
    operator: Operator,
    values: Vec<String>,
}

impl Condition {
    pub fn new(key: &str, operator: Operator, values: Vec<String>) -> Result<Self, Problem> {
        let refuse = |cause: String, remedy: &str| Err(Problem::new("the rule", cause, remedy));
        let name = quoted(operator.name());
        if key.is_empty() {
            return refuse("the rule names no label".into(), "Give the label's key, such as zone");
        }
        match (operator.operand(), values.as_slice()) {
            (Operand::Nothing, [_, ..]) => refuse(format!("{name} takes no value"), "Remove the value"),
            (Operand::Text | Operand::Number | Operand::List, []) => {
                refuse(format!("{name} has nothing to compare with"), "Give a value")
            }
            (Operand::Text | Operand::Number, [_, _, ..]) => {
                refuse(format!("{name} takes one value"), "Give one value, or use the operator in")
            }
            (Operand::Number, [value]) if operator::label_number(value).is_none() => refuse(
                format!("{name} compares numbers, and {} is not one", quoted(value)),
                "Write a number, such as 0.15",
            ),
            // Matching takes time in proportion to the pattern's length times the label's.
            (Operand::Text, [value])
                if operator.is_pattern() && value.chars().count() > limits::NAME_CHARACTERS =>
            {
                refuse(
                    format!("the pattern is longer than the limit of {} characters", limits::NAME_CHARACTERS),
                    "Shorten it",
                )
            }
            _ => Ok(Self { key: key.to_owned(), operator, values }),
        }
    }

    fn lists_machines(&self) -> bool {
        let is_exact =
            matches!(self.operator, Operator::Eq | Operator::Ne) || self.operator.operand() == Operand::List;
        self.key == NAME_KEY && is_exact
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn operator(&self) -> Operator {
        self.operator
    }

    pub fn values(&self) -> &[String] {
        &self.values
    }

    pub fn holds(&self, labels: &Labels) -> bool {
        self.accepts(labels.get(&self.key).map(String::as_str))
    }

    pub fn accepts(&self, label: Option<&str>) -> bool {
        self.operator.holds(label, &self.values)
    }

    /// How well the label meets the condition, if it does: the ratio under a comparison, and otherwise 1.
    pub fn strength(&self, label: Option<&str>) -> Option<f64> {
        let numbers = || label.and_then(operator::label_number).zip(operator::label_number(&self.values[0]));
        let ratio = |(dividend, divisor): (f64, f64)| match divisor {
            0.0 => dividend,
            ..0.0 => 1.0,
            _ => dividend / divisor,
        };
        let strength = match self.operator {
            Operator::Gt | Operator::Ge => ratio(numbers()?),
            Operator::Lt | Operator::Le => ratio(numbers().map(|(has, asked)| (asked, has))?),
            _ => 1.0,
        };
        self.accepts(label).then_some(strength.min(limits::LARGEST_NUMBER))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("key", &self.key)?;
        map.serialize_entry("op", self.operator.name())?;
        match self.operator.operand() {
            Operand::Nothing => Ok(()),
            Operand::List => map.serialize_entry("values", &self.values),
            Operand::Text | Operand::Number => map.serialize_entry("value", &self.values[0]),
        }
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write_fields(&mut map)?;
        map.end()
    }
}

/// The short form where it says the same, and the object form otherwise.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(text) = self.short_form() {
            return serializer.serialize_str(&text);
        }
        let mut map = serializer.serialize_map(None)?;
        match &self.test {
            Test::One(condition) => condition.write_fields(&mut map)?,
            Test::Any(alternatives) => map.serialize_entry("any", alternatives)?,
        }
        if self.prefer {
            map.serialize_entry("prefer", &true)?;
        }
        if self.weight != 1.0 {
            map.serialize_entry("weight", &self.weight)?;
        }
        map.end()
    }
}

/// `zone is eu`
impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.values.is_empty() { "" } else { " " };
        write!(out, "{} {}{space}{}", self.key, self.operator.phrase(), self.values.join(", "))
    }
}

/// The rule in words, which cannot be misread as the short form can.
impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.prefer {
            out.write_str("prefers: ")?;
        }
        match &self.test {
            Test::One(condition) => condition.fmt(out)?,
            Test::Any(alternatives) => {
                let all = |all: &Vec<Condition>| {
                    all.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and ")
                };
                out.write_str(&alternatives.iter().map(all).collect::<Vec<_>>().join(", or "))?;
            }
        }
        if self.weight == 1.0 { Ok(()) } else { write!(out, " (weight {})", number::exact(self.weight)) }
    }
}
