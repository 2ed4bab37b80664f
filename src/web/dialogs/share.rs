//! The link to what is on screen.

use crate::base::limits::SAFE_LINK_CHARACTERS;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::web::app::{Action, use_editing};
use crate::web::browser;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Chromium opens no longer address.
const LONGEST_ADDRESS: usize = 2 * 1024 * 1024;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Result<AttrValue, Problem>,
}

#[component]
pub fn Share(props: &Props) -> Html {
    let act = use_editing().act;
    let link = props.link.clone().map_err(|problem| problem.advice()).and_then(|link| match link.len() {
        ..=LONGEST_ADDRESS => Ok(link),
        length => Err(format!(
            "Its link would have {} characters, more than browsers open. Share it as a file.",
            grouped(length)
        )),
    });
    let is_copied = use_state_eq(|| None);
    let setter = is_copied.setter();
    use_effect_with(link.clone().ok(), |link| {
        if let Some(link) = link.clone() {
            wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::copy(&link).await)) });
        }
    });
    let file_instead = |cause: String| {
        html! {
            <div class="submit">
                <p class="caution" role="alert">{cause}</p>
                <button onclick={act.reform(|_| Action::Save)}>{"Save as a file"}</button>
            </div>
        }
    };
    let link = match link {
        Ok(link) => link,
        Err(cause) => return file_instead(cause),
    };
    let status = match *is_copied {
        None => "Copying the link…",
        Some(true) => "The link is copied.",
        Some(false) => "The browser did not let the page copy the link. Copy it from here.",
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <p role="status"><strong>{status}</strong></p>
            <input class="link" aria-label="Link" readonly=true value={link.clone()} {onfocus} />
            <p class="hint">{"It restores the scenario, the settings, the step and the selection. All of that is in the link itself; nothing is uploaded."}</p>
            if link.len() > SAFE_LINK_CHARACTERS {
                {file_instead(format!(
                    "This link has {} characters, and some programs cut links above {}.",
                    grouped(link.len()),
                    grouped(SAFE_LINK_CHARACTERS),
                ))}
            }
        </>
    }
}
