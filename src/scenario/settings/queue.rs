//! The settings of Queue.

use crate::scenario::Scenario;
use crate::scenario::read::input::Fields;
use crate::scenario::validate::Row;
use serde::Serialize;

/// Settings of the Queue lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct QueueSettings {}

pub(in crate::scenario) fn read(_: &mut Fields) -> QueueSettings {
    QueueSettings::default()
}

pub(in crate::scenario) fn validate(_: &Scenario, _: &mut Row) {}
