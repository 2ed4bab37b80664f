//! A lesson beside the lab: one question at a time, which sends the lab where it belongs.

use super::forms::{self, Draft};
use super::prose::prose;
use super::{ask, progress, table, trouble};
use crate::base::problem::Problems;
use crate::lesson::Job;
use crate::lesson::answers::{Progress, Response, Source, TRIES, Try};
use crate::lesson::sheet::{Exercise, Sheet};
use crate::web::app::{Action, Classroom, use_editing};
use crate::web::dialogs::Dialog;
use crate::web::widgets::icon_button;
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A lesson, with this student's numbers.
#[derive(PartialEq)]
pub struct Opened {
    pub source: Source,
    pub seed: u32,
    pub sheet: Sheet,
}

impl Opened {
    /// Goes on with the saved progress, unless the student wants new numbers.
    pub fn fetch(source: Source, is_afresh: bool, then: Callback<Result<Rc<Self>, Problems>>) {
        let start = progress::load(&source).filter(|_| !is_afresh).unwrap_or_else(|| progress::fresh(source));
        ask(Job::Open(start.source.clone(), start.seed), move |sheet: Result<Sheet, _>| {
            then.emit(sheet.map(|sheet| {
                progress::save(&Progress { title: sheet.title.clone(), ..start.clone() });
                Rc::new(Self { source: start.source.clone(), seed: start.seed, sheet })
            }));
        });
    }

    /// Read anew each time, since another tab may have added to it.
    fn progress(&self) -> Progress {
        let saved = progress::load(&self.source).filter(|progress| progress.seed == self.seed);
        saved.unwrap_or_else(|| Progress {
            title: self.sheet.title.clone(),
            ..Progress::new(self.source.clone(), self.seed)
        })
    }
}

fn is_right(tries: &[Try]) -> bool {
    tries.iter().any(|attempt| attempt.right)
}

fn is_closed(exercise: &Exercise, tries: &[Try]) -> bool {
    is_right(tries) || tries.len() >= if exercise.is_prediction { 1 } else { TRIES }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
}

#[component]
pub fn LessonPanel(props: &Props) -> Html {
    let (opened, act) = (props.opened.clone(), use_editing().act);
    let (progress, is_saved) = (use_state(|| opened.progress()), use_state_eq(|| true));
    let exercises = &opened.sheet.exercises;
    let is_open = |exercise: &Exercise| !is_closed(exercise, progress.tries(&exercise.id));
    // One past the last question is the summary.
    let page = use_state_eq(|| exercises.iter().position(is_open).unwrap_or(exercises.len()));
    let turn = |to: usize| {
        let page = page.setter();
        Callback::from(move |_: MouseEvent| page.set(to))
    };
    let heading = use_node_ref();
    use_effect_with((heading.clone(), *page), |(heading, _)| {
        drop(heading.cast::<HtmlElement>().map(|heading| heading.focus()))
    });
    let place = match exercises.get(*page) {
        Some(exercise) if is_open(exercise) => &exercise.show,
        exercise => exercise
            .or(exercises.last())
            .map(|last| last.then.as_ref().unwrap_or(&last.show))
            .expect("a lesson has a question"),
    };
    let drive = act.reform(|place| Action::Classroom(Classroom::Drive(place)));
    use_effect_with((place.clone(), *page), {
        let drive = drive.clone();
        move |(place, _): &(_, usize)| drive.emit(Clone::clone(place))
    });
    let record = {
        let (opened, progress, is_saved) = (opened.clone(), progress.setter(), is_saved.setter());
        Callback::from(move |(question, attempt): (usize, Try)| {
            let mut latest = opened.progress();
            latest.answers.entry(opened.sheet.exercises[question].id.clone()).or_default().push(attempt);
            is_saved.set(progress::save(&latest));
            progress.set(latest);
        })
    };
    let dot = |(index, exercise): (usize, &Exercise)| {
        let (class, sign, state) = match progress.tries(&exercise.id) {
            _ if is_open(exercise) => ("", (index + 1).to_string(), "open"),
            _ if exercise.is_prediction => ("guessed", "•".into(), "guessed"),
            tries if is_right(tries) => ("right", "✓".into(), "right"),
            _ => ("wrong", "✕".into(), "explained"),
        };
        let (label, current) =
            (format!("Question {}, {state}", index + 1), (index == *page).then_some("step"));
        html! { <li><button {class} aria-label={label} aria-current={current} onclick={turn(index)}>{sign}</button></li> }
    };
    let title = match exercises.get(*page) {
        Some(exercise) if exercise.is_prediction => "First, a prediction".into(),
        Some(_) => format!("Question {} of {}", *page + 1, exercises.len()),
        None => "How it went".into(),
    };
    let place = place.clone();
    html! {
        <section class="lesson" aria-label="Lesson">
            <div class="lesson-head">
                <h2>{&opened.sheet.title}</h2>
                {icon_button("close", "Leave the lesson", act.reform(|_| Action::Classroom(Classroom::Leave)))}
                <ol class="dots">{for exercises.iter().enumerate().map(dot)}</ol>
            </div>
            <div class="scroller lesson-body" key={*page}>
                if *page == 0 && !opened.sheet.goal.is_empty() {
                    <div class="goal"><b>{"Goal"}</b>{prose(&opened.sheet.goal)}</div>
                }
                <div class="question-head">
                    <h3 ref={heading} tabindex="-1">{title}</h3>
                    <button class="small quiet" title="Put the lab back where this question wants it" onclick={drive.reform(move |_| place.clone())}>{"Reset the lab"}</button>
                </div>
                if let Some(exercise) = exercises.get(*page) {
                    <QuestionView opened={opened.clone()} index={*page} tries={progress.tries(&exercise.id).to_vec()} {record} next={turn(*page + 1)} />
                } else {
                    {summary(&opened, &progress, &act)}
                }
                if !*is_saved {
                    <p class="caution" role="alert">{"This browser does not store your answers. Export them under Lessons before you close the page."}</p>
                }
            </div>
        </section>
    }
}

fn summary(opened: &Opened, progress: &Progress, act: &Callback<Action>) -> Html {
    let marked = || {
        opened
            .sheet
            .exercises
            .iter()
            .filter(|exercise| !exercise.is_prediction)
            .map(|exercise| progress.tries(&exercise.id))
    };
    let (right, at_once) = (
        marked().filter(|tries| is_right(tries)).count(),
        marked().filter(|tries| is_right(&tries[..tries.len().min(1)])).count(),
    );
    let source = opened.source.clone();
    html! {
        <>
            <p class="score">{format!("{right} of {} right, {at_once} at the first try.", marked().count())}</p>
            <div class="buttons">
                <button class="primary" onclick={act.reform(|_| Action::Show(Some(Dialog::Lessons)))}>{"All lessons, and export"}</button>
                <button title="This replaces your answers to this lesson" onclick={act.reform(move |_| Action::Classroom(Classroom::Open(source.clone(), true)))}>
                    {"Start again with new numbers"}
                </button>
            </div>
            if !opened.sheet.source.is_empty() {
                <p class="hint">{format!("Source: {}", opened.sheet.source)}</p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct QuestionProps {
    opened: Rc<Opened>,
    index: usize,
    tries: Vec<Try>,
    record: Callback<(usize, Try)>,
    next: Callback<MouseEvent>,
}

#[component]
fn QuestionView(props: &QuestionProps) -> Html {
    let QuestionProps { opened, tries, .. } = props;
    let (question, exercise) = (props.index, &opened.sheet.exercises[props.index]);
    let draft = use_state(|| Draft::new(&exercise.form, tries.last().map(|attempt| &attempt.response)));
    let (complaint, is_marking) = (use_state(Html::default), use_mut_ref(|| false));
    let is_over = is_closed(exercise, tries);
    let (feedback, next) = (use_node_ref(), use_node_ref());
    use_effect_with((feedback.clone(), next.clone(), tries.len()), |(feedback, next, tries)| {
        feedback
            .cast::<HtmlElement>()
            .filter(|_| *tries > 0)
            .inspect(|feedback| feedback.scroll_into_view_with_bool(false));
        next.cast::<HtmlElement>().map(|next| next.focus());
    });
    let onsubmit = {
        let (opened, record, complaint) = (opened.clone(), props.record.clone(), complaint.setter());
        let (response, last) =
            (draft.response(&exercise.form), tries.last().map(|attempt| attempt.response.clone()));
        move |event: SubmitEvent| {
            event.prevent_default();
            let complain = |words: &str| complaint.set(html! { <p class="caution" role="alert">{words}</p> });
            let response: Response = match response.clone() {
                _ if is_over || *is_marking.borrow() => return,
                Ok(response) if Some(&response) == last.as_ref() => {
                    return complain("That is the same answer as before.");
                }
                Ok(response) => response,
                Err(lack) => return complain(&lack),
            };
            is_marking.replace(true);
            let job = Job::Mark {
                source: opened.source.clone(),
                seed: opened.seed,
                question,
                response: response.clone(),
            };
            let (record, complaint, is_marking) = (record.clone(), complaint.clone(), is_marking.clone());
            ask(job, move |marked: Result<bool, _>| {
                is_marking.replace(false);
                complaint.set(marked.as_ref().err().map(trouble).unwrap_or_default());
                marked
                    .into_iter()
                    .for_each(|right| record.emit((question, Try { response: response.clone(), right })));
            });
        }
    };
    let (class, opening) = match (is_right(tries), exercise.is_prediction) {
        (true, true) => ("right", "Well predicted.".into()),
        (true, false) => ("right", "Right.".into()),
        (false, true) => ("told", format!("What happens: {}.", exercise.right_answer)),
        (false, false) if is_over => ("told", format!("The answer is {}.", exercise.right_answer)),
        (false, false) => ("hinted", "Not quite. Here is a hint, and one more try.".into()),
    };
    html! {
        <form class="question" {onsubmit}>
            {prose(&exercise.text)}
            <div class="givens">{for exercise.givens.iter().zip(["Given machines", "Given tasks"]).map(|(rows, label)| table(label, rows))}</div>
            <div class="prompt" id="prompt">{prose(&exercise.prompt)}</div>
            <fieldset aria-labelledby="prompt" disabled={is_over}>{forms::view(&exercise.form, &draft)}</fieldset>
            {Html::clone(&complaint)}
            <div class="feedback" ref={feedback}>
                <div aria-live="polite">
                    if !tries.is_empty() {
                        <div class={classes!("told-box", class)} key={tries.len()}>
                            <b>{opening}</b>{prose(if is_over { &exercise.explanation } else { &exercise.hint })}
                        </div>
                    }
                </div>
                if is_over {
                    <button key="next" type="button" class="primary" ref={next} onclick={&props.next}>{"Next"}</button>
                } else {
                    <button key="check" class="primary">{if exercise.is_prediction { "Run it and see" } else { "Check" }}</button>
                }
            </div>
        </form>
    }
}
