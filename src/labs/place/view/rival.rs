//! Pods per node under two policies.

use super::looks::{Heap, Heaping, neutral_key};
use crate::base::measure::Measure;
use crate::base::order::Orderable;
use crate::base::words::grouped;
use crate::labs::place::model::Reads;
use crate::labs::place::policies::POLICIES;
use crate::labs::place::run::{Method, Placing};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Look, Scale, Stack, Stacks, Texture};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, MachineId};
use std::cmp::Reverse;

const MOST_BARS: usize = 100;
/// A picture runs the second policy itself, for this much of `step_cost` at most.
const MOST_RIVAL_WORK: u64 = 30_000_000;
const BY_WORKLOAD: Heaping = Heaping { current: None, by_workload: true, fades_finished: false };

/// One policy's half of the chart.
struct Side {
    policy: &'static str,
    /// By node.
    heaps: Vec<Vec<Heap>>,
}

fn total<'a>(heaps: impl IntoIterator<Item = &'a Heap>) -> u32 {
    heaps.into_iter().map(|(copies, _)| copies).sum()
}

impl Placing {
    /// Unasked, a policy that reads rules stands beside one that does not.
    pub(super) fn rival_index(&self, selection: &Selection) -> usize {
        let asked = selection.rival.map(|index| index as usize).filter(|&index| index < POLICIES.len());
        let blind = POLICIES.iter().rposition(|policy| policy.method.reads == Reads::NoRules);
        asked.or(blind.filter(|_| self.method.reads != Reads::NoRules)).unwrap_or(0)
    }

    fn side(&self) -> Side {
        Side { policy: self.method.name, heaps: self.heaps(BY_WORKLOAD) }
    }

    /// Brings the second policy to the same step, or to its own end. `None` if that would take too long.
    fn rival_side(&self, method: Method) -> Option<Side> {
        let most_steps = MOST_RIVAL_WORK / method.step_cost(self.model.node_count());
        if self.model.has_question() || self.steps.max(self.phases.len() as u64) > most_steps {
            return None;
        }
        let goal = if self.is_finished() { u64::MAX } else { self.steps };
        let mut kept = self.rival.borrow_mut();
        if !kept.as_ref().is_some_and(|run| run.method.name == method.name && run.steps <= goal) {
            *kept = Placing::new(Cluster::new(self.model.cluster.scenario().clone()), method).ok();
        }
        let run = kept.as_mut()?;
        while !run.is_finished() && run.steps < goal.min(most_steps) {
            run.advance();
        }
        (run.is_finished() || run.steps == goal).then(|| run.side())
    }

    pub(super) fn pods_per_node(&self, selection: &Selection) -> Chart {
        let mut sides = vec![self.side()];
        sides.extend(self.rival_side(POLICIES[self.rival_index(selection)].method));
        let mut nodes: Vec<usize> = (0..self.model.node_count()).collect();
        let totals_of = |&node: &usize| Vec::from_iter(sides.iter().map(|side| total(&side.heaps[node])));
        let totals: Vec<_> = nodes.iter().map(totals_of).collect();
        nodes.order_by_key(|&node| Reverse(&totals[node]));
        let part =
            |(copies, look): &Heap| (f64::from(*copies), Look { label: String::new(), ..look.clone() });
        let stack = |node: usize, side: &Side| Stack {
            name: self.model.node_name(node),
            machine: Some(Tag::machine(&self.model.cluster, MachineId(node as u32))),
            parts: side.heaps[node].iter().map(part).collect(),
            total: grouped(total(&side.heaps[node])),
            ..Stack::default()
        };
        let fullest = nodes.iter().take(MOST_BARS);
        let stacks = Stacks {
            x: Scale { title: say!("Pods"), measure: Measure::Count, ..Scale::default() },
            panes: sides.iter().map(|side| side.policy.into()).collect(),
            rows: fullest.flat_map(|&node| sides.iter().map(move |side| stack(node, side))).collect(),
            ..Stacks::default()
        };
        let mut notes = Vec::from_iter(nodes.is_empty().then(|| say!("There are no nodes.")));
        if nodes.len() > MOST_BARS {
            let all = grouped(nodes.len());
            notes.push(say!("These are the fullest {shown} of {all} nodes.", shown = MOST_BARS, all));
        }
        if sides.len() == 1 && !self.model.has_question() {
            notes.push(say!("This run is too long to repeat here under a second policy. Use Compare."));
        }
        let breaches = |side: &Side| {
            let pods = total(side.heaps.iter().flatten().filter(|(_, look)| look.texture == Texture::Alarm));
            (pods > 0).then(|| say!("{pods} under {policy}", pods = grouped(pods), policy = side.policy))
        };
        let counts: Vec<String> = sides.iter().filter_map(breaches).collect();
        let mut legend = self.workload_keys();
        if !counts.is_empty() {
            legend.push(neutral_key(
                Texture::Alarm,
                say!("breaks a rule: {counts}", counts = counts.join(", ")),
            ));
        }
        Chart { legend, notes, ..self.chart("pods", say!("Pods per node"), Body::Stacks(stacks)) }
    }
}
