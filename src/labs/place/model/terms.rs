//! Rules about other pods, and disruption budgets: which pods each one picks out.

use super::numbering::number_of;
use super::selectors::Selectors;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::scenario::kubernetes::{NAMESPACE_KEY, PodFacts};
use crate::scenario::pod::{Neighbours, Spread, selects};
use crate::scenario::rule::{Condition, Operator, Rule};
use crate::scenario::{Labels, Scenario, Task};
use std::collections::BTreeMap;

/// Rules are tried on each different set of task labels, but for those that one label rules out.
const MOST_PAIRS: usize = 50_000_000;
/// A pod's controller, as a label that only the built-in spread asks for.
const OWNER_KEY: &str = "metadata.owner";
/// The controllers whose pods get the built-in spread.
const SPREADING: [&str; 4] = verbatim!(["Deployment", "ReplicaSet", "StatefulSet", "ReplicationController"]);

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Near(Neighbours),
    /// Kubernetes wants one pod that matches all of a pod's required affinities. Each is checked as one of these.
    NearAll(Neighbours),
    Apart(Neighbours),
    Spread(Spread),
    /// The pods that the built-in spread counts. No pod has this as a rule of its own.
    Siblings(Spread),
}

impl Term {
    fn pods(&self) -> &[Rule] {
        match self {
            Self::Near(term) | Self::NearAll(term) | Self::Apart(term) => &term.pods,
            Self::Spread(term) | Self::Siblings(term) => &term.pods,
        }
    }

    pub(crate) fn by(&self) -> &str {
        match self {
            Self::Near(term) | Self::NearAll(term) | Self::Apart(term) => &term.by,
            Self::Spread(term) | Self::Siblings(term) => &term.by,
        }
    }

    pub(crate) fn is_required(&self) -> bool {
        match self {
            Self::Near(term) | Self::NearAll(term) | Self::Apart(term) => !term.prefer,
            Self::Spread(term) | Self::Siblings(term) => !term.prefer,
        }
    }

    pub(crate) fn is_near(&self) -> bool {
        matches!(self, Self::Near(_) | Self::NearAll(_))
    }

    /// For the pod that it is placing, Kubernetes also tries a namespace selector on no labels at all. One that passes, as
    /// `NotIn` does, then takes in every namespace. `None` if that changes nothing.
    fn widened(&self) -> Option<Self> {
        let mut widened = self.clone();
        let (Self::Near(term) | Self::Apart(term)) = &mut widened else { return None };
        let (on_namespaces, others): (Vec<Rule>, _) =
            std::mem::take(&mut term.pods).into_iter().partition(is_on_namespaces);
        term.pods = others;
        (!on_namespaces.is_empty() && selects(&on_namespaces, &Labels::new())).then_some(widened)
    }

    /// Whether a pod that it picks out can, by coming, let the rule's holder in.
    fn draws(&self) -> bool {
        self.is_required() && !matches!(self, Self::Apart(_))
    }
}

fn is_on_namespaces(rule: &Rule) -> bool {
    rule.conditions().all(|condition| condition.key().starts_with(NAMESPACE_KEY))
}

/// The pods that every selector sees alike.
#[derive(Default)]
struct Kin {
    matching: Vec<usize>,
    budgets: Vec<usize>,
    siblings: Option<usize>,
}

/// Every different rule about neighbours in the scenario.
#[derive(Default)]
pub(crate) struct Terms {
    pub list: Vec<Term>,
    /// By task entry. Both are empty if nothing selects pods.
    own: Vec<Vec<usize>>,
    kin_of: Vec<usize>,
    /// By the number of the term that each widens.
    widened: BTreeMap<usize, usize>,
    kins: Vec<Kin>,
}

pub(crate) fn namespace(labels: &Labels) -> &str {
    labels.get(NAMESPACE_KEY).map_or("default", String::as_str)
}

fn own_terms(task: &Task) -> impl Iterator<Item = Term> {
    let required = || task.near.iter().filter(|term| !term.prefer);
    let is_joint = task.kubernetes.is_some() && required().nth(1).is_some();
    let joint = move |term: &Neighbours| {
        let each = required().cloned().map(Term::Near).map(|term| term.widened().unwrap_or(term));
        Term::NearAll(Neighbours {
            pods: each.flat_map(|term| term.pods().to_vec()).collect(),
            ..term.clone()
        })
    };
    (task.near.iter().cloned().map(Term::Near))
        .chain(required().filter(move |_| is_joint).map(joint))
        .chain(task.apart.iter().cloned().map(Term::Apart))
        .chain(task.spread.iter().cloned().map(Term::Spread))
}

/// The task's own, its namespace's, and its owner.
fn labels_seen(task: &Task, scenario: &Scenario) -> Labels {
    let mut labels = task.labels.clone();
    let of_namespace = scenario.place.namespaces.get(namespace(&task.labels)).into_iter().flatten();
    labels.extend(of_namespace.map(|(key, value)| (format!("{NAMESPACE_KEY}/{key}"), value.clone())));
    labels.extend(task.kubernetes.as_ref().map(|pod| (OWNER_KEY.into(), pod.owner.clone())));
    labels
}

fn equality(key: &str, value: &str) -> Option<Rule> {
    Condition::new(key, Operator::Eq, vec![value.into()]).ok().map(Rule::required)
}

/// The pods that its controller and all its services select.
fn siblings(pod: &PodFacts, labels: &Labels, scenario: &Scenario, services: &Selectors) -> Option<Term> {
    let namespace = namespace(labels);
    let own = services.picking(labels).into_iter().map(|number| &scenario.place.services[number]);
    let mut pods: Vec<Rule> =
        own.filter(|it| it.namespace == namespace).flat_map(|it| it.pods.clone()).collect();
    pods.extend_from_slice(&pod.siblings);
    if pod.siblings.is_empty() && SPREADING.contains(&pod.owner_kind()) {
        pods.extend(equality(OWNER_KEY, &pod.owner));
    }
    pods.first()?;
    pods.extend(equality(NAMESPACE_KEY, namespace).filter(|_| labels.contains_key(NAMESPACE_KEY)));
    Some(Term::Siblings(Spread { pods, prefer: true, ..Spread::default() }))
}

impl Terms {
    /// Only a policy that scores the built-in spread needs siblings.
    pub(crate) fn new(scenario: &Scenario, with_siblings: bool) -> Result<Self, Problem> {
        let Scenario { tasks, place, .. } = scenario;
        let mut list = Vec::new();
        let mut seen = BTreeMap::new();
        let mut numbered = |term: Term| {
            let number = number_of(&mut seen, format!("{term:?}"));
            list.extend((number == list.len()).then_some(term));
            number
        };
        let own: Vec<Vec<usize>> =
            tasks.iter().map(|task| own_terms(task).map(&mut numbered).collect()).collect();
        let with_siblings = with_siblings && tasks.iter().any(|task| task.kubernetes.is_some());
        if own.iter().all(Vec::is_empty) && place.budgets.is_empty() && !with_siblings {
            return Ok(Self::default());
        }

        let services = Selectors::new(place.services.iter().map(|service| &service.pods[..]));
        let mut kin_numbers = BTreeMap::new();
        let mut kin_of = Vec::with_capacity(tasks.len());
        let mut found: Vec<(Labels, Option<usize>)> = Vec::new();
        for task in tasks {
            let pod = task.kubernetes.as_deref();
            let kin = number_of(&mut kin_numbers, (pod.map(|pod| &pod.owner), &task.labels));
            kin_of.push(kin);
            if kin == found.len() {
                let labels = labels_seen(task, scenario);
                let term =
                    pod.filter(|_| with_siblings).and_then(|pod| siblings(pod, &labels, scenario, &services));
                found.push((labels, term.map(&mut numbered)));
            }
        }

        let mut widened = BTreeMap::new();
        for number in 0..list.len() {
            if let Some(term) = list[number].widened() {
                widened.insert(number, list.len());
                list.push(term);
            }
        }

        let terms = Selectors::new(list.iter().map(Term::pods));
        let budgets = Selectors::new(place.budgets.iter().map(|budget| &budget.pods[..]));
        let pairs = found.iter().map(|(labels, _)| terms.cost(labels) + budgets.cost(labels));
        if pairs.fold(0, usize::saturating_add) > MOST_PAIRS {
            let cause = say!(
                "{terms} rules about neighbours × {sets} sets of labels is above Place's limit of {most}",
                terms = grouped(list.len() + place.budgets.len()),
                sets = grouped(found.len()),
                most = grouped(MOST_PAIRS)
            );
            return Err(Problem::new("tasks", cause, say!("Use fewer of either")));
        }
        let kin = |(labels, siblings): (Labels, Option<usize>)| {
            let mut budgets = budgets.picking(&labels);
            budgets.retain(|&number| place.budgets[number].namespace == namespace(&labels));
            Kin { matching: terms.picking(&labels), budgets, siblings }
        };
        let kins = found.into_iter().map(kin).collect();
        Ok(Self { list, own, kin_of, widened, kins })
    }

    fn kin(&self, row: usize) -> Option<&Kin> {
        self.kin_of.get(row).map(|&kin| &self.kins[kin])
    }

    pub(crate) fn own(&self, row: usize) -> &[usize] {
        self.own.get(row).map_or(&[], |terms| terms)
    }

    /// The terms that pick the entry out, in rising order.
    pub(crate) fn matching(&self, row: usize) -> &[usize] {
        self.kin(row).map_or(&[], |kin| &kin.matching)
    }

    /// The term whose pods count when the holder of this one is being placed.
    pub(crate) fn as_own(&self, term: usize) -> usize {
        self.widened.get(&term).copied().unwrap_or(term)
    }

    pub(crate) fn budgets(&self, row: usize) -> &[usize] {
        self.kin(row).map_or(&[], |kin| &kin.budgets)
    }

    pub(crate) fn siblings(&self, row: usize) -> Option<usize> {
        self.kin(row)?.siblings
    }

    pub(crate) fn ties(&self, row: usize) -> (&[usize], &[usize]) {
        (self.own(row), self.matching(row))
    }

    /// Whether a pod leaving any node might let this entry's pods onto another.
    pub(crate) fn binds(&self, row: usize) -> bool {
        self.own(row).iter().chain(self.matching(row)).any(|&term| self.list[term].is_required())
    }

    /// Whether a pod of this entry coming to a node might let any other in.
    pub(crate) fn is_awaited(&self, placed: usize) -> bool {
        self.matching(placed).iter().any(|&term| self.list[term].draws())
    }

    /// Whether a pod of `placed` coming to a node might let a pod of `row` in.
    pub(crate) fn awaits(&self, row: usize, placed: usize) -> bool {
        self.own(row)
            .iter()
            .any(|term| self.list[*term].draws() && self.matching(placed).contains(&self.as_own(*term)))
    }
}
