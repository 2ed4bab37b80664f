//! Labels, and how a person types them.

use super::check::Checker;
use super::field::FieldSpec;
use super::field::text::{given_twice, listed, refusal};
use super::field::value::{FieldValue, from_json, is_json, short_or_json};
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use crate::base::words::quoted;
use std::collections::BTreeMap;

pub type Labels = BTreeMap<String, String>;

const BETWEEN_LABELS: [char; 2] = [',', ';'];

/// Reads `rack=a, tier=gold`. A comma that no `key=` follows belongs to the value, as in `price=0,15`.
pub fn parse_labels(text: &str) -> Result<Labels, Problem> {
    let mut pieces = text.trim().trim_end_matches(BETWEEN_LABELS).split_inclusive(BETWEEN_LABELS).peekable();
    let mut labels = Labels::new();
    while labels.is_empty() || pieces.peek().is_some() {
        let mut pair = pieces.next().unwrap_or_default().to_owned();
        pair.extend(std::iter::from_fn(|| pieces.next_if(|piece| !piece.contains('='))));
        let pair = pair.trim_end_matches(BETWEEN_LABELS).trim();
        let Some((key, value)) = pair.split_once('=') else {
            return Err(refusal(
                say!("a label needs an equals sign"),
                say!("Write key=value, such as zone=eu"),
            ));
        };
        if value.contains('=') {
            return Err(refusal(
                say!("{label} has more than one equals sign", label = quoted(pair)),
                say!("Put a comma between labels, or write this one in the Text view"),
            ));
        }
        if labels.insert(key.trim().into(), value.trim().into()).is_some() {
            return Err(given_twice(key.trim()));
        }
    }
    Ok(labels)
}

impl FieldValue for Labels {
    fn check(&self, spec: &FieldSpec, checker: &mut Checker) {
        if self.contains_key("") {
            checker.refuse(spec.name, say!("a label has no key"), say!("Give it one, as in zone=eu"));
        }
    }

    fn to_text(&self, spec: &FieldSpec) -> String {
        short_or_json(self, Some(listed(self.iter().map(|(key, value)| format!("{key}={value}")))), spec)
    }

    fn from_text(text: &str, spec: &FieldSpec, _: Mark) -> Result<Self, Problem> {
        match text {
            "" => Ok(Self::new()),
            _ if is_json(text) => from_json(text, spec),
            _ => parse_labels(text),
        }
    }
}
