//! One filter on one node, in words.

use super::names::{check_name, figure, last_part, rule_name};
use crate::base::words::{grouped, pod_count, quoted, shortened};
use crate::labs::place::model::{Term, repels, strength};
use crate::labs::place::run::{Check, Decision, Lack};
use crate::picture::step_table::Verdict::{Fails, Misses, Passes};
use crate::picture::step_table::{Cell, Column};
use crate::scenario::pod::HOSTNAME;
use crate::scenario::rule::{Condition, Operator, Rule, Test};
use crate::scenario::{Effect, Machine, Taint};

const LONGEST_TEXT: usize = 28;
const LONGEST_WORKING: usize = 400;

/// A column that a node passes or fails.
#[derive(Clone, Copy)]
pub(super) enum Filter<'a> {
    Rule(&'a Rule),
    Taints,
    Check(&'a Check<'a>),
    Room,
}

impl Filter<'_> {
    pub(super) fn is_a_rule(self) -> bool {
        matches!(self, Self::Rule(_) | Self::Check(_))
    }

    pub(super) fn column(self) -> Column {
        let (title, subtitle, meaning) = match self {
            Self::Rule(rule @ Rule { test: Test::One(condition), .. }) => {
                let asks = if rule.prefer { preference(condition) } else { requirement(condition) };
                (last_part(condition.key()).into(), asks, rule.to_string())
            }
            Self::Rule(rule) => {
                let asks = if rule.prefer { say!("prefers one") } else { say!("needs one") };
                (say!("Alternatives"), asks, rule.to_string())
            }
            Self::Taints => {
                (say!("Taints"), String::new(), say!("A taint keeps off every pod that does not tolerate it"))
            }
            Self::Room => (
                say!("Room"),
                String::new(),
                say!("Enough free cores, memory, resources, slots and host ports"),
            ),
            Self::Check(check) => {
                let place = place(check.term);
                let title = match check.term {
                    _ if check.is_theirs() => say!("Repelled, by {place}", place),
                    Term::Near(_) | Term::NearAll(_) => say!("Near, by {place}", place),
                    Term::Apart(_) => say!("Apart, by {place}", place),
                    Term::Spread(_) | Term::Siblings(_) => say!("Spread, by {place}", place),
                };
                (title, allowed(check), check_name(check))
            }
        };
        let column =
            Column::text(shortened(&title, LONGEST_TEXT)).meaning(shortened(&meaning, LONGEST_WORKING));
        Column { subtitle: shortened(subtitle.trim(), LONGEST_TEXT), ..column }
    }

    pub(super) fn cell(self, decision: &Decision, node: usize) -> Cell {
        let machine = decision.model.machine(node);
        let Cell { text, working, verdict } = match self {
            Self::Rule(rule) => rule_cell(rule, machine),
            Self::Taints => taints_cell(decision, machine),
            Self::Check(check) => check_cell(check, node),
            Self::Room => room_cell(decision, node),
        };
        Cell { text: shortened(&text, LONGEST_TEXT), working: shortened(&working, LONGEST_WORKING), verdict }
    }
}

fn requirement(condition: &Condition) -> String {
    let values = condition.values().join(", ");
    match condition.operator() {
        Operator::Eq => say!("is {values}", values),
        Operator::Ne => say!("is not {values}", values),
        Operator::WholeGt => say!("is whole and above {values}", values),
        Operator::WholeLt => say!("is whole and below {values}", values),
        Operator::Gt => say!("is above {values}", values),
        Operator::Ge => say!("is at least {values}", values),
        Operator::Lt => say!("is below {values}", values),
        Operator::Le => say!("is at most {values}", values),
        Operator::Like => say!("matches {values}", values),
        Operator::NotLike => say!("does not match {values}", values),
        Operator::Contains => say!("contains {values}", values),
        Operator::NotContains => say!("does not contain {values}", values),
        Operator::In => say!("is one of {values}", values),
        Operator::NotIn => say!("is none of {values}", values),
        Operator::AbsentOrNotIn => say!("is absent or none of {values}", values),
        Operator::Exists => say!("is present"),
        Operator::DoesNotExist => say!("is absent"),
    }
}

fn preference(condition: &Condition) -> String {
    let values = condition.values().join(", ");
    match condition.operator() {
        Operator::Eq => say!("prefers {values}", values),
        Operator::Ne => say!("prefers not {values}", values),
        Operator::Gt | Operator::WholeGt => say!("prefers above {values}", values),
        Operator::Ge => say!("prefers at least {values}", values),
        Operator::Lt | Operator::WholeLt => say!("prefers below {values}", values),
        Operator::Le => say!("prefers at most {values}", values),
        Operator::Like => say!("prefers matches {values}", values),
        Operator::NotLike => say!("prefers does not match {values}", values),
        Operator::Contains => say!("prefers contains {values}", values),
        Operator::NotContains => say!("prefers does not contain {values}", values),
        Operator::In => say!("prefers one of {values}", values),
        Operator::NotIn => say!("prefers none of {values}", values),
        Operator::AbsentOrNotIn => say!("prefers absent or none of {values}", values),
        Operator::Exists => say!("prefers present"),
        Operator::DoesNotExist => say!("prefers absent"),
    }
}

fn rule_cell(rule: &Rule, machine: &Machine) -> Cell {
    let strength = strength(rule, machine);
    let (text, finding) = match &rule.test {
        Test::One(condition) => match (condition.key(), machine.label(condition.key())) {
            (key, Some(value)) => (value.into(), say!("its {key} is {value}", key, value = quoted(value))),
            (key, None) => (say!("absent"), say!("it has no label {key}", key)),
        },
        Test::Any(_) if strength.is_some() => (say!("one holds"), say!("an alternative holds")),
        Test::Any(_) => (say!("none holds"), say!("no alternative holds")),
    };
    let name = rule_name(rule);
    let (verdict, working) = match strength {
        Some(strength) => {
            let product = say!(
                "weight {weight} × strength {strength}",
                weight = figure(rule.weight, 6),
                strength = figure(strength, 6)
            );
            (Passes, say!("{finding}, which meets {name}: {product}", finding, name, product))
        }
        None if rule.prefer => (Misses, say!("{finding}, which misses the preference {name}", finding, name)),
        None => (Fails, say!("{finding}, which fails {name}", finding, name)),
    };
    Cell { text, working, verdict }
}

fn taints_cell(&Decision { task, pin, .. }: &Decision, machine: &Machine) -> Cell {
    let against = |taint: &Taint| {
        Cell::new(last_part(&taint.key).into(), say!("the pod does not tolerate its taint {taint}", taint))
    };
    let mut soft = machine.taints.iter().filter(|taint| taint.effect == Effect::PreferNoSchedule);
    if let Some(taint) = machine.taints.iter().find(|taint| repels(taint, task, pin)) {
        against(taint).judged(Fails)
    } else if let Some(taint) = soft.find(|taint| !taint.is_tolerated(&task.tolerations)) {
        against(taint).judged(Misses)
    } else if machine.taints.is_empty() {
        Cell::new(say!("none"), say!("it has no taints")).judged(Passes)
    } else {
        Cell::new(say!("tolerated"), say!("none of its taints keeps the pod off")).judged(Passes)
    }
}

fn room_cell(Decision { model, nodes, request, profile, .. }: &Decision, node: usize) -> Cell {
    if profile.faults(node).lacks_time {
        return Cell::new(say!("no time"), say!("the pod's times leave it out")).judged(Fails);
    }
    if nodes.used(node).is_down {
        return Cell::new(say!("down"), say!("it is down")).judged(Fails);
    }
    if nodes.used(node).is_cordoned {
        return Cell::new(say!("drained"), say!("it is drained")).judged(Fails);
    }
    let Some((lack, asked)) = nodes.lacks(model, node, request).next() else {
        return Cell::new(String::new(), say!("it has room")).judged(Passes);
    };
    let (used, all) = nodes.amounts(model, node, lack);
    let free = (all - used).max(0.0);
    let shortfall = format!("{} < {}", figure(free, 3), figure(asked, 3));
    let [free, all, asked] = [free, all, asked].map(|amount| figure(amount, 6));
    let (name, working) = match lack {
        Lack::Slots => (
            say!("slots"),
            say!("it has {free} of {all} slots free, and the pod needs {asked}", free, all, asked),
        ),
        Lack::Cores => (
            say!("cores"),
            say!("it has {free} of {all} cores free, and the pod needs {asked}", free, all, asked),
        ),
        Lack::Memory => (
            say!("memory"),
            say!("it has {free} of {all} GiB free, and the pod needs {asked}", free, all, asked),
        ),
        Lack::Port(number) => {
            let port = &model.ports[number].name;
            let working = say!("another pod holds its port {port}", port);
            return Cell::new(say!("port {port}", port), working).judged(Fails);
        }
        Lack::Resource(number) => {
            let name = &model.resource_names[number];
            let working =
                say!("it has {free} of {all} {name} free, and the pod needs {asked}", free, all, name, asked);
            (last_part(name).into(), working)
        }
    };
    Cell::new(format!("{name} {shortfall}"), working).judged(Fails)
}

fn check_cell(check: &Check, node: usize) -> Cell {
    let rule = check_name(check);
    let passes = check.passes(node);
    let cell = match check.tally.at(node) {
        Some(count) => {
            let key = last_part(check.term.by());
            let allowed = allowed(check);
            let working = match check.term.by() {
                HOSTNAME if passes => say!(
                    "this node holds {count} such pod, which meets {rule}: it takes {allowed}"
                        | "this node holds {count} such pods, which meets {rule}: it takes {allowed}",
                    count,
                    rule,
                    allowed
                ),
                HOSTNAME => say!(
                    "this node holds {count} such pod, which fails {rule}: it takes {allowed}"
                        | "this node holds {count} such pods, which fails {rule}: it takes {allowed}",
                    count,
                    rule,
                    allowed
                ),
                _ if passes => say!(
                    "this {key} holds {count} such pod, which meets {rule}: it takes {allowed}"
                        | "this {key} holds {count} such pods, which meets {rule}: it takes {allowed}",
                    count,
                    key,
                    rule,
                    allowed
                ),
                _ => say!(
                    "this {key} holds {count} such pod, which fails {rule}: it takes {allowed}"
                        | "this {key} holds {count} such pods, which fails {rule}: it takes {allowed}",
                    count,
                    key,
                    rule,
                    allowed
                ),
            };
            Cell::new(pod_count(count as usize), working)
        }
        None => {
            let key = check.term.by();
            let working = match passes {
                true => say!("it has no label {key}, which meets {rule}", key, rule),
                false => say!("it has no label {key}, which fails {rule}", key, rule),
            };
            Cell::new(say!("absent"), working)
        }
    };
    cell.judged(if passes { Passes } else { Fails })
}

/// The name of what a term counts pods in.
fn place(term: &Term) -> String {
    if term.by() == HOSTNAME { say!("node") } else { last_part(term.by()).into() }
}

fn allowed(check: &Check) -> String {
    match (check.least, check.most) {
        (0, u32::MAX) => say!("any number"),
        (0, 0) => say!("none"),
        (0, most) => say!("at most {most}", most = grouped(most)),
        (least, _) => say!("at least {least}", least = grouped(least)),
    }
}
