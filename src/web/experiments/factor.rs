//! One row of a sweep's form: what varies, and its values.

use super::controls::{Change, on};
use crate::experiment::sweep::factor::Factor;
use crate::experiment::sweep::rows::{EVERY_ROW, List, RowField};
use crate::scenario::Scenario;
use crate::web::widgets::{Select, icon_button, input_value, single_click};
use yew::prelude::*;

/// Any other name can be typed.
const MOST_SUGGESTED_NAMES: usize = 300;
const SUGGESTED_COUNTS: &str = "1..4";

/// A factor's name, and its values as they are typed.
type Row = (String, String);

pub(super) fn row_of(factor: &Factor) -> Row {
    (factor.name.clone(), factor.suggestion.clone())
}

/// `entries` is the scenario, unless its machines and tasks are replaced by generated ones.
pub(super) fn row(
    index: usize,
    (name, values): &Row,
    offered: &[Factor],
    entries: Option<&Scenario>,
    edit: &Callback<Change>,
) -> Html {
    let field = RowField::parse(name).and_then(Result::ok).zip(entries);
    let mut choices: Vec<(String, Row)> =
        offered.iter().map(|factor| (factor.title.clone(), row_of(factor))).collect();
    choices.extend(entries.iter().flat_map(|scenario| List::BOTH.map(|list| first_count(list, scenario))));
    let listed = match field {
        Some((field, _)) => Some(offered.len() + field.list as usize),
        None => offered.iter().position(|factor| factor.name == *name),
    };
    let chosen = listed.unwrap_or_else(|| {
        choices.push((name.clone(), (name.clone(), values.clone())));
        choices.len() - 1
    });
    let (options, rows): (Vec<String>, Vec<Row>) = choices.into_iter().unzip();
    let title = field.map_or_else(|| options[chosen].clone(), |(field, _)| field.title());
    let choose = on(edit, move |form, other: usize| form.factors[index] = rows[other].clone());
    let oninput = on(edit, move |form, text| form.factors[index].1 = text)
        .reform(|event: InputEvent| input_value(&event));
    let remove = single_click(on(edit, move |form, ()| drop(form.factors.remove(index))));
    html! {
        <div class="knob">
            <Select label={say!("What to vary, {number}", number = index + 1)} {options} {chosen} {choose} />
            {icon_button("close", say!("Remove {title}", title), remove)}
            {field.map(|(field, scenario)| entry_and_field(index, field, scenario, edit))}
            <input aria-label={say!("Values of {title}", title)} value={values.clone()} autocomplete="off" spellcheck="false" {oninput} />
        </div>
    }
}

/// The choice that leads to any field of the list's entries.
fn first_count(list: List, scenario: &Scenario) -> (String, Row) {
    let title = match list {
        List::Machines => say!("A field of a machine"),
        List::Tasks => say!("A field of a task"),
    };
    let row = list.rows(scenario).next().unwrap_or(EVERY_ROW);
    (title, (RowField { list, row, field: list.fields()[0], key: None }.name(), SUGGESTED_COUNTS.into()))
}

fn entry_and_field(index: usize, now: RowField, scenario: &Scenario, edit: &Callback<Change>) -> Html {
    let RowField { list, field, .. } = now;
    let number = index + 1;
    let rename = on(edit, move |form, name| form.factors[index].0 = name);
    let oninput = rename.reform(move |event: InputEvent| {
        RowField { list, row: &input_value(&event), field, key: None }.name()
    });
    let fields = list.fields();
    let options: Vec<String> = fields.iter().map(|field| field.caption.into()).collect();
    let chosen = fields.iter().position(|other| other.name == field.name).unwrap_or(0);
    let row = now.row.to_owned();
    let choose = rename
        .reform(move |other: usize| RowField { list, row: &row, field: fields[other], key: None }.name());
    let names = format!("entries-{number}");
    html! {
        <div class="entry-field">
            <input
                aria-label={say!("Entry to vary, {number}", number)}
                title={say!("A name, or * for all")}
                value={now.row.to_owned()}
                list={names.clone()}
                autocomplete="off"
                spellcheck="false"
                {oninput}
            />
            <datalist id={names}>
                {for list.rows(scenario).take(MOST_SUGGESTED_NAMES).map(|name| html! { <option value={name.to_owned()} /> })}
            </datalist>
            <Select label={say!("Field to vary, {number}", number)} {options} {chosen} {choose} />
        </div>
    }
}
