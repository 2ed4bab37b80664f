//! Objects that make no pods, but change where pods go.

use super::affinity::{equalities, label_selector};
use super::context::{Context, labels};
use super::pod::{never_preempts, priority};
use crate::base::words::quoted;
use crate::scenario::read::input::{Fields, Input, boolean, text, whole};
use crate::scenario::rule::Rule;
use crate::scenario::settings::place::{Budget, PlaceSettings, PriorityClass, Service, pods_of};

const NAMESPACE: &str = verbatim!("Namespace");
const SERVICE: &str = verbatim!("Service");
pub(super) const KINDS: [&str; 4] = [NAMESPACE, SERVICE, "PodDisruptionBudget", "PriorityClass"];

/// Settings that hold this one object. `None` if it selects no pods.
pub(super) fn read(fields: &mut Fields, kind: &str, name: &str, context: &Context) -> Option<PlaceSettings> {
    let mut settings = PlaceSettings::default();
    let name = name.to_owned();
    let namespace = context.namespace.clone();
    match kind {
        NAMESPACE => drop(settings.namespaces.insert(name, context.labels.clone())),
        SERVICE => {
            let pods =
                fields.get("spec", |input| input.partly(|spec| spec.get("selector", plain_selector))?);
            settings.services.push(Service { name, namespace, pods: pods.filter(|pods| !pods.is_empty())? });
        }
        "PodDisruptionBudget" => {
            let budget = fields.get("spec", |input| input.partly(budget)?)?;
            let allowed = fields.get("status", |input| input.partly(allowed)?);
            settings.budgets.push(Budget { name, namespace, allowed, ..budget });
        }
        _ => settings.priority_classes.push(PriorityClass {
            name,
            value: fields.get("value", priority).unwrap_or(0.0),
            is_default: fields.get("globalDefault", boolean) == Some(true),
            never_preempts: never_preempts(fields),
        }),
    }
    Some(settings)
}

pub(super) fn gather(all: &mut PlaceSettings, one: &PlaceSettings) {
    all.namespaces.extend(one.namespaces.clone());
    all.services.extend_from_slice(&one.services);
    all.budgets.extend_from_slice(&one.budgets);
    all.priority_classes.extend_from_slice(&one.priority_classes);
}

pub(super) fn selector(input: &Input) -> Option<Vec<Rule>> {
    Some(label_selector(input)?.into_iter().map(Rule::required).collect())
}

/// The older kind, which is only labels.
pub(super) fn plain_selector(input: &Input) -> Option<Vec<Rule>> {
    Some(equalities(input, labels(input)?)?.into_iter().map(Rule::required).collect())
}

fn budget(spec: &mut Fields) -> Option<Budget> {
    let amount = |input: &Input| match text(input)? {
        amount if pods_of(&amount, 0).is_some() => Some(amount),
        amount => input.refuse(
            say!("{amount} is not a number of pods", amount = quoted(&amount)),
            say!("Write a whole number, or a percentage such as 25%"),
        ),
    };
    Some(Budget {
        min_available: spec.get("minAvailable", amount),
        max_unavailable: spec.get("maxUnavailable", amount),
        pods: spec.get("selector", selector)?,
        ..Budget::default()
    })
}

/// A manifest that kubectl has written has a status of zeros, which says nothing.
fn allowed(status: &mut Fields) -> Option<u32> {
    let is_blank = status.get("expectedPods", whole) == Some(0);
    status.get("disruptionsAllowed", whole).filter(|_| !is_blank)
}
