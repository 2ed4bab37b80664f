//! The teacher's marking of a set of answer files.

use super::{ask, table, trouble};
use crate::base::limits::MEGABYTE;
use crate::base::problem::Problems;
use crate::lesson::Job;
use crate::web::browser;
use gloo::file::FileList;
use gloo::file::futures::read_as_text;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// An answer file takes a few kilobytes. A larger file is cut here, and then gets its row as a damaged one.
const MOST_BYTES: u64 = 32 * MEGABYTE as u64;

type Marked = Result<(Vec<Vec<String>>, String), Problems>;

#[component]
pub fn Marks() -> Html {
    let (marked, chooser) = (use_state(|| None::<Marked>), use_node_ref());
    let choose = {
        let chooser = chooser.clone();
        move |_| drop(chooser.cast::<HtmlInputElement>().inspect(|input| input.click()))
    };
    let setter = marked.setter();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let (files, setter) =
            (input.files().map(|files| FileList::from(files).to_vec()).unwrap_or_default(), setter.clone());
        input.set_value("");
        wasm_bindgen_futures::spawn_local(async move {
            let mut texts = Vec::new();
            for file in files {
                texts.push((file.name(), read_as_text(&file.slice(0, MOST_BYTES)).await.unwrap_or_default()));
            }
            ask(Job::MarkFiles(texts), move |marked| setter.set(Some(marked)));
        });
    };
    let result = |marked: &Marked| match marked.clone() {
        Err(problems) => trouble(&problems),
        Ok((mut rows, csv)) => {
            rows[0].iter_mut().for_each(|heading| *heading = heading.replace('_', " "));
            let download = move |_| browser::download("marks.csv", &csv);
            html! { <>{table("Marks", &rows)}<button class="primary" onclick={download}>{"Download the marks as CSV"}</button></> }
        }
    };
    html! {
        <>
            <button title="For teachers: choose the files that students exported" onclick={choose}>{"Mark answer files"}</button>
            <input ref={chooser} type="file" aria-label="Answer files" multiple=true hidden=true {onchange} />
            {marked.as_ref().map(|marked| html! { <div class="marks">{result(marked)}</div> })}
        </>
    }
}
