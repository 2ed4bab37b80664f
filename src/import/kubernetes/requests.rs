//! What a pod asks of a node in all, from its containers.

use super::context::{Context, Remark};
use super::quantity::Quantity;
use crate::base::words::quoted;
use crate::scenario::kubernetes::{self, HostPort, PodFacts};
use crate::scenario::read::input::{Fields, Input, boolean, text, whole};
use std::collections::BTreeMap;

pub(super) type Amounts = BTreeMap<String, Quantity>;

/// The other fields of a container, none of which the scheduler looks at.
const HARMLESS: &str = verbatim!(
    "imagePullPolicy command args workingDir env envFrom resizePolicy restartPolicyRules \
    volumeMounts volumeDevices livenessProbe readinessProbe startupProbe lifecycle terminationMessagePath \
    terminationMessagePolicy securityContext stdin stdinOnce tty"
);

pub(super) fn amounts(input: &Input) -> Option<Amounts> {
    input.map(|amount| {
        let text = if amount.is_null() { "0".into() } else { text(amount)? };
        let remedy = say!(
            "Write a number from 0 up with a suffix such as m, k, M, G, Ki, Mi or Gi, as in 250m or 1.5Gi"
        );
        Quantity::parse(&text)
            .or_else(|| amount.refuse(say!("{text} is not a quantity", text = quoted(&text)), remedy))
    })
}

/// What is left after cores and memory. Sizes are in GiB, like memory.
pub(super) fn extras(amounts: Amounts) -> BTreeMap<String, f64> {
    let converted = amounts.into_iter().map(|(name, amount)| {
        let is_size = name == "ephemeral-storage" || name.starts_with("hugepages-");
        (name, if is_size { amount.gibibytes() } else { amount.units() })
    });
    converted.filter(|extra| extra.1 > 0.0).collect()
}

/// What scoring counts for a container that leaves a request out: 100m and 200 MiB.
const STAND_INS: [(&str, Quantity); 2] =
    [("cpu", Quantity::thousandths(100)), ("memory", Quantity::thousandths(200 * 1024 * 1024 * 1000))];

struct Container {
    requests: Amounts,
    /// The same, but during a resize.
    held: Amounts,
    image: String,
    ports: Vec<HostPort>,
    /// It ends before the next container starts: an init container that is no sidecar.
    ends_first: bool,
}

/// What the kubelet has given each container, which differs from its request during a resize.
#[derive(Default)]
pub(super) struct Granted {
    by_container: BTreeMap<String, Amounts>,
    /// The node can never give what is now requested, so that does not count.
    is_infeasible: bool,
}

pub(super) fn granted(status: &mut Fields) -> Granted {
    let container = |fields: &mut Fields| {
        let in_force = fields.get("resources", |input| input.partly(|it| it.get("requests", amounts)))?;
        let allocated = fields.get("allocatedResources", amounts).unwrap_or_default();
        Some((fields.get("name", text)?, combine(allocated, &in_force.unwrap_or_default(), Quantity::max)))
    };
    let lists = ["containerStatuses", "initContainerStatuses"]
        .map(|name| status.get(name, |list| list.list(|input| input.partly(container)?)));
    let is_refusal = |condition: &mut Fields| {
        condition.get("type", text).as_deref() == Some("PodResizePending")
            && condition.get("reason", text).as_deref() == Some(verbatim!("Infeasible"))
    };
    let refusals = status.get("conditions", |list| list.list(|input| input.partly(is_refusal)));
    Granted {
        by_container: lists.into_iter().flatten().flatten().collect(),
        is_infeasible: refusals.is_some_and(|all| all.contains(&true)),
    }
}

/// The pod's requests, and those of its facts that come from its containers.
pub(super) fn of_pod(spec: &mut Fields, context: &Context, granted: &Granted) -> (Amounts, PodFacts) {
    let on_host = spec.get("hostNetwork", boolean) == Some(true);
    let list = |list: &Input, is_init: bool| {
        list.list(|input| input.partly(|fields| container(fields, context, granted, on_host, is_init)))
    };
    let mut containers = spec.get("initContainers", |input| list(input, true)).unwrap_or_default();
    containers.extend(spec.require("containers", |input| list(input, false)).unwrap_or_default());
    let padded = total(&containers, |container| {
        STAND_INS.iter().map(|&(name, amount)| (name.into(), amount)).chain(container.held.clone()).collect()
    });

    // The pod's own request replaces that of its containers. Its limit stands in only where they ask nothing.
    let (requests, limits) = spec.get("resources", |input| resources(input, context)).unwrap_or_default();
    let has_its_own = !(requests.is_empty() && limits.is_empty());
    let mut own = total(&containers, |container| container.held.clone());
    if !limits.is_empty() {
        own.extend(limits.into_iter().chain(total(&containers, |container| container.requests.clone())));
    }
    own.extend(requests);
    let padding = |name: &str| match (own.get(name), padded.get(name).copied().unwrap_or_default()) {
        (Some(_), _) if has_its_own => Quantity::default(),
        (asked, padded) => padded.minus(asked.copied().unwrap_or_default()),
    };
    if spec.get("runtimeClassName", text).is_some() && !spec.has("overhead") {
        context.unmodelled("runtimeClassName");
    }
    let overhead = spec.get("overhead", amounts).unwrap_or_default();
    let scored = sum(padded.clone(), &overhead);
    let lasting = containers.iter().filter(|container| !container.ends_first);
    let facts = PodFacts {
        padding: cores_and_memory(padding),
        containers: has_its_own
            .then(|| cores_and_memory(|name| scored.get(name).copied().unwrap_or_default())),
        ports: lasting.flat_map(|container| container.ports.clone()).collect(),
        images: containers.iter().map(|container| container.image.clone()).collect(),
        ..PodFacts::default()
    };
    (sum(own, &overhead), facts)
}

fn cores_and_memory(amount: impl Fn(&str) -> Quantity) -> kubernetes::Amounts {
    kubernetes::Amounts { cores: amount("cpu").cores(), memory: amount("memory").gibibytes() }
}

/// Init containers run one at a time, each beside the sidecars that came before it.
fn total(containers: &[Container], amounts: impl Fn(&Container) -> Amounts) -> Amounts {
    let mut lasting = Amounts::new();
    let mut peak = Amounts::new();
    for container in containers {
        let requests = amounts(container);
        if container.ends_first {
            peak = combine(peak, &sum(requests, &lasting), Quantity::max);
        } else {
            lasting = sum(lasting, &requests);
        }
    }
    combine(lasting, &peak, Quantity::max)
}

fn container(
    fields: &mut Fields,
    context: &Context,
    granted: &Granted,
    on_host: bool,
    is_init: bool,
) -> Container {
    let (requests, limits) = fields.get("resources", |input| resources(input, context)).unwrap_or_default();
    let ports = fields.get("ports", |list| list.list(|input| input.partly(|it| host_port(it, on_host))?));
    let is_sidecar = fields.get("restartPolicy", text).as_deref() == Some(verbatim!("Always"));
    let ends_first = is_init && !is_sidecar;
    let image = fields.get("image", text).map(tagged).unwrap_or_default();
    let given = fields.get("name", text).and_then(|name| granted.by_container.get(&name));
    context.list_unread(fields, HARMLESS);
    // A request that is left out is the limit.
    let requests: Amounts = limits.into_iter().chain(requests).collect();
    if requests.get("memory").is_some_and(|memory| !memory.is_whole() && memory.units() < 1000.0) {
        context.remark(Remark::Millibytes);
    }
    let held = match given.filter(|_| !ends_first) {
        Some(given) if granted.is_infeasible => given.clone(),
        Some(given) => combine(requests.clone(), given, Quantity::max),
        None => requests.clone(),
    };
    Container { requests, held, image, ports: ports.unwrap_or_default(), ends_first }
}

/// On the node's own network, a container's port is the node's.
fn host_port(fields: &mut Fields, on_host: bool) -> Option<HostPort> {
    let own = fields.get("hostPort", whole).filter(|&port| port > 0);
    let port = own.or_else(|| on_host.then(|| fields.get("containerPort", whole))?)?;
    let mut held = HostPort { port, ..HostPort::default() };
    fields.set("protocol", &mut held.protocol, |input| text(input.unless_empty()?));
    fields.set("hostIP", &mut held.ip, |input| text(input).filter(|ip| ip != "0.0.0.0"));
    Some(held)
}

/// A colon before the last slash is a registry's port.
fn tagged(image: String) -> String {
    if image.rfind(':') > image.rfind('/') { image } else { image + ":latest" }
}

/// Requests and limits.
fn resources(input: &Input, context: &Context) -> Option<(Amounts, Amounts)> {
    input.object(|fields| {
        fields.get("claims", |_| Some(())).inspect(|()| context.unmodelled("resourceClaims"));
        (
            fields.get("requests", amounts).unwrap_or_default(),
            fields.get("limits", amounts).unwrap_or_default(),
        )
    })
}

fn sum(total: Amounts, more: &Amounts) -> Amounts {
    combine(total, more, Quantity::plus)
}

fn combine(mut total: Amounts, more: &Amounts, with: fn(Quantity, Quantity) -> Quantity) -> Amounts {
    for (name, &amount) in more {
        let held = total.entry(name.clone()).or_default();
        *held = with(*held, amount);
    }
    total
}
