//! How the user has asked for the charts to be drawn. Links hold it.

use super::Scenario;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChartOptions {
    /// It holds only for a small search.
    pub is_tree_whole: bool,
    pub front: FrontView,
    pub colouring: Colouring,
    pub shows_utilisation: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FrontView {
    pub is_logarithmic: bool,
    /// The finish times that it is zoomed in on.
    pub window: Option<(f64, f64)>,
}

/// What the colour of a timeline's bar stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Colouring {
    /// Whatever the lab chose.
    #[default]
    Usual,
    /// The task's name without its numbering.
    Stem,
    /// The value of a label, which is given by its place among [`Colouring::keys`].
    Label(u32),
}

impl Colouring {
    /// Those of tasks and of machines, sorted.
    pub fn keys(scenario: &Scenario) -> Vec<&String> {
        let of_tasks = scenario.tasks.iter().flat_map(|task| task.labels.keys());
        let of_machines = scenario.machines.iter().flat_map(|machine| machine.labels.keys());
        let mut keys = BTreeSet::new();
        keys.extend(of_tasks.chain(of_machines));
        keys.into_iter().collect()
    }

    pub fn by_key(scenario: &Scenario, key: &str) -> Option<Self> {
        Self::keys(scenario).iter().position(|known| *known == key).map(|place| Self::Label(place as u32))
    }

    pub fn key(self, scenario: &Scenario) -> Option<&String> {
        let Self::Label(place) = self else { return None };
        Self::keys(scenario).get(place as usize).copied()
    }

    /// The same label after an edit, unless it is gone.
    pub(super) fn carried(self, old: &Scenario, new: &Scenario) -> Self {
        self.key(old).map_or(self, |key| Self::by_key(new, key).unwrap_or_default())
    }
}
