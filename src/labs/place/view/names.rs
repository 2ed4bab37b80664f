//! How numbers, labels and rules are written in every view.

use crate::base::units::{rounded, significant};
use crate::base::words::shortened;
use crate::labs::place::model::Term;
use crate::labs::place::run::Check;
use crate::scenario::rule::Rule;

pub(super) const LONGEST_RULE: usize = 160;

/// A number of either sign, with at most so many decimals, that looks like 0 only if it is.
pub(super) fn figure(value: f64, decimals: usize) -> String {
    let size = value.abs();
    let digits = match rounded(size, decimals) {
        _ if size < 1e-12 => return "0".into(),
        digits if digits == "0" => significant(size, 2),
        digits => digits,
    };
    if value < 0.0 { format!("−{digits}") } else { digits }
}

/// Without the domain that Kubernetes puts in front of a key.
pub(super) fn last_part(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

pub(super) fn rule_name(rule: &Rule) -> String {
    match rule.short_form() {
        Some(form) => shortened(&form, LONGEST_RULE),
        None => format!("\"{}\"", shortened(&rule.to_string(), LONGEST_RULE)),
    }
}

pub(super) fn check_name(check: &Check) -> String {
    let rule = match check.term {
        Term::Near(pods) | Term::NearAll(pods) => say!("near {pods}", pods),
        Term::Apart(pods) => say!("apart from {pods}", pods),
        Term::Spread(pods) | Term::Siblings(pods) => say!("spread {pods}", pods),
    };
    let rule = shortened(&rule, LONGEST_RULE);
    if check.is_theirs() { say!("another pod's rule \"{rule}\"", rule) } else { format!("\"{rule}\"") }
}
