//! The frame of the page: header, editor, lab and player.

use super::{Action, App, Editing};
use crate::labs::LabPicture;
use crate::web::editor::Editor;
use crate::web::header::Header;
use crate::web::highlight::HighlightProvider;
use crate::web::plan::PlanLab;
use crate::web::player::Player;
use crate::web::{dialogs, notices};
use yew::prelude::*;

pub fn page(app: &App) -> Html {
    let (session, act) = (&app.session, &app.act);
    let editing = Editing { scenario: app.history.present().clone(), epoch: app.epoch, act: act.clone() };
    let control = act.reform(Action::Control);
    let sentence = match (&session.picture, &session.refusal) {
        (Some(picture), _) => picture.sentence.clone(),
        (None, Some(_)) => "There is no search to step through.".into(),
        (None, None) => "Starting the search…".into(),
    };
    html! {
        <ContextProvider<Editing> context={editing}>
            <HighlightProvider>
                <div class={classes!("page", (!app.shows_sidebar).then_some("folded"))}>
                    <Header
                        lab={session.item.lab_title}
                        can_undo={app.history.can_undo()}
                        can_redo={app.history.can_redo()}
                        shows_sidebar={app.shows_sidebar}
                    />
                    <main aria-busy={session.is_busy().to_string()}>{lab(app)}</main>
                    <Player
                        position={session.position.clone()}
                        is_running={session.is_running()}
                        speed={session.speed}
                        {sentence}
                        {control}
                    />
                    <Editor />
                </div>
                {notices::view(&app.notices, act)}
                {app.dialog.as_ref().map(dialogs::view)}
                if let Some(name) = &app.reading {
                    <div class="curtain" role="status"><p>{format!("Reading {name}…")}</p></div>
                } else if app.is_dragging {
                    <div class="curtain"><p>{"Drop a scenario or a workload log"}</p></div>
                }
            </HighlightProvider>
        </ContextProvider<Editing>>
    }
}

fn lab(app: &App) -> Html {
    let session = &app.session;
    match (&session.picture, &session.refusal) {
        (Some(picture), _) => match &picture.lab {
            LabPicture::Plan(plan) => html! {
                <PlanLab plan={plan.clone()} picture={picture.clone()} selection={session.selection} step={session.position.status.step} />
            },
        },
        (None, Some(problems)) => html! {
            <div class="panel empty" role="alert">
                <strong>{format!("{} cannot take this scenario", session.item.lab_title)}</strong>
                {for problems.listed().iter().map(|problem| html! { <p>{problem.advice()}</p> })}
            </div>
        },
        (None, None) => html! { <div class="panel empty"><p>{"Starting the search…"}</p></div> },
    }
}
