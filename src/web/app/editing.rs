//! How any part of the page reads and changes the scenario.

use super::Action;
use crate::labs::menu::Item;
use crate::lesson::format::{Access, Controls};
use crate::scenario::Scenario;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

type Change<V> = Box<dyn Fn(&mut Scenario, V)>;
type Typing = Box<dyn Fn(&mut Scenario, &str) -> Result<(), String>>;

#[derive(Clone)]
pub struct Editing {
    pub scenario: Rc<Scenario>,
    /// Goes up whenever the scenario changes other than by typing, which makes half-typed text stale.
    pub epoch: u32,
    /// The lab and policy that are open.
    pub item: Item,
    pub act: Callback<Action>,
    /// What a lesson leaves free.
    pub(super) controls: Controls,
    /// The field that was last typed in since the scenario was drawn. Drawing may lag behind the keyboard.
    pub(super) typed: Rc<RefCell<Option<Typed>>>,
    pub(super) latest: LatestTyping,
    /// So that components are drawn again when a part of the program arrives.
    pub(super) part_changes: u32,
}

/// The scenario that the last keystroke gave, and its epoch. It outlasts drawings, since two boxes may be of
/// different ones, and what is typed in the second must build on the first.
pub(super) type LatestTyping = Rc<RefCell<Option<(u32, Rc<Scenario>)>>>;

pub(super) struct Typed {
    field: String,
    before: Rc<Scenario>,
}

impl PartialEq for Editing {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scenario, &other.scenario)
            && self.controls == other.controls
            && (self.epoch, self.item, self.part_changes) == (other.epoch, other.item, other.part_changes)
    }
}

impl Editing {
    /// A button that a lesson's lock would ignore is disabled.
    pub(crate) fn forbids(&self, action: &Action) -> bool {
        !action.is_allowed_by(self.controls)
    }

    pub(crate) fn forbids_edits(&self) -> bool {
        self.controls.editor != Access::Free
    }

    /// Applies a change if the result is valid. Keystrokes in one `field` make one undo step.
    pub(crate) fn apply(
        &self,
        field: Option<String>,
        change: impl FnOnce(&mut Scenario),
    ) -> Result<(), String> {
        let mut scenario = Scenario::clone(&self.base(field.as_ref()));
        change(&mut scenario);
        self.offer(field, scenario)
    }

    /// With the typing that is not drawn yet.
    pub(crate) fn latest(&self) -> Rc<Scenario> {
        let latest = self.latest.borrow();
        latest
            .as_ref()
            .filter(|(epoch, _)| *epoch == self.epoch)
            .map_or(&self.scenario, |(_, latest)| latest)
            .clone()
    }

    /// What an edit builds on. A field's text takes the place of its own earlier keystrokes, and of no other's.
    fn base(&self, field: Option<&String>) -> Rc<Scenario> {
        match &*self.typed.borrow() {
            Some(typed) if Some(&typed.field) == field => typed.before.clone(),
            _ => self.latest(),
        }
    }

    // These are kept out of the generic methods, each use of which would add a copy to the download.
    #[inline(never)]
    fn offer(&self, field: Option<String>, scenario: Scenario) -> Result<(), String> {
        let scenario = scenario.validated_since(&self.scenario).map_err(|problems| {
            // The error stands beside its field, so the place is named only when it lies elsewhere.
            let first = &problems.listed()[0];
            if field.as_ref().is_none_or(|field| first.covers(field)) {
                first.advice()
            } else {
                first.to_string()
            }
        })?;
        let scenario = Rc::new(scenario);
        if let Some(field) = field.clone() {
            let before = self.base(Some(&field));
            self.typed.replace(Some(Typed { field, before }));
            self.latest.replace(Some((self.epoch, scenario.clone())));
        }
        self.act.emit(Action::Edit { scenario, field });
        Ok(())
    }

    /// For buttons.
    pub(crate) fn on<E: 'static>(&self, change: impl Fn(&mut Scenario) + 'static) -> Callback<E> {
        self.on_value(move |scenario, _| change(scenario))
    }

    /// For check boxes and menus, whose value the change needs. A refusal becomes a notice.
    pub(crate) fn on_value<V: 'static>(&self, change: impl Fn(&mut Scenario, V) + 'static) -> Callback<V> {
        self.on_boxed(Box::new(change))
    }

    #[inline(never)]
    fn on_boxed<V: 'static>(&self, change: Change<V>) -> Callback<V> {
        let editing = self.clone();
        Callback::from(move |value| {
            if let Err(error) = editing.apply(None, |scenario| change(scenario, value)) {
                editing.act.emit(Action::Refuse(error));
            }
        })
    }

    /// For a `Field`.
    pub(crate) fn on_text<T: 'static>(
        &self,
        field: String,
        parse: impl Fn(&str) -> Result<T, String> + 'static,
        set: impl Fn(&mut Scenario, T) + 'static,
    ) -> Callback<String, Result<(), String>> {
        self.on_typing(field, Box::new(move |scenario, text| parse(text).map(|value| set(scenario, value))))
    }

    #[inline(never)]
    pub(crate) fn on_typing(&self, field: String, change: Typing) -> Callback<String, Result<(), String>> {
        let editing = self.clone();
        Callback::from(move |text: String| {
            let mut scenario = Scenario::clone(&editing.base(Some(&field)));
            change(&mut scenario, &text)?;
            editing.offer(Some(field.clone()), scenario)
        })
    }
}

#[hook]
pub fn use_editing() -> Editing {
    use_context().expect("the app provides it")
}
