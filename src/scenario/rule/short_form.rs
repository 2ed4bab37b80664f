//! The one-line form of a rule: `key=op-value`.

use super::{Condition, Operand, Operator, Rule, Test};
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::base::{limits, number};

impl Rule {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let refuse =
            |cause| Problem::new(say!("the rule"), cause, say!("Write key=op-value, such as price=le-0.15"));
        let (key, rest) =
            text.split_once('=').ok_or_else(|| refuse(say!("{rule} has no \"=\"", rule = quoted(text))))?;
        let (operator, prefer, value) = split_operator(rest.trim());
        let (value, weight) =
            if operator.operand() == Operand::Number { (value, 1.0) } else { split_weight(value) };
        if value.is_empty() {
            return Err(refuse(say!("{rule} has no value", rule = quoted(text))));
        }
        let values = match operator.operand() {
            Operand::List => value.split('-').map(str::to_owned).collect(),
            _ => vec![value.to_owned()],
        };
        Ok(Self { test: Test::One(Condition::new(key.trim(), operator, values)?), prefer, weight })
    }

    /// `None` if the short form cannot say this rule.
    pub fn short_form(&self) -> Option<String> {
        let Test::One(Condition { key, operator, values }) = &self.test else { return None };
        let prefer = if self.prefer { "_" } else { "" };
        let weight = if self.weight == 1.0 { String::new() } else { format!(".{}", self.weight) };
        let text = format!("{key}={}{prefer}-{}{weight}", operator.name(), values.join("-"));
        (Self::parse(&text).as_ref() == Ok(self)).then_some(text)
    }
}

/// The operator, whether it is a preference, and what follows.
fn split_operator(text: &str) -> (Operator, bool, &str) {
    let known = text.split_once('-').and_then(|(head, rest)| {
        let name = head.strip_suffix('_').unwrap_or(head);
        Operator::short()
            .find(|operator| operator.name() == name)
            .map(|operator| (operator, name != head, rest))
    });
    known.unwrap_or((Operator::Eq, false, text))
}

fn split_weight(text: &str) -> (&str, f64) {
    text.rsplit_once('.')
        .filter(|(_, digits)| digits.bytes().all(|byte| byte.is_ascii_digit()))
        .and_then(|(value, digits)| Some((value, number::parse(digits)?)))
        .filter(|&(_, weight)| weight <= limits::LARGEST_NUMBER)
        .unwrap_or((text, 1.0))
}
