//! The table of nodes against a pod's rules, and the answer to "why not this node?".

use super::decision::{Check, Decision};
use super::methods::{Scored, beats};
use super::neighbours::Term;
use super::nodes::Lack;
use super::offers::strength;
use super::pending::{check_name, rule_name};
use super::picture::{Cell, Heading, NodeRow, Standing};
use super::sentence::figure;
use crate::base::words::{counted, grouped, quoted, shortened};
use crate::picture::Tag;
use crate::scenario::pod::HOSTNAME;
use crate::scenario::rule::{Rule, Test};
use crate::scenario::{Effect, MachineId};

const MOST_ROWS: usize = 40;
/// Kept for nodes that are ruled out, however many pass.
const RULED_OUT_ROWS: usize = 10;
const MOST_FILTERS: usize = 24;

/// A column that a node passes or fails.
#[derive(Clone, Copy)]
enum Filter<'a> {
    Rule(&'a Rule),
    Taints,
    Check(&'a Check<'a>),
    Room,
}

pub struct Table<'a> {
    pub decision: &'a Decision<'a>,
    pub chosen: Option<usize>,
    /// Every node that passes, in the scenario's order.
    pub scores: Vec<Scored>,
    /// The best of those, as indices, the chosen first.
    pub ranking: Vec<usize>,
    filters: Vec<Filter<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(decision: &'a Decision<'a>) -> Self {
        let (model, method) = (decision.model, decision.model.method);
        let scores = (method.scores)(decision);
        // Equality within a tolerance is no order to sort by, so the best are drawn one at a time.
        let (mut rest, mut ranking): (Vec<usize>, _) = ((0..scores.len()).collect(), Vec::new());
        while ranking.len() < MOST_ROWS && !rest.is_empty() {
            let better = |a: usize, b: usize| {
                if beats(method.parts, &scores[rest[b]].1, &scores[rest[a]].1) { b } else { a }
            };
            let best = (0..rest.len()).fold(0, better);
            ranking.push(rest.remove(best));
        }
        let has_taints = model.nodes_for(decision.pod).any(|node| !model.machine(node).taints.is_empty());
        let filters = (decision.task.rules.iter().map(Filter::Rule))
            .chain(decision.checks.iter().map(Filter::Check))
            .chain(has_taints.then_some(Filter::Taints))
            .chain([Filter::Room]);
        Self {
            decision,
            chosen: ranking.first().map(|&best| scores[best].0),
            scores,
            ranking,
            filters: filters.collect(),
        }
    }

    pub fn score(&self, node: usize) -> Option<&[f64]> {
        Some(&self.scores[self.scores.binary_search_by_key(&node, |scored| scored.0).ok()?].1)
    }

    /// The best that pass, and then those that come nearest to passing.
    pub fn nodes(&self, selected: Option<usize>) -> Vec<usize> {
        let all = self.decision.model.nodes_for(self.decision.pod);
        let mut ruled_out: Vec<usize> = all.clone().filter(|&node| self.score(node).is_none()).collect();
        ruled_out.sort_by_key(|&node| {
            let faults = self.decision.profile.faults(node);
            faults.broken_rules + u32::from(faults.is_repelled)
        });
        let passing = self.ranking.iter().take(MOST_ROWS - ruled_out.len().min(RULED_OUT_ROWS));
        let mut nodes: Vec<usize> =
            passing.map(|&index| self.scores[index].0).chain(ruled_out).take(MOST_ROWS).collect();
        nodes.extend(selected.filter(|node| all.contains(node) && !nodes.contains(node)));
        nodes
    }

    pub fn left_out(&self, shown: usize) -> Option<String> {
        let nodes = self.decision.model.nodes_for(self.decision.pod).len() - shown;
        let filters = self.filters.len().saturating_sub(MOST_FILTERS);
        let nodes = (nodes > 0).then(|| {
            format!("{} more nodes are left out. Pick one on the map to see it here.", grouped(nodes))
        });
        let filters = (filters > 0).then(|| format!("The table leaves out {}.", counted(filters, "check")));
        nodes.into_iter().chain(filters).reduce(|a, b| format!("{a} {b}"))
    }

    /// Puts what decides first, then the filters, then the rest of the score.
    fn columns<T>(&self, part: impl Fn(usize) -> T, filter: impl Fn(Filter) -> T) -> Vec<T> {
        let parts = self.decision.model.method.parts;
        let those = |decides: bool| {
            (0..parts.len()).filter(move |&index| parts[index].decides() == decides).map(&part)
        };
        those(true)
            .chain(self.filters.iter().take(MOST_FILTERS).map(|&each| filter(each)))
            .chain(those(false))
            .collect()
    }

    pub fn headings(&self) -> Vec<Heading> {
        let parts = self.decision.model.method.parts;
        let part = |index: usize| Heading {
            title: parts[index].title.into(),
            asks: String::new(),
            meaning: parts[index].meaning.into(),
            is_number: true,
        };
        self.columns(part, heading)
    }

    pub fn row(&self, node: usize) -> NodeRow {
        let (model, score) = (self.decision.model, self.score(node));
        let part = |index: usize| Cell {
            text: score.map_or("–".into(), |score| figure(score[index], 2)),
            standing: if model.method.parts[index].decides() { Standing::Decides } else { Standing::Number },
            detail: score.map(|score| figure(score[index], 9)).unwrap_or_default(),
        };
        NodeRow {
            node: Tag::machine(&model.cluster, MachineId(node as u32)),
            is_chosen: self.chosen == Some(node),
            is_ruled_out: score.is_none(),
            cells: self.columns(part, |filter| self.cell(filter, node)),
        }
    }

    /// In words: the required rules that the node fails if `of_rules`, and the other filters if `of_room`.
    pub fn failures(&self, node: usize, of_rules: bool, of_room: bool) -> Vec<String> {
        let is_wanted = |filter: &&Filter| {
            if matches!(filter, Filter::Rule(_) | Filter::Check(_)) { of_rules } else { of_room }
        };
        let cells = self.filters.iter().filter(is_wanted).map(|&filter| self.cell(filter, node));
        cells.filter(|cell| cell.standing == Standing::Fails).map(|cell| cell.detail).take(6).collect()
    }

    fn cell(&self, filter: Filter, node: usize) -> Cell {
        let (standing, text, detail) = match filter {
            Filter::Rule(rule) => self.rule(rule, node),
            Filter::Taints => self.taints(node),
            Filter::Check(each) => check(each, node),
            Filter::Room => self.room(node),
        };
        Cell { text: shortened(&text, 28), standing, detail: shortened(&detail, 400) }
    }

    fn rule(&self, rule: &Rule, node: usize) -> (Standing, String, String) {
        let (machine, name) = (self.decision.model.machine(node), rule_name(rule));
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
        let (machine, task) = (self.decision.model.machine(node), self.decision.task);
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
        let Decision { model, nodes, request, profile, .. } = self.decision;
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
fn last_part(key: &str) -> &str {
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

fn heading(filter: Filter) -> Heading {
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
