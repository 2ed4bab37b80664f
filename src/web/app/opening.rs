//! Scenarios coming in: links, files, drafts, and the browser's Back and Forward.

use super::bookmark::{Bookmark, Entry};
use super::document::{Document, Shared};
use super::history::History;
use super::{AFTER_GREEDY, App};
use crate::base::json;
use crate::engine::Target;
use crate::experiment::link::Shown;
use crate::labs::menu::{self, Item, MENU};
use crate::scenario::link;
use crate::scenario::{Scenario, examples};
use crate::web::browser;
use crate::web::drafts::Draft;
use crate::web::notices::{Notice, Topic};
use std::rc::Rc;

/// How a document comes to the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// The browser has gone to an entry in its history.
    ByAddress,
    /// It was chosen in the page, and needs an entry of its own.
    ByChoice,
}

impl App {
    /// The address wins; then what this tab last showed, the newest draft, and the example.
    pub(super) fn open_first_scenario(&mut self) {
        let last = Bookmark::take_last();
        let is_open = self.follow(Entry::current())
            || last.and_then(|id| Bookmark::take_stored(&id)).is_some_and(|last| self.return_to(last, ""));
        if !is_open {
            let document =
                self.newest_draft().unwrap_or_else(|| self.new_document(examples::FIRST_VISIT.scenario()));
            self.switch_to(document.shared(), None, Arrival::ByAddress);
        }
        self.history = History::new(self.document.clone());
    }

    fn newest_draft(&mut self) -> Option<Document> {
        let draft = Draft::all().into_iter().next()?;
        let scenario = draft.scenario().inspect_err(|problems| {
            self.notify(Notice::bad_input(
                say!("Your autosaved work could not be opened, and is left as it is"),
                problems,
            ))
        });
        Some(Document::of_draft(&draft, scenario.ok()?))
    }

    /// Returns whether the entry held a scenario that could be opened.
    pub(super) fn follow(&mut self, Entry { fragment, bookmark }: Entry) -> bool {
        self.dismiss(Topic::Input);
        // Once the page is embedded it saves nothing.
        self.catch_up_draft();
        self.classroom.is_embedded = link::parameter(&fragment, "embed") == Some("1");
        let is_open = match bookmark {
            Some(bookmark) => {
                self.return_to(Bookmark::take_stored(&bookmark.id).unwrap_or(bookmark), &fragment)
            }
            None => link::holds_scenario(&fragment) && self.open_link(&fragment),
        };
        self.follow_lesson_link(&fragment);
        is_open
    }

    fn return_to(&mut self, bookmark: Bookmark, fragment: &str) -> bool {
        let document = self.find_document(&|document| document.id == bookmark.id).or_else(|| {
            let (document, draft) = bookmark.open(fragment)?;
            Some(draft.and_then(|draft| self.owner_of(&draft)).unwrap_or_else(|| document.shared()))
        });
        let Some(document) = document else {
            self.notify(Notice::new(
                Topic::Input,
                say!("The scenario that was open here is gone"),
                say!("It was not saved, or its draft was deleted. Open its file again, or choose a draft under Recent."),
            ));
            return false;
        };
        self.arrive_at(document);
        true
    }

    fn open_link(&mut self, fragment: &str) -> bool {
        let mut document = match link::decode_scenario(fragment) {
            Ok(scenario) => self.new_document(scenario),
            Err(problems) => {
                self.notify(Notice::bad_input(say!("The link could not be opened"), &problems));
                return false;
            }
        };
        let place = link::decode_view(fragment, &document.scenario, &menu::rivals())
            .and_then(|view| Ok((MENU[menu::find(view.lab.as_deref(), view.policy.as_deref())?], view)));
        match place {
            Ok((item, view)) => {
                document.choices.choose(item);
                document.view = view;
            }
            Err(problems) => self.notify(Notice::bad_input(
                say!("The link's scenario is open, but not its place in the search"),
                &problems,
            )),
        }
        match Shown::decode(fragment) {
            Ok(experiment) => document.experiment = experiment,
            Err(problem) => self.notify(Notice::bad_input(
                say!("The link's scenario is open, but not its comparison or sweep"),
                &problem.into(),
            )),
        }
        self.arrive_at(document.shared());
        self.write_draft();
        true
    }

    /// Shows the document as it was left or linked to.
    fn arrive_at(&mut self, document: Shared) {
        let experiment = document.borrow().experiment.clone();
        self.switch_to(document, None, Arrival::ByAddress);
        self.show_experiment(experiment);
        self.reveal_script();
        self.mark_entry();
    }

    pub(super) fn open_draft(&mut self, draft: &Draft, scenario: Scenario) {
        let document = self.owner_of(draft).unwrap_or_else(|| Document::of_draft(draft, scenario).shared());
        self.switch_to(document, None, Arrival::ByChoice);
    }

    /// Without an item, the lab and policy stay.
    pub(super) fn open_new(&mut self, scenario: Scenario, item: Option<Item>, target: Target) {
        let mut document = self.new_document(scenario);
        item.inspect(|&item| document.choices.choose(item));
        self.switch_to(document.shared(), Some(target), Arrival::ByChoice);
    }

    pub(super) fn new_document(&self, scenario: Scenario) -> Document {
        let mut document = Document::new(scenario, self.session.choices.clone());
        document.view.arrangement = self.session.arrangement.carried();
        document
    }

    fn owner_of(&self, draft: &Draft) -> Option<Shared> {
        self.find_document(&|document| document.autosave.owns(draft))
    }

    fn find_document(&self, is_wanted: &dyn Fn(&Document) -> bool) -> Option<Shared> {
        let mut documents = self.history.documents().chain(&self.classroom.before_lesson);
        documents.find(|document| is_wanted(&document.borrow())).cloned()
    }

    /// What was open before stays in its draft, one Undo or one Back away. An open lesson ends.
    pub(super) fn switch_to(&mut self, document: Shared, target: Option<Target>, arrival: Arrival) {
        self.put_away();
        self.classroom.close_lesson();
        self.dialog = None;
        if arrival == Arrival::ByChoice {
            self.dismiss(Topic::Input);
            self.add_entry("");
        }
        self.history.open(document);
        self.show_present(target);
        self.mark_entry();
    }

    /// Puts the undo history's present document on screen; without a target, where it was left.
    pub(super) fn show_present(&mut self, target: Option<Target>) {
        self.document = self.history.document().clone();
        let mut document = self.document.borrow_mut();
        document.scenario = Rc::clone(self.history.present());
        let stepless = if document.view.what_if.is_some() { Target::End } else { AFTER_GREEDY };
        let target = target.or(document.view.step.map(Target::Step)).unwrap_or(stepless);
        self.session.choices = document.choices.clone();
        self.session.turn(document.choices.item());
        self.session.selection = document.view.selection;
        self.session.arrangement = document.view.arrangement.clone();
        self.session.what_if = document.view.what_if.clone().filter(|_| self.session.item.lab == "place");
        self.session.open(&document.scenario, target);
        drop(document);
        self.epoch += 1;
        self.withdraw_autosave_warning();
        if self.has_draft() {
            self.write_draft();
        }
    }

    /// An embedded page shares its host's Back button, so it leaves the history alone.
    pub(super) fn add_entry(&self, fragment: &str) {
        if !self.classroom.is_embedded {
            browser::push_entry(fragment);
        }
    }

    /// Makes the browser's current entry lead back to the user's document.
    pub(super) fn mark_entry(&self) {
        if !self.classroom.is_embedded {
            self.note_place();
            browser::set_entry_state(&json::compact(&Bookmark::of(&self.own_document().borrow())));
        }
    }

    /// The one that is open, or that the open lesson took the place of.
    pub(super) fn own_document(&self) -> &Shared {
        self.classroom.before_lesson.as_ref().unwrap_or(&self.document)
    }
}
