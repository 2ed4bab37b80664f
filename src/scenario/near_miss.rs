//! Labels match exactly, so a stray capital, space or comma quietly rules a machine out. Such text is valid,
//! and saved scenarios hold it, so it gets a note and not an error.

use super::Scenario;
use super::rule::{Condition, Operand, Rule};
use super::taint::is_run_together;
use crate::base::words::quoted;
use std::collections::BTreeMap;

impl Scenario {
    /// A note on the first text that looks like a slip.
    pub fn near_miss(&self) -> Option<String> {
        self.joined_labels().or_else(|| self.joined_taint_parts()).or_else(|| self.misspelt_label())
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.tasks.iter().flat_map(|task| &task.rules).flat_map(Rule::conditions)
    }

    /// `rack=a, tier=gold` as one label, or as one rule.
    fn joined_labels(&self) -> Option<String> {
        let machines = self.machines.iter().map(|machine| (&machine.name, &machine.labels));
        let mut rows = machines.chain(self.tasks.iter().map(|task| (&task.name, &task.labels)));
        let label = rows.find_map(|(name, labels)| {
            let (key, value) = labels.iter().find(|(key, value)| key.contains('=') || holds_a_pair(value))?;
            let [name, key, value] = [name, key, value].map(|text| quoted(text));
            Some(say!("{name} has one label with the key {key} and the value {value}. If that is meant as several, write each as a label of its own.", name, key, value))
        });
        label.or_else(|| {
            let value = self.conditions().flat_map(Condition::values).find(|value| holds_a_pair(value))?;
            let value = quoted(value);
            Some(say!("A rule compares with the one value {value}. If that is meant as several rules, write each as a rule of its own.", value))
        })
    }

    /// `dedicated=gpu` as the key of a toleration.
    fn joined_taint_parts(&self) -> Option<String> {
        let taints = self.machines.iter().flat_map(|machine| {
            machine.taints.iter().map(|taint| (&machine.name, [&taint.key, &taint.value]))
        });
        let tolerations = self.tasks.iter().flat_map(|task| {
            task.tolerations.iter().map(|toleration| (&task.name, [&toleration.key, &toleration.value]))
        });
        taints.chain(tolerations).find_map(|(name, parts)| {
            let part = parts.into_iter().find(|part| is_run_together(part))?;
            let [name, part] = [name, part].map(|text| quoted(text));
            Some(say!(
                "Taints and tolerations match exactly: {name} has {part} as one key or value.",
                name,
                part
            ))
        })
    }

    /// A label that a rule asks for in all but its spelling.
    fn misspelt_label(&self) -> Option<String> {
        let mut keys: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let mut values: BTreeMap<(&str, String), Vec<&String>> = BTreeMap::new();
        for condition in self.conditions() {
            keys.entry(plain(condition.key())).or_default().push(condition.key());
            if condition.operator().operand() != Operand::Number {
                for value in condition.values() {
                    values.entry((condition.key(), plain(value))).or_default().push(value);
                }
            }
        }
        self.machines.iter().find_map(|machine| {
            machine.labels.iter().find_map(|(key, value)| {
                let asked_keys = keys.get(&plain(key))?;
                if !asked_keys.iter().any(|&asked| machine.labels.contains_key(asked)) {
                    let [name, key, wanted] = [&machine.name, key, asked_keys[0]].map(quoted);
                    return Some(say!(
                        "Labels match exactly: {name} has the key {key}, and a rule says {wanted}.",
                        name,
                        key,
                        wanted
                    ));
                }
                let spellings = values
                    .get(&(key.as_str(), plain(value)))
                    .filter(|spellings| !spellings.contains(&value))?;
                let [name, key, has, wanted] =
                    [&machine.name, key, value, spellings[0]].map(|text| quoted(text));
                Some(say!(
                    "Labels match exactly: {name} has {has} for {key}, and a rule says {wanted}.",
                    name,
                    has,
                    key,
                    wanted
                ))
            })
        })
    }
}

/// Whether a value goes on to another `key=value`.
fn holds_a_pair(value: &str) -> bool {
    value.split_once([',', ';', ' ']).is_some_and(|(_, rest)| rest.contains('='))
}

/// Without case, outer spaces, a full stop or full-width forms.
fn plain(text: &str) -> String {
    let narrow =
        |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    text.trim().trim_end_matches('.').chars().map(narrow).collect::<String>().to_lowercase()
}
