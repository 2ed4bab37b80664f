//! The published matrices.

use std::collections::BTreeMap;

/// By the task's kind, and then by its neighbour's.
pub type Entries = BTreeMap<String, BTreeMap<String, f64>>;

/// The matrices that Oliveira and others measured for ProSched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    Resources,
    Applications,
}

pub(super) const RESOURCES: [&str; 3] = ["cpu", "memory", "io"];
pub(super) const APPLICATIONS: [&str; 4] = ["hpl", "blast", "iozone", "montage"];
/// The first three applications each stand for a resource, so one table holds both matrices.
const MEASURED: [[f64; 4]; 4] =
    [[0.83, 0.90, 0.91, 0.95], [0.85, 0.91, 0.86, 0.91], [0.93, 0.96, 0.51, 0.83], [0.85, 0.92, 0.43, 0.57]];

impl Preset {
    fn kinds(self) -> &'static [&'static str] {
        match self {
            Self::Resources => &RESOURCES,
            Self::Applications => &APPLICATIONS,
        }
    }

    pub fn matrix(self) -> Entries {
        let mut matrix = Entries::new();
        for (&kind, entries) in self.kinds().iter().zip(MEASURED) {
            for (&neighbour, entry) in self.kinds().iter().zip(entries) {
                matrix.entry(kind.into()).or_default().insert(neighbour.into(), entry);
            }
        }
        matrix
    }

    /// The counterpart of a published kind. Montage, which conflicts with IOzone, counts as io.
    pub(super) fn translate(self, kind: &str) -> Option<&'static str> {
        let position = |kinds: &[&str]| kinds.iter().position(|&known| known == kind);
        let index = position(&RESOURCES).or_else(|| position(&APPLICATIONS))?;
        Some(self.kinds()[index.min(self.kinds().len() - 1)])
    }
}
