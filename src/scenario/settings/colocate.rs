//! The settings of Colocate.

use crate::scenario::Scenario;
use crate::scenario::read::input::Fields;
use crate::scenario::validate::Row;
use serde::Serialize;

/// Settings of the Colocate lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ColocateSettings {}

pub(in crate::scenario) fn read(_: &mut Fields) -> ColocateSettings {
    ColocateSettings::default()
}

pub(in crate::scenario) fn validate(_: &Scenario, _: &mut Row) {}
