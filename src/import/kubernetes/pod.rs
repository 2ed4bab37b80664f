//! A Pod or a pod template, as a task.

use super::context::{Context, DISSERTATION_PREFIX, Remark, label, labels};
use super::requests::Granted;
use super::{affinity, requests};
use crate::scenario::kubernetes::{NAMESPACE_KEY, PodFacts};
use crate::scenario::read::input::{Fields, Input, boolean, number, text};
use crate::scenario::rule::{Condition, Operator, Rule};
use crate::scenario::{Effect, Task, Toleration, TolerationOperator};
use std::collections::BTreeSet;

/// The other fields of a pod, none of which the scheduler looks at.
const HARMLESS: &str = verbatim!(
    "restartPolicy terminationGracePeriodSeconds activeDeadlineSeconds dnsPolicy dnsConfig \
    serviceAccountName serviceAccount automountServiceAccountToken hostPID hostIPC hostUsers shareProcessNamespace \
    securityContext imagePullSecrets hostname hostnameOverride subdomain hostAliases readinessGates \
    enableServiceLinks setHostnameAsFQDN os ephemeralContainers"
);

const UNMODELLED: [&str; 3] = ["resourceClaims", "workloadRef", "schedulingGroup"];

/// Volumes that every node can give.
const PLAIN_VOLUMES: &str =
    verbatim!("name configMap secret emptyDir projected downwardAPI hostPath image nfs gitRepo");

/// What the DaemonSet controller adds to each of its pods.
const DAEMON_TOLERATIONS: [(&str, Effect); 6] = [
    ("not-ready", Effect::NoExecute),
    ("unreachable", Effect::NoExecute),
    ("disk-pressure", Effect::NoSchedule),
    ("memory-pressure", Effect::NoSchedule),
    ("pid-pressure", Effect::NoSchedule),
    ("unschedulable", Effect::NoSchedule),
];

pub(super) fn read(pod: &mut Fields, context: &Context, is_daemon: bool) -> Task {
    let status = |status: &mut Fields| (requests::granted(status), status.get("startTime", text));
    let (granted, started) = pod.get("status", |input| input.partly(status)).unwrap_or_default();
    let task = pod.require("spec", |input| input.partly(|spec| task(spec, context, &granted, is_daemon)));
    let mut task = task.unwrap_or_default();
    task.kubernetes.get_or_insert_default().started = started.unwrap_or_default();
    task
}

/// What decides when a pod is tried, and whom it may evict.
fn with_standing(spec: &mut Fields, facts: PodFacts) -> PodFacts {
    let gate = |input: &Input| input.partly(|gate| gate.require("name", text))?;
    PodFacts {
        priority: spec.get("priority", priority),
        priority_class: spec.get("priorityClassName", text).unwrap_or_default(),
        never_preempts: never_preempts(spec),
        gates: spec.get("schedulingGates", |list| list.list(gate)).unwrap_or_default(),
        ..facts
    }
}

pub(super) fn priority(input: &Input) -> Option<f64> {
    number(input).filter(|&value| f64::from(value as i32) == value).or_else(|| {
        input.refuse(
            say!("it is not a priority"),
            say!("Use a whole number between −2,147,483,648 and 2,147,483,647"),
        )
    })
}

pub(super) fn never_preempts(fields: &mut Fields) -> bool {
    let policies = verbatim!([("Never", true), ("PreemptLowerPriority", false)]);
    fields.get("preemptionPolicy", |name| name.unless_empty()?.choice(&policies)) == Some(true)
}

fn task(spec: &mut Fields, context: &Context, granted: &Granted, is_daemon: bool) -> Task {
    let (mut amounts, facts) = requests::of_pod(spec, context, granted);
    let node = spec.get("nodeName", text).filter(|name| !name.is_empty());
    let mut task = Task {
        cores: amounts.remove("cpu").unwrap_or_default().cores(),
        memory: amounts.remove("memory").unwrap_or_default().gibibytes(),
        needs: requests::extras(amounts),
        labels: context.labels.clone(),
        tolerations: spec
            .get("tolerations", |list| list.list(|input| toleration(input, context)))
            .unwrap_or_default(),
        daemon: is_daemon && node.is_none(),
        node,
        kubernetes: Some(Box::new(with_standing(spec, facts))),
        ..Task::default()
    };
    let selector = |input: &Input| affinity::equalities(input, labels(input)?);
    task.rules.extend(spec.get("nodeSelector", selector).into_iter().flatten().map(Rule::required));
    affinity::read(spec, context, &mut task);
    let scheduler =
        spec.get("schedulerName", text).filter(|name| !["", "default-scheduler"].contains(&name.as_str()));
    if !rules_from_labels(spec, context, scheduler.is_some(), &mut task) && scheduler.is_some() {
        context.unmodelled("schedulerName");
    }
    task.labels.insert(NAMESPACE_KEY.into(), context.namespace.clone());
    if is_daemon {
        let on_host = spec.get("hostNetwork", boolean) == Some(true);
        let added = DAEMON_TOLERATIONS
            .into_iter()
            .chain(on_host.then_some(("network-unavailable", Effect::NoSchedule)));
        task.tolerations.extend(added.map(|(name, effect)| Toleration {
            key: format!("node.kubernetes.io/{name}"),
            operator: TolerationOperator::Exists,
            effect: Some(effect),
            ..Toleration::default()
        }));
    }
    if task.cores == 0.0 && task.memory == 0.0 {
        context.remark(Remark::NoRequest);
    }
    list_unmodelled(spec, context);
    task
}

fn list_unmodelled(spec: &mut Fields, context: &Context) {
    for field in UNMODELLED {
        spec.get(field, |input| input.unless_empty().map(drop)).inspect(|()| context.unmodelled(field));
    }
    let volume = |volume: &mut Fields| {
        let sources =
            volume.unread().filter(|source| !PLAIN_VOLUMES.split(' ').any(|plain| plain == *source));
        sources.for_each(|source| context.unmodelled(say!("{source} volumes", source)));
    };
    spec.get("volumes", |list| list.list(|input| input.partly(volume)));
    context.list_unread(spec, HARMLESS);
}

fn toleration(input: &Input, context: &Context) -> Option<Toleration> {
    let equal = Some(TolerationOperator::Equal);
    let exists = Some(TolerationOperator::Exists);
    let operators = verbatim!([("Equal", equal), ("Exists", exists), ("Gt", None), ("Lt", None)]);
    input.object(|fields| {
        let key = fields.get("key", text).unwrap_or_default();
        let value = fields.get("value", label).unwrap_or_default();
        let operator =
            fields.get("operator", |name| name.unless_empty()?.choice(&operators)).unwrap_or(equal);
        let effect = fields.get("effect", |name| name.unless_empty()?.choice(&Effect::NAMES));
        fields.get("tolerationSeconds", number).inspect(|_| context.unmodelled("tolerationSeconds"));
        match operator {
            None => {
                context.unmodelled(say!("tolerations with Gt or Lt"));
                None
            }
            Some(TolerationOperator::Equal) if key.is_empty() => input
                .refuse(say!("the toleration has no key"), say!("Give a key, or use the operator Exists")),
            Some(TolerationOperator::Exists) if !value.is_empty() => input
                .refuse(say!("Exists takes no value"), say!("Remove the value, or use the operator Equal")),
            Some(operator) => Some(Toleration { key, operator, value, effect }),
        }
    })?
}

/// Altran's scheduler reads its rules from the pod labels under one prefix. A prefix other than his own counts
/// when the pod names a scheduler, and one of its labels begins with an operator. Returns whether any did.
fn rules_from_labels(spec: &Fields, context: &Context, names_scheduler: bool, task: &mut Task) -> bool {
    let has_operator = |value: &str| {
        let head = value.split_once('-').map(|(head, _)| head.trim_end_matches('_'));
        Operator::all().any(|operator| Some(operator.name()) == head)
    };
    let prefix = |key: &str| {
        key.find('/').map(|slash| key[..=slash].to_owned()).filter(|it| !it.ends_with("kubernetes.io/"))
    };
    let marked =
        context.labels.iter().filter(|(_, value)| has_operator(value)).filter_map(|(key, _)| prefix(key));
    let mut prefixes: BTreeSet<String> = marked.filter(|it| it != DISSERTATION_PREFIX).collect();
    if !names_scheduler && !std::mem::take(&mut prefixes).is_empty() {
        context.remark(Remark::LabelsLikeRules);
    }
    prefixes.insert(DISSERTATION_PREFIX.into());
    let before = task.rules.len();
    for (key, value) in
        context.labels.iter().filter(|(key, _)| prefix(key).is_some_and(|it| prefixes.contains(&it)))
    {
        let plain = key.trim_start_matches(DISSERTATION_PREFIX);
        let rule = match value.as_str() {
            "" => Condition::new(plain, Operator::Eq, vec![String::new()]).map(Rule::required),
            _ => Rule::parse(&format!("{plain}={value}")),
        };
        match rule {
            Ok(rule) => task.rules.push(rule),
            Err(problem) => drop(spec.input().refuse::<()>(
                say!("in the pod's label {key}, {cause}", key, cause = problem.cause),
                problem.remedy,
            )),
        }
        task.labels.remove(key);
        context.remark(Remark::RulesFromLabels);
    }
    task.rules.len() > before
}
