//! One Kubernetes object, whatever its kind.

use super::notes::{Remark, Skip};
use super::{node, pod};
use crate::base::limits;
use crate::base::words::grouped;
use crate::scenario::read::input::{Fields, Input, boolean, text, whole};
use crate::scenario::{Labels, Machine, Task};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

const WORKLOADS: [&str; 6] =
    ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "DaemonSet", "Job"];

/// Fields of a pod, which a slip of indentation leaves one level too high.
const POD_FIELDS: [&str; 5] =
    ["affinity", "nodeSelector", "tolerations", "topologySpreadConstraints", "nodeName"];

pub struct Object {
    pub kind: String,
    pub name: String,
    pub namespace: String,
    /// Each as a kind and a name.
    pub owners: Vec<(String, String)>,
    pub body: Body,
    pub remarks: BTreeSet<Remark>,
}

pub enum Body {
    Node(Rc<Machine>),
    Pods(Box<Task>),
    Skipped(Skip),
}

/// What the readers of one object know, and what they have to tell the user.
#[derive(Default)]
pub struct Context {
    pub namespace: String,
    pub labels: Labels,
    remarks: RefCell<BTreeSet<Remark>>,
}

impl Context {
    pub fn remark(&self, remark: Remark) {
        self.remarks.borrow_mut().insert(remark);
    }

    /// For a field that sways the real scheduler, and that Place has no notion of.
    pub fn unmodelled(&self, field: &str) {
        self.remark(Remark::Unmodelled(field.into()));
    }

    /// Lists each field that was neither read nor is known to have no bearing on scheduling.
    pub fn list_unread(&self, fields: &Fields, harmless: &str) {
        let unknown = fields.unread().filter(|name| !harmless.split_whitespace().any(|known| known == *name));
        unknown.for_each(|name| self.remark(Remark::Unknown(name.into())));
    }
}

/// An object, a list of them, or a `List`.
pub fn read(input: &Input) -> Vec<Object> {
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
                if kind.as_ref().is_none_or(|kind| kind.ends_with("List")) && fields.has("items") {
                    let kind = kind
                        .as_ref()
                        .and_then(|kind| kind.strip_suffix("List"))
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
    let kind = [("spec", "containers", "Pod"), ("status", "allocatable", "Node")]
        .into_iter()
        .find(|each| has(each.0, each.1));
    if kind.is_none() {
        fields.refuse("kind", "\"kind\" is missing".into(), "Say what the object is, as in kind: Deployment");
    }
    Some(kind?.2.into())
}

fn object(fields: &mut Fields, kind: String) -> Object {
    let (name, namespace, owners, remarks) = Default::default();
    let mut object = Object { kind, name, namespace, owners, body: Body::Skipped(Skip::OtherKind), remarks };
    // Other projects have kinds of their own by the same names.
    let is_built_in = !fields.get("apiVersion", text).unwrap_or_default().contains('.');
    let kind = object.kind.as_str();
    if !is_built_in || !(kind == "Node" || kind == "Pod" || WORKLOADS.contains(&kind)) {
        return object;
    }
    let metadata = fields.require("metadata", |input| input.partly(metadata)).unwrap_or_default();
    let mut context;
    (object.name, context, object.owners) = metadata;
    let has_finished = fields.get("status", |status| status.partly(|status| has_finished(status, &context)));
    object.body = if kind == "Node" {
        Body::Node(Rc::new(node::read(fields, &context)))
    } else if has_finished == Some(true) {
        Body::Skipped(Skip::Finished)
    } else {
        let task = if kind == "Pod" {
            pod::read(fields, &context, false)
        } else {
            workload(fields, kind, &mut context)
        };
        let is_old = kind == "ReplicaSet" && task.count == 0 && !object.owners.is_empty();
        if is_old { Body::Skipped(Skip::OldRevision) } else { Body::Pods(Box::new(task)) }
    };
    Object { namespace: context.namespace, remarks: context.remarks.into_inner(), ..object }
}

fn metadata(fields: &mut Fields) -> (String, Context, Vec<(String, String)>) {
    let generated = fields.get("generateName", text).map(|name| name.trim_end_matches('-').to_owned());
    let name = fields.get("name", text).or(generated).filter(|name| !name.trim().is_empty());
    if name.is_none() {
        fields.refuse("name", "the name is missing".into(), "Give it a name");
    }
    let namespace = fields.get("namespace", text).filter(|name| !name.is_empty()).unwrap_or("default".into());
    let owner = |owner: &Input| owner.partly(|owner| owner.get("kind", text).zip(owner.get("name", text)))?;
    let context =
        Context { namespace, labels: fields.get("labels", labels).unwrap_or_default(), ..Context::default() };
    (
        name.unwrap_or_default(),
        context,
        fields.get("ownerReferences", |list| list.list(owner)).unwrap_or_default(),
    )
}

fn has_finished(status: &mut Fields, context: &Context) -> bool {
    if status.has("nominatedNodeName") {
        context.unmodelled("nominatedNodeName");
    }
    status.has("completionTime")
        || matches!(status.get("phase", text).as_deref(), Some("Succeeded" | "Failed"))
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
        let task = spec.require("template", template).unwrap_or_default();
        let misplaced = POD_FIELDS.iter().filter(|field| spec.has(field));
        misplaced.for_each(|field| context.remark(Remark::Unknown(format!("{field} outside template.spec"))));
        Task { count: count(spec, kind, context), ..task }
    };
    fields.require("spec", |input| input.partly(spec)).unwrap_or_default()
}

fn count(spec: &mut Fields, kind: &str, context: &Context) -> u32 {
    let copies = |input: &Input| match whole(input)? {
        count if count as usize > limits::TASKS => input.refuse(
            format!("{} pods are more than the limit of {}", grouped(count), grouped(limits::TASKS)),
            "Use fewer",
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
        if spec.get("podManagementPolicy", text).as_deref() != Some("Parallel") {
            context.unmodelled("starting replicas in order (podManagementPolicy)");
        }
    }
    let count = match kind {
        "Job" if spec.get("suspend", boolean) == Some(true) => 0,
        "Job" => {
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

pub fn labels(input: &Input) -> Option<Labels> {
    input.map(|value| if value.is_null() { Some(String::new()) } else { label(value) })
}

/// YAML reads a bare `1.10` as 1.1, which would match the wrong label. Kubernetes refuses it too.
pub fn label(input: &Input) -> Option<String> {
    let value = text(input)?;
    if input.is_number() && value.contains('.') {
        return input.refuse(format!("{value} is a number where Kubernetes wants text"), "Put it in quotes");
    }
    Some(value)
}
