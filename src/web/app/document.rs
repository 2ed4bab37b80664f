//! A scenario from the moment it is opened, through all its edits.

use crate::experiment::link::Shown;
use crate::scenario::Scenario;
use crate::scenario::link::View;
use crate::web::browser;
use crate::web::drafts::{Autosave, Choices, Draft};
use std::cell::RefCell;
use std::rc::Rc;

/// Every state in the undo history holds its document, and so knows its draft.
pub type Shared = Rc<RefCell<Document>>;

pub struct Document {
    /// Entries in the browser's history name it by this.
    pub id: String,
    /// As it was last on screen.
    pub scenario: Rc<Scenario>,
    pub autosave: Autosave,
    /// These three are brought up to date when the document leaves the screen.
    pub choices: Choices,
    pub view: View,
    pub experiment: Option<Shown>,
}

impl Document {
    pub fn new(scenario: Scenario, choices: Choices) -> Self {
        Self {
            id: browser::random_id(),
            scenario: Rc::new(scenario),
            autosave: Autosave::default(),
            choices,
            view: View::default(),
            experiment: None,
        }
    }

    pub(super) fn of_draft(draft: &Draft, scenario: Scenario) -> Self {
        Self { autosave: Autosave::continuing(draft), ..Self::new(scenario, draft.choices()) }
    }

    pub(crate) fn shared(self) -> Shared {
        Rc::new(RefCell::new(self))
    }
}
