//! Sets a question: has the labs work out its answer, and writes it up for the page.

use super::answers::Response;
use super::board::{self, Board};
use super::facts::{self, Facts, Stopped};
use super::format::{Ask, Offer, Question};
use super::givens;
use super::glossary::Glossary;
use super::sheet::{Exercise, Form, Place, letter};
use crate::base::number::{equal, exact, no_more};
use crate::base::problem::Problem;
use crate::base::units::{Units, significant};
use crate::base::words::{joined, quoted};
use crate::labs;
use crate::scenario::Cluster;
use crate::scenario::link::Selection;
use crate::schedule::check;

/// A number rounded to three significant digits is off by no more.
const ROUNDING: f64 = 0.005;

pub struct Set {
    pub exercise: Exercise,
    pub key: Key,
}

pub enum Key {
    Number(f64),
    Options(Vec<usize>),
    Points(Vec<usize>),
    Schedule(Box<(Cluster, Board)>),
}

impl Key {
    pub fn accepts(&self, response: &Response) -> bool {
        match (self, response) {
            // A count must be exact.
            (&Self::Number(right), &Response::Number(given))
                if right.fract() == 0.0 && right.abs() < 1000.0 =>
            {
                equal(right, given)
            }
            (Self::Number(right), Response::Number(given)) => {
                no_more((right - given).abs(), ROUNDING * right.abs())
            }
            (Self::Options(right), Response::Option(given)) => right.contains(given),
            (Self::Points(right), Response::Points(given)) => {
                right.iter().all(|point| given.contains(point))
                    && given.iter().all(|point| right.contains(point))
            }
            (Self::Schedule(key), Response::Machines(machines)) => {
                let (cluster, board) = &**key;
                let schedule = board.schedule(machines.iter().copied().map(Some));
                check(cluster, &schedule).is_empty()
                    && board.goals().iter().any(|&goal| schedule.point.covers(goal))
            }
            _ => false,
        }
    }
}

/// What a kind of question adds to the author's words.
struct Posed {
    form: Form,
    key: Key,
    prompt: String,
    hint: &'static str,
    right_answer: String,
    working: String,
    /// Before and after, where they differ from the run that the author named.
    places: Option<(Place, Place)>,
}

pub fn set(facts: &mut Facts, question: &Question) -> Result<Set, Problem> {
    let inside = |problem: Problem| Problem {
        place: format!("question {}: {}", quoted(&question.id), problem.place),
        ..problem
    };
    write_up(facts, question).map_err(inside)
}

fn write_up(facts: &mut Facts, question: &Question) -> Result<Set, Problem> {
    let shown = facts.run(&question.show)?;
    let posed = match &question.ask {
        Ask::NextStep => next_step(&shown)?,
        Ask::Number { answer, by_hand, unit } => number(facts, answer, by_hand.as_deref(), unit)?,
        Ask::Option(offers) => options(facts, offers)?,
        Ask::Undominated => undominated(facts, &question.id, &shown)?,
        Ask::Build { deadline } => {
            build(&shown, deadline.as_ref().map(|formula| facts.number(formula)).transpose()?)?
        }
    };
    let then = question.then.as_ref().map(|name| facts.run(name)).transpose()?.map(|run| run.place.clone());
    let is_given_away = shows_answer(facts, question, &shown, &posed.key);
    let (show, after) = match posed.places {
        Some((before, after)) => (before, Some(after)),
        None if is_given_away => (Place { step: 0, ..shown.place.clone() }, Some(shown.place.clone())),
        None => (shown.place.clone(), None),
    };
    let mut glossary = Glossary::default();
    let hint = if question.hint.is_empty() { posed.hint.into() } else { facts.fill(&question.hint)? };
    let exercise = Exercise {
        id: question.id.clone(),
        is_prediction: question.prediction,
        show,
        then: then.or(after),
        hides_choices: question.hide_choices || is_given_away || matches!(question.ask, Ask::NextStep),
        text: glossary.prose(&facts.fill(&question.text)?),
        givens: givens::tables(&shown.scenario),
        prompt: glossary.prose(format!("{} {}", facts.fill(&question.prompt)?, posed.prompt).trim()),
        form: posed.form,
        hint: glossary.prose(&hint),
        right_answer: posed.right_answer,
        explanation: glossary.prose(&format!("{}\n{}", posed.working, facts.fill(&question.explanation)?)),
    };
    Ok(Set { exercise, key: posed.key })
}

/// Whether the run on show has got as far as the answer, as when a teacher shares a run at its end.
fn shows_answer(facts: &mut Facts, question: &Question, shown: &Stopped, key: &Key) -> bool {
    match (&question.ask, &question.then, key) {
        _ if shown.place.step == 0 => false,
        (Ask::Number { answer, .. }, Some(then), &Key::Number(right)) => {
            let so_far = answer.replace(&format!("{then}.metrics."), &format!("{}.metrics.", question.show));
            so_far != *answer && facts.number(&so_far).is_ok_and(|so_far| equal(so_far, right))
        }
        (_, _, Key::Schedule(key)) => {
            shown.run.front().iter().any(|found| key.1.goals().iter().any(|&goal| found.covers(goal)))
        }
        _ => false,
    }
}

impl Posed {
    fn new(form: Form, key: Key, right_answer: String, hint: &'static str) -> Self {
        Self { form, key, prompt: String::new(), hint, right_answer, working: String::new(), places: None }
    }
}

fn next_step(shown: &Stopped) -> Result<Posed, Problem> {
    let next = facts::to_next_choice(&mut shown.run.fork())?;
    let (picture, step) = (next.picture(&Selection::default()), next.status().step);
    let choice = picture.choice.expect("the step was chosen for it");
    let at = |step| Place { step, ..shown.place.clone() };
    let (right, hint) =
        (choice.options[choice.chosen].clone(), "Open Code beside the player, and follow it by hand.");
    Ok(Posed {
        prompt: choice.question,
        working: picture.sentence,
        places: Some((at(step - 1), at(step))),
        ..Posed::new(Form::Options(choice.options), Key::Options(vec![choice.chosen]), right, hint)
    })
}

fn number(facts: &mut Facts, answer: &str, by_hand: Option<&str>, unit: &str) -> Result<Posed, Problem> {
    let right = facts.number(answer)?;
    let by_hand = by_hand.map(|formula| facts.number(formula)).transpose()?;
    if let Some(other) = by_hand.filter(|&other| !equal(other, right)) {
        let cause = format!("it gives {}, but the answer is {}", exact(other), exact(right));
        return Err(Problem::new("by_hand", cause, "Correct the formula, or the lists of variables"));
    }
    let written = format!("{} {unit}", significant(right, 5)).trim().into();
    let hint = "Check the unit, and step through the run to see where the number comes from.";
    Ok(Posed::new(Form::Number { unit: unit.into() }, Key::Number(right), written, hint))
}

fn options(facts: &mut Facts, offers: &[Offer]) -> Result<Posed, Problem> {
    let (mut texts, mut right) = (Vec::new(), Vec::new());
    for (index, offer) in offers.iter().enumerate() {
        texts.push(facts.fill(&offer.text)?);
        if offer
            .right
            .as_ref()
            .map(|formula| facts.number(formula))
            .transpose()?
            .is_some_and(|truth| truth != 0.0)
        {
            right.push(index);
        }
    }
    if right.is_empty() || offers.len() < 2 {
        return Err(Problem::new(
            "the options",
            "there is no choice with a right answer",
            "Give two or more, and mark one",
        ));
    }
    let written = joined(&right.iter().map(|&index| texts[index].clone()).collect::<Vec<_>>(), "or");
    Ok(Posed::new(Form::Options(texts), Key::Options(right), written, "Try each option in the lab."))
}

fn undominated(facts: &Facts, id: &str, shown: &Stopped) -> Result<Posed, Problem> {
    let board = Board::new(&Cluster::new(shown.scenario.clone()))?;
    let points = board.sample(&mut facts.dice(id));
    let right = board::undominated(&points);
    let letters: Vec<String> = right.iter().map(|&index| letter(index).into()).collect();
    let beaten = |index| {
        Some(format!(
            "{} is no slower and no dearer than {}.",
            letter(board::beater(&points, index)?),
            letter(index)
        ))
    };
    let working: Vec<String> =
        (0..points.len()).filter_map(beaten).chain(["Nothing beats the others.".into()]).collect();
    let hint = "For each point, look for another that is neither to its right nor above it. If there is one, it is dominated.";
    Ok(Posed {
        prompt: "Mark every undominated point.".into(),
        working: working.join(" "),
        ..Posed::new(
            Form::Points { currency: board.currency, points },
            Key::Points(right),
            joined(&letters, "and"),
            hint,
        )
    })
}

fn build(shown: &Stopped, deadline: Option<f64>) -> Result<Posed, Problem> {
    let cluster = Cluster::new(shown.scenario.clone());
    let board = Board::new(&cluster)?;
    let mut search = labs::start(shown.scenario.clone(), Some("plan"), Some("best")).map_err(facts::first)?;
    facts::advance(search.as_mut(), |_| false)?;
    let schedules = search.schedules();
    let board = Board { front: schedules.iter().map(|schedule| schedule.point).collect(), deadline, ..board };
    let goal = board.goals().get(board.goals().len() / 2);
    let Some(model) = schedules.iter().find(|schedule| Some(&schedule.point) == goal) else {
        return Err(Problem::new("the deadline", "no schedule meets it", "Make it later"));
    };
    let units = Units::telling_apart(&board.currency, board.front.iter().map(|point| point.pair()));
    let mut runs = model.runs.clone();
    runs.sort_by_key(|run| run.task);
    let placed: Vec<String> = runs
        .iter()
        .map(|run| format!("{} on {}", cluster.task_name(run.task), cluster.machine_name(run.machine)))
        .collect();
    let prompt = match deadline {
        Some(seconds) => {
            format!("Build the cheapest schedule that finishes within {} s.", significant(seconds, 6))
        }
        None => "Build a schedule that lies on the Pareto front.".into(),
    };
    let working = format!("That gives {}.", units.pair(model.point.makespan, model.point.cost));
    let hint =
        "Move one task at a time, and watch your point. To save time, unload the machine that finishes last.";
    let (form, key) = (Form::Build(board.clone()), Key::Schedule(Box::new((cluster, board))));
    Ok(Posed {
        prompt,
        working,
        ..Posed::new(form, key, format!("for example, {}", joined(&placed, "and")), hint)
    })
}
