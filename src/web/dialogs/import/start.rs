//! The dialog before it has any file, or after one could not be read.

use crate::base::wording::Wording;
use crate::web::app::Action;
use gloo::file::{File, FileList};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// The type of a file that stands for pasted text.
const PASTED: &str = "text/x-pasted";

const FORMATS: [(Wording, Wording); 5] = [
    (
        say!(const "Tables"),
        say!(const "Machines, tasks or times by machine, as CSV, xlsx or cells from a spreadsheet"),
    ),
    (say!(const "Scenarios"), say!(const "JSON or YAML, as Save writes them")),
    (say!(const "Logs"), say!(const "Slurm's sacct, Nextflow, Snakemake, GitHub Actions, Batsim and SWF")),
    (say!(const "Workflows"), say!(const "WfCommons, Pegasus DAX, Graphviz DOT and standard task graphs")),
    (
        say!(const "Kubernetes"),
        say!(const "Manifests, helm template, kubectl get -o yaml and kubectl describe nodes"),
    ),
];

pub fn as_file(text: &str) -> Vec<File> {
    vec![File::new_with_options(&say!("Pasted text"), text, Some(PASTED), None)]
}

pub(super) fn is_pasted(file: &File) -> bool {
    file.raw_mime_type() == PASTED
}

/// What a paste brings to import. A text box keeps its pastes, unless they are several rows of cells.
pub fn pasted_files(event: &ClipboardEvent) -> Option<Vec<File>> {
    let data = event.clipboard_data()?;
    let target = event.target()?.dyn_into::<Element>().ok()?;
    let is_in = |selector| target.closest(selector).is_ok_and(|found| found.is_some());
    let text = data.get_data("text/plain").unwrap_or_default();
    let is_cells = text.contains('\t') && text.trim().contains(['\n', '\r']);
    if is_in("textarea:not(#pasted), dialog:not(:has(.import))") || (is_in("input") && !is_cells) {
        return None;
    }
    // A spreadsheet puts a picture of the cells on the clipboard too.
    let files = if text.trim().is_empty() { FileList::from(data.files()?).to_vec() } else { as_file(&text) };
    (!files.is_empty()).then_some(files)
}

fn element<T: JsCast>(id: &str) -> Option<T> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

pub fn view(problems: &[String], pasted: Option<String>, act: &Callback<Action>) -> Html {
    let choose = |_| drop(element::<HtmlElement>("chooser").inspect(HtmlElement::click));
    let chosen = act.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        Action::OpenFiles(input.files().map_or_else(Vec::new, |files| FileList::from(files).to_vec()))
    });
    let read = act.reform(|_| {
        let text = element::<HtmlTextAreaElement>("pasted").map(|area| area.value()).unwrap_or_default();
        Action::OpenFiles(as_file(&text))
    });
    html! {
        <div class="import">
            if !problems.is_empty() {
                <div class="problems" role="alert" tabindex="0">
                    <strong>{say!("Nothing was imported, and your scenario is unchanged")}</strong>
                    <ul>{for problems.iter().map(|line| html! { <li>{line}</li> })}</ul>
                </div>
            }
            <div class="drop-zone">
                <button class="primary" onclick={choose}>{say!("Choose files")}</button>
                <input id="chooser" type="file" multiple=true hidden=true onchange={chosen} />
                <p>{say!("or drop them anywhere. They never leave this browser.")}</p>
            </div>
            <div class="paste">
                <textarea id="pasted" aria-label={say!("Paste cells or text")} defaultvalue={pasted} rows="3" spellcheck="false"
                    placeholder={say!("Or paste cells or text here:\nname, work\nalign, 1:30:00")} />
                <button onclick={read}>{say!("Read")}</button>
            </div>
            <dl>{for FORMATS.iter().map(|&(name, what)| html! { <><dt>{name}</dt><dd>{what}</dd></> })}</dl>
        </div>
    }
}
