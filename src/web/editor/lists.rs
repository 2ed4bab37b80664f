//! Fields that hold a short list, written on one line with commas.

use super::table::{Kind, Row};
use crate::base::number::exact;
use crate::base::words::quoted;
use crate::scenario::{Machine, Outage, Task};
use crate::web::widgets::{Field, parse_amount};
use std::collections::BTreeMap;
use yew::prelude::*;

impl<T: Kind> Row<T> {
    /// A labelled text box for the scenario's `field`.
    pub fn line<V: 'static>(
        &self,
        title: &str,
        field: &str,
        placeholder: &'static str,
        value: String,
        parse: impl Fn(&str) -> Result<V, String> + 'static,
        set: impl Fn(&mut T, V) + 'static,
    ) -> Html {
        let (index, place) = (self.index, format!("{}[{}].{field}", T::LIST, self.index));
        // What is shown may not read back as it was written, so typing it back must store nothing.
        let shown = value.clone();
        let parse = move |text: &str| (text != shown).then(|| parse(text)).transpose();
        let apply = self.editing.on_text(place, parse, move |scenario, value| {
            value.into_iter().for_each(|value| set(scenario.row_mut(index), value))
        });
        labelled(title, field, self.value.name(), placeholder, value, apply)
    }
}

/// Not generic, so that the page holds one copy of it.
fn labelled(
    title: &str,
    field: &str,
    owner: &str,
    placeholder: &'static str,
    value: String,
    apply: Callback<String, Result<(), String>>,
) -> Html {
    // The items of a list are known only by their position.
    let keeps_refused = !field.contains('[');
    html! { <label>{title}<Field key={field} {keeps_refused} label={format!("{title} of {owner}")} {value} {placeholder} is_number=false {apply} /></label> }
}

impl Row<Machine> {
    pub fn resources(&self) -> Html {
        let value = amounts(&self.value.resources);
        self.line(
            "Resources",
            "resources",
            "gpu=2",
            value,
            |text| parse_amounts(text, "gpu=2"),
            |machine, all| machine.resources = all,
        )
    }

    pub fn outages(&self) -> Html {
        let value = listed(self.value.outages.iter().map(|outage| format!("{}-{}", outage.from, outage.to)));
        let outage = |text: &str| two_numbers(text, '-', "10-50").map(|[from, to]| Outage { from, to });
        self.line("Outages, seconds", "outages", "10-50", value, each(outage), |machine, all| {
            machine.outages = all
        })
    }
}

impl Row<Task> {
    pub fn needs(&self) -> Html {
        self.line(
            "Needs",
            "needs",
            "gpu=1",
            amounts(&self.value.needs),
            |text| parse_amounts(text, "gpu=2"),
            |task, all| task.needs = all,
        )
    }

    pub fn after(&self) -> Html {
        let names = each(|name| Ok(name.to_owned()));
        self.line("After", "after", "names of tasks", self.value.after.join(", "), names, |task, all| {
            task.after = all
        })
    }
}

pub fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// Reads a list with commas between its items.
pub fn each<V>(parse: impl Fn(&str) -> Result<V, String>) -> impl Fn(&str) -> Result<Vec<V>, String> {
    move |text| text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(&parse).collect()
}

pub fn expected(text: &str, example: &str) -> String {
    format!("{} is not complete. Write it like {example}, with commas between several.", quoted(text))
}

pub fn two_numbers(text: &str, between: char, example: &str) -> Result<[f64; 2], String> {
    let (a, b) = text.split_once(between).ok_or_else(|| expected(text, example))?;
    Ok([parse_amount(a)?, parse_amount(b)?])
}

pub fn amounts(amounts: &BTreeMap<String, f64>) -> String {
    listed(amounts.iter().map(|(name, &amount)| format!("{name}={}", exact(amount))))
}

pub fn parse_amounts(text: &str, example: &str) -> Result<BTreeMap<String, f64>, String> {
    let pair = |item: &str| {
        let pair = item.rsplit_once('=').filter(|(name, _)| !name.is_empty() && !name.contains('='));
        let (name, amount) = pair.ok_or_else(|| expected(item, example))?;
        Ok((name.trim().to_owned(), parse_amount(amount)?))
    };
    let mut amounts = BTreeMap::new();
    for (name, amount) in each(pair)(text)? {
        if amounts.insert(name.clone(), amount).is_some() {
            return Err(format!("{} is given twice. Keep one.", quoted(&name)));
        }
    }
    Ok(amounts)
}
