//! The page's state, and the one place where it changes.

mod action;
mod bookmark;
mod classroom;
mod classroom_state;
mod document;
mod editing;
mod experiment;
mod history;
mod listeners;
mod opening;
mod parts;
mod root;
mod saving;
mod script;
mod session;
mod view;

pub use action::{Action, Classroom, Mode};
pub use editing::{Editing, use_editing};
pub use root::Root;
pub use session::{AFTER_GREEDY, Control, SPEEDS};

use super::dialogs::Dialog;
use super::drafts::backup;
use super::drawer;
use super::notices::{Notice, Topic};
use super::workers::Event;
use crate::engine::{Response, Target};
use crate::labs::menu::Item;
use crate::scenario::Scenario;
use crate::scenario::arrangement::Change;
use crate::scenario::settings::place::WhatIf;
use classroom_state::ClassroomState;
use document::{Document, Shared};
use gloo::timers::callback::Timeout;
use history::History;
use session::Session;
use std::cell::RefCell;
use std::rc::Rc;
use yew::Callback;

struct App {
    mode: Mode,
    classroom: ClassroomState,
    awaited_experiments: RefCell<Vec<parts::Awaited>>,
    history: History,
    /// The one on screen.
    document: Shared,
    epoch: u32,
    latest_typing: editing::LatestTyping,
    session: Session,
    /// Whether the user has been told, since the last good save, that autosaving fails.
    has_warned_of_autosave: bool,
    /// Runs while the draft lags behind the scenario.
    autosave_timer: Option<Timeout>,
    dialog: Option<Dialog>,
    notices: Vec<Notice>,
    is_dragging: bool,
    /// Outside a lesson.
    shows_editor: bool,
    /// In percent, once its divider has been moved.
    drawer_share: Option<u32>,
    /// In the drawer, if the lab has one.
    shows_script: bool,
    /// Made once, so that a step does not redraw every panel's buttons.
    arrange: Callback<Change>,
    act: Callback<Action>,
}

impl App {
    fn new(act: Callback<Action>) -> Self {
        let document = Document::new(Scenario::default(), Default::default()).shared();
        let mut app = Self {
            history: History::new(document.clone()),
            document,
            epoch: 0,
            latest_typing: Rc::default(),
            mode: Mode::Step,
            classroom: ClassroomState::default(),
            awaited_experiments: RefCell::default(),
            session: Session::new(
                act.reform(Action::Worker),
                act.reform(|()| Action::Control(Control::Tick)),
            ),
            has_warned_of_autosave: false,
            autosave_timer: None,
            dialog: None,
            notices: Vec::new(),
            is_dragging: false,
            shows_editor: drawer::was_open(),
            drawer_share: None,
            shows_script: false,
            arrange: act.reform(Action::Arrange),
            act,
        };
        app.open_first_scenario();
        app
    }

    /// Returns whether the page needs drawing again.
    fn update(&mut self, action: Action) -> bool {
        let is_allowed = action.is_allowed_by(self.classroom.controls());
        match action {
            Action::Edit { .. } if !is_allowed => {
                self.epoch += 1;
                self.refuse_edit(say!("This exercise locks the scenario."));
            }
            _ if !is_allowed => return false,
            Action::Edit { scenario, field } => self.edit(scenario, field),
            Action::EndTyping => {
                self.history.end_typing();
                return false;
            }
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Refuse(cause) => self.refuse_edit(cause),

            Action::OpenExample(item, scenario) => {
                self.mode = Mode::Step;
                self.open_new(*scenario, Some(item), AFTER_GREEDY);
            }
            Action::OpenDraft(draft, scenario) => self.open_draft(&draft, *scenario),
            Action::Navigate(entry) => drop(self.follow(entry)),
            Action::OpenFiles(files) => {
                self.is_dragging = false;
                self.dialog = Some(match files.as_slice() {
                    [file] if file.name().starts_with(backup::FILE_STEM) => {
                        Dialog::Recent(Some(file.clone()))
                    }
                    _ => Dialog::Import(files.into()),
                });
            }
            Action::Imported(scenario, item, target) => {
                let item = self.item_for_dump(&scenario, item).or(item);
                self.open_new(*scenario, item, target);
                self.keep_draft();
            }
            Action::Autosave => self.write_draft(),
            Action::Save => self.save(),
            Action::Share => self.share(),
            Action::Export => {
                self.session.stop();
                let step = || Dialog::Export(self.session.view().into());
                self.dialog = Some(self.experiment_kind().map_or_else(step, Dialog::ExportResults));
            }
            Action::CheckDraft => return self.check_draft(),

            Action::Turn(item, target) => self.turn(item, target),
            Action::WriteScript => self.write_script(),
            Action::ShowScript(shows) => self.shows_script = shows,
            Action::OpenLab(lab) => self.turn(self.session.choices.item_in(lab), None),
            Action::Mode(mode) => {
                self.session.stop();
                self.mode = mode;
            }
            Action::Compare(policies) => self.compare(policies),
            Action::WhatIf(question) => self.put_question(question),
            Action::Control(_) if self.mode != Mode::Step => return false,
            Action::Control(control) => self.session.control(control),
            Action::TableOpened => self.session.count_tables(|open| open + 1),
            Action::TableClosed => self.session.count_tables(|open| open - 1),
            Action::Worker(Event::Said(Response::Frame(frame))) => self.session.show(*frame),
            Action::Worker(Event::Said(Response::Refused(problems))) if self.session.what_if.is_some() => {
                self.notify(Notice::bad_input(say!("The question was dropped"), &problems));
                self.put_question(None);
            }
            Action::Worker(Event::Said(Response::Refused(problems))) => self.session.refuse(problems),
            Action::Worker(Event::StuckScript) => self.session.end_stuck_script(),
            Action::Worker(Event::Died) => self.restart_worker(),

            Action::Classroom(action) => self.update_classroom(action),
            Action::Show(dialog) => {
                // Recent and its backup must hold the latest edit.
                if let Some(Dialog::Recent(_)) = dialog {
                    self.catch_up_draft();
                }
                self.dialog = dialog;
            }
            Action::Speak(tag) => self.reload_in(&tag),
            Action::Dismiss(topic) => self.dismiss(topic),
            Action::Dragging(is_dragging) => {
                return std::mem::replace(&mut self.is_dragging, is_dragging) != is_dragging;
            }
            Action::ToggleDrawer if self.classroom.is_guided() => self.classroom.is_folded ^= true,
            Action::ToggleDrawer => {
                self.shows_editor ^= true;
                drawer::remember(self.shows_editor);
            }
            Action::ResizeDrawer(share) => self.drawer_share = Some(share),
            Action::Arrange(change) => self.session.arrangement.apply(change),
        }
        true
    }

    fn edit(&mut self, scenario: Rc<Scenario>, field: Option<String>) {
        if scenario != *self.history.present() {
            self.epoch += u32::from(field.is_none());
            self.history.edit(scenario, field);
            self.after_edit();
        }
    }

    fn refuse_edit(&mut self, cause: String) {
        self.notify(Notice::new(Topic::Input, say!("That change was not made"), cause));
    }

    fn turn(&mut self, item: Item, target: Option<Target>) {
        let is_same_lab = item.lab == self.session.item.lab;
        // A step under one policy means nothing under another, but the end does.
        let was_at_the_end = is_same_lab && item.lab != "plan" && self.session.position.status.is_finished;
        self.session.turn(item);
        let target = target.unwrap_or(if was_at_the_end { Target::End } else { AFTER_GREEDY });
        self.session.open(self.history.present(), target);
        // Choosing a policy is worth a draft. Looking into another lab, or following a lesson, is not.
        if self.has_draft() || (is_same_lab && !self.classroom.is_guided()) {
            self.keep_draft();
        }
    }

    /// A real cluster opens under the policy that filled it.
    fn item_for_dump(&self, scenario: &Scenario, item: Option<Item>) -> Option<Item> {
        let is_dump = |scenario: &Scenario| scenario.tasks.iter().any(|task| task.is_running());
        let is_new = is_dump(scenario) && (item.is_some() || !is_dump(self.history.present()));
        let lab = item.unwrap_or(self.session.item).lab;
        crate::labs::menu::policies(lab).find(|item| is_new && item.policy == "kubernetes")
    }

    fn put_question(&mut self, question: Option<WhatIf>) {
        if question.is_some() {
            self.session.arrangement.apply(Change::Show("what-if".into()));
        }
        self.session.what_if = question;
        self.session.selection.task = None;
        self.session.open(self.history.present(), Target::End);
    }

    fn travel(&mut self, through: fn(&mut History) -> bool) {
        self.epoch += 1;
        if !through(&mut self.history) {
            return;
        }
        if Rc::ptr_eq(self.history.document(), &self.document) {
            return self.after_edit();
        }
        self.put_away();
        if !self.classroom.is_guided() {
            self.add_entry("");
        }
        self.show_present(None);
        self.mark_entry();
    }

    fn after_edit(&mut self) {
        let before =
            std::mem::replace(&mut self.document.borrow_mut().scenario, self.history.present().clone());
        self.session.selection = self.session.selection.carried(&before, self.history.present());
        self.forget_link();
        self.session.selection.point = None;
        self.keep_draft();
        self.session.open(self.history.present(), self.session.same_place());
    }

    fn restart_worker(&mut self) {
        let line = if self.session.restart(self.history.present()) {
            say!("It has been restarted, and your scenario is unchanged.")
        } else {
            say!("It keeps stopping. Your scenario is unchanged: edit it to try again, or reload the page.")
        };
        self.notify(Notice::new(Topic::Worker, say!("The search worker stopped"), line));
    }

    fn has_nothing_to_show(&self) -> bool {
        self.session.picture.is_none() && self.session.refusal.is_none() && self.notices.is_empty()
    }

    fn notify(&mut self, notice: Notice) {
        self.dismiss(notice.topic);
        self.notices.push(notice);
    }

    fn dismiss(&mut self, topic: Topic) {
        self.notices.retain(|notice| notice.topic != topic);
    }
}
