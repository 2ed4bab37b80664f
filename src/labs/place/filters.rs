//! One filter on one node, in words.

use super::decision::{Check, Decision};
use super::neighbours::Term;
use super::nodes::Lack;
use super::offers::strength;
use super::pending::{check_name, rule_name};
use super::picture::{Cell, Heading, Standing};
use super::sentence::figure;
use crate::base::words::{counted, grouped, quoted, shortened};
use crate::scenario::Effect;
use crate::scenario::pod::HOSTNAME;
use crate::scenario::rule::{Rule, Test};

/// A column that a node passes or fails.
#[derive(Clone, Copy)]
pub enum Filter<'a> {
    Rule(&'a Rule),
    Taints,
    Check(&'a Check<'a>),
    Room,
}

impl Decision<'_> {
    pub fn cell(&self, filter: Filter, node: usize) -> Cell {
        let (standing, text, detail) = match filter {
            Filter::Rule(rule) => self.rule(rule, node),
            Filter::Taints => self.taints(node),
            Filter::Check(each) => check(each, node),
            Filter::Room => self.room(node),
        };
        Cell { text: shortened(&text, 28), standing, detail: shortened(&detail, 400) }
    }

    fn rule(&self, rule: &Rule, node: usize) -> (Standing, String, String) {
        let (machine, name) = (self.model.machine(node), rule_name(rule));
        let strength = strength(rule, machine);
        let (text, found) = match &rule.test {
            Test::One(condition) => match (condition.key(), machine.label(condition.key())) {
                (key, Some(value)) => (value, format!("its {key} is {}", quoted(value))),
                (key, None) => ("absent", format!("it has no label {key}")),
            },
            Test::Any(_) if strength.is_some() => ("one holds", "an alternative holds".into()),
            Test::Any(_) => ("none holds", "no alternative holds".into()),
        };
        let (standing, detail) = match strength {
            Some(strength) => {
                let (weight, strength) = (figure(rule.weight, 6), figure(strength, 6));
                (
                    Standing::Passes,
                    format!("{found}, which meets {name}: weight {weight} × strength {strength}"),
                )
            }
            None if rule.prefer => (Standing::Misses, format!("{found}, which misses the preference {name}")),
            None => (Standing::Fails, format!("{found}, which fails {name}")),
        };
        (standing, text.into(), detail)
    }

    fn taints(&self, node: usize) -> (Standing, String, String) {
        let (machine, task) = (self.model.machine(node), self.task);
        let mut soft = machine.taints.iter().filter(|taint| taint.effect == Effect::PreferNoSchedule);
        let soft =
            soft.find(|taint| !taint.is_tolerated(&task.tolerations)).map(|taint| (Standing::Misses, taint));
        match task.repelled_by(machine).map(|taint| (Standing::Fails, taint)).or(soft) {
            Some((standing, taint)) => (
                standing,
                last_part(&taint.key).into(),
                format!("the pod does not tolerate its taint {taint}"),
            ),
            None if machine.taints.is_empty() => (Standing::Passes, "none".into(), "it has no taints".into()),
            None => (Standing::Passes, "tolerated".into(), "none of its taints keeps the pod off".into()),
        }
    }

    fn room(&self, node: usize) -> (Standing, String, String) {
        let Decision { model, nodes, request, profile, .. } = self;
        if profile.faults(node).lacks_time {
            return (Standing::Fails, "no time".into(), "the pod's times leave it out".into());
        }
        if nodes.used(node).is_down {
            return (Standing::Fails, "down".into(), "it is down".into());
        }
        let Some((lack, asked)) = nodes.lacks(model, node, request).next() else {
            return (Standing::Passes, String::new(), "it has room".into());
        };
        let (name, unit) = match lack {
            Lack::Slots => ("slots", "slots"),
            Lack::Cores => ("cores", "cores"),
            Lack::Memory => ("memory", "GiB"),
            Lack::Resource(number) => {
                (last_part(&model.resource_names[number]), &*model.resource_names[number])
            }
        };
        let (used, has) = nodes.amounts(model, node, lack);
        let free = (has - used).max(0.0);
        let detail = format!(
            "it has {} of {} {unit} free, and the pod needs {}",
            figure(free, 6),
            figure(has, 6),
            figure(asked, 6)
        );
        (Standing::Fails, format!("{name} {} < {}", figure(free, 3), figure(asked, 3)), detail)
    }
}

/// Without the domain that Kubernetes puts in front of a key.
pub fn last_part(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

fn place(term: &Term) -> &str {
    if term.by() == HOSTNAME { "node" } else { last_part(term.by()) }
}

fn allowed(check: &Check) -> String {
    match (check.least, check.most) {
        (0, u32::MAX) => "any number".into(),
        (0, 0) => "none".into(),
        (0, most) => format!("at most {}", grouped(most)),
        (least, _) => format!("at least {}", grouped(least)),
    }
}

fn check(check: &Check, node: usize) -> (Standing, String, String) {
    let (standing, verb) =
        if check.passes(node) { (Standing::Passes, "meets") } else { (Standing::Fails, "fails") };
    let (name, place) = (check_name(check), place(check.term));
    match check.tally.at(node) {
        Some(count) => {
            let found = format!("this {place} holds {}", counted(count, "such pod"));
            (
                standing,
                counted(count, "pod"),
                format!("{found}, which {verb} {name}: it takes {}", allowed(check)),
            )
        }
        None => {
            (standing, "absent".into(), format!("it has no label {}, which {verb} {name}", check.term.by()))
        }
    }
}

pub fn heading(filter: Filter) -> Heading {
    let (title, asks, meaning) = match filter {
        Filter::Rule(rule @ Rule { test: Test::One(condition), .. }) => {
            let asks = format!("{} {}", condition.operator().phrase(), condition.values().join(", "));
            let asks = if rule.prefer {
                format!("prefers {}", asks.strip_prefix("is ").unwrap_or(&asks))
            } else {
                asks
            };
            (last_part(condition.key()).into(), asks, rule.to_string())
        }
        Filter::Rule(rule) => (
            "Alternatives".into(),
            if rule.prefer { "prefers one" } else { "needs one" }.into(),
            rule.to_string(),
        ),
        Filter::Taints => {
            ("Taints".into(), String::new(), "A taint keeps off every pod that does not tolerate it".into())
        }
        Filter::Room => {
            ("Room".into(), String::new(), "Enough free cores, memory, resources and slots".into())
        }
        Filter::Check(check) => {
            let kind = match check.term {
                _ if check.is_theirs => "Repelled",
                Term::Near(_) => "Near",
                Term::Apart(_) => "Apart",
                Term::Spread(_) => "Spread",
            };
            (format!("{kind}, by {}", place(check.term)), allowed(check), check_name(check))
        }
    };
    Heading {
        title: shortened(&title, 28),
        asks: shortened(asks.trim(), 28),
        meaning: shortened(&meaning, 400),
        is_number: false,
    }
}
