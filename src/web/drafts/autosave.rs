//! Keeps one scenario in one draft. It writes only over what it last saw there, so two tabs that hold the
//! same draft end up with one each.

use super::draft::{self, Choices, Content, Draft, ROOM};
use crate::base::json;
use crate::base::random::fingerprint;
use crate::scenario::Scenario;
use crate::web::browser::local_storage;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub enum Failure {
    TooLarge,
    Blocked,
    Full,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Autosave {
    /// `None` until something has been saved.
    key: Option<String>,
    /// The fingerprint of the scenario that was last read from the draft, or written to it.
    seen: u64,
    /// The draft held this very scenario already. It spares a copy, but the first edit begins another.
    is_borrowed: bool,
    /// The latest save failed.
    is_behind: bool,
}

impl Autosave {
    pub(crate) fn continuing(draft: &Draft) -> Self {
        Self { key: Some(draft.key.clone()), seen: fingerprint(draft.work()), ..Self::default() }
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether it has been asked to save. An example that nobody has changed needs no draft.
    pub(crate) fn has_begun(&self) -> bool {
        self.key.is_some() || self.is_behind
    }

    /// Whether an edit would go on in this draft.
    pub(crate) fn owns(&self, draft: &Draft) -> bool {
        self.key() == Some(&draft.key) && !self.is_borrowed && self.has_seen(draft)
    }

    pub(crate) fn is_overwritten(&self) -> bool {
        self.draft().is_some_and(|draft| !self.has_seen(&draft))
    }

    /// The draft to open on coming back, unless it lacks the latest edits or has become someone else's.
    pub(crate) fn resume(&mut self) -> Option<Draft> {
        let draft =
            self.draft().filter(|draft| !self.is_behind && (!self.is_borrowed || self.has_seen(draft)))?;
        self.seen = fingerprint(draft.work());
        Some(draft)
    }

    pub(crate) fn save(&mut self, scenario: &Scenario, choices: &Choices) -> Result<(), Failure> {
        let outcome = self.write(scenario, choices);
        self.is_behind = outcome.is_err();
        outcome
    }

    fn write(&mut self, scenario: &Scenario, choices: &Choices) -> Result<(), Failure> {
        // Writing out a large log only to measure it would stall the page.
        let json = (scenario.estimated_bytes() <= ROOM + ROOM / 4).then(|| json::compact(scenario));
        let json = json.filter(|json| draft::characters(json) <= ROOM).ok_or(Failure::TooLarge)?;
        local_storage().ok_or(Failure::Blocked)?;
        let content = Content::new(json, choices.clone());
        let seen = fingerprint(&content.json);
        let is_edited = self.key.is_none() || seen != self.seen;

        // Where the scenario is stored already, a failure costs only the choices, and is not worth a warning.
        let key = match self.draft() {
            None if !is_edited => return Ok(()), // The user has deleted it.
            Some(draft) if !is_edited && self.has_seen(&draft) => {
                if draft.choices() != *choices {
                    draft::write(&draft.key, &Content { saved: draft.saved(), ..content }.text());
                }
                return Ok(());
            }
            Some(draft) if self.owns(&draft) => draft.key,
            _ => match Draft::all().into_iter().find(|draft| draft.work() == content.json) {
                Some(twin) => {
                    draft::write(&twin.key, &content.text());
                    *self = Self { is_borrowed: true, ..Self::continuing(&twin) };
                    return Ok(());
                }
                None => Draft::new_key(),
            },
        };
        if !draft::write(&key, &content.text()) {
            return Err(Failure::Full);
        }
        *self = Self { key: Some(key), seen, ..Self::default() };
        Ok(())
    }

    fn draft(&self) -> Option<Draft> {
        Draft::read(self.key()?)
    }

    fn has_seen(&self, draft: &Draft) -> bool {
        fingerprint(draft.work()) == self.seen
    }
}
