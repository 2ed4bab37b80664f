//! A comparison or a sweep in a link: `mode` names which, and `setup` holds the rest as packed JSON.

use super::form::Form;
use super::replay::Replay;
use super::request::Kind;
use crate::base::json;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};
use crate::scenario::link;
use serde::{Deserialize, Serialize};

const MODE: &str = "mode";
const SETUP: &str = "setup";
const MODES: [(&str, Kind); 2] = [("compare", Kind::Compare), ("sweep", Kind::Sweep)];

/// An experiment as it is on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub kind: Kind,
    pub setup: Setup,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Without one the lab's first form serves.
    pub form: Option<Form>,
    /// Whether it runs when it opens.
    pub runs: bool,
    /// Present if all its runs had ended.
    pub replay: Option<Replay>,
    /// The title of the charts on show.
    pub tab: String,
    pub shows_table: bool,
}

impl Shown {
    /// The parameters, each after an `&`.
    pub fn encode(&self) -> Result<String, Problem> {
        let (mode, _) = MODES.into_iter().find(|&(_, kind)| kind == self.kind).expect("each kind is listed");
        Ok(format!("&{MODE}={mode}&{SETUP}={}", link::pack(&json::compact(&self.setup))?))
    }

    /// `None` if the link is to a step.
    pub fn decode(link: &str) -> Result<Option<Self>, Problem> {
        let Some(mode) = link::parameter(link, MODE) else { return Ok(None) };
        let (_, kind) = MODES.into_iter().find(|&(name, _)| name == mode).ok_or_else(|| {
            let cause = say!("there is no mode {mode}", mode = quoted(mode));
            Problem::new(say!("the link"), cause, choose_from(mode, &MODES.map(|(name, _)| name)))
        })?;
        let setup = match link::parameter(link, SETUP) {
            Some(_) => serde_json::from_str(&link::unpack(link, SETUP)?).map_err(|_| {
                let cause = say!("its comparison or sweep is damaged");
                Problem::new(say!("the link"), cause, say!("Copy the whole link again"))
            })?,
            None => Setup::default(),
        };
        Ok(Some(Self { kind, setup }))
    }
}
