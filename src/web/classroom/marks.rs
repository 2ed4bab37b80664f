//! The teacher's marking of answer files.

use super::{ask, table, trouble};
use crate::base::limits::MEGABYTE;
use crate::base::problem::Problems;
use crate::base::random::fingerprint;
use crate::lesson::LessonRequest;
use crate::web::browser;
use crate::web::widgets::single_click;
use gloo::file::FileList;
use gloo::file::futures::read_as_text;
use std::cell::RefCell;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// An answer file takes a few kilobytes. A larger file is cut here, and then gets its row as a damaged one.
const MOST_BYTES: u64 = 32 * MEGABYTE as u64;

#[derive(Default)]
struct Marked {
    /// The fingerprints of names and texts, so that a file that is chosen again is not counted again.
    files: Vec<(u64, u64)>,
    /// Headings first.
    rows: Vec<Vec<String>>,
}

thread_local! {
    /// It outlasts the dialog, since a class hands its files in over time.
    static MARKED: RefCell<Marked> = RefCell::default();
}

/// Each file is a job of its own, so the table fills as they are marked.
fn mark(name: String, text: String, then: Callback<Option<Problems>>) {
    let file = (fingerprint(&name), fingerprint(&text));
    ask(
        |reply| LessonRequest::MarkFile { name, text, reply },
        move |rows: Result<Vec<Vec<String>>, Problems>| {
            let add = |rows: Vec<_>| {
                MARKED.with_borrow_mut(|marked| {
                    if !marked.files.contains(&file) {
                        let has_headings = !marked.rows.is_empty();
                        marked.rows.extend(rows.into_iter().skip(has_headings.into()));
                        marked.files.push(file);
                    }
                })
            };
            then.emit(rows.map(add).err());
        },
    );
}

#[component]
pub(super) fn Marks() -> Html {
    let problems = use_state(|| None::<Problems>);
    let redraw = use_force_update();
    let chooser = use_node_ref();
    let choose = {
        let chooser = chooser.clone();
        move |()| drop(chooser.cast::<HtmlInputElement>().inspect(|input| input.click()))
    };
    let setter = problems.setter();
    let report = Callback::from({
        let redraw = redraw.clone();
        move |failure: Option<Problems>| match failure {
            Some(_) => setter.set(failure),
            None => redraw.force_update(),
        }
    });
    let onchange = {
        let report = report.clone();
        let setter = problems.setter();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let files = input.files().map(|files| FileList::from(files).to_vec()).unwrap_or_default();
            let report = report.clone();
            input.set_value("");
            setter.set(None);
            wasm_bindgen_futures::spawn_local(async move {
                for file in files {
                    let text = read_as_text(&file.slice(0, MOST_BYTES)).await.unwrap_or_default();
                    mark(file.name(), text, report.clone());
                }
            });
        }
    };
    let download = move |()| {
        let report = report.clone();
        let rows = MARKED.with_borrow(|marked| marked.rows.clone());
        ask(
            |reply| LessonRequest::MarksCsv(rows, reply),
            move |csv: Result<String, _>| {
                report.emit(csv.map(|csv| browser::download("marks.csv", &csv)).err())
            },
        );
    };
    let clear = move |()| {
        MARKED.take();
        redraw.force_update();
    };
    let mut rows = MARKED.with_borrow(|marked| marked.rows.clone());
    if let Some(headings) = rows.first_mut() {
        *headings = vec![
            say!("file"),
            say!("student"),
            say!("lesson"),
            say!("seed"),
            say!("questions"),
            say!("answered"),
            say!("right first time"),
            say!("right"),
            say!("problem"),
        ];
    }
    html! {
        <>
            <button title={say!("For teachers: choose the files that students exported")} onclick={single_click(choose.into())}>{say!("Mark answer files")}</button>
            <input ref={chooser} type="file" aria-label={say!("Answer files")} multiple=true hidden=true {onchange} />
            if problems.is_some() || !rows.is_empty() {
                <div class="marks">
                    {problems.as_ref().map(trouble)}
                    if !rows.is_empty() {
                        {table(say!("Marks"), &rows)}
                        <div class="buttons">
                            <button onclick={single_click(clear.into())}>{say!("Clear the table")}</button>
                            <button class="primary" onclick={single_click(download.into())}>{say!("Download the marks as CSV")}</button>
                        </div>
                    }
                </div>
            }
        </>
    }
}
