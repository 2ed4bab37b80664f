//! A lesson's text, in which each term of the glossary opens its meaning.

use crate::lesson::sheet::{Prose, Span};
use yew::prelude::*;

pub(super) fn prose(paragraphs: &Prose) -> Html {
    paragraphs.iter().map(|spans| html! { <Paragraph spans={spans.clone()} /> }).collect()
}

/// A line must not break between a number and its unit.
fn with_units_tied(words: &str) -> String {
    let ties = |at: usize| {
        words[..at].ends_with(|last: char| last.is_ascii_digit())
            && words[at + 1..].starts_with(char::is_alphabetic)
    };
    words
        .char_indices()
        .map(|(at, letter)| if letter == ' ' && ties(at) { '\u{a0}' } else { letter })
        .collect()
}

#[derive(PartialEq, Properties)]
struct Props {
    spans: Vec<Span>,
}

#[component]
fn Paragraph(props: &Props) -> Html {
    let opened = use_state_eq(|| None::<usize>);
    let span = |(index, span): (usize, &Span)| {
        let Some(meaning) = span.meaning.clone() else { return Html::from(with_units_tied(&span.words)) };
        let setter = opened.setter();
        let is_open = *opened == Some(index);
        let onclick = move |_| setter.set((!is_open).then_some(index));
        html! { <button type="button" class="term" title={meaning} aria-expanded={is_open.to_string()} {onclick}>{&span.words}</button> }
    };
    html! {
        <div>
            <p>{for props.spans.iter().enumerate().map(span)}</p>
            <div aria-live="polite">
                if let Some(Span { words, meaning: Some(meaning) }) = opened.and_then(|index| props.spans.get(index)) {
                    <p class="meaning"><b>{words}{": "}</b>{meaning}</p>
                }
            </div>
        </div>
    }
}
