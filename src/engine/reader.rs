//! Reads what users type and drop. It stands apart from the player so that the app can load the parsers
//! only when they are needed, and so that a large file does not hold up the search.

use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::import::{self, Contents, Jobs, Log, LogOptions, LogPreview};
use crate::scenario::Scenario;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// A scenario in JSON or YAML.
    Text(String),
    /// A file of any known format.
    File {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// These two are about the latest log.
    PreviewLog(Jobs),
    ImportLog(LogOptions),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// A valid scenario in JSON.
    Scenario(String),
    Log(LogPreview),
    Refused(Problems),
}

impl Answer {
    /// For the questions that ask for a scenario.
    pub fn into_scenario(self) -> Result<Scenario, Problems> {
        match self {
            Self::Scenario(json) => Scenario::from_json(&json),
            Self::Refused(problems) => Err(problems),
            Self::Log(_) => unreachable!("a scenario was asked for"),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    /// The log that the user is choosing jobs from.
    log: Option<Log>,
}

impl Reader {
    pub fn answer(&mut self, question: Question) -> Answer {
        self.try_answer(question).unwrap_or_else(Answer::Refused)
    }

    fn try_answer(&mut self, question: Question) -> Result<Answer, Problems> {
        let scenario = match question {
            Question::Text(text) => Scenario::parse(&text)?,
            Question::File { name, bytes } => match import::read(&name, &bytes)? {
                Contents::Scenario(scenario) => scenario,
                Contents::Log(log) => return Ok(Answer::Log(self.log.insert(log).preview(Jobs::SUGGESTED))),
                _ => import::load(&name, &bytes, &import::Options::default())?.scenario,
            },
            Question::PreviewLog(jobs) => return Ok(Answer::Log(self.log()?.preview(jobs))),
            Question::ImportLog(options) => self.log()?.import(options)?.scenario,
        };
        Ok(Answer::Scenario(json::compact(&scenario)))
    }

    fn log(&self) -> Result<&Log, Problem> {
        self.log
            .as_ref()
            .ok_or_else(|| Problem::new("the log", "it is no longer loaded", "Open the file again"))
    }
}
