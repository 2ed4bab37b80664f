//! What users design: machines, tasks and label rules. `docs/scenario.md` is the format's reference.

mod cluster;
pub mod edit;
mod eligibility;
pub mod examples;
pub mod generate;
mod identity;
mod labels;
pub mod link;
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
mod validate;

pub use cluster::{Cluster, MachineId, TaskId};
pub use eligibility::{Obstacle, obstacle};
pub use identity::{RowId, Unsaved};
pub use labels::parse_labels;
pub use model::{Entry, Labels, Machine, Outage, Phase, Scenario, Stream, Task, VERSION, total_copies};
pub use names::FreshNames;
pub use patch::Patch;
pub use precedence::Precedence;
pub use settings::plan::{PlanSettings, Pruning};
pub use taint::{Effect, Taint, Toleration, TolerationOperator, is_run_together};
