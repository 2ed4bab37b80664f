//! The page as a classroom: an open lesson, what it locks, and the modes for a projector and a course page.

use super::document::Shared;
use super::opening::Arrival;
use super::{Action, App, Mode};
use crate::base::problem::Problems;
use crate::engine::Target;
use crate::labs::menu::{self, MENU};
use crate::lesson::answers::Source;
use crate::lesson::format::{Access, Controls};
use crate::lesson::sheet::Place;
use crate::scenario::Scenario;
use crate::scenario::link;
use crate::web::browser;
use crate::web::classroom::Opened;
use crate::web::notices::Notice;
use std::rc::Rc;

pub enum Classroom {
    /// With new numbers, if true.
    Open(Source, bool),
    Opened(Result<Rc<Opened>, Problems>),
    Drive(Place),
    Leave,
    ShowEditor(bool),
    ToggleCode,
    Present(bool),
}

#[derive(Default)]
pub struct Class {
    pub lesson: Option<Rc<Opened>>,
    /// What was open when the lesson began. Leaving the lesson brings it back.
    pub before_lesson: Option<Shared>,
    /// In the lesson's place.
    pub shows_editor: bool,
    pub shows_code: bool,
    pub is_presenting: bool,
    pub is_embedded: bool,
}

impl Class {
    pub fn controls(&self) -> Controls {
        self.lesson.as_ref().map(|opened| opened.sheet.controls).unwrap_or_default()
    }

    pub fn close_lesson(&mut self) {
        self.lesson = None;
        self.before_lesson = None;
    }

    /// Shortcuts, and buttons inside a lab, obey a lock too.
    pub fn allows(&self, action: &Action) -> bool {
        let Controls { editor, policy, player } = self.controls();
        Access::Free
            == match action {
                Action::Edit { .. } | Action::Undo | Action::Redo => editor,
                Action::Turn(..) | Action::OpenLab(_) | Action::Mode(_) => policy,
                Action::Control(super::Control::Select(_)) => Access::Free,
                Action::Control(_) => player,
                _ => Access::Free,
            }
    }
}

impl App {
    pub(super) fn teach(&mut self, action: Classroom) {
        match action {
            Classroom::Open(source, is_afresh) => Opened::fetch(
                source,
                is_afresh,
                self.act.reform(|opened| Action::Classroom(Classroom::Opened(opened))),
            ),
            Classroom::Opened(Ok(opened)) => self.begin_lesson(opened),
            Classroom::Opened(Err(problems)) => {
                self.dialog = None;
                self.notify(Notice::bad_input("The lesson could not be opened", &problems));
            }
            Classroom::Drive(place) => self.drive(&place),
            Classroom::Leave => self.switch_to(self.own_document().clone(), None, Arrival::ByChoice),
            Classroom::ShowEditor(shows) => self.class.shows_editor = shows,
            Classroom::ToggleCode => self.class.shows_code ^= true,
            Classroom::Present(is_presenting) => self.class.is_presenting = is_presenting,
        }
    }

    fn begin_lesson(&mut self, opened: Rc<Opened>) {
        self.put_away();
        self.class.before_lesson = Some(self.own_document().clone());
        self.class.lesson = Some(opened);
        self.class.shows_editor = false;
        self.dialog = None;
        self.shows_sidebar = true;
        let fragment = browser::fragment();
        if ["lesson", "exercise"].iter().all(|name| link::parameter(&fragment, name).is_none()) {
            self.add_entry("");
        }
        self.forget_link();
        self.mark_entry();
    }

    /// What the student has changed stays in a draft.
    fn drive(&mut self, place: &Place) {
        if self.class.lesson.is_none() {
            return;
        }
        let mut document =
            self.new_document(Scenario::from_json(&place.scenario).expect("the lesson has run it"));
        let item = menu::find(Some(&place.lab), Some(&place.policy)).expect("the lesson has run it");
        document.choices.choose(MENU[item]);
        self.mode = Mode::Step;
        self.put_away();
        self.history.open(document.shared());
        self.show_present(Some(Target::Step(place.step)));
    }

    /// Begins to open the lesson or exercise that a link names, if it names one.
    pub(super) fn follow_lesson_link(&mut self, fragment: &str) {
        let source = match (link::parameter(fragment, "lesson"), link::parameter(fragment, "exercise")) {
            (Some(id), _) => Ok(Source::Lesson(id.into())),
            (None, Some(_)) => link::unpack(fragment, "exercise").map(Source::Exercise),
            (None, None) => return,
        };
        self.teach(source.map_or_else(
            |problem| Classroom::Opened(Err(problem.into())),
            |source| Classroom::Open(source, false),
        ));
    }

    /// The fragment that opens the current lesson.
    fn lesson_link(&self) -> Option<String> {
        match &self.class.lesson.as_ref()?.source {
            Source::Lesson(id) => Some(format!("#lesson={id}")),
            Source::Exercise(json) => Some(format!("#exercise={}", link::pack(json).ok()?)),
        }
    }

    /// An address that is copied must not pass for the edited scenario. A lesson's stays, so that a reload opens it.
    pub(super) fn forget_link(&self) {
        if !self.class.is_embedded {
            browser::set_fragment(&self.lesson_link().unwrap_or_default());
        }
    }
}
