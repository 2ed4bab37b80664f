//! The labs' settings. They live in the scenario, so a link carries them.

use serde::Serialize;

/// Settings of the Plan lab.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PlanSettings {
    /// Which child the search tries first: 0 favours time and 1 favours cost.
    #[cfg_attr(feature = "cli", schemars(range(max = 1)))]
    pub preference: f64,
    pub pruning: Pruning,
}

impl Default for PlanSettings {
    fn default() -> Self {
        Self { preference: 0.5, pruning: Pruning::Sound }
    }
}

/// Which nodes the beam search drops. The published rule can lose points of the front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Pruning {
    Sound,
    Off,
    Published,
}

impl Pruning {
    pub const NAMES: [(&str, Self); 3] =
        [("sound", Self::Sound), ("off", Self::Off), ("published", Self::Published)];
}
