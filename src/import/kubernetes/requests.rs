//! What a pod asks of a node in all, from its containers.

use super::context::{Context, Remark};
use super::quantity::Quantity;
use crate::base::words::quoted;
use crate::scenario::read::input::{Fields, Input, boolean, text, whole};
use std::collections::BTreeMap;

pub(super) type Amounts = BTreeMap<String, Quantity>;

/// The other fields of a container, none of which the scheduler filters by.
const HARMLESS: &str = verbatim!(
    "name image imagePullPolicy command args workingDir env envFrom resizePolicy restartPolicyRules \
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

struct Container {
    requests: Amounts,
    is_sidecar: bool,
}

pub(super) fn of_pod(spec: &mut Fields, context: &Context) -> Amounts {
    let on_host = spec.get("hostNetwork", boolean) == Some(true);
    let containers =
        |list: &Input| list.list(|input| input.partly(|fields| container(fields, context, on_host)));
    let mut sidecars = Amounts::new();
    let mut peak = Amounts::new();
    // Init containers run one at a time, each beside the sidecars that came before it.
    for container in spec.get("initContainers", containers).unwrap_or_default() {
        let running = sum(sidecars.clone(), &container.requests);
        peak = combine(peak, &running, Quantity::max);
        if container.is_sidecar {
            sidecars = running;
        }
    }
    let main = spec.require("containers", containers).unwrap_or_default();
    let steady = main.iter().fold(sidecars, |total, container| sum(total, &container.requests));
    let mut total = combine(steady, &peak, Quantity::max);
    // The pod's own request replaces that of its containers. Its limit stands in only where they ask nothing.
    let (requests, limits) = spec.get("resources", |input| resources(input, context)).unwrap_or_default();
    total = limits.into_iter().chain(total).chain(requests).collect();
    if spec.get("runtimeClassName", text).is_some() && !spec.has("overhead") {
        context.unmodelled("runtimeClassName");
    }
    sum(total, &spec.get("overhead", amounts).unwrap_or_default())
}

fn container(fields: &mut Fields, context: &Context, on_host: bool) -> Container {
    let (requests, limits) = fields.get("resources", |input| resources(input, context)).unwrap_or_default();
    let is_on_host = |port: &Input| {
        port.partly(|port| on_host || port.get("hostPort", whole).is_some_and(|port| port > 0))
    };
    if fields.get("ports", |list| list.list(is_on_host)).is_some_and(|ports| ports.contains(&true)) {
        context.unmodelled(say!("host ports"));
    }
    let is_sidecar = fields.get("restartPolicy", text).as_deref() == Some(verbatim!("Always"));
    context.list_unread(fields, HARMLESS);
    // A request that is left out is the limit.
    let requests: Amounts = limits.into_iter().chain(requests).collect();
    if requests.get("memory").is_some_and(|memory| !memory.is_whole() && memory.units() < 1000.0) {
        context.remark(Remark::Millibytes);
    }
    Container { requests, is_sidecar }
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
