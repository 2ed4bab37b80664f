//! A machine, and the description of each of its fields.

use super::check::Checker;
use super::entry::{Entry, RowId, Unsaved};
use super::field::text::time_span;
use super::field::value::{FieldValue, ListItem};
use super::field::{FieldSpec, labelled};
use super::kubernetes::NodeFacts;
use super::read::input::{Input, Read, number};
use super::{Labels, Taint};
use crate::base::number::exact;
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Display;

row! {
    /// One kind of machine.
    Machine in "machines", with MachineField,
    unsaved: [id: Unsaved<RowId>],
    {
        Name name: String = String::new() => labelled(say!(const "Name"));
        /// Copies, named name-1, name-2 and so on; 1 by default.
        Count count: u32 = 1 => labelled(say!(const "Count"));
        /// Work units a second; 1 by default.
        Speed speed: f64 = 1.0 => labelled(say!(const "Speed")).unit(Dimension::Speed).above_zero();
        /// Money an hour.
        Price price: f64 = 0.0
            => labelled(say!(const "Price")).caption(say!(const "Price an hour")).unit(Dimension::Price);
        /// May be a fraction; 1 by default.
        Cores cores: f64 = 1.0 => labelled(say!(const "Cores")).unit(Dimension::Cores);
        /// GiB; unlimited by default.
        Memory memory: Option<f64> = None
            => labelled(say!(const "Memory")).caption(say!(const "Memory, GiB")).placeholder(say!(const "∞"))
                .unit(Dimension::Memory);
        /// MB a second; unlimited by default.
        Bandwidth bandwidth: Option<f64> = None
            => labelled(say!(const "Bandwidth")).caption(say!(const "Bandwidth, MB/s"))
                .placeholder(say!(const "∞")).unit(Dimension::Bandwidth).above_zero();
        /// The most tasks that it holds at once.
        Slots slots: Option<u32> = None
            => labelled(say!(const "Slots")).caption(say!(const "Most tasks at once (slots)"))
                .placeholder(say!(const "∞"));
        /// Counted extras, such as GPUs.
        Resources resources: BTreeMap<String, f64> = BTreeMap::new()
            => labelled(say!(const "Resources")).placeholder(say!(const "gpu=2")).example("gpu=2");
        Labels labels: Labels = Labels::new()
            => labelled(say!(const "Labels")).noted_as(say!(const "machine labels"));
        Taints taints: Vec<Taint> = Vec::new()
            => labelled(say!(const "Taints")).placeholder(say!(const "e.g. gpu:NoSchedule"))
                .example("dedicated=gpu:NoSchedule");
        /// Seconds to boot.
        Startup startup: f64 = 0.0
            => labelled(say!(const "Startup")).caption(say!(const "Boot time, s")).unit(Dimension::Time);
        /// The step, in seconds, to which a bill is rounded up.
        Billing billing: f64 = 0.0
            => labelled(say!(const "Billing")).caption(say!(const "Billing step, s")).unit(Dimension::Time);
        /// The least seconds that it is billed for, if it is used at all.
        MinBilling min_billing: f64 = 0.0
            => labelled(say!(const "Minimum billing")).caption(say!(const "Least time billed, s"))
                .unit(Dimension::Time);
        Outages outages: Vec<Outage> = Vec::new()
            => labelled(say!(const "Outages, seconds")).placeholder(say!(const "10-50")).example("10-50");
        Kubernetes kubernetes: Option<Box<NodeFacts>> = None
            => labelled(say!(const "Kubernetes")).example(r#"{"images":{"shop:2":9e8}}"#)
                .noted_as(say!(const "Kubernetes details"));
    }
}

/// A stretch of time, in seconds, in which a machine is down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Outage {
    pub from: f64,
    pub to: f64,
}

impl Read for Outage {
    fn read(input: &Input) -> Option<Self> {
        input.object(|fields| Self {
            from: fields.require("from", number).unwrap_or_default(),
            to: fields.require("to", number).unwrap_or_default(),
        })
    }

    fn stand_in() -> Option<Self> {
        Some(Self::default())
    }
}

impl ListItem for Outage {
    fn check(&self, place: &dyn Display, checker: &mut Checker) {
        checker.amount(format_args!("{place}.from"), self.from);
        checker.amount(format_args!("{place}.to"), self.to);
        if self.to <= self.from {
            let cause = say!("the outage does not end after it begins");
            checker.refuse(format_args!("{place}.to"), cause, say!("Make \"to\" larger than \"from\""));
        }
    }

    fn short_form(&self) -> Option<String> {
        Some(format!("{}-{}", exact(self.from), exact(self.to)))
    }

    fn from_short_form(item: &str, spec: &FieldSpec) -> Result<Self, Problem> {
        time_span(item, spec.example).map(|[from, to]| Self { from, to })
    }
}
