//! Label rules: what a task asks of a machine's labels.

mod operator;
mod short_form;

pub use operator::{Operand, Operator};

use super::Labels;
use super::check::Checker;
use super::field::FieldSpec;
use super::field::value::ListItem;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::base::{limits, number};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// In a rule on machines this key reads the entry's name, as Kubernetes' `matchFields` does.
pub(crate) const NAME_KEY: &str = "metadata.name";

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rule {
    pub test: Test,
    /// A preference never makes a machine ineligible.
    pub prefer: bool,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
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

    pub(super) fn is_met(&self, holds: impl Fn(&Condition) -> bool) -> bool {
        match &self.test {
            Test::One(condition) => holds(condition),
            Test::Any(alternatives) => alternatives.iter().any(|all| all.iter().all(&holds)),
        }
    }
}

/// A test of one label.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Condition {
    key: String,
    operator: Operator,
    values: Vec<String>,
}

impl Condition {
    pub fn new(key: &str, operator: Operator, values: Vec<String>) -> Result<Self, Problem> {
        let refuse = |cause: String, remedy: String| Err(Problem::new(say!("the rule"), cause, remedy));
        let name = quoted(operator.name());
        if key.is_empty() {
            return refuse(say!("the rule names no label"), say!("Give the label's key, such as zone"));
        }
        match (operator.operand(), values.as_slice()) {
            (Operand::Nothing, [_, ..]) => {
                refuse(say!("{name} takes no value", name), say!("Remove the value"))
            }
            (Operand::Text | Operand::Number | Operand::List, []) => {
                refuse(say!("{name} has nothing to compare with", name), say!("Give a value"))
            }
            (Operand::Text | Operand::Number, [_, _, ..]) => {
                refuse(say!("{name} takes one value", name), say!("Give one value, or use the operator in"))
            }
            (Operand::Number, [value]) if operator::label_number(value).is_none() => refuse(
                say!("{name} compares numbers, and {value} is not one", name, value = quoted(value)),
                say!("Write a number, such as 0.15"),
            ),
            // Matching takes time in proportion to the pattern's length times the label's.
            (Operand::Text, [value])
                if operator.is_pattern() && value.chars().count() > limits::NAME_CHARACTERS =>
            {
                refuse(
                    say!(
                        "the pattern is longer than the limit of {most} characters",
                        most = limits::NAME_CHARACTERS
                    ),
                    say!("Shorten it"),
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
            Operator::Gt | Operator::Ge | Operator::WholeGt => ratio(numbers()?),
            Operator::Lt | Operator::Le | Operator::WholeLt => {
                ratio(numbers().map(|(has, asked)| (asked, has))?)
            }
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
        if !serializer.is_human_readable() {
            return (&self.key, self.operator, &self.values).serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        self.write_fields(&mut map)?;
        map.end()
    }
}

/// A file has the short form where it says the same, and the object form otherwise.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return (&self.test, self.prefer, self.weight).serialize(serializer);
        }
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

impl ListItem for Rule {
    fn check(&self, place: &dyn fmt::Display, checker: &mut Checker) {
        checker.amount(format_args!("{place}.weight"), self.weight);
    }

    fn short_form(&self) -> Option<String> {
        Self::short_form(self)
    }

    fn from_short_form(item: &str, _: &FieldSpec) -> Result<Self, Problem> {
        Self::parse(item)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.operator.sentence(&self.key, &self.values.join(", ")))
    }
}

/// The rule in words, which cannot be misread as the short form can.
impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let test = match &self.test {
            Test::One(condition) => condition.to_string(),
            Test::Any(alternatives) => {
                let either = |first: String, second: String| say!("{first}, or {second}", first, second);
                alternatives.iter().map(|all| all_of(all)).reduce(either).unwrap_or_default()
            }
        };
        let weight = number::exact(self.weight);
        out.write_str(&match (self.prefer, self.weight == 1.0) {
            (false, true) => test,
            (false, false) => say!("{test} (weight {weight})", test, weight),
            (true, true) => say!("prefers: {test}", test),
            (true, false) => say!("prefers: {test} (weight {weight})", test, weight),
        })
    }
}

pub(super) fn all_of(tests: &[impl ToString]) -> String {
    let both = |first: String, second: String| say!("{first} and {second}", first, second);
    tests.iter().map(ToString::to_string).reduce(both).unwrap_or_default()
}
