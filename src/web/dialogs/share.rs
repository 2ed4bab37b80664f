//! The link to what is on screen: as it is, as a QR code, for a course page, or as an exercise.

use crate::base::json;
use crate::base::limits::SAFE_LINK_CHARACTERS;
use crate::base::problem::{Problem, Problems};
use crate::base::words::grouped;
use crate::lesson::Job;
use crate::lesson::sheet::Place;
use crate::web::app::{Action, use_editing};
use crate::web::browser;
use crate::web::classroom::{ExerciseBuilder, ask, trouble};
use crate::web::widgets::segments;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Chromium opens no longer address.
const LONGEST_ADDRESS: usize = 2 * 1024 * 1024;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Result<AttrValue, Problem>,
    pub step: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Link,
    QrCode,
    Embed,
    Exercise,
}

#[component]
pub fn Share(props: &Props) -> Html {
    let (editing, way) = (use_editing(), use_state_eq(|| Way::Link));
    let link = props.link.clone().map_err(|problem| problem.advice()).and_then(|link| match link.len() {
        ..=LONGEST_ADDRESS => Ok(link),
        length => Err(format!(
            "Its link would have {} characters, more than browsers open. Share it as a file.",
            grouped(length)
        )),
    });
    let link = match link {
        Ok(link) => link,
        Err(cause) => return file_instead(&editing.act, cause),
    };
    let content = match *way {
        Way::Link => html! {
            <>
                <LinkBox {link} />
                <p class="hint">{"It restores the scenario, the settings, the step and the selection. All of that is in the link itself; nothing is uploaded."}</p>
            </>
        },
        Way::QrCode => html! { <QrCode {link} /> },
        Way::Embed => {
            let address = format!("{link}&embed=1").replace('&', "&amp;").replace('"', "%22");
            let markup =
                format!(r#"<iframe src="{address}" title="Beamlab" width="100%" height="720"></iframe>"#);
            html! {
                <>
                    <p>{"Paste this into a course page. It shows the lab and the player, and saves nothing."}</p>
                    <input class="link" aria-label="HTML to embed" readonly=true value={markup} onfocus={select_all} />
                </>
            }
        }
        Way::Exercise => {
            let step = props.step;
            let (lab, policy) = (editing.item.lab.into(), editing.item.policy.into());
            html! { <ExerciseBuilder place={Place { scenario: json::compact(&editing.scenario), lab, policy, step }} /> }
        }
    };
    let ways =
        [("Link", Way::Link), ("QR code", Way::QrCode), ("Embed", Way::Embed), ("Exercise", Way::Exercise)];
    let setter = way.setter();
    html! { <><div>{segments("Share as", &ways, *way, Callback::from(move |way| setter.set(way)))}</div>{content}</> }
}

fn file_instead(act: &Callback<Action>, cause: String) -> Html {
    html! {
        <div class="submit">
            <p class="caution" role="alert">{cause}</p>
            <button type="button" onclick={act.reform(|_| Action::Save)}>{"Save as a file"}</button>
        </div>
    }
}

fn select_all(event: FocusEvent) {
    event.target_unchecked_into::<HtmlInputElement>().select();
}

#[derive(PartialEq, Properties)]
pub struct LinkProps {
    pub link: AttrValue,
}

/// Shows a link, and copies it.
#[component]
pub fn LinkBox(props: &LinkProps) -> Html {
    let (act, link, is_copied) = (use_editing().act, &props.link, use_state_eq(|| None));
    let setter = is_copied.setter();
    use_effect_with(link.clone(), |link| {
        let link = link.clone();
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::copy(&link).await)) });
    });
    let status = match *is_copied {
        None => "Copying the link…",
        Some(true) => "The link is copied.",
        Some(false) => "The browser did not let the page copy the link. Copy it from here.",
    };
    html! {
        <>
            <p role="status"><strong>{status}</strong></p>
            <input class="link" aria-label="Link" readonly=true value={link.clone()} onfocus={select_all} />
            if link.len() > SAFE_LINK_CHARACTERS {
                {file_instead(&act, format!(
                    "This link has {} characters, and some programs cut links above {}.",
                    grouped(link.len()),
                    grouped(SAFE_LINK_CHARACTERS),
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
        ask(Job::QrCode(link.to_string()), move |code| setter.set(Some(code)))
    });
    match &*code {
        None => html! { <p class="hint">{"Drawing the code…"}</p> },
        Some(Err(problems)) => trouble(problems),
        Some(Ok((side, path))) => html! {
            <svg class="qr-code" viewBox={format!("0 0 {side} {side}")} role="img" aria-label="QR code of the link">
                <path d={path.clone()} />
            </svg>
        },
    }
}
