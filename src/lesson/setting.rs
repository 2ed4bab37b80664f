//! Sets a question: has the labs work out its answer, and writes it up for the page.

use super::answers::Response;
use super::assignment::{self, Assignments};
use super::evaluator::{self, Evaluator, StoppedRun};
use super::format::{Ask, Offer, Question};
use super::givens;
use super::glossary::Glossary;
use super::sheet::{Exercise, Form, Place, letter};
use crate::base::number::{equal, exact, no_more};
use crate::base::problem::Problem;
use crate::base::units::{Units, significant};
use crate::base::words::{all_of, any_of, quoted};
use crate::labs;
use crate::scenario::Cluster;
use crate::scenario::link::Selection;
use crate::schedule::check;

/// A number rounded to three significant digits is off by no more.
const ROUNDING: f64 = 0.005;

pub struct SetQuestion {
    pub exercise: Exercise,
    pub key: AnswerKey,
}

pub enum AnswerKey {
    Number(f64),
    Options(Vec<usize>),
    Points(Vec<usize>),
    Schedule(Box<(Cluster, Assignments)>),
}

impl AnswerKey {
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
                let (cluster, assignments) = &**key;
                let schedule = assignments.schedule(machines.iter().copied().map(Some));
                check(cluster, &schedule).is_empty()
                    && assignments.goals().iter().any(|&goal| schedule.point.covers(goal))
            }
            _ => false,
        }
    }
}

/// What a kind of question adds to the author's words.
struct Posed {
    form: Form,
    key: AnswerKey,
    prompt: String,
    hint: String,
    right_answer: String,
    working: String,
    /// Before and after, where they differ from the run that the author named.
    places: Option<(Place, Place)>,
}

pub fn set(evaluator: &mut Evaluator, question: &Question) -> Result<SetQuestion, Problem> {
    let inside = |problem: Problem| Problem {
        place: say!("question {id}: {place}", id = quoted(&question.id), place = problem.place),
        ..problem
    };
    write_up(evaluator, question).map_err(inside)
}

fn write_up(evaluator: &mut Evaluator, question: &Question) -> Result<SetQuestion, Problem> {
    let shown = evaluator.run(&question.show)?;
    let posed = match &question.ask {
        Ask::NextStep => next_step(&shown)?,
        Ask::Number { answer, by_hand, unit } => number(evaluator, answer, by_hand.as_deref(), unit)?,
        Ask::Option(offers) => options(evaluator, offers)?,
        Ask::Undominated => undominated(evaluator, &question.id, &shown)?,
        Ask::Build { deadline } => {
            build(&shown, deadline.as_ref().map(|formula| evaluator.number(formula)).transpose()?)?
        }
    };
    let then =
        question.then.as_ref().map(|name| evaluator.run(name)).transpose()?.map(|run| run.place.clone());
    let is_given_away = shows_answer(evaluator, question, &shown, &posed.key);
    let (show, after) = match posed.places {
        Some((before, after)) => (before, Some(after)),
        None if is_given_away => (Place { step: 0, ..shown.place.clone() }, Some(shown.place.clone())),
        None => (shown.place.clone(), None),
    };
    let mut glossary = Glossary::default();
    let hint = if question.hint.is_empty() { posed.hint } else { evaluator.fill(&question.hint)? };
    let exercise = Exercise {
        id: question.id.clone(),
        is_prediction: question.prediction,
        show,
        then: then.or(after),
        hides_choices: question.hide_choices || is_given_away || matches!(question.ask, Ask::NextStep),
        text: glossary.prose(&evaluator.fill(&question.text)?),
        givens: givens::tables(&shown.scenario),
        prompt: glossary.prose(format!("{} {}", evaluator.fill(&question.prompt)?, posed.prompt).trim()),
        form: posed.form,
        hint: glossary.prose(&hint),
        right_answer: posed.right_answer,
        explanation: glossary.prose(&format!(
            "{}\n{}",
            posed.working,
            evaluator.fill(&question.explanation)?
        )),
    };
    Ok(SetQuestion { exercise, key: posed.key })
}

/// Whether the run on show has got as far as the answer, as when a teacher shares a run at its end.
fn shows_answer(evaluator: &mut Evaluator, question: &Question, shown: &StoppedRun, key: &AnswerKey) -> bool {
    match (&question.ask, &question.then, key) {
        _ if shown.place.step == 0 => false,
        (Ask::Number { answer, .. }, Some(then), &AnswerKey::Number(right)) => {
            let so_far = answer.replace(&format!("{then}.metrics."), &format!("{}.metrics.", question.show));
            so_far != *answer && evaluator.number(&so_far).is_ok_and(|so_far| equal(so_far, right))
        }
        (_, _, AnswerKey::Schedule(key)) => {
            shown.run.front().iter().any(|found| key.1.goals().iter().any(|&goal| found.covers(goal)))
        }
        _ => false,
    }
}

impl Posed {
    fn new(form: Form, key: AnswerKey, right_answer: String, hint: String) -> Self {
        Self { form, key, prompt: String::new(), hint, right_answer, working: String::new(), places: None }
    }
}

fn next_step(shown: &StoppedRun) -> Result<Posed, Problem> {
    let next = evaluator::to_next_choice(&mut shown.run.fork())?;
    let picture = next.picture(&Selection::default());
    let step = next.status().step;
    let choice = picture.choice.expect("the step was chosen for it");
    let at = |step| Place { step, ..shown.place.clone() };
    let right = choice.options[choice.chosen].clone();
    let hint = say!("Open Code beside the player, and follow it by hand.");
    Ok(Posed {
        prompt: choice.question,
        working: picture.sentence,
        places: Some((at(step - 1), at(step))),
        ..Posed::new(Form::Options(choice.options), AnswerKey::Options(vec![choice.chosen]), right, hint)
    })
}

fn number(
    evaluator: &mut Evaluator,
    answer: &str,
    by_hand: Option<&str>,
    unit: &str,
) -> Result<Posed, Problem> {
    let right = evaluator.number(answer)?;
    let by_hand = by_hand.map(|formula| evaluator.number(formula)).transpose()?;
    if let Some(other) = by_hand.filter(|&other| !equal(other, right)) {
        let cause = say!(
            "it gives {by_hand}, but the answer is {answer}",
            by_hand = exact(other),
            answer = exact(right)
        );
        return Err(Problem::new("by_hand", cause, say!("Correct the formula, or the lists of variables")));
    }
    let written = format!("{} {unit}", significant(right, 5)).trim().into();
    let hint = say!("Check the unit, and step through the run to see where the number comes from.");
    Ok(Posed::new(Form::Number { unit: unit.into() }, AnswerKey::Number(right), written, hint))
}

fn options(evaluator: &mut Evaluator, offers: &[Offer]) -> Result<Posed, Problem> {
    let mut texts = Vec::new();
    let mut right = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        texts.push(evaluator.fill(&offer.text)?);
        if offer
            .right
            .as_ref()
            .map(|formula| evaluator.number(formula))
            .transpose()?
            .is_some_and(|truth| truth != 0.0)
        {
            right.push(index);
        }
    }
    if right.is_empty() || offers.len() < 2 {
        return Err(Problem::new(
            say!("the options"),
            say!("there is no choice with a right answer"),
            say!("Give two or more, and mark one"),
        ));
    }
    let written = any_of(&right.iter().map(|&index| &texts[index]).collect::<Vec<_>>());
    Ok(Posed::new(
        Form::Options(texts),
        AnswerKey::Options(right),
        written,
        say!("Try each option in the lab."),
    ))
}

fn undominated(evaluator: &Evaluator, id: &str, shown: &StoppedRun) -> Result<Posed, Problem> {
    let assignments = Assignments::new(&Cluster::new(shown.scenario.clone()))?;
    let points = assignments.sample(&mut evaluator.random(id));
    let right = assignment::undominated(&points);
    let letters: Vec<String> = right.iter().map(|&index| letter(index).into()).collect();
    let beaten = |index| {
        Some(say!(
            "{better} is no slower and no dearer than {worse}.",
            better = letter(assignment::dominator(&points, index)?),
            worse = letter(index)
        ))
    };
    let working: Vec<String> =
        (0..points.len()).filter_map(beaten).chain([say!("Nothing beats the others.")]).collect();
    let hint = say!(
        "For each point, look for another that is neither to its right nor above it. If there is one, it is dominated."
    );
    Ok(Posed {
        prompt: say!("Mark every undominated point."),
        working: working.join(" "),
        ..Posed::new(
            Form::Points { currency: assignments.currency, points },
            AnswerKey::Points(right),
            all_of(&letters),
            hint,
        )
    })
}

fn build(shown: &StoppedRun, deadline: Option<f64>) -> Result<Posed, Problem> {
    let cluster = Cluster::new(shown.scenario.clone());
    let assignments = Assignments::new(&cluster)?;
    let mut search =
        labs::start(shown.scenario.clone(), Some("plan"), Some("best")).map_err(evaluator::first)?;
    evaluator::advance(search.as_mut(), |_| false)?;
    let schedules = search.schedules();
    let assignments = Assignments {
        front: schedules.iter().map(|schedule| schedule.point).collect(),
        deadline,
        ..assignments
    };
    let goal = assignments.goals().get(assignments.goals().len() / 2);
    let Some(model) = schedules.iter().find(|schedule| Some(&schedule.point) == goal) else {
        return Err(Problem::new(say!("the deadline"), say!("no schedule meets it"), say!("Make it later")));
    };
    let units =
        Units::telling_apart(&assignments.currency, assignments.front.iter().map(|point| point.pair()));
    let mut runs = model.runs.clone();
    runs.sort_by_key(|run| run.task);
    let placed: Vec<String> = runs
        .iter()
        .map(|run| {
            say!(
                "{task} on {machine}",
                task = cluster.task_name(run.task),
                machine = cluster.machine_name(run.machine)
            )
        })
        .collect();
    let prompt = match deadline {
        Some(seconds) => {
            say!(
                "Build the cheapest schedule that finishes within {seconds} s.",
                seconds = significant(seconds, 6)
            )
        }
        None => say!("Build a schedule that lies on the Pareto front."),
    };
    let working = say!("That gives {point}.", point = units.pair(model.point.makespan, model.point.cost));
    let hint = say!(
        "Move one task at a time, and watch your point. To save time, unload the machine that finishes last."
    );
    let form = Form::Build(assignments.clone());
    let key = AnswerKey::Schedule(Box::new((cluster, assignments)));
    Ok(Posed {
        prompt,
        working,
        ..Posed::new(form, key, say!("for example, {placements}", placements = all_of(&placed)), hint)
    })
}
