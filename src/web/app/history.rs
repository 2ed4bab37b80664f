//! Undo and redo.

use super::document::Shared;
use crate::scenario::Scenario;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_STEPS: usize = 200;
/// Bounds the memory that a run of large imports can hold on to.
const MOST_ROWS: usize = 2_500_000;

struct State {
    scenario: Rc<Scenario>,
    document: Shared,
}

impl State {
    fn of(document: Shared) -> Self {
        let scenario = document.borrow().scenario.clone();
        Self { scenario, document }
    }
}

pub struct History {
    past: VecDeque<State>,
    present: State,
    future: Vec<State>,
    /// The field whose keystrokes made the present.
    field: Option<String>,
}

impl History {
    pub fn new(document: Shared) -> Self {
        Self { past: VecDeque::new(), present: State::of(document), future: Vec::new(), field: None }
    }

    pub(super) fn present(&self) -> &Rc<Scenario> {
        &self.present.scenario
    }

    pub(crate) fn document(&self) -> &Shared {
        &self.present.document
    }

    /// Those of all states, with repeats.
    pub(super) fn documents(&self) -> impl Iterator<Item = &Shared> {
        self.past.iter().chain([&self.present]).chain(&self.future).map(|state| &state.document)
    }

    /// Goes on in another document, as it was last seen.
    pub(crate) fn open(&mut self, document: Shared) {
        if !Rc::ptr_eq(&document, self.document()) {
            self.push(State::of(document), None);
        }
    }

    pub(crate) fn edit(&mut self, scenario: Rc<Scenario>, field: Option<String>) {
        self.push(State { scenario, document: self.document().clone() }, field);
    }

    fn push(&mut self, state: State, field: Option<String>) {
        let before = std::mem::replace(&mut self.present, state);
        if field.is_none() || field != self.field {
            self.past.push_back(before);
        }
        // Typing that ends where it began leaves nothing to undo.
        let is_back = field.is_some()
            && self.past.pop_back_if(|earlier| earlier.scenario == self.present.scenario).is_some();
        self.field = field.filter(|_| !is_back);
        self.future.clear();
        let rows = |past: &VecDeque<State>| past.iter().map(|old| old.scenario.rows()).sum::<usize>();
        while self.past.len() > MOST_STEPS || rows(&self.past) > MOST_ROWS {
            self.past.pop_front();
        }
    }

    /// The next keystroke begins a new undo step.
    pub(super) fn end_typing(&mut self) {
        self.field = None;
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Returns whether there was anything to undo.
    pub(crate) fn undo(&mut self) -> bool {
        self.end_typing();
        let Some(earlier) = self.past.pop_back() else { return false };
        self.future.push(std::mem::replace(&mut self.present, earlier));
        true
    }

    pub(crate) fn redo(&mut self) -> bool {
        self.end_typing();
        let Some(later) = self.future.pop() else { return false };
        self.past.push_back(std::mem::replace(&mut self.present, later));
        true
    }
}
