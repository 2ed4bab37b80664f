//! CodeMirror, as the element `code-box` of `www/code-editor/`. It is downloaded when it is first shown.

use crate::web::workers::worker_folder;
use gloo::events::EventListener;
use gloo::utils::{document, head};
use js_sys::Reflect;
use yew::prelude::*;

const LOADER_ID: &str = "code-box-loader";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub source: AttrValue,
    /// Decides which names are completed.
    pub lab: &'static str,
    /// A line from 1, and what is wrong there.
    pub error: Option<(u32, String)>,
    pub is_locked: bool,
    /// At each pause in the typing.
    pub change: Callback<String>,
}

#[component]
pub fn CodeBox(props: &Props) -> Html {
    let has_failed = use_state_eq(|| false);
    let setter = has_failed.setter();
    use_effect_with((), |()| download(move || setter.set(true)));
    let change = props.change.clone();
    let onchange = move |event: Event| {
        let value = event.target().and_then(|element| Reflect::get(&element, &"value".into()).ok());
        value.and_then(|value| value.as_string()).into_iter().for_each(|source| change.emit(source));
    };
    let (line, error) = props.error.clone().map(|(line, error)| (line.to_string(), error)).unzip();
    html! {
        if *has_failed {
            <p class="caution">{say!("The editor could not be downloaded. Go online, and reload the page.")}</p>
        } else {
            <code-box source={&props.source} lab={props.lab} label={say!("Script")} error-line={line} {error}
                locked={props.is_locked.then_some("")} {onchange} />
        }
    }
}

fn download(on_failure: impl FnOnce() + 'static) {
    let Some(loader) = document().create_element("script").ok() else { return };
    if document().get_element_by_id(LOADER_ID).is_some() {
        return;
    }
    loader.set_id(LOADER_ID);
    let address = format!("{}later/code-box.js", worker_folder());
    let _ = loader.set_attribute("type", "module").and_then(|()| loader.set_attribute("src", &address));
    let _ = head().append_child(&loader);
    EventListener::once(&loader.clone(), "error", move |_| {
        loader.remove();
        on_failure();
    })
    .forget();
}
