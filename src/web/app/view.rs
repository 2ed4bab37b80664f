//! The frame of the page: header, editor, lab and player.

use super::parts::{EDITOR, EXPERIMENTS, LESSONS, SCRIPT};
use super::{Action, App, Classroom, Editing, Mode};
use crate::lesson::format::Access;
use crate::scenario::arrangement::Change;
use crate::web::classroom::{Opened, code};
use crate::web::header::{Header, PlainHeader};
use crate::web::highlight::HighlightProvider;
use crate::web::lab_bar::LabBar;
use crate::web::part::{self, Absence};
use crate::web::player::Player;
use crate::web::stage::{Divider, Staging};
use crate::web::widgets::segments;
use crate::web::{dialogs, labs, notices};
use std::rc::Rc;
use yew::prelude::*;

/// About what the style sheets give it, in percent.
const USUAL_DRAWER_SHARE: u32 = 35;

pub(super) fn page(app: &App) -> Html {
    let session = &app.session;
    let act = &app.act;
    let controls = app.classroom.controls();
    let editing = Editing {
        typed: Rc::default(),
        latest: app.latest_typing.clone(),
        scenario: app.history.present().clone(),
        epoch: app.epoch,
        part_changes: part::changes(),
        item: session.item,
        act: act.clone(),
        controls,
    };
    let classroom = &app.classroom;
    let is_folded = match classroom.is_guided() {
        true => classroom.is_folded,
        false => !app.shows_editor || classroom.is_presenting || classroom.is_embedded,
    };
    let control = act.reform(Action::Control);
    let sentence = match (&session.picture, &session.refusal) {
        (Some(picture), _) => picture.sentence.clone(),
        (None, Some(_)) => say!("There is nothing to step through."),
        (None, None) => say!("Starting…"),
    };
    // These come first, since drawing them asks for their parts.
    let side = side(app, is_folded);
    let main = main(app);
    // An `Option` would change the number of siblings, and Yew would then build the whole page anew.
    let dialog = app.dialog.as_ref().map(dialogs::view).unwrap_or_default();
    let is_busy = session.is_busy() || part::is_any_on_its_way();
    html! {
        <ContextProvider<Editing> context={editing}>
            <HighlightProvider>
                <div class={classes!("page", is_folded.then_some("folded"), classroom.is_presenting.then_some("presenting"), classroom.is_embedded.then_some("embedded"))}>
                    if classroom.is_embedded || classroom.is_presenting {
                        <PlainHeader is_embedded={classroom.is_embedded} />
                    } else {
                        <Header
                            can_undo={app.history.can_undo() && controls.editor == Access::Free}
                            can_redo={app.history.can_redo() && controls.editor == Access::Free}
                            shows_drawer={!is_folded}
                            has_lesson={classroom.is_guided()}
                            labs={controls.policy}
                        />
                    }
                    {side}
                    <Divider label={say!("Divider of the editor")} between={[".side", "main"].map(String::from)} is_upright=true
                        share={app.drawer_share.unwrap_or(USUAL_DRAWER_SHARE)} change={act.reform(Action::ResizeDrawer)} />
                    if controls.policy != Access::Hidden {
                        <LabBar mode={app.mode} is_locked={controls.policy == Access::Locked} can_present={!classroom.is_embedded && !classroom.is_presenting} />
                    }
                    <main aria-busy={is_busy.to_string()}>{main}</main>
                    if app.mode == Mode::Step && controls.player != Access::Hidden {
                        <Player
                            position={session.position.clone()}
                            is_running={session.is_running()}
                            is_playing={session.is_playing()}
                            speed={session.speed}
                            item={session.item}
                            is_locked={controls.player == Access::Locked}
                            shows_code={session.arrangement.shows_code}
                            toggle_code={act.reform(|_| Action::Arrange(Change::ToggleCode))}
                            {sentence}
                            {control}
                        />
                    }
                </div>
                {notices::view(&app.notices, act.reform(Action::Dismiss), act.reform(|_| Action::Save))}
                {dialog}
                if app.is_dragging {
                    <div class="curtain"><p>{say!("Drop the files to import them")}</p></div>
                }
            </HighlightProvider>
        </ContextProvider<Editing>>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SideTab {
    Lesson,
    Script,
    Editor,
}

/// The drawer, which holds the lesson, the script or the editor. It keeps what was typed while it is shut.
fn side(app: &App, is_folded: bool) -> Html {
    let classroom = &app.classroom;
    let access = app.classroom.controls().editor;
    let has_lesson = classroom.is_guided();
    let first_tab =
        if classroom.challenge.is_some() { say!(const "Challenge") } else { say!(const "Lesson") };
    let has_editor = access != Access::Hidden && (has_lesson || !classroom.is_embedded);
    let has_script = has_editor && app.has_script() && classroom.challenge.is_none();
    let shown = match () {
        () if has_script && app.shows_script => SideTab::Script,
        () if has_editor && (classroom.shows_editor || !has_lesson) => SideTab::Editor,
        () => SideTab::Lesson,
    };
    let tabs = [
        has_lesson.then_some((first_tab, SideTab::Lesson)),
        has_script.then_some((say!(const "Script"), SideTab::Script)),
        has_editor.then_some((say!(const "Editor"), SideTab::Editor)),
    ];
    let tabs: Vec<_> = tabs.into_iter().flatten().collect();
    let act = app.act.clone();
    let choose = Callback::from(move |tab| {
        act.emit(Action::ShowScript(tab == SideTab::Script));
        act.emit(Action::Classroom(Classroom::ShowEditor(tab == SideTab::Editor)));
    });
    let lesson =
        |opened: &Rc<Opened>| LESSONS.get().map_or_else(Absence::view, |part| (part.panel)(opened.clone()));
    let editor = match shown == SideTab::Editor && !is_folded {
        true => EDITOR
            .get()
            .map_or_else(|absence| html! { <div class="editor">{absence.view()}</div> }, |editor| editor()),
        false => EDITOR.if_here().map(|editor| editor()).unwrap_or_default(),
    };
    let failure = app.session.position.failure.clone();
    let is_locked = access == Access::Locked;
    html! {
        <div class="side" style={app.drawer_share.map(|share| format!("--drawer:{share}cqw"))}>
            if tabs.len() > 1 {
                <div class="side-tabs">{segments(say!(const "Sidebar"), &tabs, shown, choose)}</div>
            }
            <div class="lock" hidden={shown != SideTab::Lesson || !has_lesson}>{for classroom.lesson.iter().map(lesson).chain(challenge(app))}</div>
            <fieldset class="lock" role="none" hidden={shown != SideTab::Editor} disabled={is_locked}>{editor}</fieldset>
            if shown == SideTab::Script && !is_folded {
                {SCRIPT.get().map_or_else(Absence::view, |panel| panel(app.session.item.lab, failure))}
            }
        </div>
    }
}

fn challenge(app: &App) -> Option<Html> {
    let source = app.classroom.challenge.clone()?;
    let failure = app.session.position.failure.clone();
    Some(LESSONS.get().map_or_else(Absence::view, |part| (part.challenge)(source, failure)))
}

fn main(app: &App) -> Html {
    match app.experiment_kind() {
        None => lab(app),
        Some(kind) => EXPERIMENTS.get().map_or_else(Absence::view, |part| {
            app.restore_awaited(part);
            (part.view)(app.session.item.lab, kind)
        }),
    }
}

fn lab(app: &App) -> Html {
    let session = &app.session;
    labs::prepare(session.item.lab);
    match (&session.picture, &session.refusal) {
        (Some(picture), _) => {
            let staging = Staging {
                arrangement: session.arrangement.clone(),
                code: session.arrangement.shows_code.then(|| code(&picture.pseudocode)),
                arrange: app.arrange.clone(),
            };
            let step = session.position.status.step;
            html! {
                <ContextProvider<Staging> context={staging}>
                    {labs::panels(picture.clone(), session.selection, step, session.is_running())}
                </ContextProvider<Staging>>
            }
        }
        (None, Some(problems)) => html! {
            <div class="panel empty" role="alert">
                <strong>{say!("{lab} cannot take this scenario", lab = session.item.lab_title)}</strong>
                {for problems.listed().iter().map(|problem| html! { <p>{problem.advice()}<small class="hint">{format!(" ({})", problem.place)}</small></p> })}
            </div>
        },
        (None, None) => html! { <div class="panel empty"><p>{say!("Starting…")}</p></div> },
    }
}
