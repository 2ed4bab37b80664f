//! What the pointer or the focus is on, so that every view can mark the same thing.

use crate::picture::Tag;
use crate::schedule::Point;
use yew::prelude::*;

/// One copy of a row, or all of them.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    row: usize,
    id: Option<u32>,
}

impl Subject {
    pub fn row(row: usize) -> Option<Self> {
        Some(Self { row, id: None })
    }

    pub fn of(tag: &Tag) -> Option<Self> {
        Some(Self { row: tag.row, id: Some(tag.id) })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Highlight {
    pub machine: Option<Subject>,
    pub task: Option<Subject>,
    pub point: Option<Point>,
}

/// The class of whatever is highlighted.
pub(super) fn lit(highlighted: Option<Subject>, drawn: Option<Subject>) -> Option<&'static str> {
    let (highlighted, drawn) = highlighted.zip(drawn)?;
    (highlighted.row == drawn.row && highlighted.id.zip(drawn.id).is_none_or(|(a, b)| a == b))
        .then_some("lit")
}

/// The class that gives a task its colour.
pub(super) fn task_colour(row: usize) -> String {
    format!("task-{}", row % 8)
}

#[derive(Clone, PartialEq)]
pub struct Highlighter(UseStateHandle<Highlight>);

impl std::ops::Deref for Highlighter {
    type Target = Highlight;

    fn deref(&self) -> &Highlight {
        &self.0
    }
}

impl Highlighter {
    pub fn set(&self, highlight: Highlight) {
        self.0.set(highlight);
    }

    pub(super) fn on<E>(&self, highlight: Highlight) -> Callback<E> {
        let setter = self.0.setter();
        Callback::from(move |_| setter.set(highlight))
    }

    pub(super) fn off<E>(&self) -> Callback<E> {
        self.on(Highlight::default())
    }
}

#[hook]
pub(super) fn use_highlighter() -> Highlighter {
    use_context().expect("the app provides it")
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub children: Html,
}

#[component]
pub(super) fn HighlightProvider(props: &Props) -> Html {
    let context = Highlighter(use_state_eq(Highlight::default));
    html! { <ContextProvider<Highlighter> {context}>{props.children.clone()}</ContextProvider<Highlighter>> }
}
