//! What users design: machines, tasks and label rules. `docs/scenario.md` is the format's reference.

#[macro_use]
mod record;
#[macro_use]
pub mod field;

pub mod arrangement;
pub mod chart_options;
mod check;
mod cluster;
pub mod edit;
mod eligibility;
mod entry;
pub mod examples;
pub mod generate;
pub mod grid;
mod identity;
pub mod kubernetes;
mod labels;
pub mod link;
mod machine;
mod model;
mod names;
mod near_miss;
mod patch;
pub mod pod;
mod precedence;
pub(crate) mod read;
pub mod rule;
#[cfg(feature = "cli")]
pub mod schema;
pub mod settings;
mod taint;
mod task;
mod validate;

pub use cluster::{Cluster, MachineId, TaskId};
pub use eligibility::{Obstacle, obstacle};
pub use entry::{Entry, RowId, total_copies};
pub use labels::{Labels, parse_labels};
pub use machine::{Machine, MachineField, Outage};
pub use model::{Scenario, VERSION};
pub use names::FreshNames;
pub use patch::Patch;
pub use precedence::Precedence;
pub use settings::plan::{Bill, ChildOrder, CoreSharing, PlanSettings, Pruning};
pub use taint::{Effect, Taint, Toleration, TolerationOperator};
pub use task::{Phase, Stream, Task, TaskField};
