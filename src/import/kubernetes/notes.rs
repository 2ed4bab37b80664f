//! Tells the user what was read, what was changed on the way, and what was left out.

use super::object::{Body, Object};
use crate::base::words::{agreeing, counted, grouped, joined, shortened};
use crate::scenario::{Scenario, total_copies};
use std::collections::BTreeMap;

const MOST_NAMES: usize = 3;
const MOST_LISTED: usize = 40;

/// Kinds that make pods, or change how they are placed.
const SWAYING_KINDS: &str = "CronJob HorizontalPodAutoscaler VerticalPodAutoscaler LimitRange ResourceQuota \
    PriorityClass RuntimeClass PersistentVolume PersistentVolumeClaim ResourceClaim ResourceClaimTemplate \
    PodDisruptionBudget KubeSchedulerConfiguration Rollout DeploymentConfig";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    NoReplicas,
    Cordoned,
    NotReady,
    RulesFromLabels,
    LabelsLikeRules,
    Job,
    NoRequest,
    Millibytes,
    Unmodelled(String),
    Unknown(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Finished,
    Owner,
    OldRevision,
    OtherKind,
}

/// The first note says what was read.
pub fn write(objects: &[Object], scenario: &Scenario) -> Vec<String> {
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
        let are = agreeing(bound, "is", "are");
        format!(
            "{} {are} bound to a node by name, and pending wherever that node is missing.",
            counted(bound, "pod")
        )
    }));
    notes.extend(remarks.iter().take(MOST_LISTED).map(|(remark, names)| worded(remark, &some_of(names))));
    notes.extend(
        (remarks.len() > MOST_LISTED)
            .then(|| format!("{} more fields were not read.", grouped(remarks.len() - MOST_LISTED))),
    );
    notes.extend(skipped.iter().map(|(&(why, is_plain), kinds)| {
        let mut kinds: Vec<_> =
            kinds.iter().map(|(kind, count)| format!("{} {}", grouped(count), shortened(kind, 60))).collect();
        if kinds.len() > MOST_LISTED {
            kinds.splice(MOST_LISTED.., ["others".into()]);
        }
        let why = match why {
            Skip::Finished => "Skipped as finished",
            Skip::Owner => "Skipped, because the file lists their pods or ReplicaSets too",
            Skip::OldRevision => "Skipped as old revisions with no replicas",
            Skip::OtherKind if is_plain => "Skipped as neither nodes nor workloads",
            Skip::OtherKind => "Not modelled, though they can change what is scheduled",
        };
        format!("{why}: {}.", joined(&kinds, "and"))
    }));
    notes
}

fn summary(scenario: &Scenario) -> String {
    let daemons = scenario.tasks.iter().filter(|task| task.daemon).count();
    let pods = total_copies(scenario.tasks.iter().filter(|task| !task.daemon));
    let parts = [
        (!scenario.machines.is_empty()).then(|| counted(scenario.machines.len(), "node")),
        (scenario.tasks.len() > daemons).then(|| counted(pods, "pod")),
        (daemons > 0)
            .then(|| format!("{}, with a pod for each node that admits one", counted(daemons, "DaemonSet"))),
    ];
    format!("Read {}.", joined(&parts.into_iter().flatten().collect::<Vec<_>>(), "and"))
}

fn some_of(names: &[&str]) -> String {
    let mut shown: Vec<String> = names.iter().take(MOST_NAMES).map(|name| shortened(name, 60)).collect();
    shown.extend((names.len() > MOST_NAMES).then(|| format!("{} more", grouped(names.len() - MOST_NAMES))));
    joined(&shown, "and")
}

fn worded(remark: &Remark, names: &str) -> String {
    match remark {
        Remark::NoReplicas => {
            format!("With replicas: 0, or suspended, there is nothing to place for {names}. Raise the count.")
        }
        Remark::Cordoned => format!("Cordoned, and so tainted against new pods: {names}."),
        Remark::NotReady => format!("Not ready, and so tainted against new pods: {names}."),
        Remark::RulesFromLabels => format!("Prefixed pod labels were read as rules in {names}."),
        Remark::LabelsLikeRules => {
            format!("Labels that look like rules stay labels in {names}, for lack of a schedulerName.")
        }
        Remark::Job => format!(
            "A Job does not say how long it runs, so it keeps its room until you give it work: {names}."
        ),
        Remark::NoRequest => format!("No cores or memory are requested by {names}."),
        Remark::Millibytes => {
            format!("Memory is requested in thousandths of a byte by {names}. Was m meant to be Mi?")
        }
        Remark::Unmodelled(field) => format!("Not modelled: {}, in {names}.", shortened(field, 80)),
        Remark::Unknown(field) => {
            format!("Not known here, and not read: {}, in {names}.", shortened(field, 80))
        }
    }
}
