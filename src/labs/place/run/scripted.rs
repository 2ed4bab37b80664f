//! What a run keeps for a script, and what the script sees of the nodes.

use super::decision::Decision;
use super::nodes::Nodes;
use crate::labs::place::model::Model;
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::script::{self, MachineNow, Outlook, Pair, Scene, Script, TaskNow};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Scripted {
    /// `None` under any other policy.
    pub script: Option<Script>,
    /// The latest for each pod.
    pub scores: BTreeMap<TaskId, Rc<script::Decision>>,
    /// They fit, so the queue would try them without end. They are tried again after the next event.
    pub(super) refused: BTreeSet<TaskId>,
}

pub(super) struct Sight<'a> {
    pub model: &'a Model,
    pub nodes: &'a Nodes,
    pub now: f64,
    /// The pods on a node, each with its start.
    pub residents: &'a dyn Fn(MachineId) -> Vec<(TaskId, f64)>,
}

impl Scripted {
    /// `None` if the script has no say, or no node passes the filters.
    pub(super) fn score(&mut self, decision: &Decision, sight: &Sight) -> Option<Rc<script::Decision>> {
        let script = self.script.as_mut().filter(|_| decision.is_free())?;
        self.scores.remove(&decision.pod);
        decision.candidates().next()?;
        let pairs =
            || decision.candidates().map(|offer| (decision.pod, MachineId(offer.node() as u32))).collect();
        let scores = script.decide(sight, pairs);
        self.scores.insert(decision.pod, scores.clone());
        Some(scores)
    }

    pub(crate) fn has_refused(&self, pod: TaskId) -> bool {
        self.scores.get(&pod).is_some_and(|scores| scores.chosen().is_none())
    }
}

impl Scene for Sight<'_> {
    fn cluster(&self) -> &Cluster {
        &self.model.cluster
    }

    fn now(&self) -> f64 {
        self.now
    }

    fn task(&self, pod: TaskId) -> TaskNow {
        TaskNow { waited: (self.now - self.cluster().task(pod).arrival).max(0.0), rank: None }
    }

    fn machine(&self, node: MachineId) -> MachineNow {
        let entry = self.cluster().machine(node);
        let used = self.nodes.used(node.index());
        MachineNow {
            free_cores: entry.cores - used.cores.max(0.0),
            free_memory: entry.memory.unwrap_or(f64::INFINITY) - used.memory.max(0.0),
            tasks: (self.residents)(node).into_iter().map(|(pod, _)| pod).collect(),
            free_at: None,
        }
    }

    fn outlook(&self, (pod, node): Pair) -> Outlook {
        let running = (self.residents)(node).into_iter().find(|&(resident, _)| resident == pod);
        let duration = self.cluster().seconds(pod, node).unwrap_or(f64::INFINITY);
        Outlook::starting(
            running.map_or(self.now, |(_, start)| start),
            duration,
            self.cluster().machine(node).price,
        )
    }
}
