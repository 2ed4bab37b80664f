//! The open lesson, what it locks, and the modes for a projector and a course page.

use super::document::Shared;
use crate::challenge::Source;
use crate::lesson::format::{Access, Controls};
use crate::web::classroom::Opened;
use std::rc::Rc;

#[derive(Default)]
pub struct ClassroomState {
    pub lesson: Option<Rc<Opened>>,
    /// It takes a lesson's place in the drawer.
    pub challenge: Option<Source>,
    /// What was open when the lesson began. Leaving the lesson brings it back.
    pub before_lesson: Option<Shared>,
    /// Running the lab would give the open question's answer away.
    pub is_held: bool,
    /// In the lesson's place.
    pub shows_editor: bool,
    /// The drawer is shut on the lesson.
    pub is_folded: bool,
    pub is_presenting: bool,
    pub is_embedded: bool,
}

impl ClassroomState {
    pub(crate) fn controls(&self) -> Controls {
        let Controls { editor, policy, player } =
            self.lesson.as_ref().map(|opened| opened.sheet.controls).unwrap_or_default();
        let held = |access| if self.is_held && access == Access::Free { Access::Locked } else { access };
        Controls { editor: held(editor), policy: held(policy), player: held(player) }
    }

    /// Whether a lesson or a challenge is open.
    pub(super) fn is_guided(&self) -> bool {
        self.before_lesson.is_some()
    }

    pub(super) fn close_lesson(&mut self) {
        self.challenge = None;
        self.lesson = None;
        self.is_held = false;
        self.before_lesson = None;
    }
}
