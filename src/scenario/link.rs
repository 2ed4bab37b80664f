//! Links: a scenario, and where its reader should look, in a URL's fragment.

use super::Scenario;
use crate::base::problem::{Problem, Problems};
use crate::base::words::quoted;
use crate::base::{bytes, json, limits, number};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};
use std::io::Read;

const LINK_VERSION: u32 = 1;
const ASK_AGAIN: &str = "Copy the whole link again, or ask its author for the scenario as a file";

/// What the user has picked out. It changes the picture, and never the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// A point, named by the step that found it.
    pub point: Option<u64>,
    /// Seconds.
    pub deadline: Option<f64>,
    pub budget: Option<f64>,
    /// The user has moved on since setting those limits, so the timeline is back with the search.
    pub follows_search: bool,
    /// Ids, which count the scenario's copies from 0.
    pub task: Option<u32>,
    pub machine: Option<u32>,
    /// The seconds that the timeline is zoomed in on.
    pub window: Option<(f64, f64)>,
    /// A chart is on show as a table, so nothing is to be merged or thinned for drawing. Links do not hold it.
    pub is_tabulated: bool,
    /// The label that machines are grouped by, as an index into the sorted keys.
    pub group: Option<u32>,
    /// A second policy to show, as an index into the lab's list. Links hold it, so lists only grow at the end.
    pub rival: Option<u32>,
}

impl Selection {
    pub fn has_limits(&self) -> bool {
        self.deadline.is_some() || self.budget.is_some()
    }
}

/// What a link says besides the scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub lab: Option<String>,
    pub policy: Option<String>,
    pub step: Option<u64>,
    pub selection: Selection,
}

/// Text as the value of a parameter.
pub fn pack(text: &str) -> Result<String, Problem> {
    if text.len() > limits::LINK_BYTES {
        return Err(too_large());
    }
    let mut packed = Vec::new();
    DeflateEncoder::new(text.as_bytes(), Compression::default())
        .read_to_end(&mut packed)
        .expect("memory is readable");
    Ok(format!("{LINK_VERSION}.{}", URL_SAFE_NO_PAD.encode(packed)))
}

/// The fragment, from the `#` on.
pub fn encode(scenario: &Scenario, view: &View) -> Result<String, Problem> {
    let mut fragment = format!("#s={}", pack(&json::compact(scenario))?);
    let parameters = [
        ("lab", view.lab.clone()),
        ("policy", view.policy.clone()),
        ("step", view.step.map(|step| step.to_string())),
        ("point", view.selection.point.map(|point| point.to_string())),
        ("deadline", view.selection.deadline.map(number::exact)),
        ("budget", view.selection.budget.map(number::exact)),
        ("show", view.selection.follows_search.then(|| "step".to_owned())),
        ("task", view.selection.task.map(|task| task.to_string())),
        ("machine", view.selection.machine.map(|machine| machine.to_string())),
        ("from", view.selection.window.map(|(from, _)| number::exact(from))),
        ("to", view.selection.window.map(|(_, to)| number::exact(to))),
        ("group", view.selection.group.map(|group| group.to_string())),
        ("rival", view.selection.rival.map(|rival| rival.to_string())),
    ];
    fragment.extend(parameters.into_iter().filter_map(|(name, value)| Some(format!("&{name}={}", value?))));
    Ok(fragment)
}

/// The value of a parameter in a fragment or a whole URL.
pub fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
    fragment.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

pub fn holds_scenario(link: &str) -> bool {
    parameter(link, "s").is_some()
}

pub fn decode_scenario(link: &str) -> Result<Scenario, Problems> {
    Scenario::from_json(&unpack(link, "s")?).map_err(|problems| problems.inside("the link"))
}

/// The text that a parameter was packed from.
pub fn unpack(link: &str, name: &str) -> Result<String, Problem> {
    let damaged = |cause: &str| Problem::new("the link", cause, ASK_AGAIN);
    let (version, data) = parameter(link, name)
        .and_then(|value| value.split_once('.'))
        .and_then(|(version, data)| Some((version.parse::<u32>().ok().filter(|&version| version > 0)?, data)))
        .ok_or_else(|| damaged(&format!("it does not begin with #{name}=1.")))?;
    if version > LINK_VERSION {
        let cause =
            format!("its version, {version}, is newer than version {LINK_VERSION}, which this Beamlab reads");
        return Err(Problem::new("the link", cause, "Open it in a newer Beamlab"));
    }
    // Some programs write the padding as %3D.
    let data = data.replace("%3D", "=").replace("%3d", "=");
    let packed = URL_SAFE_NO_PAD.decode(data.trim_end_matches('=')).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => {
            damaged(&format!("character {} of its scenario is damaged", at + 1))
        }
        _ => damaged("it is cut short"),
    })?;
    let unpacked = bytes::unpack(|| DeflateDecoder::new(packed.as_slice()), limits::LINK_BYTES)
        .map_err(|_| damaged("it is damaged or cut short"))?
        .ok_or_else(too_large)?;
    String::from_utf8(unpacked).map_err(|_| damaged("it is damaged"))
}

/// Apart from the scenario, so that a damaged step does not cost the reader the rest. Unknown
/// parameters are passed over.
pub fn decode_view(link: &str) -> Result<View, Problems> {
    let mut problems = Problems::default();
    let mut amount = |name: &str, is_step: bool| {
        let text = parameter(link, name)?;
        // JavaScript counts exactly only this far.
        let fits = |&value: &f64| value >= 0.0 && (!is_step || (value.fract() == 0.0 && value < 9e15));
        number::parse(text).filter(fits).or_else(|| {
            let cause =
                format!("{} is not a {}number from 0 up", quoted(text), if is_step { "whole " } else { "" });
            problems.push(Problem::new(
                format!("the link's {name}"),
                cause,
                "Correct it, or remove it from the link",
            ));
            None
        })
    };
    let view = View {
        lab: parameter(link, "lab").map(str::to_owned),
        policy: parameter(link, "policy").map(str::to_owned),
        step: amount("step", true).map(|step| step as u64),
        selection: Selection {
            point: amount("point", true).map(|point| point as u64),
            deadline: amount("deadline", false),
            budget: amount("budget", false),
            follows_search: parameter(link, "show") == Some("step"),
            task: amount("task", true).map(|task| task as u32),
            machine: amount("machine", true).map(|machine| machine as u32),
            window: amount("from", false).zip(amount("to", false)).filter(|(from, to)| from < to),
            is_tabulated: false,
            group: amount("group", true).map(|group| group as u32),
            rival: amount("rival", true).map(|rival| rival as u32),
        },
    };
    problems.or(view)
}

fn too_large() -> Problem {
    let cause =
        format!("its scenario is larger than the limit of {} MB", limits::LINK_BYTES / limits::MEGABYTE);
    Problem::new("the link", cause, "Share the scenario as a file")
}
