//! The frame of the page: header, editor, lab and player.

use super::{Action, App, Editing, Mode};
use crate::labs::LabPicture;
use crate::web::admit::AdmitLab;
use crate::web::colocate::ColocateLab;
use crate::web::editor::Editor;
use crate::web::experiments::{Compare, Sweep};
use crate::web::header::Header;
use crate::web::highlight::HighlightProvider;
use crate::web::lab_bar::LabBar;
use crate::web::place::PlaceLab;
use crate::web::plan::PlanLab;
use crate::web::player::Player;
use crate::web::queue::QueueLab;
use crate::web::{dialogs, notices};
use yew::prelude::*;

pub fn page(app: &App) -> Html {
    let (session, act) = (&app.session, &app.act);
    let editing = Editing {
        scenario: app.history.present().clone(),
        epoch: app.epoch,
        item: session.item,
        act: act.clone(),
    };
    let control = act.reform(Action::Control);
    let sentence = match (&session.picture, &session.refusal) {
        (Some(picture), _) => picture.sentence.clone(),
        (None, Some(_)) => "There is nothing to step through.".into(),
        (None, None) => "Starting…".into(),
    };
    html! {
        <ContextProvider<Editing> context={editing}>
            <HighlightProvider>
                <div class={classes!("page", (!app.shows_sidebar).then_some("folded"))}>
                    <Header
                        can_undo={app.history.can_undo()}
                        can_redo={app.history.can_redo()}
                        shows_sidebar={app.shows_sidebar}
                    />
                    <LabBar mode={app.mode} />
                    <main aria-busy={session.is_busy().to_string()}>{main(app)}</main>
                    if app.mode == Mode::Step {
                        <Player
                            position={session.position.clone()}
                            is_running={session.is_running()}
                            speed={session.speed}
                            item={session.item}
                            {sentence}
                            {control}
                        />
                    }
                    <Editor />
                </div>
                {notices::view(&app.notices, act)}
                {app.dialog.as_ref().map(dialogs::view)}
                if app.is_dragging {
                    <div class="curtain"><p>{"Drop the files to import them"}</p></div>
                }
            </HighlightProvider>
        </ContextProvider<Editing>>
    }
}

fn main(app: &App) -> Html {
    let lab_name = app.session.item.lab;
    match app.mode {
        Mode::Step => lab(app),
        Mode::Compare => html! { <Compare key={lab_name} /> },
        Mode::Sweep => html! { <Sweep key={lab_name} /> },
    }
}

fn lab(app: &App) -> Html {
    let session = &app.session;
    match (&session.picture, &session.refusal) {
        (Some(picture), _) => {
            let (picture, selection, step) =
                (picture.clone(), session.selection, session.position.status.step);
            match picture.lab.clone() {
                LabPicture::Plan(own) => html! { <PlanLab {own} {picture} {selection} {step} /> },
                LabPicture::Place(own) => html! { <PlaceLab {own} {picture} {selection} {step} /> },
                LabPicture::Queue(own) => html! { <QueueLab {own} {picture} {selection} {step} /> },
                LabPicture::Colocate(own) => html! { <ColocateLab {own} {picture} {selection} {step} /> },
                LabPicture::Admit(own) => html! { <AdmitLab {own} {picture} {selection} {step} /> },
            }
        }
        (None, Some(problems)) => html! {
            <div class="panel empty" role="alert">
                <strong>{format!("{} cannot take this scenario", session.item.lab_title)}</strong>
                {for problems.listed().iter().map(|problem| html! { <p>{problem.advice()}</p> })}
            </div>
        },
        (None, None) => html! { <div class="panel empty"><p>{"Starting…"}</p></div> },
    }
}
