//! The settings of Plan.

use crate::scenario::check::Checker;
use crate::scenario::read::input::{Input, Read};
use serde::{Deserialize, Serialize};

record! {
    /// Settings of the Plan lab.
    #[derive(Copy)]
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

impl PlanSettings {
    pub(in crate::scenario) fn check(&self, checker: &mut Checker) {
        if self.max_width == Some(0) {
            let remedy = say!("Use 1 or more, or leave it out");
            checker.refuse("plan.max_width", say!("a width of 0 opens no node"), remedy);
        }
        let remedy = say!("Use 0 to favour time, 1 to favour cost, or a number between");
        checker.share("plan.preference", self.preference, remedy);
    }
}
