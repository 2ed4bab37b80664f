//! The timeline and the bill of a schedule that has more to it than running: boots, transfers, billing steps
//! or dependencies.

mod bill;
mod links;
mod timeline;

use super::model::Model;
use crate::picture::chart::{Chart, Key, Look, Paint, Texture};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::bill::{billed_seconds, transfer_seconds};
use crate::schedule::{Run, Schedule};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Itemised {
    pub timeline: Rc<Chart>,
    pub bill: Rc<Chart>,
}

impl Itemised {
    /// `None` if the scenario has none of those.
    pub(super) fn new(model: &Model, schedule: &Schedule, selection: &Selection) -> Option<Self> {
        let scenario = model.cluster.scenario();
        let has_transfers = scenario.machines.iter().any(|machine| machine.bandwidth.is_some())
            && scenario.tasks.iter().any(|task| task.size > 0.0);
        if !(has_transfers || model.is_pipeline() || model.tariffs.iter().any(|tariff| !tariff.is_plain())) {
            return None;
        }
        let mut by_machine: BTreeMap<MachineId, Vec<Run>> = BTreeMap::new();
        schedule.runs.iter().for_each(|&run| by_machine.entry(run.machine).or_default().push(run));
        let usages: Vec<Usage> =
            by_machine.into_iter().map(|(machine, runs)| Usage::new(&model.cluster, machine, runs)).collect();
        let timeline = Rc::new(timeline::chart(&model.cluster, schedule, &usages, selection));
        Some(Self { timeline, bill: Rc::new(bill::chart(&model.cluster, &usages)) })
    }
}

/// What a machine can be paid for.
#[derive(Clone, Copy)]
enum Item {
    Running,
    Transfer,
    Boot,
    Idle,
}

impl Item {
    const ALL: [Self; 4] = [Self::Running, Self::Transfer, Self::Boot, Self::Idle];

    fn name(self) -> &'static str {
        ["running", "transfer", "booting", "billed idle"][self as usize]
    }

    fn look(self, detail: String) -> Look {
        let (paint, texture) = match self {
            Self::Running => (Paint::Accent, Texture::Solid),
            Self::Transfer => (Paint::Neutral, Texture::Dotted),
            Self::Boot => (Paint::Neutral, Texture::Solid),
            Self::Idle => (Paint::Bad, Texture::Hatched),
        };
        Look { paint, texture, detail, ..Look::default() }
    }

    /// Its entry in a legend, if any machine has some of it.
    fn key(self, usages: &[Usage]) -> Option<Key> {
        let Look { paint, texture, .. } = self.look(String::new());
        let occurs = usages.iter().any(|usage| usage.seconds(self) > 0.0);
        occurs.then(|| Key::Area(paint, texture, self.name().into()))
    }
}

/// A machine in use.
struct Usage {
    machine: MachineId,
    runs: Vec<Run>,
    seconds: [f64; 4],
    price: f64,
}

impl Usage {
    fn new(cluster: &Cluster, machine: MachineId, runs: Vec<Run>) -> Self {
        let entry = cluster.machine(machine);
        let running: f64 = runs.iter().filter_map(|run| cluster.seconds(run.task, machine)).sum();
        let transfer: f64 = runs.iter().map(|run| transfer_seconds(cluster, run.task, machine)).sum();
        let busy = entry.startup + transfer + running;
        let billed = billed_seconds(busy, entry.billing);
        let idle = if crate::base::number::less(busy, billed) { billed - busy } else { 0.0 };
        Self { machine, runs, seconds: [running, transfer, entry.startup, idle], price: entry.price }
    }

    fn seconds(&self, item: Item) -> f64 {
        self.seconds[item as usize]
    }

    fn cost(&self, item: Item) -> f64 {
        crate::schedule::cost(self.price, self.seconds(item))
    }

    fn total(&self) -> f64 {
        Item::ALL.iter().map(|&item| self.cost(item)).sum()
    }
}
