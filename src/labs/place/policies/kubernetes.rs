//! The scores of Kubernetes' default scheduler. Each plugin gives a whole number up to 100, and has a weight.

use crate::base::number::TOLERANCE;
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<Kubernetes>();

const MEBIBYTE: f64 = 1024.0 * 1024.0;
/// The bytes of images that score 0, and that score 100 for each container.
const IMAGE_BYTES: (f64, f64) = (23.0 * MEBIBYTE, 1000.0 * MEBIBYTE);

struct Kubernetes;

impl Scoring for Kubernetes {
    const NAME: &str = "kubernetes";
    const SUMMARY: Wording = say!(const "The filters and scores of Kubernetes' default scheduler.");
    const READS: Reads = Reads::Everything;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by priority and arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (
            Line::Preempt,
            say!(const "  if none is left, evict pods of lower priority where that does least harm"),
        ),
        (Line::Pend, say!(const "  if that makes no room, it is pending")),
        (Line::Pick, say!(const "  else pick the highest weighted sum of the seven scores")),
    ];
    const PARTS: &[Part] = &[
        Part {
            key: "score",
            role: Role::HighestWins,
            title: say!(const "Score"),
            meaning: say!(const "The sum of the seven scores"),
            named: |value| say!("score {value}", value),
        },
        Part {
            key: "NodeResourcesFit",
            role: Role::Term,
            title: say!(const "Free"),
            meaning: say!(const "NodeResourcesFit: the mean percentage of cores and memory left free"),
            named: |value| say!("free {value}", value),
        },
        Part {
            key: "NodeResourcesBalancedAllocation",
            role: Role::Term,
            title: say!(const "Balance"),
            meaning: say!(const "BalancedAllocation: 100 − 50 × the gap between the two used shares"),
            named: |value| say!("balance {value}", value),
        },
        Part {
            key: "NodeAffinity",
            role: Role::Term,
            title: say!(const "Prefers"),
            meaning: say!(const "NodeAffinity: 2 × the weight of the preferences met, the best being 100"),
            named: |value| say!("prefers {value}", value),
        },
        Part {
            key: "TaintToleration",
            role: Role::Term,
            title: say!(const "Taints"),
            meaning: say!(const "TaintToleration: 3 × (100 − its PreferNoSchedule taints, the most being 100)"),
            named: |value| say!("taints {value}", value),
        },
        Part {
            key: "InterPodAffinity",
            role: Role::Term,
            title: say!(const "Near"),
            meaning: say!(const "InterPodAffinity: 2 × the pull of other pods, scaled from 0 to 100"),
            named: |value| say!("near {value}", value),
        },
        Part {
            key: "PodTopologySpread",
            role: Role::Term,
            title: say!(const "Spread"),
            meaning: say!(const "PodTopologySpread: 2 × how few of its kind are there, the best being 100"),
            named: |value| say!("spread {value}", value),
        },
        Part {
            key: "ImageLocality",
            role: Role::Term,
            title: say!(const "Images"),
            meaning: say!(const "ImageLocality: how much of the pod's images the node holds, from 0 to 100"),
            named: |value| say!("images {value}", value),
        },
    ];
    type Score = [f64; 8];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let candidates: Vec<&Offer> = decision.candidates().collect();
        let (_, most_preferred) = span(candidates.iter().map(|offer| offer.preferred));
        let (_, most_taints) = span(candidates.iter().map(|offer| offer.soft_taints.into()));
        let pull = decision.pull();
        let (least_pull, most_pull) = span(candidates.iter().map(|offer| pull(offer.node())));
        let crowding = decision.crowding(&candidates);
        let (least_crowded, most_crowded) =
            span(candidates.iter().filter_map(|offer| crowding(offer.node())));
        let images = images(decision);
        let slack = slack(decision);
        move |offer| {
            let (free, balance) = resources(decision, offer.node());
            let images = images.get(offer.node()).copied().unwrap_or(0.0);
            let prefers = 2.0 * percent(offer.preferred, most_preferred);
            let taints = 3.0 * (100.0 - percent(offer.soft_taints.into(), most_taints));
            let near =
                2.0 * whole_percent((pull(offer.node()) - least_pull) / (most_pull - least_pull), slack);
            let uncrowded = match crowding(offer.node()) {
                None => 0.0,
                Some(_) if most_crowded == 0.0 => 100.0,
                Some(own) => percent(most_crowded + least_crowded - own, most_crowded),
            };
            let spread = 2.0 * uncrowded;
            let sum = free + balance + prefers + taints + near + spread + images;
            [sum, free, balance, prefers, taints, near, spread, images]
        }
    }
}

/// For a real pod the arithmetic is Kubernetes' own, in which 100 × 0.29 rounds down to 28. For one that was written by
/// hand it is a student's.
fn slack(decision: &Decision) -> f64 {
    if decision.request.is_exact { 0.0 } else { TOLERANCE }
}

/// Both count the pod as placed, and leave out what the node has none of. In the first, a container that asks for
/// nothing weighs a little all the same. The second is 0 for a pod that asks for nothing.
#[inline]
fn resources(decision: &Decision, node: usize) -> (f64, f64) {
    let has = &decision.model.capacities[node];
    let used = decision.nodes.used(node);
    let asks = decision.request;
    let slack = slack(decision);
    let in_units = |cores: f64| if asks.is_exact { (1000.0 * cores + 0.5) as i64 as f64 } else { cores };
    let has_cores = in_units(has.cores);
    let left = |has: f64, used: f64| {
        if has.is_finite() { rounded_down(100.0 * (has - used) / has, slack) } else { 100.0 }
    };
    let cores = left(has_cores, in_units(used.padded_cores + asks.scored.cores));
    let memory = left(has.memory, used.padded_memory + asks.scored.memory);
    let has_both = has_cores > 0.0 && has.memory > 0.0;
    let free = if has_both { f64::from((cores + memory) as u32 / 2) } else { cores + memory };

    let share = |has: f64, used: f64| if used < has { used / has } else { 1.0 };
    let gap =
        share(has_cores, in_units(used.cores + asks.cores)) - share(has.memory, used.memory + asks.memory);
    let balance = if has_both { whole_percent(1.0 - gap.abs() / 2.0, slack) } else { 100.0 };
    (free, if asks.cores == 0.0 && asks.memory == 0.0 { 0.0 } else { balance })
}

/// By node, or empty if no node holds any of the pod's images. An image counts for less the fewer nodes hold it, so
/// that those few do not draw every pod.
fn images(Decision { model, task, pin, .. }: &Decision) -> Vec<f64> {
    let names = task.kubernetes.as_ref().filter(|_| !pin.is_bound()).map_or(&[][..], |pod| &pod.images);
    let mut held = Vec::new();
    for image in names.iter().filter_map(|name| model.image(name)) {
        let share = image.nodes.len() as f64 / model.node_count() as f64;
        let bytes = (image.bytes * share).floor();
        held.resize(model.node_count(), 0.0);
        image.nodes.iter().for_each(|&node| held[node] += bytes);
    }
    let least = IMAGE_BYTES.0;
    let most = IMAGE_BYTES.1 * names.len() as f64;
    held.into_iter()
        .map(|bytes: f64| rounded_down(100.0 * (bytes.min(most) - least) / (most - least), 0.0))
        .collect()
}

/// As Kubernetes' whole numbers are. What is negative, or no number, gives 0.
#[inline]
fn rounded_down(value: f64, slack: f64) -> f64 {
    f64::from((value + slack) as u32)
}

#[inline]
fn whole_percent(share: f64, slack: f64) -> f64 {
    rounded_down(100.0 * share, slack)
}

#[inline]
fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { rounded_down(100.0 * part / whole, TOLERANCE) } else { 0.0 }
}

fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}
