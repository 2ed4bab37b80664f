//! Opening, following and leaving a lesson.

use super::document::Shared;
use super::opening::Arrival;
use super::parts::LESSONS;
use super::{Action, App, Classroom, Mode};
use crate::challenge;
use crate::engine::Target;
use crate::labs::menu::{self, Item, MENU};
use crate::lesson::answers::Source;
use crate::lesson::sheet::Place;
use crate::scenario::Scenario;
use crate::scenario::arrangement::Change;
use crate::scenario::link;
use crate::web::classroom::Opened;
use crate::web::dialogs::Dialog;
use crate::web::notices::Notice;
use crate::web::{browser, part};
use std::rc::Rc;

impl App {
    pub(super) fn update_classroom(&mut self, action: Classroom) {
        match action {
            Classroom::Open(source, is_afresh) => self.fetch_lesson(source, is_afresh),
            Classroom::Opened(Ok(opened)) => self.begin_lesson(Some(opened), None),
            Classroom::Opened(Err(problems)) => {
                self.dialog = None;
                self.notify(Notice::bad_input(say!("The lesson could not be opened"), &problems));
            }
            Classroom::Drive(place, is_held) => self.drive(&place, is_held),
            Classroom::Try(place, opens_script) => self.try_out(&place, opens_script),
            Classroom::Challenge(source) => self.begin_lesson(None, Some(source)),
            Classroom::Case(scenario, item) => self.show_case(*scenario, item),
            Classroom::Leave => self.switch_to(self.own_document().clone(), None, Arrival::ByChoice),
            Classroom::ShowEditor(shows) => self.classroom.shows_editor = shows,
            Classroom::Present(is_presenting) => self.classroom.is_presenting = is_presenting,
        }
    }

    fn fetch_lesson(&self, source: Source, is_afresh: bool) {
        let then = self.act.reform(|opened| Action::Classroom(Classroom::Opened(opened)));
        wasm_bindgen_futures::spawn_local(async move {
            match LESSONS.fetch().await {
                Some(part) => (part.fetch)(source, is_afresh, then),
                None => then.emit(Err(part::loss().into())),
            }
        });
    }

    /// Or a challenge.
    fn begin_lesson(&mut self, lesson: Option<Rc<Opened>>, challenge: Option<challenge::Source>) {
        self.put_away();
        self.classroom.before_lesson = Some(self.own_document().clone());
        self.classroom.lesson = lesson;
        self.classroom.challenge = challenge;
        self.classroom.is_held = false;
        self.classroom.shows_editor = false;
        self.shows_script = false;
        self.dialog = None;
        self.classroom.is_folded = false;
        let fragment = browser::fragment();
        if ["lesson", "exercise", "challenge"].iter().all(|name| link::parameter(&fragment, name).is_none()) {
            self.add_entry("");
        }
        self.forget_link();
        self.mark_entry();
    }

    /// What the student has changed stays in a draft.
    fn drive(&mut self, place: &Place, is_held: bool) {
        if self.classroom.lesson.is_none() {
            return;
        }
        let document = self.document_at(place);
        self.classroom.is_held = is_held;
        self.show_within_lesson(document, Target::Step(place.step));
    }

    fn show_case(&mut self, scenario: Scenario, item: Item) {
        if self.classroom.challenge.is_none() {
            return;
        }
        let mut document = self.new_document(scenario);
        document.choices.choose(item);
        self.show_within_lesson(document.shared(), Target::End);
    }

    fn show_within_lesson(&mut self, document: Shared, target: Target) {
        self.mode = Mode::Step;
        self.put_away();
        self.history.open(document);
        self.show_present(Some(target));
    }

    fn try_out(&mut self, place: &Place, opens_script: bool) {
        if self.classroom.is_embedded {
            // An embedded page has an editor only beside a lesson, and no way back to one.
            self.drive(place, false);
        } else {
            self.mode = Mode::Step;
            self.switch_to(self.document_at(place), Some(Target::Step(place.step)), Arrival::ByChoice);
            self.shows_editor = true;
        }
        self.shows_script = false;
        if opens_script {
            self.write_script();
        }
    }

    fn document_at(&self, place: &Place) -> Shared {
        let mut document =
            self.new_document(Scenario::from_json(&place.scenario).expect("the lesson has run it"));
        let item = menu::find(Some(&place.lab), Some(&place.policy)).expect("the lesson has run it");
        document.choices.choose(MENU[item]);
        if place.what_if.is_some() {
            document.view.what_if.clone_from(&place.what_if);
            document.view.arrangement.apply(Change::Show("what-if".into()));
        }
        document.shared()
    }

    /// Begins to open the track, lesson or exercise that a link names, if it names one.
    pub(super) fn follow_lesson_link(&mut self, fragment: &str) {
        // These two wait their turn, since opening the first scenario shuts any dialog or challenge.
        if let Some(id) = link::parameter(fragment, "track") {
            self.act.emit(Action::Show(Some(Dialog::Track(id.into()))));
        }
        match challenge::Source::of_link(fragment) {
            Some(Ok(source)) => return self.act.emit(Action::Classroom(Classroom::Challenge(source))),
            Some(Err(problem)) => {
                self.notify(Notice::bad_input(say!("The challenge could not be opened"), &problem.into()))
            }
            None => {}
        }
        let source = match (link::parameter(fragment, "lesson"), link::parameter(fragment, "exercise")) {
            (Some(id), _) => Ok(Source::Lesson(id.into())),
            (None, Some(_)) => link::unpack(fragment, "exercise").map(Source::Exercise),
            (None, None) => return,
        };
        self.update_classroom(source.map_or_else(
            |problem| Classroom::Opened(Err(problem.into())),
            |source| Classroom::Open(source, false),
        ));
    }

    /// The fragment that opens the current lesson.
    fn lesson_link(&self) -> Option<String> {
        if let Some(source) = &self.classroom.challenge {
            return source.fragment().ok();
        }
        match &self.classroom.lesson.as_ref()?.source {
            Source::Lesson(id) => Some(format!("#lesson={id}")),
            Source::Exercise(json) => Some(format!("#exercise={}", link::pack(json).ok()?)),
        }
    }

    /// An address that is copied must not pass for the edited scenario. A lesson's stays, so that a reload opens it.
    pub(super) fn forget_link(&self) {
        if !self.classroom.is_embedded {
            browser::set_fragment(&self.lesson_link().unwrap_or_default());
        }
    }
}
