//! The form that says what to sweep.

use super::controls::{self, Change, on, text_field};
use super::factor::{self, row_of};
use crate::experiment::form::{Form, Menu, Origin, Source};
use crate::experiment::sweep::rows::RowField;
use crate::scenario::Scenario;
use crate::web::widgets::{Select, checkbox, icon, single_click};
use std::rc::Rc;
use yew::prelude::*;

pub(super) fn fields(
    lab: &'static str,
    menu: &Rc<Menu>,
    form: &Form,
    scenario: &Scenario,
    edit: &Callback<Change>,
) -> Html {
    let preset = menu.presets.iter().position(|preset| preset.form.ready == form.ready).unwrap_or(0);
    let presets: Vec<String> = menu.presets.iter().map(|preset| preset.title.clone()).collect();
    let sources: Vec<String> = menu.sources.iter().map(|source| source.title.clone()).collect();
    let for_preset = menu.clone();
    let for_source = menu.clone();
    let choose_preset = on(edit, move |form, index: usize| *form = for_preset.presets[index].form.clone());
    let choose_source = on(edit, move |form, index: usize| {
        let Source { origin, factors: offered, .. } = &for_source.sources[index];
        let is_own_field = |name| origin.generator().is_none() && RowField::parse(name).is_some();
        let factors = form
            .factors
            .iter()
            .filter(|(name, _)| is_own_field(name) || offered.iter().any(|factor| factor.name == *name));
        form.factors = factors.cloned().collect();
        let has_first = form.factors.iter().any(|(name, _)| *name == offered[0].name);
        if form.factors.is_empty() || (*origin == Origin::Batches && !has_first) {
            form.factors.insert(0, row_of(&offered[0]));
        }
        form.origin = origin.clone();
        form.ready = None;
    });
    let source = menu.sources.iter().position(|source| source.origin == form.origin).unwrap_or(0);
    let offered = &menu.sources[source].factors;
    let entries = form.origin.generator().is_none().then_some(scenario);
    let unused =
        offered.iter().find(|factor| form.factors.iter().all(|(name, _)| *name != factor.name)).map(row_of);
    let can_add = unused.is_some();
    let add = on(edit, move |form, _| form.factors.extend(unused.clone()));
    let samples = if form.origin == Origin::Batches { say!("Batches") } else { say!("Seeds") };
    html! {
        <>
            <label class="labelled">
                <span>{say!("Experiment")}</span>
                <Select label={say!("Experiment")} options={presets} chosen={preset} choose={choose_preset} />
            </label>
            <label class="labelled">
                <span>{say!("Run on")}</span>
                <Select label={say!("Run on")} options={sources} chosen={source} choose={choose_source} />
            </label>
            <div class="knobs" role="group" aria-label={say!("What to vary")}>
                <p class="hint">{say!("Vary, as in 1, 2, 5 or 1..8 or 0..1:0.25. The first list is the x axis.")}</p>
                {for form.factors.iter().enumerate().map(|(index, row)| factor::row(index, row, offered, entries, edit))}
                if can_add {
                    <button type="button" class="quiet small" onclick={single_click(add)}>{icon("add")}{say!("Vary or fix another")}</button>
                }
            </div>
            {controls::policies(lab, scenario, form, edit)}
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
