//! The import dialog as plain data. The page draws it and sends back the user's answers; it knows no format.

use serde::{Deserialize, Serialize};

/// Each control's id and the user's text or choice. A later entry replaces an earlier one.
pub type Answers = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// One for each file or sheet.
    pub parts: Vec<Part>,
    /// What becomes of the machines and tasks that are open, and what the result will be.
    pub whole: Part,
    pub is_ready: bool,
    /// It is one log, which tells how wide its cluster was.
    pub offers_replay: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub title: String,
    pub subtitle: String,
    pub controls: Vec<Control>,
    pub columns: Vec<ColumnRow>,
    pub notes: Vec<String>,
    /// Those of the notes that should stand out.
    pub warnings: Vec<String>,
    pub problems: Vec<String>,
    /// What has to be answered first. It is nobody's mistake, so it is not shown as a problem.
    pub question: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnRow {
    pub heading: String,
    pub cells: Vec<String>,
    /// Its field, and its unit if it has one.
    pub controls: Vec<Control>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub id: String,
    pub label: String,
    pub kind: Kind,
    /// One of the options, or the text; for a tick, anything but the empty text.
    pub value: String,
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Buttons,
    List,
    Text,
    Tick,
}

/// Puts questions to the user. Each returns the answer so far, or its default, and leaves a control behind.
pub(super) struct Asker<'a> {
    answers: &'a Answers,
    scope: String,
    pub controls: Vec<Control>,
}

impl<'a> Asker<'a> {
    pub(super) fn new(answers: &'a Answers, scope: String) -> Self {
        Self { answers, scope, controls: Vec::new() }
    }

    pub(super) fn within(&self, scope: &str) -> Self {
        Self::new(self.answers, self.id(scope))
    }

    fn id(&self, label: &str) -> String {
        format!("{}/{label}", self.scope)
    }

    pub(super) fn answer(&self, label: &str) -> Option<&'a str> {
        let id = self.id(label);
        self.answers.iter().rev().find(|(asked, _)| *asked == id).map(|(_, answer)| answer.as_str())
    }

    /// 0 for the latest answer of all.
    pub(super) fn recency(&self, label: &str) -> Option<usize> {
        let id = self.id(label);
        self.answers.iter().rev().position(|(asked, _)| *asked == id)
    }

    /// A list whose choice has been worked out already.
    pub(super) fn settled<'b>(
        &self,
        label: &str,
        value: &str,
        options: impl Iterator<Item = &'b str>,
    ) -> Control {
        let options = options.map(str::to_owned).collect();
        Control { id: self.id(label), label: label.into(), kind: Kind::List, value: value.into(), options }
    }

    fn add(&mut self, label: &str, kind: Kind, value: &str, options: Vec<String>) {
        self.controls.push(Control {
            id: self.id(label),
            label: label.into(),
            kind,
            value: value.into(),
            options,
        });
    }

    pub(super) fn choose<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        kind: Kind,
        options: &[(impl AsRef<str>, T)],
        default: T,
    ) -> T {
        let answer = self.answer(label);
        let answered = options.iter().find(|(text, _)| Some(text.as_ref()) == answer);
        let chosen = answered.or(options.iter().find(|(_, value)| *value == default));
        let texts = options.iter().map(|(text, _)| text.as_ref().to_owned()).collect();
        self.add(label, kind, chosen.map_or("", |(text, _)| text.as_ref()), texts);
        chosen.map_or(default, |(_, value)| *value)
    }

    pub(super) fn text(&mut self, label: &str, default: &str) -> String {
        let text = self.answer(label).unwrap_or(default);
        self.add(label, Kind::Text, text, Vec::new());
        text.to_owned()
    }

    pub(super) fn tick(&mut self, label: &str, default: bool) -> bool {
        let is_on = self.answer(label).map_or(default, |answer| !answer.is_empty());
        self.add(label, Kind::Tick, if is_on { "yes" } else { "" }, Vec::new());
        is_on
    }
}
