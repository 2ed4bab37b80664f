//! The buttons that every panel has: its part of the manual, the stage, and the whole window.

use crate::base::wording::Wording;
use crate::scenario::arrangement::Change;
use crate::web::widgets::{focus, icon};
use yew::prelude::*;

/// What a panel's buttons know of its place.
#[derive(Clone, PartialEq)]
pub(super) struct Seat {
    pub name: &'static str,
    pub title: Wording,
    pub manual: &'static str,
    pub has_stage: bool,
    pub is_maximised: bool,
    pub arrange: Callback<Change>,
}

/// Belongs in a `section.panel`, after its tools. Outside a `Stage` it draws nothing.
#[component]
pub fn PanelButtons() -> Html {
    let seat = use_context::<Seat>();
    let maximiser = use_node_ref();
    let Some(Seat { name, title, manual, has_stage, is_maximised, arrange }) = seat else {
        return Html::default();
    };
    let take_stage = {
        let maximiser = maximiser.clone();
        // The button that was pressed is about to go.
        arrange.reform(move |_| {
            focus(&maximiser);
            Change::Stage(name.into())
        })
    };
    let (sign, label, hint) = if is_maximised {
        ("restore", say!("Restore the panels"), say!("Bring the other panels back (Escape)"))
    } else {
        ("maximise", say!("Maximise {title}", title), say!("Fill the window (M)"))
    };
    html! {
        <div class="panel-buttons">
            <a class="icon-button" href={format!("manual/{}", manual.replacen('#', ".html#", 1))} target="_blank"
                aria-label={say!("{title} in the manual", title)} title={say!("What this shows, in the manual")}>{icon("help")}</a>
            if !has_stage {
                <button class="icon-button take-stage" aria-label={say!("Put {title} on the stage", title)}
                    title={say!("Take the stage (T)")} onclick={take_stage}>{icon("stage")}</button>
            }
            <button class="icon-button" ref={maximiser} aria-label={label} title={hint}
                onclick={arrange.reform(move |_| Change::Maximise((!is_maximised).then(|| name.into())))}>{icon(sign)}</button>
        </div>
    }
}
