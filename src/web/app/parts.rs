//! What the frame of the page downloads at first use. The dialogs and the labs have parts of their own.

use crate::base::problem::Problems;
use crate::challenge;
use crate::experiment::link::Shown;
use crate::experiment::request::Kind;
use crate::lesson::answers::Source;
use crate::scenario::Scenario;
use crate::script::Failure;
use crate::web::classroom::{ChallengePanel, LessonPanel, Opened};
use crate::web::editor::Editor;
use crate::web::experiments::{Compare, Sweep, restore, shown};
use crate::web::part::{Part, part};
use crate::web::script::ScriptPanel;
use std::rc::Rc;
use yew::prelude::*;

pub(super) static EDITOR: Part<fn() -> Html> = part!(editor, fn() -> Html, || html! { <Editor /> });

type Script = fn(&'static str, Option<Failure>) -> Html;

pub(super) static SCRIPT: Part<Script> =
    part!(editor, Script, |lab, failure| html! { <ScriptPanel key={lab} {failure} /> });

type Fetched = Result<Rc<Opened>, Problems>;

#[derive(Clone, Copy)]
pub(super) struct Lessons {
    pub fetch: fn(Source, bool, Callback<Fetched>),
    pub panel: fn(Rc<Opened>) -> Html,
    pub challenge: fn(challenge::Source, Option<Failure>) -> Html,
}

pub(super) static LESSONS: Part<Lessons> = part!(
    classroom,
    Lessons,
    Lessons { fetch: Opened::fetch, panel: lesson_panel, challenge: challenge_panel }
);

fn challenge_panel(source: challenge::Source, failure: Option<Failure>) -> Html {
    html! { <ChallengePanel key={source.key()} source={source.clone()} {failure} /> }
}

fn lesson_panel(opened: Rc<Opened>) -> Html {
    // The key makes another lesson, or new numbers, begin afresh.
    html! { <LessonPanel key={Rc::as_ptr(&opened) as usize} opened={opened.clone()} /> }
}

#[derive(Clone, Copy)]
pub(super) struct Experiments {
    pub shown: fn(&'static str, Kind, &Rc<Scenario>) -> Shown,
    pub restore: fn(&'static str, Shown, &Rc<Scenario>),
    pub view: fn(&'static str, Kind) -> Html,
}

pub(super) static EXPERIMENTS: Part<Experiments> =
    part!(experiments, Experiments, Experiments { shown, restore, view: experiment });

/// An experiment that was asked for before the experiments' part had arrived.
pub(super) struct Awaited {
    pub lab: &'static str,
    pub shown: Shown,
    pub scenario: Rc<Scenario>,
}

fn experiment(lab: &'static str, kind: Kind) -> Html {
    match kind {
        Kind::Compare => html! { <Compare key={lab} /> },
        Kind::Sweep => html! { <Sweep key={lab} /> },
    }
}
