//! The table of nodes against a pod's rules.

use super::filters::Filter;
use super::names::figure;
use crate::base::order::Orderable;
use crate::base::words::paragraph;
use crate::labs::place::run::{Decision, Method, Part, Phase, Placing, Preemption, Scored, Stay, beats};
use crate::picture::Tag;
use crate::picture::step_table::{Cell, Column, Row, StepTable, Verdict};
use crate::scenario::{MachineId, TaskId};
use crate::script;

const MOST_ROWS: usize = 40;
/// Kept for nodes that are ruled out, however many pass.
const RULED_OUT_ROWS: usize = 10;
const MOST_FILTERS: usize = 24;
const MOST_FAILURES: usize = 6;

pub(super) struct NodeTable<'a> {
    pub decision: &'a Decision<'a>,
    pub parts: &'static [Part],
    pub chosen: Option<usize>,
    /// If that is how the pod got its node.
    pub preemption: Option<&'a Preemption>,
    /// If a script had a say.
    pub scripted: Option<&'a script::Decision>,
    pub stays: &'a [Stay],
    /// Every node that passes, in the scenario's order.
    pub scores: Vec<Scored>,
    /// The best of those, as indices, the chosen first.
    ranking: Vec<usize>,
    filters: Vec<Filter<'a>>,
}

impl Placing {
    /// A placed pod's table is of the moment at which it was placed, and any other's is of now.
    pub(super) fn with_table<T>(&self, pod: Option<TaskId>, look: impl FnOnce(Option<&NodeTable>) -> T) -> T {
        let Some(pod) = pod else { return look(None) };
        let stay = match self.phases.get(pod.index()) {
            Some(&Phase::Placed(stay)) => Some(stay as usize),
            _ => None,
        };
        let then = stay.map(|stay| self.nodes_before(stay));
        let preemption = stay.and_then(|stay| self.preemptions.get(&stay)).map(|it| &**it);
        let decision = Decision::new(&self.model, then.as_ref().unwrap_or(&self.nodes), pod);
        look(Some(&NodeTable::new(&decision, self, preemption)))
    }
}

impl<'a> NodeTable<'a> {
    fn new(decision: &'a Decision<'a>, run: &'a Placing, preemption: Option<&'a Preemption>) -> Self {
        let Method { parts, scores, .. } = run.method;
        let model = decision.model;
        let scores = scores(decision);
        // Equality within a tolerance is no order to sort by, so the best are drawn one at a time.
        let mut rest: Vec<usize> = (0..scores.len()).collect();
        let mut ranking = Vec::new();
        while ranking.len() < MOST_ROWS && !rest.is_empty() {
            let score = |index: usize| &scores[rest[index]].parts;
            let better = |a: usize, b: usize| if beats(parts, score(b), score(a)) { b } else { a };
            let best = (0..rest.len()).fold(0, better);
            ranking.push(rest.remove(best));
        }
        let has_taints = decision.considered().any(|node| !model.machine(node).taints.is_empty());
        let filters = (decision.task.rules.iter().map(Filter::Rule))
            .chain(decision.checks.iter().map(Filter::Check))
            .chain(has_taints.then_some(Filter::Taints))
            .chain([Filter::Room]);
        let chosen = ranking.first().map(|&best| scores[best].node);
        let scripted = run.scripted.scores.get(&decision.pod).map(|it| &**it);
        let chosen = scripted.map_or(chosen, |scores| scores.chosen().map(|(_, node)| node.index()));
        let chosen = chosen.or(preemption.map(|it| it.options[0].offer.node()));
        Self {
            decision,
            parts,
            chosen,
            preemption,
            scripted,
            stays: &run.stays,
            scores,
            ranking,
            filters: filters.collect(),
        }
    }

    pub(super) fn score(&self, node: usize) -> Option<&[f64]> {
        Some(&self.scores[self.scores.binary_search_by_key(&node, |scored| scored.node).ok()?].parts)
    }

    /// The best that pass, and then those that come nearest to passing.
    pub(super) fn nodes(&self, selected: Option<usize>) -> Vec<usize> {
        let all = self.decision.considered();
        let mut ruled_out: Vec<usize> = all.clone().filter(|&node| self.score(node).is_none()).collect();
        ruled_out.order_by_key(|&node| {
            let faults = self.decision.profile.faults(node);
            (Some(node) != self.chosen, faults.broken_rules + u32::from(faults.is_repelled))
        });
        let passing = self.ranking.iter().take(MOST_ROWS - ruled_out.len().min(RULED_OUT_ROWS));
        let mut nodes: Vec<usize> =
            passing.map(|&index| self.scores[index].node).chain(ruled_out).take(MOST_ROWS).collect();
        nodes.extend(selected.filter(|node| all.contains(node) && !nodes.contains(node)));
        nodes
    }

    pub(super) fn shown(&self, selected: Option<usize>) -> StepTable {
        if let Some(preemption) = self.preemption {
            return self.evictions(preemption);
        }
        if let Some(scores) = self.scripted {
            return scores.table(&self.decision.model.cluster);
        }
        let nodes = self.nodes(selected);
        let part = |index: usize| Column::number(self.parts[index].title).meaning(self.parts[index].meaning);
        StepTable {
            title: say!("Nodes against rules"),
            columns: self.across(Column::name(say!("Node")), part, |filter| filter.column()),
            note: self.left_out(nodes.len()),
            rows: nodes.into_iter().map(|node| self.row(node)).collect(),
            ..StepTable::default()
        }
    }

    fn left_out(&self, shown: usize) -> String {
        let nodes = self.decision.considered().len() - shown;
        let count = self.filters.len().saturating_sub(MOST_FILTERS);
        let mut notes = Vec::new();
        if nodes > 0 {
            notes.push(say!(
                "{nodes} more node is left out. Pick one on the map to see it here."
                    | "{nodes} more nodes are left out. Pick one on the map to see it here.",
                nodes
            ));
        }
        if count > 0 {
            notes.push(say!(
                "The table leaves out {count} check." | "The table leaves out {count} checks.",
                count
            ));
        }
        paragraph(notes)
    }

    /// After the name comes what decides, then the filters, then the rest of the score.
    fn across<T>(&self, name: T, part: impl Fn(usize) -> T, filter: impl Fn(Filter) -> T) -> Vec<T> {
        let (deciding, rest): (Vec<_>, Vec<_>) =
            (0..self.parts.len()).partition(|&index| self.parts[index].decides());
        let mut all = vec![name];
        all.extend(deciding.into_iter().map(&part));
        all.extend(self.filters.iter().take(MOST_FILTERS).map(|&each| filter(each)));
        all.extend(rest.into_iter().map(&part));
        all
    }

    fn row(&self, node: usize) -> Row {
        let tag = Tag::machine(&self.decision.model.cluster, MachineId(node as u32));
        let score = self.score(node);
        let part = |index: usize| Cell {
            text: score.map_or("–".into(), |score| figure(score[index], 2)),
            working: score.map(|score| figure(score[index], 9)).unwrap_or_default(),
            verdict: if self.parts[index].decides() { Verdict::Decides } else { Verdict::None },
        };
        let cells = self.across(tag.name.clone().into(), part, |filter| filter.cell(self.decision, node));
        let why_not = || say!("Why not {node}?", node = tag.name);
        let (verdict, question) = match score {
            _ if self.chosen == Some(node) => (Verdict::Chosen, say!("Why {node}?", node = tag.name)),
            Some(_) => (Verdict::None, why_not()),
            None => (Verdict::RuledOut, why_not()),
        };
        Row { verdict, machine: Some(tag), action: Some(question), ..Row::new(cells) }
    }

    /// In words, those of the wanted filters that the node fails.
    pub(super) fn failures(&self, node: usize, is_wanted: impl Fn(&Filter) -> bool) -> Vec<String> {
        let wanted = self.filters.iter().filter(|filter| is_wanted(filter));
        let failed = wanted
            .map(|filter| filter.cell(self.decision, node))
            .filter(|cell| cell.verdict == Verdict::Fails);
        failed.map(|cell| cell.working).take(MOST_FAILURES).collect()
    }
}
