//! What a machine spends its time on, and is paid for.

use crate::base::number::less;
use crate::picture::chart::{Key, Look, Paint, Texture};
use crate::scenario::{Cluster, MachineId};
use crate::schedule::bill::{billed_seconds, transfer_seconds};
use crate::schedule::{Run, cost};

/// What a machine can be paid for.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Running,
    Transfer,
    Boot,
    Idle,
}

impl Item {
    pub(super) const ALL: [Self; 4] = [Self::Running, Self::Transfer, Self::Boot, Self::Idle];

    pub(super) fn name(self) -> String {
        match self {
            Self::Running => say!("running"),
            Self::Transfer => say!("transfer"),
            Self::Boot => say!("booting"),
            Self::Idle => say!("billed idle"),
        }
    }

    pub(super) fn look(self, detail: String) -> Look {
        let (paint, texture) = match self {
            Self::Running => (Paint::Accent, Texture::Solid),
            Self::Transfer => (Paint::Neutral, Texture::Dotted),
            Self::Boot => (Paint::Neutral, Texture::Solid),
            Self::Idle => (Paint::Bad, Texture::Hatched),
        };
        Look { paint, texture, detail, ..Look::default() }
    }

    /// Its entry in a legend, if any machine has some of it.
    pub(super) fn key(self, usages: &[Usage]) -> Option<Key> {
        let Look { paint, texture, .. } = self.look(String::new());
        let occurs = usages.iter().any(|usage| usage.seconds(self) > 0.0);
        occurs.then(|| Key::Area(paint, texture, self.name()))
    }
}

/// What one machine does.
pub(super) struct Usage {
    pub machine: MachineId,
    pub runs: Vec<Run>,
    seconds: [f64; 4],
    price: f64,
}

impl Usage {
    pub(super) fn new(cluster: &Cluster, machine: MachineId, runs: Vec<Run>) -> Self {
        let entry = cluster.machine(machine);
        let running: f64 = runs.iter().filter_map(|run| cluster.seconds(run.task, machine)).sum();
        let transfer: f64 = runs.iter().map(|run| transfer_seconds(cluster, run.task, machine)).sum();
        let boot = if runs.is_empty() { 0.0 } else { entry.startup };
        let busy = boot + transfer + running;
        let billed = billed_seconds(busy, entry.billing);
        let idle = if less(busy, billed) { billed - busy } else { 0.0 };
        Self { machine, runs, seconds: [running, transfer, boot, idle], price: entry.price }
    }

    pub(super) fn seconds(&self, item: Item) -> f64 {
        self.seconds[item as usize]
    }

    pub(super) fn cost(&self, item: Item) -> f64 {
        cost(self.price, self.seconds(item))
    }

    pub(super) fn total(&self) -> f64 {
        Item::ALL.iter().map(|&item| self.cost(item)).sum()
    }
}
