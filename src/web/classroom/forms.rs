//! The controls with which each kind of question is answered.

use super::plot::Plot;
use super::schedule_builder::ScheduleBuilder;
use super::timeline_form::TimelineForm;
use super::{paper, table_form};
use crate::base::number::{self, written};
use crate::base::units::Units;
use crate::lesson::answers::{Response, is_close, readings};
use crate::lesson::sheet::{Form, letter};
use crate::lesson::table::Table;
use crate::lesson::timeline::Drawing;
use crate::schedule::Point;
use crate::web::charts::text;
use crate::web::widgets::decimal_mark;
use crate::web::widgets::input_value;
use yew::prelude::*;

/// An answer that is being made.
#[derive(Clone, Default, PartialEq)]
pub(super) struct AnswerInput {
    typed: String,
    picked: Vec<usize>,
    placed: Vec<Option<usize>>,
    cells: Vec<String>,
    drawing: Drawing,
}

impl AnswerInput {
    pub fn new(form: &Form, last: Option<&Response>) -> Self {
        let mut draft = Self::default();
        match last.cloned() {
            Some(Response::Number(number)) => draft.typed = written(number),
            Some(Response::Option(option)) => draft.picked = vec![option],
            Some(Response::Points(points)) => draft.picked = points,
            Some(Response::Machines(machines)) => draft.placed = machines.into_iter().map(Some).collect(),
            Some(Response::Cells(numbers)) => draft.cells = numbers.into_iter().map(written).collect(),
            Some(Response::Bars(_)) | None => {}
        }
        if let Form::Table(table) = form {
            draft.cells.resize(table.right.len(), String::new());
        }
        if let Form::Timeline(timeline) = form {
            let saved = if let Some(Response::Bars(bars)) = last { timeline.draw(bars) } else { None };
            draft.drawing = saved.unwrap_or_else(|| timeline.beginning());
        }
        if let Form::Build(assignments) = form {
            draft.placed.resize(assignments.tasks.len(), None);
            draft
                .placed
                .iter_mut()
                .for_each(|placed| *placed = placed.filter(|&machine| machine < assignments.machines.len()));
        }
        draft
    }

    /// The one or more things that it can mean, or what it still lacks.
    pub(super) fn readings(&self, form: &Form) -> Result<Vec<Response>, String> {
        let response = match form {
            Form::Number { .. } if self.typed.trim().is_empty() => Err(say!("Enter a number first.")),
            Form::Number { unit } => {
                let numbers =
                    readings(&self.typed, unit, decimal_mark()).map_err(|problem| problem.advice())?;
                return Ok(numbers.into_iter().map(Response::Number).collect());
            }
            Form::Options(_) => {
                self.picked.first().copied().map(Response::Option).ok_or(say!("Choose an option first."))
            }
            Form::Points { .. } if self.picked.is_empty() => Err(say!("Mark at least one point first.")),
            Form::Points { .. } => Ok(Response::Points(self.picked.clone())),
            Form::Build(_) => {
                let machines: Option<_> = self.placed.iter().copied().collect();
                machines.map(Response::Machines).ok_or(say!("Place every task first."))
            }
            Form::Table(table) => {
                let numbers = (0..table.right.len()).map(|cell| self.cell(table, cell));
                numbers.collect::<Result<_, _>>().map(Response::Cells)
            }
            Form::Timeline(timeline) => {
                match timeline
                    .right
                    .iter()
                    .filter(|bar| self.drawing.length(bar.task) == 0)
                    .map(|bar| bar.task)
                    .min()
                {
                    Some(task) => Err(say!("Draw {task} first.", task = timeline.tasks[task].tag.name)),
                    None => Ok(Response::Bars(self.drawing.bars())),
                }
            }
        };
        Ok(vec![response?])
    }

    /// Of the one or two things that it can mean, the right one or else the first.
    fn cell(&self, table: &Table, cell: usize) -> Result<f64, String> {
        if self.cells[cell].trim().is_empty() {
            return Err(say!("Fill in every cell first."));
        }
        let numbers = readings(&self.cells[cell], "", decimal_mark()).map_err(|problem| {
            say!("{cell}. {problem}", cell = table_form::label(table, cell), problem = problem.advice())
        })?;
        Ok(numbers.iter().copied().find(|&number| is_close(table.right[cell], number)).unwrap_or(numbers[0]))
    }
}

/// Says how a number is read wherever its writer could mean something else.
fn how_it_is_read(typed: &str, unit: &str) -> String {
    match readings(typed, unit, decimal_mark()).as_deref() {
        Ok(&[first, second]) => {
            say!(
                "This can mean {first} or {second}. Both are tried.",
                first = written(first),
                second = written(second)
            )
        }
        Ok(&[only]) if written(only) != typed.trim() && number::parse(typed) != Some(only) => {
            say!("Read as {number}.", number = written(only))
        }
        _ => say!("If you round, keep three significant digits."),
    }
}

fn changing<T>(
    draft: &UseStateHandle<AnswerInput>,
    change: impl Fn(&mut AnswerInput, T) + 'static,
) -> Callback<T> {
    let draft = draft.clone();
    Callback::from(move |input| {
        let mut changed = AnswerInput::clone(&draft);
        change(&mut changed, input);
        draft.set(changed);
    })
}

/// Whether the form itself does, once the question is over.
pub(super) fn shows_the_answer(form: &Form) -> bool {
    matches!(form, Form::Table(_) | Form::Timeline(_))
}

/// For a wrong answer that may be partly right.
pub(super) fn how_far_off(form: &Form, response: &Response) -> Option<String> {
    match (form, response) {
        (Form::Table(table), Response::Cells(numbers)) => Some(say!(
            "The cell marked ✕ is wrong." | "The {count} cells marked ✕ are wrong.",
            count = table.wrong_count(numbers)
        )),
        (Form::Timeline(timeline), Response::Bars(bars)) => Some(say!(
            "Your timeline first goes wrong at {seconds} s.",
            seconds = paper::time(timeline, timeline.squares_alike(bars, &timeline.right))
        )),
        _ => None,
    }
}

pub(super) fn view(
    form: &Form,
    draft: &UseStateHandle<AnswerInput>,
    last: Option<&Response>,
    is_over: bool,
) -> Html {
    match form {
        Form::Table(table) => {
            let mark = |cell: usize| {
                let Some(Response::Cells(numbers)) = last else { return None };
                let typed = readings(&draft.cells[cell], "", decimal_mark()).ok()?;
                typed.contains(numbers.get(cell)?).then(|| table.is_right(cell, numbers))
            };
            let marks: Vec<_> = (0..table.right.len()).map(mark).collect();
            let write = changing(draft, |draft, (cell, typed): (usize, String)| draft.cells[cell] = typed);
            table_form::view(table, &draft.cells, &marks, is_over, write)
        }
        Form::Timeline(timeline) => {
            let change = changing(draft, |draft, drawing: Drawing| draft.drawing = drawing);
            html! { <TimelineForm timeline={timeline.clone()} drawing={draft.drawing.clone()} {is_over} {change} /> }
        }
        Form::Number { unit } => {
            let oninput = changing(draft, |draft, event: InputEvent| draft.typed = input_value(&event));
            html! {
                <div class="amount">
                    <input class="number" aria-label={say!("Your answer")} inputmode="decimal" autocomplete="off" value={draft.typed.clone()} {oninput} />
                    <span>{unit}</span><small class="hint">{how_it_is_read(&draft.typed, unit)}</small>
                </div>
            }
        }
        Form::Options(options) => {
            let option = |(index, words): (usize, &String)| {
                let onchange = changing(draft, move |draft, _: Event| draft.picked = vec![index]);
                html! { <label class="option"><input type="radio" name="option" checked={draft.picked == [index]} {onchange} />{words}</label> }
            };
            options.iter().enumerate().map(option).collect()
        }
        Form::Points { currency, points } => marking(currency, points, draft),
        Form::Build(assignments) => {
            let place = changing(draft, |draft, (task, machine): (usize, _)| draft.placed[task] = machine);
            html! { <ScheduleBuilder assignments={assignments.clone()} placed={draft.placed.clone()} {place} /> }
        }
    }
}

fn marking(currency: &str, points: &[Point], draft: &UseStateHandle<AnswerInput>) -> Html {
    let plot = Plot::around(points.iter().copied());
    let units = Units::telling_apart(currency, points.iter().map(|point| point.pair()));
    let toggle = changing(draft, |draft, index: usize| {
        match draft.picked.iter().position(|&picked| picked == index) {
            Some(position) => drop(draft.picked.remove(position)),
            None => draft.picked.push(index),
        }
    });
    let dot = |(index, &point): (usize, &Point)| {
        let (x, y) = plot.at(point);
        let is_picked = draft.picked.contains(&index);
        html! {
            <g class={classes!("lettered", is_picked.then_some("picked"))} onclick={toggle.reform(move |_| index)}>
                {plot.dot("", point, 8.0)}{text("middle", x, y, letter(index).to_string())}
            </g>
        }
    };
    let option = |(index, point): (usize, &Point)| {
        let checked = draft.picked.contains(&index);
        let onchange = toggle.reform(move |_| index);
        let words = format!("{}: {}", letter(index), units.pair(point.makespan, point.cost));
        html! { <label class="option"><input type="checkbox" {checked} {onchange} />{words}</label> }
    };
    html! {
        <>
            {plot.draw(say!("The points that are listed below"), currency, points.iter().enumerate().map(dot).collect())}
            <div class="two-columns">{for points.iter().enumerate().map(option)}</div>
        </>
    }
}
