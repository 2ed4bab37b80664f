//! The list of lessons, and the student's answers as a file.

use super::marks::Marks;
use super::{ask, progress, trouble};
use crate::base::json;
use crate::base::problem::Problems;
use crate::lesson::LessonRequest;
use crate::lesson::answers::{AnswerFile, Source, VERSION};
use crate::lesson::sheet::Listing;
use crate::web::app::{Action, Classroom, use_editing};
use crate::web::browser;
use crate::web::widgets::{single_click, text_box};
use yew::prelude::*;

#[component]
pub fn Course() -> Html {
    let act = use_editing().act;
    let student = use_state(String::new);
    let listings = use_state(|| None::<Result<Vec<Listing>, Problems>>);
    let setter = listings.setter();
    use_effect_with((), |()| ask(LessonRequest::List, move |listings| setter.set(Some(listings))));
    let mut begun = progress::all();
    begun.retain(|progress| !progress.answers.is_empty());
    let card = |title: String, goal: &str, source: Source, questions: Option<&[(String, bool)]>| {
        let badge = begun.iter().find(|progress| progress.source == source).map(|progress| {
            let Some(questions) = questions else {
                return html! { <span class="badge">{say!("{count} answered", count = progress.answers.len())}</span> };
            };
            match questions.iter().filter(|(id, is_prediction)| progress.is_over(id, *is_prediction)).count()
            {
                over if over == questions.len() => html! { <span class="badge good">{say!("✓ done")}</span> },
                over => html! { <span class="badge">{say!("{over} of {all}", over, all = questions.len())}</span> },
            }
        });
        let onclick =
            single_click(act.reform(move |()| Action::Classroom(Classroom::Open(source.clone(), false))));
        html! { <li><button class="card" {onclick}><strong>{title}{badge}</strong><span>{goal}</span></button></li> }
    };
    let lesson = |(index, listing): (usize, &Listing)| {
        card(
            format!("{}. {}", index + 1, listing.title),
            &listing.goal,
            Source::Lesson(listing.id.clone()),
            Some(&listing.questions),
        )
    };
    let exercises = begun.iter().filter(|progress| matches!(progress.source, Source::Exercise(_)));
    let exercises: Html = exercises
        .map(|progress| {
            card(progress.title.clone(), &say!("An exercise from a link."), progress.source.clone(), None)
        })
        .collect();
    let list = match &*listings {
        None => html! { <p class="empty">{say!("Loading the lessons…")}</p> },
        Some(Err(problems)) => trouble(problems),
        Some(Ok(listings)) => {
            html! { <ol class="cards course">{for listings.iter().enumerate().map(lesson)}{exercises}</ol> }
        }
    };
    let name = student.trim().to_owned();
    let has_answers = !begun.is_empty();
    let export = move |()| {
        let file = AnswerFile { version: VERSION, student: name.clone(), lessons: begun.clone() };
        let stem: String =
            name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).take(60).collect();
        browser::download(&format!("answers-{stem}.json"), &json::readable(&file));
    };
    html! {
        <>
            {list}
            <div class="hand-in">
                {text_box(say!(const "Your name"), &student, None)}
                <button disabled={!has_answers || student.trim().is_empty()} onclick={single_click(export.into())}>{say!("Export my answers")}</button>
                <Marks />
            </div>
            <p class="hint">{say!("Each lesson takes about ten minutes, and your progress stays in this browser. This is practice: the page can work out every answer, so it is not secure for exams.")}</p>
        </>
    }
}
