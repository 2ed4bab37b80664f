//! Lessons beside the lab, and the teacher's tools.

mod board;
mod code;
mod course;
mod forms;
mod marks;
mod panel;
mod plot;
pub mod progress;
mod prose;
mod teacher;

pub use code::code;
pub use course::Course;
pub use panel::{LessonPanel, Opened};
pub use teacher::ExerciseBuilder;

use super::widgets::is_repeated_click;
use super::workers::Runner;
use crate::base::problem::Problems;
use crate::engine::Job;
use crate::lesson;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use yew::prelude::*;

/// The classroom's jobs are short, so they share one worker for the life of the page.
pub fn ask<T: DeserializeOwned + 'static>(job: lesson::Job, then: impl Fn(Result<T, Problems>) + 'static) {
    thread_local! { static RUNNER: RefCell<Runner> = RefCell::default() }
    RUNNER.with_borrow_mut(|runner| runner.ask(Job::Lesson(job), Callback::from(then)));
}

/// For a submit button: the second click of a double click does nothing.
fn submit_once(event: MouseEvent) {
    if is_repeated_click(&event) {
        event.prevent_default();
    }
}

pub fn trouble(problems: &Problems) -> Html {
    html! { <p class="error" role="alert">{problems.lines().join(" ")}</p> }
}

/// Rows of text, the first of them the headings.
fn table(label: &str, rows: &[Vec<String>]) -> Html {
    let Some((headings, rows)) = rows.split_first() else { return Html::default() };
    let row = |row: &Vec<String>| html! { <tr>{for row.iter().map(|cell| html! { <td>{cell}</td> })}</tr> };
    html! {
        <div class="scroller plain-table" role="group" aria-label={label.to_owned()} tabindex="0">
            <table>
                <thead><tr>{for headings.iter().map(|heading| html! { <th scope="col">{heading}</th> })}</tr></thead>
                <tbody>{for rows.iter().map(row)}</tbody>
            </table>
        </div>
    }
}
