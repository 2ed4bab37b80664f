//! Draws the form that the reading worker sends.

use crate::import::dialog::{Answers, ColumnRow, Control, Form, Kind, Part};
use crate::web::widgets::{Select, input_value};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Is told a control's id and its new value.
type Chose = Callback<(String, String)>;

pub fn view(form: &Form, answers: &Answers, chose: &Chose, cancel: Html) -> Html {
    let section = |part: &Part| {
        html! {
            <section>
                <h3>{&part.title}<span>{&part.subtitle}</span></h3>
                {controls(part, answers, chose)}
                {lines(part)}
                if !part.columns.is_empty() {
                    <table aria-label={say!("Columns of {file}", file = part.title)}>
                        <thead><tr><th>{say!("Column")}</th><th>{say!("First cells")}</th><th>{say!("Read as")}</th><th>{say!("Unit")}</th></tr></thead>
                        <tbody>{for part.columns.iter().map(|column| column_row(column, chose))}</tbody>
                    </table>
                }
            </section>
        }
    };
    html! {
        <>
            <div class="parts" role="group" aria-label={say!("What was read")} tabindex="0">{for form.parts.iter().map(section)}</div>
            {controls(&form.whole, answers, chose)}
            {lines(&form.whole)}
            <div class="submit">
                <p role="status">{&form.whole.title}</p>
                {cancel}
                <button class="primary" disabled={!form.is_ready}>{say!("Import")}</button>
            </div>
        </>
    }
}

fn lines(part: &Part) -> Html {
    let item =
        |line: &String| html! { <li class={part.warnings.contains(line).then_some("warning")}>{line}</li> };
    html! {
        <>
            if !part.problems.is_empty() {
                <div class="problems" role="alert"><ul>{for part.problems.iter().map(item)}</ul></div>
            }
            if let Some(question) = &part.question {
                <p class="question" role="alert">{question}</p>
            }
            if !part.notes.is_empty() {
                <ul class="notes">{for part.notes.iter().map(item)}</ul>
            }
        </>
    }
}

fn column_row(column: &ColumnRow, chose: &Chose) -> Html {
    let cell =
        |index: usize| html! { <td>{column.controls.get(index).map(|control| list(control, chose))}</td> };
    let is_field =
        column.controls.first().is_some_and(|field| !["label", "ignore"].contains(&field.value.as_str()));
    html! {
        <tr class={is_field.then_some("is-field")}>
            <th scope="row">{&column.heading}</th>
            <td>{for column.cells.iter().map(|text| html! { <span>{text}</span> })}</td>
            {cell(0)}{cell(1)}
        </tr>
    }
}

fn list(control: &Control, chose: &Chose) -> Html {
    let id = control.id.clone();
    let options = control.options.clone();
    let chosen = options.iter().position(|option| *option == control.value).unwrap_or(0);
    let choose = chose.reform(move |index: usize| (id.clone(), options[index].clone()));
    html! { <Select key={control.id.as_str()} label={control.label.clone()} options={control.options.clone()} {chosen} {choose} /> }
}

fn controls(part: &Part, answers: &Answers, chose: &Chose) -> Html {
    let draw = |control: &Control| {
        // The form lags behind the keys by one trip to the worker.
        let value =
            answers.iter().find(|(id, _)| *id == control.id).map_or(&control.value, |(_, value)| value);
        let id = control.id.clone();
        let label = &control.label;
        let set = chose.reform(move |value: String| (id.clone(), value));
        let button = |option: &String| {
            let pressed = (option == value).to_string();
            let chosen = option.clone();
            html! { <button type="button" aria-pressed={pressed} onclick={set.reform(move |_| chosen.clone())}>{option}</button> }
        };
        let ticked = |event: Event| {
            if event.target_unchecked_into::<HtmlInputElement>().checked() { "yes" } else { "" }.into()
        };
        match control.kind {
            Kind::Buttons => html! {
                <div class="labelled buttons">
                    <span>{label}</span>
                    <div class="segments" role="group" aria-label={label.clone()}>{for control.options.iter().map(button)}</div>
                </div>
            },
            Kind::List => {
                html! { <label class="labelled wide"><span>{label}</span>{list(control, chose)}</label> }
            }
            Kind::Text => html! {
                <label class="labelled">
                    <span>{label}</span>
                    <input value={value.clone()} autocomplete="off" oninput={set.reform(|event: InputEvent| input_value(&event))} />
                </label>
            },
            Kind::Tick => html! {
                <label class="check"><input type="checkbox" checked={!value.is_empty()} onchange={set.reform(ticked)} />{label}</label>
            },
        }
    };
    html! { <div class="fields">{for part.controls.iter().map(draw)}</div> }
}
