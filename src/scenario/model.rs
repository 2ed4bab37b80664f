//! The scenario as it is written. The comments on fields become the JSON Schema's descriptions.

use super::pod::{Autoscale, Neighbours, Spread};
use super::rule::Rule;
use super::settings::admit::AdmitSettings;
use super::settings::colocate::ColocateSettings;
use super::settings::place::PlaceSettings;
use super::settings::queue::QueueSettings;
use super::{PlanSettings, RowId, Taint, Toleration, Unsaved};
use crate::base::json;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const VERSION: u32 = 1;

pub type Labels = BTreeMap<String, String>;

/// Machines, tasks and settings.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    /// The version of this format.
    pub version: u32,
    /// A title.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Written before every sum of money; "$" by default.
    #[serde(skip_serializing_if = "is_dollar")]
    pub currency: String,
    // Rows are shared, so that each undo step of a large scenario costs only the pointers.
    pub machines: Vec<Rc<Machine>>,
    pub tasks: Vec<Rc<Task>>,
    #[serde(skip_serializing_if = "is_default")]
    pub plan: PlanSettings,
    #[serde(skip_serializing_if = "is_default")]
    pub place: PlaceSettings,
    #[serde(skip_serializing_if = "is_default")]
    pub queue: QueueSettings,
    #[serde(skip_serializing_if = "is_default")]
    pub colocate: ColocateSettings,
    #[serde(skip_serializing_if = "is_default")]
    pub admit: AdmitSettings,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            currency: "$".into(),
            machines: Vec::new(),
            tasks: Vec::new(),
            plan: PlanSettings::default(),
            place: PlaceSettings::default(),
            queue: QueueSettings::default(),
            colocate: ColocateSettings::default(),
            admit: AdmitSettings::default(),
        }
    }
}

impl Scenario {
    /// The text of a scenario file.
    pub fn to_json(&self) -> String {
        json::readable(self)
    }

    /// These settings with other rows.
    pub(super) fn with_rows(&self, machines: Vec<Rc<Machine>>, tasks: Vec<Rc<Task>>) -> Self {
        let Self { version, name, currency, plan, place, queue, colocate, admit, .. } = self;
        let (name, currency, place) = (name.clone(), currency.clone(), place.clone());
        let (queue, colocate, admit) = (queue.clone(), colocate.clone(), admit.clone());
        Self {
            version: *version,
            name,
            currency,
            machines,
            tasks,
            plan: *plan,
            place,
            queue,
            colocate,
            admit,
        }
    }

    pub fn rows(&self) -> usize {
        self.machines.len() + self.tasks.len()
    }

    /// About how long its compact JSON is, from a sample of its rows.
    pub fn estimated_bytes(&self) -> usize {
        const SAMPLE: usize = 200;
        fn estimate<T: Serialize>(rows: &[T]) -> usize {
            let stride = rows.len().div_ceil(SAMPLE).max(1);
            stride * json::compact(&Vec::from_iter(rows.iter().step_by(stride))).len()
        }
        estimate(&self.machines) + estimate(&self.tasks)
    }

    pub fn machine_count(&self) -> u64 {
        total_copies(&self.machines)
    }

    /// How many machines the rule holds for.
    pub fn machines_meeting(&self, rule: &Rule) -> u64 {
        total_copies(self.machines.iter().filter(|machine| rule.admits(machine)))
    }

    pub fn task_count(&self) -> u64 {
        total_copies(&self.tasks)
    }
}

/// A row of the scenario, which stands for `count` equal machines or tasks.
pub trait Entry: Clone {
    fn id(&self) -> RowId;
    fn set_id(&mut self, id: RowId);
    fn name(&self) -> &str;
    fn count(&self) -> u32;
    fn named(self, name: String) -> Self;

    /// The name of one copy; copies count from 1.
    fn copy_name(&self, copy: u32) -> String {
        if self.count() == 1 { self.name().to_owned() } else { format!("{}-{copy}", self.name()) }
    }
}

/// How many machines or tasks these rows stand for.
pub fn total_copies<'a, E: Entry + 'a>(rows: impl IntoIterator<Item = &'a Rc<E>>) -> u64 {
    rows.into_iter().map(|row| u64::from(row.count())).sum()
}

macro_rules! entry {
    ($row:ty) => {
        // No valid row holds a NaN. With this, two pointers to one row are equal without a look at it.
        impl Eq for $row {}

        impl Entry for $row {
            fn id(&self) -> RowId {
                self.id.0
            }

            fn set_id(&mut self, id: RowId) {
                self.id.0 = id;
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn count(&self) -> u32 {
                self.count
            }

            fn named(self, name: String) -> Self {
                Self { name, ..self }
            }
        }
    };
}

entry!(Machine);
entry!(Task);

/// One kind of machine.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Machine {
    #[serde(skip)]
    #[borsh(skip)]
    pub id: Unsaved<RowId>,
    pub name: String,
    /// Copies, named name-1, name-2 and so on; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub count: u32,
    /// Work units a second; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub speed: f64,
    /// Money an hour.
    #[serde(skip_serializing_if = "is_default")]
    pub price: f64,
    /// May be a fraction; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub cores: f64,
    /// GiB; unlimited by default.
    #[serde(skip_serializing_if = "is_default")]
    pub memory: Option<f64>,
    /// MB a second; unlimited by default.
    #[serde(skip_serializing_if = "is_default")]
    pub bandwidth: Option<f64>,
    /// The most tasks that it holds at once.
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Option<u32>,
    /// Counted extras, such as GPUs.
    #[serde(skip_serializing_if = "is_default")]
    pub resources: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(schema_with = "super::schema::labels"))]
    pub labels: Labels,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(schema_with = "super::schema::taints"))]
    pub taints: Vec<Taint>,
    /// Seconds to boot.
    #[serde(skip_serializing_if = "is_default")]
    pub startup: f64,
    /// The step, in seconds, to which a bill is rounded up.
    #[serde(skip_serializing_if = "is_default")]
    pub billing: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub outages: Vec<Outage>,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            id: Unsaved::default(),
            name: String::new(),
            count: 1,
            speed: 1.0,
            price: 0.0,
            cores: 1.0,
            memory: None,
            bandwidth: None,
            slots: None,
            resources: BTreeMap::new(),
            labels: Labels::new(),
            taints: Vec::new(),
            startup: 0.0,
            billing: 0.0,
            outages: Vec::new(),
        }
    }
}

/// A stretch of time, in seconds, in which a machine is down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Outage {
    pub from: f64,
    pub to: f64,
}

/// One kind of task.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    #[serde(skip)]
    #[borsh(skip)]
    pub id: Unsaved<RowId>,
    /// The count that it gets back when it stops being a daemon.
    #[serde(skip)]
    #[borsh(skip)]
    pub own_count: Unsaved<Option<u32>>,
    pub name: String,
    /// Copies, named name-1, name-2 and so on; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub count: u32,
    /// It runs for work / speed seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub work: Option<f64>,
    /// Seconds by machine name, overriding work there.
    #[serde(skip_serializing_if = "is_default")]
    pub times: BTreeMap<String, f64>,
    /// The cores that it takes; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub cores: f64,
    /// The GiB that it takes.
    #[serde(skip_serializing_if = "is_default")]
    pub memory: f64,
    /// What it takes of a machine's resources.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: BTreeMap<String, f64>,
    /// MB to send to the machine first.
    #[serde(skip_serializing_if = "is_default")]
    pub size: f64,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(schema_with = "super::schema::rules"))]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(schema_with = "super::schema::labels"))]
    pub labels: Labels,
    #[serde(skip_serializing_if = "is_default")]
    pub tolerations: Vec<Toleration>,
    /// Seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub arrival: f64,
    /// Seconds after its arrival.
    #[serde(skip_serializing_if = "is_default")]
    pub deadline: Option<f64>,
    /// 1, the default, is the highest.
    #[serde(skip_serializing_if = "is_one")]
    pub priority: u32,
    /// What admitting it is worth; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub value: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub stream: Stream,
    /// The resource that it leans on; "cpu" by default.
    #[serde(skip_serializing_if = "is_cpu")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
    /// Names of tasks that must finish first.
    #[serde(skip_serializing_if = "is_default")]
    pub after: Vec<String>,
    /// The name of the machine that it is bound to, which need not be in the scenario yet.
    #[serde(skip_serializing_if = "is_default")]
    pub node: Option<String>,
    /// One copy for each machine that its rules and tolerations admit. The count follows by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub daemon: bool,
    /// Pods that it must or would rather be with.
    #[serde(skip_serializing_if = "is_default")]
    pub near: Vec<Neighbours>,
    /// Pods that it must not or would rather not be with.
    #[serde(skip_serializing_if = "is_default")]
    pub apart: Vec<Neighbours>,
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Vec<Spread>,
    #[serde(skip_serializing_if = "is_default")]
    pub autoscale: Option<Box<Autoscale>>,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            id: Unsaved::default(),
            own_count: Unsaved::default(),
            name: String::new(),
            count: 1,
            work: None,
            times: BTreeMap::new(),
            cores: 1.0,
            memory: 0.0,
            needs: BTreeMap::new(),
            size: 0.0,
            rules: Vec::new(),
            labels: Labels::new(),
            tolerations: Vec::new(),
            arrival: 0.0,
            deadline: None,
            priority: 1,
            value: 1.0,
            stream: Stream::Local,
            kind: "cpu".into(),
            phases: Vec::new(),
            after: Vec::new(),
            node: None,
            daemon: false,
            near: Vec::new(),
            apart: Vec::new(),
            spread: Vec::new(),
            autoscale: None,
        }
    }
}

impl Task {
    /// `work`, or else the sum of the phases.
    pub fn total_work(&self) -> Option<f64> {
        self.work
            .or_else(|| (!self.phases.is_empty()).then(|| self.phases.iter().map(|phase| phase.work).sum()))
    }

    /// A service never finishes.
    pub fn is_service(&self) -> bool {
        self.total_work().is_none() && self.times.is_empty()
    }
}

/// Who submitted a task; "local" by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    #[default]
    Local,
    Grid,
}

/// A part of a task that leans on one resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub kind: String,
    pub work: f64,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn is_one<T: From<u8> + PartialEq>(value: &T) -> bool {
    *value == T::from(1)
}

fn is_dollar(currency: &str) -> bool {
    currency == "$"
}

fn is_cpu(kind: &str) -> bool {
    kind == "cpu"
}
