//! Edits a task's rules about other pods: near, apart and spread.

use crate::base::number::exact;
use crate::scenario::Task;
use crate::scenario::pod::{HOSTNAME, Neighbours, Spread};
use crate::scenario::rule::{Condition, Operator, Rule};
use crate::web::editor::Row;
use crate::web::editor::lists::{each, listed};
use crate::web::widgets::{checkbox, icon, icon_button, parse_amount, parse_whole};
use yew::prelude::*;

#[derive(Clone, Copy)]
enum List {
    Near,
    Apart,
    Spread,
}

impl List {
    fn names(self) -> (&'static str, &'static str) {
        [("near", "Near"), ("apart", "Apart"), ("spread", "Spread")][self as usize]
    }

    fn neighbours(self, task: &mut Task) -> &mut Vec<Neighbours> {
        if matches!(self, Self::Near) { &mut task.near } else { &mut task.apart }
    }

    /// The fields that all three have.
    fn shared(self, task: &mut Task, index: usize) -> (&mut Vec<Rule>, &mut String, &mut bool) {
        if matches!(self, Self::Spread) {
            let Spread { pods, by, prefer, .. } = &mut task.spread[index];
            return (pods, by, prefer);
        }
        let Neighbours { pods, by, prefer, .. } = &mut self.neighbours(task)[index];
        (pods, by, prefer)
    }

    /// A new rule is about the task's own copies, which get a label to be known by if they have none.
    fn add(self, task: &mut Task) {
        if task.labels.is_empty() {
            task.labels.insert("app".into(), task.name.clone());
        }
        let own = task
            .labels
            .iter()
            .filter_map(|(key, value)| Condition::new(key, Operator::Eq, vec![value.clone()]).ok());
        let pods = own.map(Rule::required).collect();
        match self {
            Self::Spread => task.spread.push(Spread { pods, ..Spread::default() }),
            _ => self.neighbours(task).push(Neighbours { pods, ..Neighbours::default() }),
        }
    }

    fn remove(self, task: &mut Task, index: usize) {
        match self {
            Self::Spread => drop(task.spread.remove(index)),
            _ => drop(self.neighbours(task).remove(index)),
        }
    }
}

pub fn details(row: &Row<Task>) -> Html {
    let task = &row.value;
    let neighbours =
        [(List::Near, &task.near), (List::Apart, &task.apart)].into_iter().flat_map(|(list, terms)| {
            terms.iter().enumerate().map(move |(index, term)| {
                let set = move |task: &mut Task, weight| list.neighbours(task)[index].weight = weight;
                let field = format!("{}[{index}].weight", list.names().0);
                let weight = term
                    .prefer
                    .then(|| row.line("Weight", &field, "", exact(term.weight), parse_amount, set));
                rule(row, list, index, (&term.pods, &term.by, term.prefer), weight)
            })
        });
    let spreads = task.spread.iter().enumerate().map(|(index, term)| {
        let set = move |task: &mut Task, skew| task.spread[index].max_skew = skew;
        let skew = row.line(
            "Largest gap",
            &format!("spread[{index}].max_skew"),
            "",
            term.max_skew.to_string(),
            parse_whole,
            set,
        );
        rule(row, List::Spread, index, (&term.pods, &term.by, term.prefer), Some(skew))
    });
    let add = |list: List| {
        let label = format!("{}: add a rule about other pods", list.names().1);
        html! { <button class="small" aria-label={label} onclick={row.on_click(move |task| list.add(task))}>{icon("add")}{list.names().1}</button> }
    };
    html! {
        <>
            {for neighbours.chain(spreads)}
            <div class="place-wide">{for [List::Near, List::Apart, List::Spread].map(add)}</div>
        </>
    }
}

fn rule(
    row: &Row<Task>,
    list: List,
    index: usize,
    (pods, by, prefer): (&[Rule], &str, bool),
    number: Option<Html>,
) -> Html {
    let (name, title) = list.names();
    let parse_rule = |text: &str| Rule::parse(text).map_err(|problem| problem.advice());
    let picks = match pods
        .iter()
        .map(Rule::short_form)
        .collect::<Option<Vec<_>>>()
        .filter(|forms| !forms.concat().contains(','))
    {
        Some(forms) => {
            let set = move |task: &mut Task, pods| *list.shared(task, index).0 = pods;
            row.line(
                "Pods with",
                &format!("{name}[{index}].pods"),
                "any labels",
                listed(forms.into_iter()),
                each(parse_rule),
                set,
            )
        }
        None => {
            html! { <p class="hint" title="Edit the scenario's text to change this">{listed(pods.iter().map(Rule::to_string))}</p> }
        }
    };
    let parse_by = |text: &str| Ok(if text.trim().is_empty() { HOSTNAME } else { text.trim() }.to_owned());
    let by = if by == HOSTNAME { "" } else { by }.to_owned();
    let set_by = move |task: &mut Task, by| *list.shared(task, index).1 = by;
    let toggle = row.on(move |task| *list.shared(task, index).2 = !prefer);
    html! {
        <div class="place-rule" role="group" aria-label={format!("{title} {}", index + 1)}>
            <div class="place-wide">
                <b>{title}</b>
                {checkbox("only a preference", prefer, toggle)}
                {icon_button("delete", format!("Remove {name} {}", index + 1), row.on_click(move |task| list.remove(task, index)))}
            </div>
            {picks}
            {row.line("By label", &format!("{name}[{index}].by"), "each node", by, parse_by, set_by)}
            if let Some(number) = number {
                {number}
            }
        </div>
    }
}
