//! The page's state, and the one place where it changes.

mod classroom;
mod editing;
mod history;
mod listeners;
mod opening;
mod saving;
mod session;
mod view;

pub use classroom::Classroom;
pub use editing::{Editing, use_editing};
pub use session::{AFTER_GREEDY, Control, SPEEDS};

use super::browser;
use super::dialogs::Dialog;
use super::drafts::Autosave;
use super::notices::{Notice, Topic};
use super::workers::{Event, ReaderWorker};
use crate::engine::{Answer, Question, Response, Target};
use crate::labs::menu::Item;
use crate::scenario::Scenario;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use history::History;
use session::Session;
use yew::{Callback, Component, Context, Html};

pub enum Action {
    /// A valid scenario. `field` names what the user is typing in.
    Edit {
        scenario: Box<Scenario>,
        field: Option<String>,
    },
    EndTyping,
    Undo,
    Redo,
    /// An edit that could not be made.
    Refuse(String),

    /// Another scenario. `is_saved` says that it can be had again without a draft.
    Load {
        scenario: Box<Scenario>,
        target: Target,
        is_saved: bool,
    },
    /// A scenario that comes with its lab and policy, and can be had again.
    LoadIn(Item, Box<Scenario>, Target),
    FollowLink,
    OpenFiles(Vec<gloo::file::File>),
    /// The result of an import, and the lab that it calls for.
    Imported(Box<Scenario>, Option<Item>, Target),
    Save,
    Autosave,
    Share,
    Export,
    LeavePage,
    ReturnToPage,

    /// Another lab or policy on the same scenario. Without a target it opens where a user would expect.
    Turn(Item, Option<Target>),
    Mode(Mode),
    Control(Control),
    /// A chart's table, which wants the values that a drawing merges.
    TableOpened,
    TableClosed,
    Worker(Event),
    Ask(Question, Callback<Answer>),
    ReaderDied,

    Classroom(Classroom),
    Show(Option<Dialog>),
    Dismiss(Topic),
    Dragging(bool),
    ToggleSidebar,
}

/// What fills the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Step,
    Compare,
    Sweep,
}

pub struct App {
    mode: Mode,
    class: classroom::Class,
    history: History,
    epoch: u32,
    session: Session,
    reader: ReaderWorker,
    autosave: Autosave,
    /// Whether the user has been told, since the last good save, that autosaving fails.
    has_warned_of_autosave: bool,
    /// Runs while the draft lags behind the scenario.
    autosave_timer: Option<Timeout>,
    dialog: Option<Dialog>,
    notices: Vec<Notice>,
    is_dragging: bool,
    shows_sidebar: bool,
    act: Callback<Action>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        browser::restore_theme();
        let act = context.link().callback(|action| action);
        let mut app = Self {
            history: History::new(Scenario::default()),
            epoch: 0,
            mode: Mode::Step,
            class: Default::default(),
            session: Session::new(
                act.reform(Action::Worker),
                act.reform(|()| Action::Control(Control::Tick)),
            ),
            reader: ReaderWorker::new(act.reform(|()| Action::ReaderDied)),
            autosave: Autosave::default(),
            has_warned_of_autosave: false,
            autosave_timer: None,
            dialog: None,
            notices: Vec::new(),
            is_dragging: false,
            shows_sidebar: true,
            _listeners: listeners::attach(&act),
            act,
        };
        app.open_first_scenario();
        app
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Edit { .. } if !self.class.allows(&action) => {
                self.epoch += 1;
                self.notify(Notice::new(
                    Topic::Input,
                    "That change was not made",
                    "This exercise locks the scenario.",
                ))
            }
            _ if !self.class.allows(&action) => return false,
            Action::Edit { scenario, field } => self.edit(*scenario, field),
            Action::EndTyping => {
                self.history.end_typing();
                return false;
            }
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Refuse(error) => {
                self.notify(Notice::new(Topic::Input, "That change was not made", &error))
            }

            Action::Load { scenario, target, is_saved } => self.load(*scenario, target, is_saved),
            Action::LoadIn(item, scenario, target) => {
                self.session.turn(item);
                self.mode = Mode::Step;
                self.load(*scenario, target, true);
            }
            Action::FollowLink => {
                self.follow_link();
            }
            Action::OpenFiles(files) => {
                (self.is_dragging, self.dialog) = (false, Some(Dialog::Import(files.into())));
            }
            Action::Imported(scenario, item, target) => {
                item.inspect(|&item| self.session.turn(item));
                self.load(*scenario, target, false);
            }
            Action::Autosave => self.write_draft(),
            Action::Save => self.save(),
            Action::Share => self.share(),
            Action::Export => self.dialog = Some(Dialog::Export(self.session.view())),
            Action::LeavePage => self.leave(),
            Action::ReturnToPage => drop(self.autosave.resume()),

            Action::Turn(item, target) => self.turn(item, target),
            Action::Mode(mode) => {
                self.session.stop();
                self.mode = mode;
            }
            Action::Control(_) if self.mode != Mode::Step => return false,
            Action::Control(control) => self.session.control(control),
            Action::TableOpened => self.session.count_tables(|open| open + 1),
            Action::TableClosed => self.session.count_tables(|open| open - 1),
            Action::Ask(question, asker) => self.reader.ask(&question, asker),
            Action::ReaderDied => self.reader.bury(),
            Action::Worker(Event::Said(Response::Frame(frame))) => self.session.show(*frame),
            Action::Worker(Event::Said(Response::Refused(problems))) => self.session.refuse(problems),
            Action::Worker(Event::Died) => self.restart_worker(),

            Action::Classroom(action) => self.teach(action),
            Action::Show(dialog) => self.dialog = dialog,
            Action::Dismiss(topic) => self.dismiss(topic),
            Action::Dragging(is_dragging) => {
                return std::mem::replace(&mut self.is_dragging, is_dragging) != is_dragging;
            }
            Action::ToggleSidebar => self.shows_sidebar ^= true,
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        view::page(self)
    }
}

impl App {
    fn edit(&mut self, scenario: Scenario, field: Option<String>) {
        if scenario != **self.history.present() {
            self.epoch += u32::from(field.is_none());
            self.session.selection = self.session.selection.carried(self.history.present(), &scenario);
            self.history.push(scenario, field);
            self.after_edit();
        }
    }

    fn turn(&mut self, item: Item, target: Option<Target>) {
        let is_same_lab = item.lab == self.session.item.lab;
        // A step under one policy means nothing under another, but the end does.
        let was_at_the_end = is_same_lab && item.lab != "plan" && self.session.position.status.is_finished;
        self.forget_link();
        self.session.turn(item);
        let target = target.unwrap_or(if was_at_the_end { Target::End } else { AFTER_GREEDY });
        self.session.open(self.history.present(), target);
    }

    fn travel(&mut self, through: fn(&mut History) -> bool) {
        self.epoch += 1;
        let before = self.history.present().clone();
        if through(&mut self.history) {
            self.session.selection = self.session.selection.carried(&before, self.history.present());
            self.after_edit();
        }
    }

    fn after_edit(&mut self) {
        self.forget_link();
        self.session.selection.point = None;
        self.keep_draft();
        self.session.open(self.history.present(), self.session.same_place());
    }

    fn restart_worker(&mut self) {
        let line = if self.session.restart(self.history.present()) {
            "It has been restarted, and your scenario is unchanged."
        } else {
            "It keeps stopping. Your scenario is unchanged: edit it to try again, or reload the page."
        };
        self.notify(Notice::new(Topic::Worker, "The search worker stopped", line));
    }

    fn notify(&mut self, notice: Notice) {
        self.dismiss(notice.topic);
        self.notices.push(notice);
    }

    fn dismiss(&mut self, topic: Topic) {
        self.notices.retain(|notice| notice.topic != topic);
    }
}
