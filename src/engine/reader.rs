//! Reads what users type and drop. It stands apart from the player so that the app can load the parsers
//! only when they are needed, and so that a large file does not hold up the search.

use crate::base::problem::{Problem, Problems};
use crate::import::dialog::{Answers, Form, ImportDialog};
use crate::import::{self, Contents, Options, Source};
use crate::scenario::{Patch, Scenario};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Up to this many jobs of a log, Plan's search is run at once; it ends within seconds on the paper's machines.
const MOST_TO_RUN_AT_ONCE: u64 = 7;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// A scenario in JSON or YAML.
    Text(String),
    /// The names and bytes of files in any known format, with the open scenario and the open lab.
    Files {
        files: Vec<(String, ByteBuf)>,
        scenario: Patch,
        lab: String,
    },
    /// These three are about the latest files.
    Preview(Answers),
    Import(Answers),
    /// The whole log on its own cluster.
    Replay,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Scenario(Patch),
    /// The share of the files that has been read. Another answer follows.
    Progress(f64),
    Form(Box<Form>),
    Imported {
        scenario: Patch,
        lab: Option<String>,
        runs_to_end: bool,
    },
    Refused(Problems),
}

impl Answer {
    /// For the questions that ask for a scenario.
    pub fn into_scenario(self) -> Result<Scenario, Problems> {
        match self {
            Self::Scenario(scenario) | Self::Imported { scenario, .. } => Ok(scenario.unpacked()),
            Self::Refused(problems) => Err(problems),
            Self::Progress(_) | Self::Form(_) => unreachable!("a scenario was asked for"),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    dialog: Option<ImportDialog>,
    /// The latest answers, and the scenario that they gave. Import is usually pressed on these.
    previewed: Option<(Answers, Scenario)>,
}

impl Reader {
    /// `report` is given any `Answer::Progress` on the way.
    pub fn answer(&mut self, question: Question, report: &dyn Fn(Answer)) -> Answer {
        self.try_answer(question, report).unwrap_or_else(Answer::Refused)
    }

    fn try_answer(&mut self, question: Question, report: &dyn Fn(Answer)) -> Result<Answer, Problems> {
        Ok(match question {
            Question::Text(text) => Answer::Scenario(Patch::whole(&Scenario::parse(&text)?)),
            Question::Files { files, scenario, lab } => {
                let sources = open(files, report)?;
                if let [Source { contents: Contents::Scenario(only), .. }] = &sources[..] {
                    return Ok(Answer::Scenario(Patch::whole(only)));
                }
                self.dialog = Some(ImportDialog::new(sources, scenario.unpacked(), lab));
                self.preview(Answers::new())?
            }
            Question::Replay => Answer::Scenario(Patch::whole(&self.dialog()?.replay()?)),
            Question::Preview(answers) => self.preview(answers)?,
            Question::Import(answers) => {
                let (form, scenario) = match self.previewed.take() {
                    Some((previewed, scenario)) if previewed == answers => (Form::default(), Some(scenario)),
                    _ => self.dialog()?.fill(&answers),
                };
                let Some(scenario) = scenario else { return Ok(Answer::Form(Box::new(form))) };
                let dialog = self.dialog()?;
                Answer::Imported {
                    runs_to_end: dialog.is_log_for_plan() && scenario.task_count() <= MOST_TO_RUN_AT_ONCE,
                    lab: dialog.lab_for_result().map(str::to_owned),
                    scenario: Patch::whole(&scenario),
                }
            }
        })
    }

    fn preview(&mut self, answers: Answers) -> Result<Answer, Problem> {
        self.previewed = None;
        let (form, scenario) = self.dialog()?.fill(&answers);
        self.previewed = scenario.map(|scenario| (answers, scenario));
        Ok(Answer::Form(Box::new(form)))
    }

    fn dialog(&mut self) -> Result<&mut ImportDialog, Problem> {
        self.dialog.as_mut().ok_or_else(|| {
            Problem::new(say!("the file"), say!("it is no longer loaded"), say!("Open the file again"))
        })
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
