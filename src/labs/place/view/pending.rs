//! Why a pod is pending, in the manner of Kubernetes, and the one change that would place it.

use super::names::{LONGEST_RULE, check_name, rule_name};
use crate::base::words::{all_of, grouped, quoted, shortened};
use crate::labs::place::run::{Cause, Decision, Diagnosis, Lack, Remedy};

const MOST_CAUSES: usize = 6;

impl Decision<'_> {
    /// `0 of 26 nodes: 22 fail os_type=eq-windows, 4 have too few cores free`
    pub(super) fn why_pending(&self) -> String {
        self.in_words(&self.diagnose())
    }

    pub(super) fn in_words(&self, diagnosis: &Diagnosis) -> String {
        let (causes, remedy) = match (diagnosis, &self.task.node) {
            (Diagnosis::RuledOut { causes, remedy }, _) => (causes, remedy),
            (Diagnosis::Fits, _) => return say!("a node can take it now, and it waits for its turn"),
            (Diagnosis::Gated, _) => {
                let gates = shortened(&all_of(self.gates()), LONGEST_RULE);
                return say!(
                    "it waits for its scheduling gate {gates}" | "it waits for its scheduling gates {gates}",
                    count = self.gates().len(),
                    gates
                );
            }
            (Diagnosis::NoNodes, _) if self.is_free() => return say!("there are no nodes"),
            (Diagnosis::NoNodes, None) => return say!("there are no nodes"),
            (Diagnosis::NoNodes, Some(node)) => {
                return say!(
                    "it is bound to {node}, and no node has that name. Add the node, or unbind the pod",
                    node = quoted(node)
                );
            }
        };
        let reason = if self.is_free() { self.counted_causes(causes) } else { self.own_node(causes[0].0) };
        match *remedy {
            Some(remedy) => self.with_remedy(&reason, remedy),
            None if causes
                .iter()
                .all(|(cause, _)| matches!(cause, Cause::Lack(_) | Cause::Down | Cause::Drained)) =>
            {
                reason
            }
            None => say!("{reason}. Relaxing any one rule is not enough", reason),
        }
    }

    /// The rule, taint or resource that a cause is about.
    fn name_of(&self, cause: Cause) -> String {
        match cause {
            Cause::Taint(taint) => shortened(&taint.to_string(), LONGEST_RULE),
            Cause::Rule(index) => rule_name(&self.task.rules[index]),
            Cause::Check(index) => check_name(&self.checks[index]),
            Cause::Lack(Lack::Resource(number)) => shortened(&self.model.resource_names[number], 60),
            Cause::Lack(Lack::Port(number)) => shortened(&self.model.ports[number].name, 60),
            Cause::Lack(_) | Cause::NoTime | Cause::Down | Cause::Drained => String::new(),
        }
    }

    fn counted_causes(&self, causes: &[(Cause, usize)]) -> String {
        let counted = |&(cause, count): &(Cause, usize)| {
            let name = self.name_of(cause);
            match cause {
                Cause::Taint(_) => {
                    say!("{count} has the taint {name}" | "{count} have the taint {name}", count, name)
                }
                Cause::Rule(_) | Cause::Check(_) => {
                    say!("{count} fails {name}" | "{count} fail {name}", count, name)
                }
                Cause::NoTime => say!("{count} is not in its times" | "{count} are not in its times", count),
                Cause::Down => say!("{count} is down" | "{count} are down", count),
                Cause::Drained => say!("{count} is drained" | "{count} are drained", count),
                Cause::Lack(Lack::Port(_)) => {
                    say!(
                        "{count} has the port {name} in use" | "{count} have the port {name} in use",
                        count,
                        name
                    )
                }
                Cause::Lack(Lack::Slots) => {
                    say!("{count} has no free slot" | "{count} have no free slot", count)
                }
                Cause::Lack(Lack::Cores) => {
                    say!("{count} has too few cores free" | "{count} have too few cores free", count)
                }
                Cause::Lack(Lack::Memory) => {
                    say!("{count} has too little memory free" | "{count} have too little memory free", count)
                }
                Cause::Lack(Lack::Resource(_)) => say!(
                    "{count} has too little {name} free" | "{count} have too little {name} free",
                    count,
                    name
                ),
            }
        };
        let mut listed: Vec<String> = causes.iter().take(MOST_CAUSES).map(counted).collect();
        let others: usize = causes.iter().skip(MOST_CAUSES).map(|&(_, count)| count).sum();
        listed.extend((others > 0).then(|| say!("{count} for other reasons", count = grouped(others))));
        say!(
            "0 of {count} node: {causes}" | "0 of {count} nodes: {causes}",
            count = self.model.node_count(),
            causes = listed.join(", ")
        )
    }

    fn own_node(&self, cause: Cause) -> String {
        let node = self.model.node_name(self.considered().start);
        let name = self.name_of(cause);
        match cause {
            Cause::Taint(_) => say!("its own node, {node}, has the taint {name}", node, name),
            Cause::Rule(_) | Cause::Check(_) => say!("its own node, {node}, fails {name}", node, name),
            Cause::NoTime => say!("its own node, {node}, is not in its times", node),
            Cause::Down => say!("its own node, {node}, is down", node),
            Cause::Drained => say!("its own node, {node}, is drained", node),
            Cause::Lack(Lack::Port(_)) => {
                say!("its own node, {node}, has the port {name} in use", node, name)
            }
            Cause::Lack(Lack::Slots) => say!("its own node, {node}, has no free slot", node),
            Cause::Lack(Lack::Cores) => say!("its own node, {node}, has too few cores free", node),
            Cause::Lack(Lack::Memory) => say!("its own node, {node}, has too little memory free", node),
            Cause::Lack(Lack::Resource(_)) => {
                say!("its own node, {node}, has too little {name} free", node, name)
            }
        }
    }

    fn with_remedy(&self, reason: &str, Remedy { lifted, nodes }: Remedy) -> String {
        let name = self.name_of(lifted);
        match lifted {
            Cause::Taint(_) => say!(
                "{reason}. Tolerating {name} would open {nodes} node"
                    | "{reason}. Tolerating {name} would open {nodes} nodes",
                nodes,
                reason,
                name
            ),
            _ => say!(
                "{reason}. Relaxing {name} would open {nodes} node"
                    | "{reason}. Relaxing {name} would open {nodes} nodes",
                nodes,
                reason,
                name
            ),
        }
    }
}
