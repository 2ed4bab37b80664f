//! A preemption in words, and the nodes that it could have been on.

use super::table::NodeTable;
use crate::base::words::{first_of, grouped};
use crate::labs::place::run::{Criterion, Eviction, Preemption};
use crate::picture::Tag;
use crate::picture::step_table::{Cell, Column, Row, StepTable, Verdict};
use crate::scenario::MachineId;

const MOST_NAMED: usize = 3;

fn signed(priority: i64) -> String {
    let digits = grouped(priority.unsigned_abs());
    if priority < 0 { format!("−{digits}") } else { digits }
}

impl NodeTable<'_> {
    pub(super) fn victim_names(&self, eviction: &Eviction) -> impl Iterator<Item = String> {
        eviction.victims.iter().map(|&stay| self.decision.model.cluster.task_name(self.stays[stay].run.task))
    }

    fn victims(&self, eviction: &Eviction) -> String {
        first_of(self.victim_names(eviction).take(MOST_NAMED), eviction.victims.len())
    }

    /// Why the pod has its node.
    pub(super) fn preemption_grounds(&self, preemption: &Preemption) -> String {
        let chosen = &preemption.options[0];
        let grounds = say!(
            "no node has room, so with priority {own} it evicts {victims}, of priority {highest}"
                | "no node has room, so with priority {own} it evicts {victims}, of priority {highest} at most",
            count = chosen.victims.len(),
            own = signed(self.decision.model.workload(self.decision.pod).priority.into()),
            victims = self.victims(chosen),
            highest = signed(chosen.highest.into())
        );
        let grounds = match preemption.options.get(1) {
            Some(next) => {
                say!("{grounds}. {comparison}", grounds, comparison = self.comparison(chosen, next))
            }
            None => say!("{grounds}. On no other node would evictions make room", grounds),
        };
        match chosen.breaches {
            0 => grounds,
            _ => say!("{grounds}. This breaks a disruption budget, as it would on any node", grounds),
        }
    }

    fn comparison(&self, chosen: &Eviction, other: &Eviction) -> String {
        let node = self.decision.model.node_name(other.offer.node());
        match chosen.first_difference(other) {
            Criterion::Breaches => {
                say!("On {node}, more victims would be past their disruption budget", node)
            }
            Criterion::Highest => say!("On {node}, a victim would have a higher priority", node),
            Criterion::Count => say!("On {node}, there would be more victims", node),
            Criterion::Sum => say!("On {node}, the victims' priorities would add up to more", node),
            Criterion::Started => say!("On {node}, the victims have run for longer", node),
            Criterion::NodeOrder => {
                say!("On {node} the harm would be the same, and it comes later in the list", node)
            }
        }
    }

    /// `None` unless it is among the nodes on which evictions would make room.
    pub(super) fn preemption_verdict(&self, preemption: &Preemption, asked: usize) -> Option<String> {
        let index = preemption.options.iter().position(|option| option.offer.node() == asked)?;
        let node = self.decision.model.node_name(asked);
        let option = &preemption.options[index];
        Some(match index {
            0 => say!("{node} is the one: {grounds}.", node, grounds = self.preemption_grounds(preemption)),
            _ => say!(
                "Not {node}: evicting {victims} would make room. {comparison}.",
                node,
                victims = self.victims(option),
                comparison = self.comparison(&preemption.options[0], option)
            ),
        })
    }

    pub(super) fn evictions(&self, preemption: &Preemption) -> StepTable {
        let row = |(index, option): (usize, &Eviction)| {
            let tag = Tag::machine(&self.decision.model.cluster, MachineId(option.offer.node() as u32));
            let numbers = [
                option.breaches as i64,
                option.highest.into(),
                option.victims.len() as i64,
                option.priority_sum,
            ];
            let cells = [tag.name.clone(), self.victims(option)]
                .into_iter()
                .chain(numbers.map(signed))
                .map(Cell::from);
            let (verdict, question) = match index {
                0 => (Verdict::Chosen, say!("Why {node}?", node = tag.name)),
                _ => (Verdict::None, say!("Why not {node}?", node = tag.name)),
            };
            Row { verdict, machine: Some(tag), action: Some(question), ..Row::new(cells) }
        };
        let count = preemption.option_count - preemption.options.len();
        let note = match count {
            0 => {
                say!("The least wins, from left to right. On the other nodes, evictions would not make room.")
            }
            _ => say!(
                "The least wins, from left to right. {count} more node is left out."
                    | "The least wins, from left to right. {count} more nodes are left out.",
                count
            ),
        };
        StepTable {
            title: say!("Evictions that would make room"),
            columns: vec![
                Column::name(say!("Node")),
                Column::text(say!("Victims")),
                Column::number(say!("Over budget"))
                    .meaning(say!("Victims that a disruption budget does not allow")),
                Column::number(say!("Highest")).meaning(say!("The highest priority among the victims")),
                Column::number(say!("Pods")).meaning(say!("The number of victims")),
                Column::number(say!("Sum")).meaning(say!("The sum of the victims' priorities")),
            ],
            rows: preemption.options.iter().enumerate().map(row).collect(),
            note,
            ..StepTable::default()
        }
    }
}
