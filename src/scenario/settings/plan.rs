//! The settings of Plan.

use crate::scenario::check::Checker;
use crate::scenario::read::input::{Input, Read};
use serde::{Deserialize, Serialize};

record! {
    /// Settings of the Plan lab.
    PlanSettings,
    always_written: [preference, pruning],
    {
        /// Which child the search tries first: 0 favours time and 1 favours cost.
        #[cfg_attr(feature = "cli", schemars(range(max = 1)))]
        preference: f64 = 0.5;
        pruning: Pruning = Pruning::Sound;
        /// The staged search takes the longest task first.
        longest_first: bool = false;
        /// The staged search skips a machine when another would do as well.
        symmetry: bool = false;
        /// The staged search prunes with lower bounds on what the remaining tasks add.
        bounds: bool = false;
        /// The staged search stops after the beam of this width.
        #[cfg_attr(feature = "cli", schemars(range(min = 1)))]
        max_width: Option<u32> = None;
        /// For the policies that draw lots: best, aco, nsga2 and waves.
        seed: u32 = 1;
        sharing: CoreSharing = CoreSharing::None;
        bill: Bill = Bill::Busy;
        /// Each machine entry is a type, of which any number may be rented.
        elastic: bool = false;
        /// How many nodes of each level the policy level-beam keeps.
        #[cfg_attr(feature = "cli", schemars(range(min = 1)))]
        beam_width: u32 = 3;
        order: ChildOrder = ChildOrder::Preference;
        /// The Python source of the policy script.
        script: String = String::new();
    }
}

/// Which nodes the beam search drops. The published rule can lose points of the front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

impl Read for Pruning {
    fn read(input: &Input) -> Option<Self> {
        input.choice(&Self::NAMES)
    }
}

/// What orders a node's children in the staged search: the preference for time or cost, or the script's scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ChildOrder {
    Preference,
    Script,
}

impl ChildOrder {
    pub const NAMES: [(&str, Self); 2] = [("preference", Self::Preference), ("script", Self::Script)];
}

impl Read for ChildOrder {
    fn read(input: &Input) -> Option<Self> {
        input.choice(&Self::NAMES)
    }
}

/// Whether a machine runs one task at a time, or as many as its cores, memory and resources hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum CoreSharing {
    None,
    Cores,
}

impl CoreSharing {
    pub const NAMES: [(&str, Self); 2] = [("none", Self::None), ("cores", Self::Cores)];
}

impl Read for CoreSharing {
    fn read(input: &Input) -> Option<Self> {
        input.choice(&Self::NAMES)
    }
}

/// Whether a machine is paid for the time in which it is busy, or from its boot to the end of its last task.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Bill {
    Busy,
    Rented,
}

impl Bill {
    pub const NAMES: [(&str, Self); 2] = [("busy", Self::Busy), ("rented", Self::Rented)];
}

impl Read for Bill {
    fn read(input: &Input) -> Option<Self> {
        input.choice(&Self::NAMES)
    }
}

impl PlanSettings {
    pub(in crate::scenario) fn check(&self, checker: &mut Checker) {
        if self.beam_width == 0 {
            checker.refuse("plan.beam_width", say!("a width of 0 keeps no node"), say!("Use 1 or more"));
        }
        if self.max_width == Some(0) {
            let remedy = say!("Use 1 or more, or leave it out");
            checker.refuse("plan.max_width", say!("a width of 0 opens no node"), remedy);
        }
        let remedy = say!("Use 0 to favour time, 1 to favour cost, or a number between");
        checker.share("plan.preference", self.preference, remedy);
    }
}
