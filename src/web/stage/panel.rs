//! One of the panels that a lab lists.

use crate::base::wording::Wording;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Panel {
    /// Links hold it, so it never changes. Lower-case letters and hyphens.
    pub name: &'static str,
    /// A word or two, for its tab and its buttons.
    pub title: Wording,
    /// Its part of the manual: a page of `docs/` and a heading's anchor, as in `plan#policies`.
    pub manual: &'static str,
    /// The least pixels in which it is worth showing beside the stage.
    pub height: u32,
    /// It has nothing to say at this step, and is left out unless it has the stage.
    pub is_empty: bool,
    /// A `ChartPanel`, or a `section.panel` that holds `PanelButtons`.
    pub body: Html,
}

impl Panel {
    pub fn new(name: &'static str, title: Wording, manual: &'static str, body: Html) -> Self {
        Self { name, title, manual, height: 200, is_empty: false, body }
    }

    pub fn height(self, height: u32) -> Self {
        Self { height, ..self }
    }

    pub fn empty_if(self, is_empty: bool) -> Self {
        Self { is_empty, ..self }
    }
}
