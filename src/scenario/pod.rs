//! What a task says about other tasks and about its own number of copies. Only Place reads these.

use super::Labels;
use super::check::Checker;
use super::field::FieldSpec;
use super::field::text::incomplete;
use super::field::value::{FieldValue, ListItem, from_json, is_json};
use super::read::input::{Input, number};
use super::rule::{Rule, all_of};
use crate::base::json;
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use std::fmt::{self, Display};

/// Under this label each machine is a domain of its own, whether or not it has the label.
pub const HOSTNAME: &str = "kubernetes.io/hostname";

record! {
    /// Some pods to be near to, or apart from.
    Neighbours,
    always_written: [pods],
    {
        /// Rules on tasks' labels, all of which must hold. With none, every pod counts.
        pods: Vec<Rule> = Vec::new();
        /// Machines with one value of this label count as one place. By default each machine is its own.
        by: String = String::from(HOSTNAME);
        prefer: bool = false;
        weight: f64 = 1.0;
    }
}

record! {
    /// Keeps the numbers of some pods even across places.
    Spread,
    always_written: [pods],
    {
        /// Rules on tasks' labels, all of which must hold. With none, every pod counts.
        pods: Vec<Rule> = Vec::new();
        /// Machines with one value of this label count as one place. By default each machine is its own.
        by: String = String::from(HOSTNAME);
        /// How far a place may be ahead of the emptiest; 1 by default.
        max_skew: u32 = 1;
        /// With fewer places than this, the emptiest counts as holding none; 1 by default.
        min_domains: u32 = 1;
        prefer: bool = false;
        /// Also count machines that fail the task's required rules.
        ignore_rules: bool = false;
        /// Leave out machines with a taint that the task does not tolerate.
        honor_taints: bool = false;
    }
}

record! {
    /// Starts and stops copies of a service, up to its count, to follow a load.
    Autoscale,
    always_written: [min, target, load],
    {
        /// The fewest copies; 1 by default.
        min: u32 = 1;
        /// The share of their cores that the copies should use; 0.8 by default.
        target: f64 = 0.8;
        /// Points of [seconds, cores demanded in all], joined by straight lines.
        load: Vec<[f64; 2]> = Vec::new(), read_by points;
    }
}

fn points(input: &Input) -> Option<Vec<[f64; 2]>> {
    input.list(|point| {
        let numbers = point.list(number)?.try_into().ok();
        numbers.or_else(|| point.refuse(say!("a point is not two numbers"), say!("Write [seconds, cores]")))
    })
}

impl Autoscale {
    /// The cores demanded. The curve is level before its first point and after its last.
    pub fn demand(&self, time: f64) -> f64 {
        let next = self.load.partition_point(|point| point[0] <= time);
        match (self.load.get(next.wrapping_sub(1)), self.load.get(next)) {
            (Some([t0, c0]), Some([t1, c1])) => c0 + (c1 - c0) * (time - t0) / (t1 - t0),
            (Some(point), None) | (None, Some(point)) => point[1],
            (None, None) => 0.0,
        }
    }
}

pub fn selects(pods: &[Rule], labels: &Labels) -> bool {
    pods.iter().all(|rule| rule.holds(labels))
}

fn describe(pods: &[Rule], by: &str) -> String {
    let rules = all_of(pods);
    match (pods, by) {
        ([], HOSTNAME) => say!("any pods, by node"),
        ([], _) => say!("any pods, by {by}", by),
        (_, HOSTNAME) => say!("pods where {rules}, by node", rules),
        _ => say!("pods where {rules}, by {by}", rules, by),
    }
}

impl Display for Neighbours {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&describe(&self.pods, &self.by))
    }
}

impl Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&say!(
            "{pods}, within {gap}",
            pods = describe(&self.pods, &self.by),
            gap = self.max_skew
        ))
    }
}

impl ListItem for Neighbours {
    fn check(&self, place: &dyn Display, checker: &mut Checker) {
        checker.amount(format_args!("{place}.weight"), self.weight);
        check_choice_of_pods(&self.pods, &self.by, place, checker);
    }
}

impl ListItem for Spread {
    fn check(&self, place: &dyn Display, checker: &mut Checker) {
        check_choice_of_pods(&self.pods, &self.by, place, checker);
        checker.positive(&format!("{place}.max_skew"), self.max_skew.into());
        checker.positive(&format!("{place}.min_domains"), self.min_domains.into());
    }
}

fn check_choice_of_pods(pods: &[Rule], by: &str, place: &dyn Display, checker: &mut Checker) {
    if by.is_empty() {
        let remedy = say!("Give a label's key, such as zone, or leave it out");
        checker.refuse(format_args!("{place}.by"), say!("the label has no key"), remedy);
    }
    if pods.iter().any(|rule| rule.prefer || rule.weight != 1.0) {
        checker.refuse(
            format_args!("{place}.pods"),
            say!("a rule that picks pods has a preference or weight of its own"),
            say!("Put \"prefer\" and \"weight\" beside \"pods\""),
        );
    }
}

/// What is valid depends on the rest of the task, so it is checked with that.
impl FieldValue for Box<Autoscale> {
    fn to_text(&self, _: &FieldSpec) -> String {
        json::compact(self)
    }

    fn from_text(text: &str, spec: &FieldSpec, _: Mark) -> Result<Self, Problem> {
        if is_json(text) { from_json(text, spec) } else { Err(incomplete(text, spec.example)) }
    }
}
