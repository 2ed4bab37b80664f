//! Reads what users type and drop. It stands apart from the player so that the app can load the parsers
//! only when they are needed, and so that a large file does not hold up the search.

use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::import::door::{Answers, Door, Form};
use crate::import::{self, Contents, Options, Source};
use crate::scenario::Scenario;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Up to this many jobs of a log, Plan's search is run at once; it ends within seconds on the paper's machines.
const MOST_TO_RUN_AT_ONCE: u64 = 7;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// A scenario in JSON or YAML.
    Text(String),
    /// The names and bytes of files in any known format, with the open scenario in JSON and the open lab.
    Files {
        files: Vec<(String, ByteBuf)>,
        scenario: String,
        lab: String,
    },
    /// These two are about the latest files.
    Preview(Answers),
    Import(Answers),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// A valid scenario in JSON.
    Scenario(String),
    /// The share of the files that has been read. Another answer follows.
    Progress(f64),
    Form(Box<Form>),
    Imported {
        scenario: String,
        lab: Option<String>,
        runs_to_end: bool,
    },
    Refused(Problems),
}

impl Answer {
    /// For the questions that ask for a scenario.
    pub fn into_scenario(self) -> Result<Scenario, Problems> {
        match self {
            Self::Scenario(json) | Self::Imported { scenario: json, .. } => Scenario::from_json(&json),
            Self::Refused(problems) => Err(problems),
            Self::Progress(_) | Self::Form(_) => unreachable!("a scenario was asked for"),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    door: Option<Door>,
}

impl Reader {
    /// `report` is given any `Answer::Progress` on the way.
    pub fn answer(&mut self, question: Question, report: &dyn Fn(Answer)) -> Answer {
        self.try_answer(question, report).unwrap_or_else(Answer::Refused)
    }

    fn try_answer(&mut self, question: Question, report: &dyn Fn(Answer)) -> Result<Answer, Problems> {
        Ok(match question {
            Question::Text(text) => Answer::Scenario(json::compact(&Scenario::parse(&text)?)),
            Question::Files { files, scenario, lab } => {
                let sources = open(files, report)?;
                if let [Source { contents: Contents::Scenario(only), .. }] = &sources[..] {
                    return Ok(Answer::Scenario(json::compact(only)));
                }
                let door = self.door.insert(Door::new(sources, Scenario::from_json(&scenario)?, lab));
                Answer::Form(Box::new(door.fill(&Answers::new()).0))
            }
            Question::Preview(answers) => Answer::Form(Box::new(self.door()?.fill(&answers).0)),
            Question::Import(answers) => {
                let door = self.door()?;
                match door.fill(&answers) {
                    (form, None) => Answer::Form(Box::new(form)),
                    (_, Some(scenario)) => Answer::Imported {
                        runs_to_end: door.is_log_for_plan() && scenario.task_count() <= MOST_TO_RUN_AT_ONCE,
                        lab: door.lab_for_result().map(str::to_owned),
                        scenario: json::compact(&scenario),
                    },
                }
            }
        })
    }

    fn door(&mut self) -> Result<&mut Door, Problem> {
        self.door
            .as_mut()
            .ok_or_else(|| Problem::new("the file", "it is no longer loaded", "Open the file again"))
    }
}

fn open(files: Vec<(String, ByteBuf)>, report: &dyn Fn(Answer)) -> Result<Vec<Source>, Problems> {
    let (mut sources, count) = (Vec::new(), files.len() as f64);
    for (index, (name, bytes)) in files.into_iter().enumerate() {
        // Making rows of what has been read takes about as long again.
        let progress = |share: f64| report(Answer::Progress(0.6 * (index as f64 + share) / count));
        sources.extend(import::open(&name, &bytes, &Options::default(), &progress)?);
        progress(1.0);
    }
    Ok(sources)
}
