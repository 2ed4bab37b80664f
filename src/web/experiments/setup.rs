//! The form that says what to sweep.

use super::controls::{self, Change, on, text_field};
use crate::experiment::form::{BATCHES, Form, Menu};
use crate::experiment::sweep::factor::Factor;
use crate::web::widgets::{Select, checkbox, icon, icon_button, input_value, single_click};
use std::rc::Rc;
use yew::prelude::*;

fn row_of(factor: &Factor) -> (String, String) {
    (factor.name.clone(), factor.suggestion.clone())
}

pub(super) fn fields(lab: &'static str, menu: &Rc<Menu>, form: &Form, edit: &Callback<Change>) -> Html {
    let preset = menu.presets.iter().position(|preset| preset.form.ready == form.ready).unwrap_or(0);
    let presets: Vec<String> = menu.presets.iter().map(|preset| preset.title.clone()).collect();
    let sources: Vec<String> = menu.sources.iter().map(|source| source.title.clone()).collect();
    let for_preset = menu.clone();
    let for_source = menu.clone();
    let choose_preset = on(edit, move |form, index: usize| *form = for_preset.presets[index].form.clone());
    let choose_source = on(edit, move |form, index: usize| {
        let offered = &for_source.sources[index].factors;
        form.factors.retain(|(name, _)| offered.iter().any(|factor| factor.name == *name));
        let has_first = form.factors.iter().any(|(name, _)| *name == offered[0].name);
        if form.factors.is_empty() || (index == BATCHES && !has_first) {
            form.factors.insert(0, row_of(&offered[0]));
        }
        form.source = index;
        form.ready = None;
    });
    let offered = &menu.sources[form.source].factors;
    let unused =
        offered.iter().find(|factor| form.factors.iter().all(|(name, _)| *name != factor.name)).map(row_of);
    let can_add = unused.is_some();
    let add = on(edit, move |form, _| form.factors.extend(unused.clone()));
    let samples = if form.source == BATCHES { say!("Batches") } else { say!("Seeds") };
    html! {
        <>
            <label class="labelled">
                <span>{say!("Experiment")}</span>
                <Select label={say!("Experiment")} options={presets} chosen={preset} choose={choose_preset} />
            </label>
            <label class="labelled">
                <span>{say!("Run on")}</span>
                <Select label={say!("Run on")} options={sources} chosen={form.source} choose={choose_source} />
            </label>
            <div class="knobs" role="group" aria-label={say!("What to vary")}>
                <p class="hint">{say!("Vary, as in 1, 2, 5 or 1..8 or 0..1:0.25. The first list is the x axis.")}</p>
                {for form.factors.iter().enumerate().map(|(index, row)| factor(index, row, offered, edit))}
                if can_add {
                    <button type="button" class="quiet small" onclick={single_click(add)}>{icon("add")}{say!("Vary or fix another")}</button>
                }
            </div>
            {controls::policies(lab, form, edit)}
            <div class="budget">
                {text_field((samples, "1".into()), &form.seeds, edit, |form| &mut form.seeds)}
                {controls::budget(form, edit)}
            </div>
            {checkbox(say!(const "Measure each run's time"), form.is_timed, on(edit, |form, is_timed| form.is_timed = is_timed))}
            if form.is_timed {
                {text_field((say!("Allowed seconds, for timeliness"), say!("such as 5, 20")), &form.allowed, edit, |form| &mut form.allowed)}
            }
        </>
    }
}

fn factor(
    index: usize,
    (name, values): &(String, String),
    offered: &[Factor],
    edit: &Callback<Change>,
) -> Html {
    let chosen = offered.iter().position(|factor| factor.name == *name).unwrap_or(0);
    let options: Vec<String> = offered.iter().map(|factor| factor.title.clone()).collect();
    let rows: Vec<_> = offered.iter().map(row_of).collect();
    let choose = on(edit, move |form, other: usize| form.factors[index] = rows[other].clone());
    let oninput = on(edit, move |form, text| form.factors[index].1 = text)
        .reform(|event: InputEvent| input_value(&event));
    let remove = single_click(on(edit, move |form, ()| drop(form.factors.remove(index))));
    let title = &offered[chosen].title;
    html! {
        <div class="knob">
            <Select label={say!("What to vary, {number}", number = index + 1)} {options} {chosen} {choose} />
            {icon_button("close", say!("Remove {title}", title), remove)}
            <input aria-label={say!("Values of {title}", title)} value={values.clone()} autocomplete="off" spellcheck="false" {oninput} />
        </div>
    }
}
