//! Tells the user what was read, what was changed on the way, and what was left out.

use super::context::Remark;
use super::object::{Body, Object, Skip};
use crate::base::words::{all_of, first_of, grouped, node_count, pod_count, shortened};
use crate::scenario::{Scenario, total_copies};
use std::collections::BTreeMap;

const MOST_NAMES: usize = 3;
const MOST_LISTED: usize = 40;

/// Kinds that make pods, or change how they are placed.
const SWAYING_KINDS: &str = verbatim!(
    "CronJob HorizontalPodAutoscaler VerticalPodAutoscaler LimitRange ResourceQuota \
    RuntimeClass PersistentVolume PersistentVolumeClaim ResourceClaim ResourceClaimTemplate \
    KubeSchedulerConfiguration Rollout DeploymentConfig"
);

/// The first note says what was read.
pub(super) fn write(objects: &[Object], scenario: &Scenario) -> Vec<String> {
    let mut remarks: BTreeMap<&Remark, Vec<&str>> = BTreeMap::new();
    let mut skipped: BTreeMap<(Skip, bool), BTreeMap<&str, usize>> = BTreeMap::new();
    for object in objects {
        if let Body::Skipped(why) = object.body {
            let sways =
                why == Skip::OtherKind && SWAYING_KINDS.split_whitespace().any(|kind| kind == object.kind);
            *skipped.entry((why, !sways)).or_default().entry(&object.kind).or_default() += 1;
        } else {
            object.remarks.iter().for_each(|remark| remarks.entry(remark).or_default().push(&object.name));
        }
    }
    let mut notes = vec![summary(scenario)];
    let bound = total_copies(scenario.tasks.iter().filter(|task| task.node.is_some())) as usize;
    notes.extend((bound > 0).then(|| {
        say!(
            "{count} pod is bound to a node by name, and pending wherever that node is missing."
                | "{count} pods are bound to a node by name, and pending wherever that node is missing.",
            count = bound
        )
    }));
    notes.extend(remarks.iter().take(MOST_LISTED).map(|(remark, names)| worded(remark, &some_of(names))));
    notes.extend((remarks.len() > MOST_LISTED).then(|| {
        say!(
            "{count} more field was not read." | "{count} more fields were not read.",
            count = remarks.len() - MOST_LISTED
        )
    }));
    notes.extend(skipped.iter().map(|(&(why, is_plain), kinds)| {
        let mut kinds: Vec<_> =
            kinds.iter().map(|(kind, count)| format!("{} {}", grouped(count), shortened(kind, 60))).collect();
        if kinds.len() > MOST_LISTED {
            kinds.splice(MOST_LISTED.., [say!("others")]);
        }
        let kinds = all_of(&kinds);
        match why {
            Skip::Finished => say!("Skipped as finished: {kinds}.", kinds),
            Skip::Owner => {
                say!("Skipped, because the file lists their pods or ReplicaSets too: {kinds}.", kinds)
            }
            Skip::OldRevision => say!("Skipped as old revisions with no replicas: {kinds}.", kinds),
            Skip::OtherKind if is_plain => say!("Skipped as neither nodes nor workloads: {kinds}.", kinds),
            Skip::OtherKind => {
                say!("Not modelled, though they can change what is scheduled: {kinds}.", kinds)
            }
        }
    }));
    notes
}

fn summary(scenario: &Scenario) -> String {
    let daemons = scenario.tasks.iter().filter(|task| task.daemon).count();
    let pods = total_copies(scenario.tasks.iter().filter(|task| !task.daemon));
    let namespaces = scenario.place.namespaces.len();
    let services = scenario.place.services.len();
    let budgets = scenario.place.budgets.len();
    let classes = scenario.place.priority_classes.len();
    let parts = [
        (!scenario.machines.is_empty()).then(|| node_count(scenario.machines.len())),
        (scenario.tasks.len() > daemons).then(|| pod_count(pods)),
        (daemons > 0).then(|| {
            say!(
                "{count} DaemonSet, with a pod for each node that admits one"
                    | "{count} DaemonSets, with a pod for each node that admits one",
                count = daemons
            )
        }),
        (namespaces > 0).then(|| say!("{namespaces} namespace" | "{namespaces} namespaces", namespaces)),
        (services > 0).then(|| say!("{services} Service" | "{services} Services", services)),
        (budgets > 0).then(|| say!("{budgets} disruption budget" | "{budgets} disruption budgets", budgets)),
        (classes > 0).then(|| say!("{classes} priority class" | "{classes} priority classes", classes)),
    ];
    say!("Read {objects}.", objects = all_of(&parts.into_iter().flatten().collect::<Vec<_>>()))
}

fn some_of(names: &[&str]) -> String {
    first_of(names.iter().take(MOST_NAMES).map(|name| shortened(name, 60)), names.len())
}

fn worded(remark: &Remark, names: &str) -> String {
    match remark {
        Remark::NoReplicas => {
            say!(
                "With replicas: 0, or suspended, there is nothing to place for {names}. Raise the count.",
                names
            )
        }
        Remark::Cordoned => say!("Cordoned, and so tainted against new pods: {names}.", names),
        Remark::NotReady => say!("Not ready, and so tainted against new pods: {names}.", names),
        Remark::RulesFromLabels => say!("Prefixed pod labels were read as rules in {names}.", names),
        Remark::LabelsLikeRules => {
            say!("Labels that look like rules stay labels in {names}, for lack of a schedulerName.", names)
        }
        Remark::Job => say!(
            "A Job does not say how long it runs, so it keeps its room until you give it work: {names}.",
            names
        ),
        Remark::NoRequest => say!("No cores or memory are requested by {names}.", names),
        Remark::NoSlots => {
            say!("With no pods among what is allocatable, these nodes take none: {names}.", names)
        }
        Remark::Millibytes => {
            say!("Memory is requested in thousandths of a byte by {names}. Was m meant to be Mi?", names)
        }
        Remark::Unmodelled(field) => {
            say!("Not modelled: {field}, in {names}.", names, field = shortened(field, 80))
        }
        Remark::Unknown(field) => {
            say!("Not known here, and not read: {field}, in {names}.", names, field = shortened(field, 80))
        }
    }
}
