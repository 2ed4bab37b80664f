//! What there is to know of a field beside its type and its default.

use crate::base::spelling::Dimension;
use crate::base::wording::Wording;

#[derive(Clone, Copy)]
pub struct FieldSpec {
    /// As in a file.
    pub name: &'static str,
    pub is_number: bool,
    /// Its name for people.
    pub label: Wording,
    /// Stands over its box, where there is room for a unit.
    pub caption: Wording,
    /// Stands in its box while that is empty.
    pub placeholder: Wording,
    /// One item of a list, as it is typed.
    pub example: &'static str,
    /// Decides which units may be typed.
    pub unit: Dimension,
    /// Any other number may also be 0.
    pub is_above_zero: bool,
    /// What a lab that ignores it calls it, if not by its name.
    pub noted_as: Option<Wording>,
}

pub(in crate::scenario) const fn labelled(label: Wording) -> FieldSpec {
    FieldSpec {
        name: "",
        is_number: false,
        label,
        caption: label,
        placeholder: say!(const "none"),
        example: "",
        unit: Dimension::Plain,
        is_above_zero: false,
        noted_as: None,
    }
}

impl FieldSpec {
    pub(in crate::scenario) const fn caption(self, caption: Wording) -> Self {
        Self { caption, ..self }
    }

    pub(in crate::scenario) const fn placeholder(self, placeholder: Wording) -> Self {
        Self { placeholder, ..self }
    }

    pub(in crate::scenario) const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(in crate::scenario) const fn unit(self, unit: Dimension) -> Self {
        Self { unit, ..self }
    }

    pub(in crate::scenario) const fn above_zero(self) -> Self {
        Self { is_above_zero: true, ..self }
    }

    pub(in crate::scenario) const fn noted_as(self, name: Wording) -> Self {
        Self { noted_as: Some(name), ..self }
    }
}
