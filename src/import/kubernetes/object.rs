//! One Kubernetes object, whatever its kind.

use super::context::{Context, Remark, labels};
use super::{node, pod, settings};
use crate::base::limits;
use crate::base::words::grouped;
use crate::scenario::read::input::{Fields, Input, boolean, text, whole};
use crate::scenario::settings::place::PlaceSettings;
use crate::scenario::{Machine, Task};
use std::collections::BTreeSet;
use std::rc::Rc;

const NODE: &str = verbatim!("Node");
const POD: &str = verbatim!("Pod");
const JOB: &str = verbatim!("Job");
const LIST: &str = verbatim!("List");
const WORKLOADS: [&str; 6] =
    verbatim!(["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "DaemonSet", JOB]);

/// Fields of a pod, which a slip of indentation leaves one level too high.
const POD_FIELDS: [&str; 5] =
    ["affinity", "nodeSelector", "tolerations", "topologySpreadConstraints", "nodeName"];

pub(super) struct Object {
    pub kind: String,
    pub name: String,
    pub namespace: String,
    /// Each as a kind and a name.
    pub owners: Vec<(String, String)>,
    pub body: Body,
    pub remarks: BTreeSet<Remark>,
}

pub(super) enum Body {
    Node(Rc<Machine>),
    Pods(Box<Task>),
    /// A namespace, a service, a budget or a priority class.
    Setting(Box<PlaceSettings>),
    Skipped(Skip),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Skip {
    Finished,
    Owner,
    OldRevision,
    OtherKind,
}

/// An object, a list of them, or a `List`.
pub(super) fn read(input: &Input) -> Vec<Object> {
    read_within(input, None)
}

fn read_within(input: &Input, listed_kind: Option<&str>) -> Vec<Object> {
    let all = |list: &Input, kind: Option<&str>| {
        Some(list.list(|item| Some(read_within(item, kind)))?.into_iter().flatten().collect())
    };
    let objects = if input.is_list() {
        all(input, listed_kind)
    } else {
        input
            .partly(|fields| {
                let kind = fields.get("kind", text).filter(|kind| !kind.is_empty());
                if kind.as_ref().is_none_or(|kind| kind.ends_with(LIST)) && fields.has("items") {
                    let kind = kind
                        .as_ref()
                        .and_then(|kind| kind.strip_suffix(LIST))
                        .filter(|kind| !kind.is_empty());
                    return fields.get("items", |items| all(items, kind));
                }
                let kind = kind.or(listed_kind.map(str::to_owned)).or_else(|| guessed_kind(fields));
                Some(vec![object(fields, kind?)])
            })
            .flatten()
    };
    objects.unwrap_or_default()
}

/// The items of a list need not repeat their kind.
fn guessed_kind(fields: &mut Fields) -> Option<String> {
    let mut has =
        |outer, inner| fields.get(outer, |input| input.partly(|fields| fields.has(inner))) == Some(true);
    let kind = [("spec", "containers", POD), ("status", "allocatable", NODE)]
        .into_iter()
        .find(|each| has(each.0, each.1));
    if kind.is_none() {
        fields.refuse(
            "kind",
            say!("\"kind\" is missing"),
            say!("Say what the object is, as in kind: Deployment"),
        );
    }
    Some(kind?.2.into())
}

fn object(fields: &mut Fields, kind: String) -> Object {
    let (name, namespace, owners, remarks) = Default::default();
    let mut object = Object { kind, name, namespace, owners, body: Body::Skipped(Skip::OtherKind), remarks };
    // Other projects have kinds of their own by the same names.
    let version = fields.get("apiVersion", text).unwrap_or_default();
    let is_built_in = !version.contains('.') || version.starts_with("scheduling.k8s.io/");
    let kind = object.kind.as_str();
    let is_setting = settings::KINDS.contains(&kind) && fields.has("metadata");
    if !is_built_in || !(kind == NODE || kind == POD || WORKLOADS.contains(&kind) || is_setting) {
        return object;
    }
    let mut context;
    (object.name, context) = fields.require("metadata", |input| input.partly(metadata)).unwrap_or_default();
    let has_finished = fields.get("status", |status| status.partly(|status| has_finished(status, &context)));
    object.body = if kind == NODE {
        Body::Node(Rc::new(node::read(fields, &context)))
    } else if is_setting {
        let setting = settings::read(fields, kind, &object.name, &context);
        setting.map_or(Body::Skipped(Skip::OtherKind), |setting| Body::Setting(Box::new(setting)))
    } else if has_finished == Some(true) {
        Body::Skipped(Skip::Finished)
    } else if kind == POD {
        single_pod(fields, &context)
    } else {
        let mut task = workload(fields, kind, &mut context);
        task.kubernetes.get_or_insert_default().owner = format!("{kind}/{}", object.name);
        let is_old = kind == "ReplicaSet" && task.count == 0 && !context.owners.is_empty();
        if is_old { Body::Skipped(Skip::OldRevision) } else { Body::Pods(Box::new(task)) }
    };
    let Context { namespace, owners, remarks, .. } = context;
    Object { namespace, owners, remarks: remarks.into_inner(), ..object }
}

fn single_pod(fields: &mut Fields, context: &Context) -> Body {
    let mut task = pod::read(fields, context, false);
    let facts = task.kubernetes.get_or_insert_default();
    facts.running = task.node.is_some();
    facts.terminating = context.is_terminating;
    facts.owner = context.owners.first().map(|(kind, name)| format!("{kind}/{name}")).unwrap_or_default();
    // The scheduler passes over a pod that is deleted before it has a node.
    if facts.terminating && !facts.running {
        Body::Skipped(Skip::Finished)
    } else {
        Body::Pods(Box::new(task))
    }
}

fn metadata(fields: &mut Fields) -> (String, Context) {
    let generated = fields.get("generateName", text).map(|name| name.trim_end_matches('-').to_owned());
    let name = fields.get("name", text).or(generated).filter(|name| !name.trim().is_empty());
    if name.is_none() {
        fields.refuse("name", say!("the name is missing"), say!("Give it a name"));
    }
    let owner = |owner: &mut Fields| {
        Some((
            owner.get("controller", boolean) == Some(true),
            (owner.get("kind", text)?, owner.get("name", text)?),
        ))
    };
    let owners = fields.get("ownerReferences", |list| list.list(|input| input.partly(owner)?));
    let (controllers, others): (Vec<_>, Vec<_>) = owners.into_iter().flatten().partition(|owner| owner.0);
    let context = Context {
        namespace: fields.get("namespace", text).filter(|name| !name.is_empty()).unwrap_or("default".into()),
        labels: fields.get("labels", labels).unwrap_or_default(),
        owners: controllers.into_iter().chain(others).map(|owner| owner.1).collect(),
        is_terminating: fields.has("deletionTimestamp"),
        ..Context::default()
    };
    (name.unwrap_or_default(), context)
}

fn has_finished(status: &mut Fields, context: &Context) -> bool {
    if status.has("nominatedNodeName") {
        context.unmodelled("nominatedNodeName");
    }
    let ends_a_job = |condition: &mut Fields| {
        let endings = verbatim!(["Complete", "Failed", "FailureTarget", "SuccessCriteriaMet"]);
        condition.get("type", text).is_some_and(|kind| endings.contains(&kind.as_str()))
            && condition.get("status", text).is_some_and(|status| status.eq_ignore_ascii_case("true"))
    };
    let conditions = status.get("conditions", |list| list.list(|input| input.partly(ends_a_job)));
    status.has("completionTime")
        || conditions.is_some_and(|endings| endings.contains(&true))
        || status
            .get("phase", text)
            .is_some_and(|phase| verbatim!(["Succeeded", "Failed"]).contains(&phase.as_str()))
}

fn workload(fields: &mut Fields, kind: &str, context: &mut Context) -> Task {
    let template_labels = |template: &mut Fields| {
        template.get("metadata", |input| input.partly(|it| it.get("labels", labels))?)
    };
    let own = fields.get("spec", |spec| {
        spec.partly(|spec| spec.get("template", |input| input.partly(template_labels)?))?
    });
    context.labels = own.unwrap_or_default();
    let spec = |spec: &mut Fields| {
        let template =
            |input: &Input| input.partly(|template| pod::read(template, context, kind == "DaemonSet"));
        let mut task = spec.require("template", template).unwrap_or_default();
        // A Deployment's selector also picks its older revisions, which its ReplicaSet's does not.
        task.kubernetes.get_or_insert_default().siblings = match kind {
            "ReplicaSet" | "StatefulSet" => spec.get("selector", settings::selector),
            "ReplicationController" => spec.get("selector", settings::plain_selector),
            _ => None,
        }
        .unwrap_or_default();
        let misplaced = POD_FIELDS.iter().filter(|field| spec.has(field));
        misplaced
            .for_each(|field| context.remark(Remark::Unknown(say!("{field} outside template.spec", field))));
        Task { count: count(spec, kind, context), ..task }
    };
    fields.require("spec", |input| input.partly(spec)).unwrap_or_default()
}

fn count(spec: &mut Fields, kind: &str, context: &Context) -> u32 {
    let copies = |input: &Input| match whole(input)? {
        count if count as usize > limits::TASKS => input.refuse(
            say!(
                "{count} pods are more than the limit of {limit}",
                count = grouped(count),
                limit = grouped(limits::TASKS)
            ),
            say!("Use fewer"),
        ),
        count => Some(count),
    };
    if kind == "StatefulSet" {
        if spec
            .get("volumeClaimTemplates", |list| list.list(|_| Some(())))
            .is_some_and(|claims| !claims.is_empty())
        {
            context.unmodelled("volumeClaimTemplates");
        }
        if spec.get("podManagementPolicy", text).as_deref() != Some(verbatim!("Parallel")) {
            context.unmodelled(say!("starting replicas in order (podManagementPolicy)"));
        }
    }
    let count = match kind {
        JOB if spec.get("suspend", boolean) == Some(true) => 0,
        JOB => {
            context.remark(Remark::Job);
            spec.get("parallelism", copies)
                .unwrap_or(1)
                .min(spec.get("completions", whole).unwrap_or(u32::MAX))
        }
        _ => spec.get("replicas", copies).unwrap_or(1),
    };
    if count == 0 {
        context.remark(Remark::NoReplicas);
    }
    count
}
