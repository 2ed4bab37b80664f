//! The dialog for files, drops and pastes. It has a reading worker of its own, so closing it cancels the
//! work and frees the memory.

mod form;
mod replay;
mod start;

pub use start::{as_file, pasted_files};

use crate::base::problem::{Problem, Problems};
use crate::base::{bytes, limits};
use crate::engine::{Answer, Question, Target};
use crate::import::dialog::{Answers, Form};
use crate::labs::menu;
use crate::scenario::Patch;
use crate::web::app::{AFTER_GREEDY, Action, Editing};
use crate::web::workers::ReaderWorker;
use gloo::file::File;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties)]
pub struct Props {
    /// Without any, it asks for some.
    pub files: Rc<[File]>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files)
    }
}

pub enum Message {
    Loaded(Rc<[File]>, Result<Vec<(String, serde_bytes::ByteBuf)>, Problems>),
    Answered(Answer),
    /// A control's id and its new value.
    Chose(String, String),
    Submit,
    Replay,
}

pub struct Import {
    editing: Editing,
    /// Those of the properties, after any that were on the form when they came.
    files: Rc<[File]>,
    /// The files that last gave a form. One that cannot be read does not cost the user these.
    accepted: Rc<[File]>,
    reader: ReaderWorker,
    form: Option<Box<Form>>,
    answers: Answers,
    /// The answers that the worker is looking at. It gets one question at a time, however fast the user types.
    asked: Option<Answers>,
    is_submitted: bool,
    is_replay: bool,
    share_read: Option<f64>,
    problems: Vec<String>,
    /// Shown again for mending, if it cannot be read.
    pasted: Option<String>,
}

impl Component for Import {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self::reading(context, context.props().files.clone())
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        let earlier = if self.problems.is_empty() { &self.files } else { &self.accepted };
        let mut files = earlier.to_vec();
        let mut answers = std::mem::take(&mut self.answers);
        for file in context.props().files.iter() {
            // The same name again is a new version of that file, whose columns may differ.
            match earlier.iter().position(|old| old.name() == file.name() && !start::is_pasted(old)) {
                Some(index) => {
                    files[index] = file.clone();
                    answers.clear();
                }
                None => files.push(file.clone()),
            }
        }
        *self = Self { answers, accepted: self.accepted.clone(), ..Self::reading(context, files.into()) };
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Loaded(files, _) if !Rc::ptr_eq(&files, &self.files) => {}
            Message::Loaded(_, Err(problems)) => self.problems = problems.lines(),
            Message::Loaded(_, Ok(files)) => {
                let pasted = self.files.iter().rposition(start::is_pasted).map(|index| &files[index]);
                let pasted = pasted.filter(|(_, bytes)| bytes.len() < limits::MEGABYTE);
                self.pasted = pasted.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned());
                let scenario = Patch::whole(&self.editing.scenario);
                let lab = self.editing.item.lab.into();
                self.ask(context, &Question::Files { files, scenario, lab });
                // The first form is made without the answers that were given before these files came.
                self.asked = Some(Answers::new());
            }
            Message::Answered(Answer::Progress(share)) => self.share_read = Some(share),
            Message::Answered(Answer::Form(form)) => {
                let is_current = self.asked.take().as_ref() == Some(&self.answers);
                self.is_submitted &= form.is_ready || !is_current || self.is_replay;
                self.form = Some(form);
                self.accepted = self.files.clone();
                if !is_current || self.is_submitted {
                    self.ask_again(context);
                }
            }
            Message::Answered(answer) => self.finish(answer),
            Message::Chose(id, value) => {
                self.answers.retain(|(other, _)| *other != id);
                self.answers.push((id, value));
                self.ask_again(context);
            }
            Message::Submit | Message::Replay => {
                self.is_replay = matches!(message, Message::Replay);
                self.is_submitted = true;
                self.ask_again(context);
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let files = &self.files;
        let act = &self.editing.act;
        let cancel = html! { <button type="button" onclick={act.reform(|_| Action::Show(None))}>{say!("Cancel")}</button> };
        if files.is_empty() || !self.problems.is_empty() {
            return start::view(&self.problems, self.pasted.clone(), act);
        }
        let Some(form) = self.form.as_ref().filter(|_| !self.is_submitted) else {
            let what = if let [only] = &files[..] {
                only.name()
            } else {
                say!("{count} file" | "{count} files", count = files.len())
            };
            let share = self
                .share_read
                .filter(|_| !self.is_submitted)
                .map(|share| format!("{}", (share * 100.0) as u32));
            return html! {
                <div class="import reading">
                    <p role="status">{if self.is_submitted { say!("Importing {files}…", files = what) } else { say!("Reading {files}…", files = what) }}</p>
                    <progress aria-label={say!("Progress")} max="100" value={share} />
                    <div class="submit">{cancel}</div>
                </div>
            };
        };
        let onsubmit = context.link().callback(|event: SubmitEvent| {
            event.prevent_default();
            Message::Submit
        });
        let chose = context.link().callback(|(id, value)| Message::Chose(id, value));
        let replay = form.offers_replay.then(|| replay::button(context.link().callback(|_| Message::Replay)));
        let cancel = html! { <>{cancel}{replay}</> };
        html! {
            <form class="import" aria-busy={self.asked.is_some().to_string()} {onsubmit}>
                {form::view(form, &self.answers, &chose, cancel)}
            </form>
        }
    }
}

impl Import {
    fn reading(context: &Context<Self>, files: Rc<[File]>) -> Self {
        if !files.is_empty() {
            let files = files.clone();
            context.link().send_future(async move { Message::Loaded(files.clone(), load(&files).await) });
        }
        Self {
            editing: context.link().context(Callback::noop()).expect("the app provides it").0,
            files,
            accepted: Rc::default(),
            reader: ReaderWorker::default(),
            form: None,
            answers: Answers::new(),
            asked: None,
            is_submitted: false,
            is_replay: false,
            share_read: None,
            problems: Vec::new(),
            pasted: None,
        }
    }

    fn ask(&mut self, context: &Context<Self>, question: &Question) {
        self.asked = Some(self.answers.clone());
        self.reader.ask(question, context.link().callback(Message::Answered));
    }

    fn ask_again(&mut self, context: &Context<Self>) {
        if self.asked.is_none() {
            let question = match self.is_submitted {
                true if self.is_replay => Question::Replay,
                true => Question::Import(self.answers.clone()),
                false => Question::Preview(self.answers.clone()),
            };
            self.ask(context, &question);
        }
    }

    fn finish(&mut self, answer: Answer) {
        let mut item = None;
        let mut target = AFTER_GREEDY;
        if let Answer::Imported { lab, runs_to_end, .. } = &answer {
            item = menu::labs()
                .find(|item| Some(item.lab) == lab.as_deref() && item.lab != self.editing.item.lab);
            target = if *runs_to_end { Target::End } else { target };
        }
        match answer.into_scenario() {
            Ok(log) if self.is_replay => replay::open(log, &self.editing.act),
            Ok(scenario) => self.editing.act.emit(Action::Imported(Box::new(scenario), item, target)),
            Err(problems) => self.problems = problems.lines(),
        }
    }
}

async fn load(files: &[File]) -> Result<Vec<(String, serde_bytes::ByteBuf)>, Problems> {
    let mut loaded = Vec::new();
    let mut size = 0;
    for file in files {
        let inside = |problem: Problem| Problems::from(problem).inside(&file.name());
        size += file.size();
        bytes::check_file_size(size).map_err(inside)?;
        let unreadable = |_| {
            inside(Problem::new(
                say!("the file"),
                say!("the browser could not read it"),
                say!("Choose a file, not a folder"),
            ))
        };
        loaded
            .push((file.name(), gloo::file::futures::read_as_bytes(file).await.map_err(unreadable)?.into()));
    }
    Ok(loaded)
}
