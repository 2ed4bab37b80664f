//! Reads a rule in either of its forms.

use super::input::{Fields, Input, Read, boolean, number, text};
use crate::scenario::rule::{Condition, Operator, Rule, Test};

impl Read for Rule {
    fn read(input: &Input) -> Option<Self> {
        if !input.is_object() {
            return input.accept(Rule::parse(&text(input)?));
        }
        input.object(|fields| {
            let test = if fields.has("any") {
                fields.get("any", |any| any.not_empty(any.list(alternative)?)).map(Test::Any)
            } else {
                condition(fields).map(Test::One)
            };
            let prefer = fields.get("prefer", boolean).unwrap_or(false);
            let weight = fields.get("weight", number).unwrap_or(1.0);
            Some(Rule { test: test?, prefer, weight })
        })?
    }
}

/// One condition, or a list of conditions that must all hold.
fn alternative(input: &Input) -> Option<Vec<Condition>> {
    if input.is_list() {
        input.not_empty(input.list(inner_condition)?)
    } else {
        Some(vec![inner_condition(input)?])
    }
}

fn inner_condition(input: &Input) -> Option<Condition> {
    if input.is_object() {
        return input.object(condition)?;
    }
    match input.accept(Rule::parse(&text(input)?))? {
        Rule { test: Test::One(condition), prefer: false, weight: 1.0 } => Some(condition),
        _ => input.refuse(
            say!("an alternative has a preference or weight of its own"),
            say!("Put \"prefer\" and \"weight\" beside \"any\""),
        ),
    }
}

fn condition(fields: &mut Fields) -> Option<Condition> {
    let key = fields.require("key", text);
    let operator = fields.get("op", |name| name.choice(&Operator::names()));
    let mut values = Vec::from_iter(fields.get("value", text));
    values.extend(fields.get("values", |list| list.list(text)).unwrap_or_default());
    let operator = if fields.has("op") { operator? } else { Operator::Eq };
    fields.input().accept(Condition::new(&key?, operator, values))
}
