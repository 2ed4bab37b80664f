//! The open challenge: its story, the script, and the scores.

use super::attempts;
use super::jobs::{ask, grade};
use super::scores::{self, Column, stars};
use crate::base::problem::Problems;
use crate::challenge::{Brief, ChallengeRequest, Grade, Seeds, Source};
use crate::labs::menu;
use crate::scenario::Scenario;
use crate::schedule::Better;
use crate::script::{self, Failure};
use crate::web::app::{Action, Classroom, use_editing};
use crate::web::browser;
use crate::web::classroom::trouble;
use crate::web::dialogs::LinkBox;
use crate::web::script::ScriptPanel;
use crate::web::widgets::{focus, icon_button, segments, single_click};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use yew::prelude::*;

/// The picture comes first.
const SCORING_DELAY_MS: u32 = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub source: Source,
    pub failure: Option<Failure>,
}

#[component]
pub fn ChallengePanel(Props { source, failure }: &Props) -> Html {
    let act = use_editing().act;
    let brief = use_state(|| None::<Result<Rc<Brief>, Problems>>);
    let shows_link = use_state_eq(|| false);
    let heading = use_node_ref();
    let setter = brief.setter();
    use_effect_with((source.clone(), heading.clone()), |(source, heading)| {
        focus(heading);
        ask(
            |reply| ChallengeRequest::Open(source.clone(), reply),
            move |it| setter.set(Some(it.map(Rc::new))),
        );
    });
    let (title, body) = match &*brief {
        None => (say!("Challenge"), html! { <p class="empty">{say!("Loading the challenge…")}</p> }),
        Some(Err(problems)) => (say!("The challenge could not be opened"), trouble(problems)),
        Some(Ok(brief)) => {
            (brief.title.clone(), html! { <Work brief={brief.clone()} failure={failure.clone()} /> })
        }
    };
    let link = shows_link.then(|| source.fragment().ok()).flatten().map(|it| browser::address_with(&it));
    let toggle = {
        let shows_link = shows_link.clone();
        move |_| shows_link.set(!*shows_link)
    };
    html! {
        <section class="challenge" aria-label={say!("Challenge")}>
            <div class="challenge-head">
                <h2 ref={heading} tabindex="-1">{title}</h2>
                <button class="small quiet" aria-expanded={shows_link.to_string()} onclick={toggle}>{say!("Its link")}</button>
                {icon_button("close", say!("Leave the challenge"), act.reform(|_| Action::Classroom(Classroom::Leave)))}
            </div>
            if let Some(link) = link {
                <div class="challenge-part"><LinkBox {link} /></div>
            }
            {body}
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct WorkProps {
    brief: Rc<Brief>,
    failure: Option<Failure>,
}

/// A script, the seeds that it ran on, and what came of it.
type Graded = Option<(String, Seeds, Result<Grade, Problems>)>;

#[component]
fn Work(WorkProps { brief, failure }: &WorkProps) -> Html {
    let editing = use_editing();
    let shown = use_state(Graded::default);
    let counted = use_state(Graded::default);
    let is_counting = use_state_eq(|| false);
    let is_saved = use_state_eq(|| true);
    let open_case = editing.act.reform({
        let brief = brief.clone();
        move |index| case_action(&brief, index)
    });
    use_effect_with((), {
        let open_case = open_case.clone();
        move |()| open_case.emit(0)
    });

    // Undo, or another lab, can put something else on the screen. Its script is not this challenge's.
    let is_open = |(_, case): &(u32, Scenario)| case.name == editing.scenario.name;
    let case = brief.cases.iter().position(is_open).filter(|_| editing.item.lab == brief.lab);
    let script = editing.scenario.script(&brief.lab).to_owned();
    let seed = case.map(|index| Seeds::only(brief.cases[index].0));
    use_effect_with((seed, script.clone()), {
        let (brief, shown, is_saved) = (brief.clone(), shown.setter(), is_saved.setter());
        move |(seed, script): &(Option<Seeds>, String)| {
            let timer = seed.map(|seed| {
                is_saved.set(keep(&brief, script));
                let script = script.clone();
                Timeout::new(SCORING_DELAY_MS, move || {
                    let sent = script.clone();
                    let then = Callback::from(move |grade| shown.set(Some((script.clone(), seed, grade))));
                    grade(brief.source.clone(), sent, seed, then);
                })
            });
            move || drop(timer)
        }
    });
    let count = {
        let (brief, script) = (brief.clone(), script.clone());
        let (counted, is_counting, is_saved) = (counted.setter(), is_counting.clone(), is_saved.setter());
        let set_counting = is_counting.setter();
        let then = Callback::from({
            let (brief, script) = (brief.clone(), script.clone());
            move |grade: Result<Grade, Problems>| {
                if let Ok(grade) = &grade {
                    is_saved.set(attempts::change(&brief.source, &brief.title, &mut |it| {
                        it.note(&script, grade)
                    }));
                }
                counted.set(Some((script.clone(), Seeds::COUNTED, grade)));
                set_counting.set(false);
            }
        });
        move |()| {
            if !*is_counting {
                is_counting.set(true);
                grade(brief.source.clone(), script.clone(), Seeds::COUNTED, then.clone());
            }
        }
    };

    let Some((index, seed)) = case.zip(seed) else {
        return html! {
            <div class="challenge-part">
                <p>{say!("The lab shows something other than this challenge.")}</p>
                <button class="primary" onclick={open_case.reform(|_| 0)}>{say!("Back to the challenge")}</button>
            </div>
        };
    };
    let cases: Vec<(String, usize)> =
        (0..brief.cases.len()).map(|index| (say!("Case {number}", number = index + 1), index)).collect();
    let original = &brief.cases[index].1;
    let is_changed =
        original.tasks != editing.scenario.tasks || original.machines != editing.scenario.machines;
    let hidden = say!("{count} hidden case" | "{count} hidden cases", count = Seeds::COUNTED.count());
    let columns =
        [column(say!("This case"), &shown, &script, seed), column(hidden, &counted, &script, Seeds::COUNTED)];
    // The editor tells of a mistake in the case that is on screen.
    let mistake =
        [(&counted, true), (&shown, failure.is_none())].into_iter().find_map(|(graded, is_untold)| {
            let (_, _, result) = graded.as_ref().filter(|(graded, ..)| is_untold && *graded == script)?;
            result.clone().and_then(|grade| Ok(grade.score?)).err()
        });
    let best = attempts::of(&brief.source).and_then(|attempt| attempt.best);
    let aim = match brief.better {
        Better::Higher => say!("Higher is better."),
        _ => say!("Lower is better."),
    };
    let bring_back = |script: String| -> Callback<MouseEvent> {
        let lab = brief.lab.clone();
        editing.on(move |scenario| scenario.set_script(&lab, script.clone()))
    };
    html! {
        <>
            <div class="challenge-part">
                if !brief.story.is_empty() { <p>{&brief.story}</p> }
                <div class="buttons">
                    {segments(say!("Cases"), &cases, index, open_case)}
                    <a href="manual/script.html" target="_blank">{say!("What a script sees")}</a>
                </div>
                if is_changed {
                    <p class="caution">{say!("You have changed this case. The scores are those of the original.")}</p>
                }
            </div>
            <ScriptPanel failure={failure.clone()} is_plain=true />
            <div class="challenge-part">
                {scores::table(&brief.goal, columns)}
                {mistake.as_ref().map(trouble)}
                <div class="buttons">
                    <button class="primary" aria-disabled={is_counting.to_string()} onclick={single_click(count.into())}>
                        {if *is_counting { say!("Running…") } else { say!("Run the hidden cases") }}
                    </button>
                    <span role="status">{match &best {
                        Some(best) => html! { <>{say!("Your best")}{stars(best.marks)}</> },
                        None => html! { <span class="hint">{aim}</span> },
                    }}</span>
                    if let Some(best) = best.filter(|best| best.script != script) {
                        <button class="small quiet" title={say!("Your best script is the one that you hand in")} onclick={bring_back(best.script)}>{say!("Bring it back")}</button>
                    }
                </div>
                if !*is_saved {
                    <p class="caution" role="alert">{say!("This browser does not store your script. Export your answers before you close the page.")}</p>
                }
            </div>
        </>
    }
}

/// The case, with the script as it was last typed.
fn case_action(brief: &Brief, index: usize) -> Action {
    let typed = attempts::of(&brief.source).map(|attempt| attempt.script).filter(|script| !script.is_empty());
    let mut scenario = brief.cases[index].1.clone();
    scenario.set_script(&brief.lab, typed.unwrap_or_else(|| brief.template.clone()));
    let item = menu::with_script(&brief.lab).find(|item| item.policy == script::POLICY);
    Action::Classroom(Classroom::Case(scenario.into(), item.expect("every lab runs scripts")))
}

/// The template is not the student's work, and is not handed in.
fn keep(brief: &Brief, script: &str) -> bool {
    let own = if script == brief.template { "" } else { script };
    attempts::change(&brief.source, &brief.title, &mut |attempt| attempt.script = own.into())
}

fn column<'a>(heading: String, graded: &'a Graded, script: &str, seeds: Seeds) -> Column<'a> {
    let graded = graded.as_ref().filter(|(_, own, _)| *own == seeds);
    Column {
        heading,
        grade: graded.and_then(|(_, _, grade)| grade.as_ref().ok()),
        is_current: graded.is_some_and(|(own, ..)| own == script),
    }
}
