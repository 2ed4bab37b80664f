//! Scenarios coming in and going out: links, files and drafts.

use super::history::History;
use super::{AFTER_GREEDY, App, Mode};
use crate::base::json;
use crate::base::problem::Problems;
use crate::engine::Target;
use crate::labs::menu::{self, MENU};
use crate::scenario::link::{self, Selection, View};
use crate::scenario::{Scenario, examples};
use crate::web::browser;
use crate::web::dialogs::Dialog;
use crate::web::drafts::Draft;
use crate::web::notices::Notice;

/// Packing more would hold up the closing of the page.
const MOST_ROWS_TO_HAND_OVER: usize = 10_000;

impl App {
    /// A link wins; then this tab's place before a reload, its draft, the newest draft, and the example.
    pub(super) fn open_first_scenario(&mut self) {
        let (own_draft, place) = self.autosave.resume();
        if !self.follow_link() && !place.is_some_and(|place| self.return_to(&place)) {
            let saved = own_draft.or_else(|| Draft::all().into_iter().next()).map(|draft| draft.scenario());
            if let Some(Err(problems)) = &saved {
                self.autosave.begin_another();
                self.notify(Notice::bad_input(
                    "Your autosaved work could not be opened, and is left as it is",
                    problems,
                ));
            }
            let scenario = saved.and_then(Result::ok).unwrap_or_else(|| examples::FIRST_VISIT.scenario());
            self.show(scenario, AFTER_GREEDY, Selection::default());
        }
        self.history = History::new(Scenario::clone(self.history.present()));
    }

    pub(super) fn leave(&self) {
        let scenario = self.history.present();
        let is_small = scenario.tasks.len() + scenario.machines.len() <= MOST_ROWS_TO_HAND_OVER;
        self.autosave
            .hand_over(is_small.then(|| link::encode(scenario, &self.session.view()).ok()).flatten());
    }

    /// Unlike following a link, this goes on in the same draft.
    fn return_to(&mut self, place: &str) -> bool {
        let Ok(scenario) = link::decode_scenario(place) else { return false };
        let View { step, selection, .. } = self.take_view(place).unwrap_or_default();
        self.show(scenario, step.map_or(AFTER_GREEDY, Target::Step), selection);
        true
    }

    /// Reads a link's view, and turns to its lab and policy.
    fn take_view(&mut self, link: &str) -> Result<View, Problems> {
        let view = link::decode_view(link)?;
        self.session.turn(MENU[menu::find(view.lab.as_deref(), view.policy.as_deref())?]);
        self.mode = Mode::Step;
        Ok(view)
    }

    /// Returns whether the address held a scenario that could be opened.
    pub(super) fn follow_link(&mut self) -> bool {
        let fragment = browser::fragment();
        self.follow_lesson_link(&fragment);
        if !link::holds_scenario(&fragment) {
            return false;
        }
        let scenario = match link::decode_scenario(&fragment) {
            Ok(scenario) => scenario,
            Err(problems) => {
                self.notify(Notice::bad_input("The link could not be opened", &problems));
                return false;
            }
        };
        let view = self.take_view(&fragment);
        let View { step, selection, .. } = view.clone().unwrap_or_default();
        self.replace(scenario, step.map_or(AFTER_GREEDY, Target::Step), selection);
        if let Err(problems) = view {
            self.notify(Notice::bad_input(
                "The link's scenario is open, but not its place in the search",
                &problems,
            ));
        }
        true
    }

    pub(super) fn load(&mut self, scenario: Scenario, target: Target, is_saved: bool) {
        browser::set_fragment("");
        let json = self.replace(scenario, target, Selection::default());
        if !is_saved {
            self.save_draft(&json);
        }
    }

    /// What was open before stays in its draft, and one undo away.
    fn replace(&mut self, scenario: Scenario, target: Target, selection: Selection) -> String {
        self.autosave.begin_another();
        self.class.lesson = None;
        (self.dialog, self.has_warned_of_autosave) = (None, false);
        self.notices.clear();
        self.show(scenario, target, selection)
    }

    /// Returns the JSON that the worker was sent, which is slow to write again for a large log.
    pub(super) fn show(&mut self, scenario: Scenario, target: Target, selection: Selection) -> String {
        self.history.push(scenario, None);
        self.epoch += 1;
        self.session.selection = selection;
        let json = json::compact(self.history.present());
        self.session.open(json.clone(), target);
        json
    }

    pub(super) fn save(&self) {
        let scenario = self.history.present();
        let words: Vec<&str> =
            scenario.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String =
            if words.is_empty() { "scenario".into() } else { words.join("-").chars().take(60).collect() };
        browser::download(&format!("{}.json", stem.to_lowercase()), &scenario.to_json());
    }

    pub(super) fn share(&mut self) {
        let fragment = link::encode(self.history.present(), &self.session.view());
        self.dialog = Some(Dialog::Share(fragment.map(|fragment| browser::address_with(&fragment).into())));
    }
}
