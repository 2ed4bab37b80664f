//! The settings of Plan.

use crate::base::number::exact;
use crate::scenario::Scenario;
use crate::scenario::read::input::{Fields, number};
use crate::scenario::validate::Row;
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

pub(in crate::scenario) fn read(fields: &mut Fields) -> PlanSettings {
    let mut plan = PlanSettings::default();
    fields.set("preference", &mut plan.preference, number);
    fields.set("pruning", &mut plan.pruning, |name| name.choice(&Pruning::NAMES));
    plan
}

pub(in crate::scenario) fn validate(scenario: &Scenario, top: &mut Row) {
    if !(0.0..=1.0).contains(&scenario.plan.preference) {
        let cause = format!("{} is not between 0 and 1", exact(scenario.plan.preference));
        top.refuse("plan.preference", cause, "Use 0 to favour time, 1 to favour cost, or a number between");
    }
}
