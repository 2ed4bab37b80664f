//! The form that says what to sweep.

use super::controls::{self, Change, on, text_field};
use crate::experiment::form::{BATCHES, Form, Menu};
use crate::experiment::sweep::knob::Knob;
use crate::web::widgets::{Select, checkbox, icon, icon_button, input_value, single_click};
use std::rc::Rc;
use yew::prelude::*;

fn row_of(knob: &Knob) -> (String, String) {
    (knob.name.clone(), knob.suggestion.clone())
}

pub fn fields(lab: &'static str, menu: &Rc<Menu>, form: &Form, edit: &Callback<Change>) -> Html {
    let preset = menu.presets.iter().position(|preset| preset.form.ready == form.ready).unwrap_or(0);
    let presets: Vec<String> = menu.presets.iter().map(|preset| preset.title.clone()).collect();
    let sources: Vec<String> = menu.sources.iter().map(|source| source.title.clone()).collect();
    let (for_preset, for_source) = (menu.clone(), menu.clone());
    let choose_preset = on(edit, move |form, index: usize| *form = for_preset.presets[index].form.clone());
    let choose_source = on(edit, move |form, index: usize| {
        let offered = &for_source.sources[index].knobs;
        form.knobs.retain(|(name, _)| offered.iter().any(|knob| knob.name == *name));
        let has_first = form.knobs.iter().any(|(name, _)| *name == offered[0].name);
        if form.knobs.is_empty() || (index == BATCHES && !has_first) {
            form.knobs.insert(0, row_of(&offered[0]));
        }
        (form.source, form.ready) = (index, None);
    });
    let offered = &menu.sources[form.source].knobs;
    let unused =
        offered.iter().find(|knob| form.knobs.iter().all(|(name, _)| *name != knob.name)).map(row_of);
    let can_add = unused.is_some();
    let add = on(edit, move |form, _| form.knobs.extend(unused.clone()));
    let samples = if form.source == BATCHES { "Batches" } else { "Seeds" };
    html! {
        <>
            <label class="labelled">
                <span>{"Experiment"}</span>
                <Select label="Experiment" options={presets} chosen={preset} choose={choose_preset} />
            </label>
            <label class="labelled">
                <span>{"Run on"}</span>
                <Select label="Run on" options={sources} chosen={form.source} choose={choose_source} />
            </label>
            <div class="knobs" role="group" aria-label="What to vary">
                <p class="hint">{"Vary, as in 1, 2, 5 or 1..8 or 0..1:0.25. The first list is the x axis."}</p>
                {for form.knobs.iter().enumerate().map(|(index, row)| knob(index, row, offered, edit))}
                if can_add {
                    <button type="button" class="quiet small" onclick={single_click(add)}>{icon("add")}{"Vary or fix another"}</button>
                }
            </div>
            {controls::policies(lab, form, edit)}
            <div class="budget">
                {text_field((samples, "1"), &form.seeds, edit, |form| &mut form.seeds)}
                {controls::budget(form, edit)}
            </div>
            {checkbox("Measure each run's time", form.is_timed, on(edit, |form, is_timed| form.is_timed = is_timed))}
            if form.is_timed {
                {text_field(("Allowed seconds, for timeliness", "such as 5, 20"), &form.allowed, edit, |form| &mut form.allowed)}
            }
        </>
    }
}

fn knob(index: usize, (name, values): &(String, String), offered: &[Knob], edit: &Callback<Change>) -> Html {
    let chosen = offered.iter().position(|knob| knob.name == *name).unwrap_or(0);
    let options: Vec<String> = offered.iter().map(|knob| knob.title.clone()).collect();
    let rows: Vec<_> = offered.iter().map(row_of).collect();
    let choose = on(edit, move |form, other: usize| form.knobs[index] = rows[other].clone());
    let oninput = on(edit, move |form, text| form.knobs[index].1 = text)
        .reform(|event: InputEvent| input_value(&event));
    let remove = single_click(on(edit, move |form, ()| drop(form.knobs.remove(index))));
    let title = &offered[chosen].title;
    html! {
        <div class="knob">
            <Select label={format!("What to vary, {}", index + 1)} {options} {chosen} {choose} />
            {icon_button("close", format!("Remove {title}"), remove)}
            <input aria-label={format!("Values of {title}")} value={values.clone()} autocomplete="off" spellcheck="false" {oninput} />
        </div>
    }
}
