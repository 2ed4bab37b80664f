//! A link to copy, or to scan.

use crate::base::limits::SAFE_LINK_CHARACTERS;
use crate::base::problem::Problems;
use crate::base::words::grouped;
use crate::lesson::LessonRequest;
use crate::web::app::{Action, use_editing};
use crate::web::browser;
use crate::web::classroom::{ask, trouble};
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub(super) fn file_instead(act: &Callback<Action>, cause: String) -> Html {
    html! {
        <div class="submit">
            <p class="caution" role="alert">{cause}</p>
            <button type="button" onclick={act.reform(|_| Action::Save)}>{say!("Save as a file")}</button>
        </div>
    }
}

pub(super) fn select_all(event: FocusEvent) {
    event.target_unchecked_into::<HtmlInputElement>().select();
}

#[derive(PartialEq, Properties)]
pub struct LinkProps {
    pub link: AttrValue,
}

/// Shows a link, and copies it.
#[component]
pub fn LinkBox(props: &LinkProps) -> Html {
    let act = use_editing().act;
    let link = &props.link;
    let is_copied = use_state_eq(|| None);
    let setter = is_copied.setter();
    use_effect_with(link.clone(), |link| {
        let link = link.clone();
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::copy(&link).await)) });
    });
    let status = match *is_copied {
        None => say!("Copying the link…"),
        Some(true) => say!("The link is copied."),
        Some(false) => say!("The browser did not let the page copy the link. Copy it from here."),
    };
    html! {
        <>
            <p role="status"><strong>{status}</strong></p>
            <input class="link" aria-label={say!("Link")} readonly=true value={link.clone()} onfocus={select_all} />
            if link.len() > SAFE_LINK_CHARACTERS {
                {file_instead(&act, say!(
                    "This link has {length} character, and some programs cut links above {most}."
                        | "This link has {length} characters, and some programs cut links above {most}.",
                    length = link.len(),
                    most = grouped(SAFE_LINK_CHARACTERS),
                ))}
            }
        </>
    }
}

#[component]
pub fn QrCode(props: &LinkProps) -> Html {
    let code = use_state(|| None::<Result<(usize, String), Problems>>);
    let setter = code.setter();
    use_effect_with(props.link.clone(), |link| {
        ask(|reply| LessonRequest::QrCode(link.to_string(), reply), move |code| setter.set(Some(code)))
    });
    match &*code {
        None => html! { <p class="hint">{say!("Drawing the code…")}</p> },
        Some(Err(problems)) => trouble(problems),
        Some(Ok((side, path))) => html! {
            <svg class="qr-code" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={say!("QR code of the link")}>
                <path d={path.clone()} />
            </svg>
        },
    }
}
