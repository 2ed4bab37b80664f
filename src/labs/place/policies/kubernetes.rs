//! The scores of Kubernetes' default scheduler. Each plugin gives a whole number up to 100, and has a weight.

use crate::base::number::TOLERANCE;
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<Kubernetes>();

const WHOLE: f64 = 1.0;

struct Kubernetes;

impl Scoring for Kubernetes {
    const NAME: &str = "kubernetes";
    const SUMMARY: Wording = say!(const "The filters and scores of Kubernetes' default scheduler.");
    const READS: Reads = Reads::Everything;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (Line::Pick, say!(const "  else pick the highest weighted sum of the six scores")),
    ];
    const PARTS: &[Part] = &[
        Part {
            role: Role::HighestWins,
            title: say!(const "Score"),
            meaning: say!(const "The sum of the six scores"),
            named: |value| say!("score {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Free"),
            meaning: say!(const "NodeResourcesFit: the mean percentage of cores and memory left free"),
            named: |value| say!("free {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Balance"),
            meaning: say!(const "BalancedAllocation: 100 − 50 × the gap between the two used shares"),
            named: |value| say!("balance {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Prefers"),
            meaning: say!(const "NodeAffinity: 2 × the weight of the preferences met, the best being 100"),
            named: |value| say!("prefers {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Taints"),
            meaning: say!(const "TaintToleration: 3 × (100 − its PreferNoSchedule taints, the most being 100)"),
            named: |value| say!("taints {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Near"),
            meaning: say!(const "InterPodAffinity: 2 × the pull of other pods, scaled from 0 to 100"),
            named: |value| say!("near {value}", value),
        },
        Part {
            role: Role::Term,
            title: say!(const "Spread"),
            meaning: say!(const "PodTopologySpread: 2 × how few of its kind are there, the best being 100"),
            named: |value| say!("spread {value}", value),
        },
    ];
    type Score = [f64; 7];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let candidates: Vec<&Offer> = decision.candidates().collect();
        let (_, most_preferred) = span(candidates.iter().map(|offer| offer.preferred));
        let (_, most_taints) = span(candidates.iter().map(|offer| offer.soft_taints.into()));
        let pull = decision.pull();
        let (least_pull, most_pull) = span(candidates.iter().map(|offer| pull(offer.node())));
        let crowding = decision.crowding(&candidates);
        let (least_crowded, most_crowded) =
            span(candidates.iter().filter_map(|offer| crowding(offer.node())));
        move |offer| {
            let (free, balance) = resources(decision, offer.node());
            let prefers = 2.0 * percent(offer.preferred, most_preferred);
            let taints = 3.0 * (100.0 - percent(offer.soft_taints.into(), most_taints));
            let near = 2.0 * percent(pull(offer.node()) - least_pull, most_pull - least_pull);
            let uncrowded = match crowding(offer.node()) {
                None => 0.0,
                Some(_) if most_crowded == 0.0 => 100.0,
                Some(own) => percent(most_crowded + least_crowded - own, most_crowded),
            };
            let spread = 2.0 * uncrowded;
            [free + balance + prefers + taints + near + spread, free, balance, prefers, taints, near, spread]
        }
    }
}

/// Both count the pod as placed. In the first, a pod that asks for nothing weighs a little all the same.
fn resources(decision: &Decision, node: usize) -> (f64, f64) {
    let has = &decision.model.capacities[node];
    let used = decision.nodes.used(node);
    let asks = decision.request;
    let left = |has: f64, used: f64| if has.is_finite() { percent(has - used, has) } else { 100.0 };
    let cores = left(has.cores, used.padded_cores + asks.padded_cores());
    let memory = left(has.memory, used.padded_memory + asks.padded_memory());
    let share = |has: f64, used: f64| if has > 0.0 { used / has } else { 0.0 };
    let gap = share(has.cores, used.cores + asks.cores) - share(has.memory, used.memory + asks.memory);
    (f64::from((cores + memory) as u32 / 2), percent(1.0 - gap.abs() / 2.0, WHOLE))
}

/// Rounded down, as Kubernetes' whole numbers are.
fn percent(part: f64, whole: f64) -> f64 {
    if part > 0.0 && whole > 0.0 { f64::from((100.0 * part / whole + TOLERANCE) as u32) } else { 0.0 }
}

fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}
