//! What a machine spends its time on, and is paid for.

use crate::picture::chart::{Key, Look, Paint, Texture};
use crate::scenario::{Cluster, MachineId};
use crate::schedule::bill::Lease;
use crate::schedule::{Run, cost};

/// What a machine can be paid for.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Running,
    Transfer,
    Boot,
    /// The gaps within a lease.
    Waiting,
    /// What the minimum and the billing step add.
    Idle,
}

impl Item {
    pub(super) const ALL: [Self; 5] = [Self::Running, Self::Transfer, Self::Boot, Self::Waiting, Self::Idle];

    pub(super) fn name(self) -> String {
        match self {
            Self::Running => say!("running"),
            Self::Transfer => say!("transfer"),
            Self::Boot => say!("booting"),
            Self::Waiting => say!("rented and waiting"),
            Self::Idle => say!("billed idle"),
        }
    }

    pub(super) fn look(self, detail: String) -> Look {
        let (paint, texture) = match self {
            Self::Running => (Paint::Accent, Texture::Solid),
            Self::Transfer => (Paint::Neutral, Texture::Dotted),
            Self::Boot => (Paint::Neutral, Texture::Solid),
            Self::Waiting => (Paint::Bad, Texture::Dotted),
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
    pub lease: Lease,
    price: f64,
}

impl Usage {
    pub(super) fn new(cluster: &Cluster, machine: MachineId, runs: Vec<Run>) -> Self {
        Self {
            machine,
            lease: Lease::new(cluster, machine, &runs),
            runs,
            price: cluster.machine(machine).price,
        }
    }

    pub(super) fn seconds(&self, item: Item) -> f64 {
        match item {
            Item::Running => self.lease.running,
            Item::Transfer => self.lease.transfer,
            Item::Boot => self.lease.boot,
            Item::Waiting => self.lease.waiting,
            Item::Idle => self.lease.rounding,
        }
    }

    pub(super) fn cost(&self, item: Item) -> f64 {
        cost(self.price, self.seconds(item))
    }

    pub(super) fn total(&self) -> f64 {
        Item::ALL.iter().map(|&item| self.cost(item)).sum()
    }
}
