//! Where a lab's panels stand. Panels go by name, and a name that the lab does not list changes nothing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The percentages at which a divider may stand.
pub const SHARES: RangeInclusive<u32> = 20..=80;
/// The name of the pseudocode's panel.
pub const CODE: &str = "code";
const HEIGHTS: RangeInclusive<u32> = 20..=2000;

/// What the user has changed in the lab's own layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    pub stage: Option<String>,
    /// The panel that fills the window.
    pub maximised: Option<String>,
    /// Where not all panels fit beside the stage, these are shown first.
    pub beside: Vec<String>,
    /// The stage's share of the room, in percent.
    pub split: Option<u32>,
    /// The panels beside the stage share their column in proportion to these.
    pub heights: BTreeMap<String, u32>,
    pub shows_code: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Stage(String),
    /// `None` brings the other panels back.
    Maximise(Option<String>),
    Show(String),
    Split(u32),
    Heights([(String, u32); 2]),
    ToggleCode,
}

impl Arrangement {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Stage(name) => {
                self.maximised = None;
                self.stage = Some(name);
            }
            Change::Maximise(name) => self.maximised = name,
            Change::Show(name) => {
                self.beside.retain(|other| *other != name);
                self.beside.insert(0, name);
            }
            Change::Split(share) => self.split = Some(share),
            Change::Heights(heights) => self.heights.extend(heights),
            Change::ToggleCode => {
                self.shows_code ^= true;
                self.beside.retain(|name| name != CODE);
            }
        }
    }

    /// What still holds in another lab, or on another scenario.
    pub fn carried(&self) -> Self {
        Self { split: self.split, shows_code: self.shows_code, ..Self::default() }
    }

    pub(super) fn parameters(&self) -> [(&'static str, Option<String>); 6] {
        let list = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
        let heights: Vec<_> = self.heights.iter().map(|(name, height)| format!("{name}:{height}")).collect();
        [
            ("stage", self.stage.clone()),
            ("max", self.maximised.clone()),
            ("beside", list(&self.beside)),
            ("split", self.split.map(|share| share.to_string())),
            ("heights", list(&heights)),
            ("code", self.shows_code.then(|| "1".to_owned())),
        ]
    }

    /// No figure depends on the layout, so a value that makes no sense is passed over.
    pub(super) fn read<'a>(parameter: &dyn Fn(&str) -> Option<&'a str>) -> Self {
        let name = |text: &str| {
            let is_name =
                !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
            is_name.then(|| text.to_owned())
        };
        let within = |text: &str, range: RangeInclusive<u32>| {
            text.parse().ok().map(|number: u32| number.clamp(*range.start(), *range.end()))
        };
        let list = |key| parameter(key).unwrap_or_default().split(',');
        let mut heights = BTreeMap::new();
        for (panel, height) in list("heights").filter_map(|item| item.split_once(':')) {
            heights.extend(name(panel).zip(within(height, HEIGHTS)));
        }
        Self {
            stage: parameter("stage").and_then(name),
            maximised: parameter("max").and_then(name),
            beside: list("beside").filter_map(name).collect(),
            split: parameter("split").and_then(|text| within(text, SHARES)),
            heights,
            shows_code: parameter("code") == Some("1"),
        }
    }
}
