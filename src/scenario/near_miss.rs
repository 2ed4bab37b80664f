//! Labels match exactly, so a stray capital or space quietly rules a machine out. This finds such slips.

use super::Scenario;
use super::rule::{Condition, Operand, Test};
use crate::base::words::quoted;
use std::collections::BTreeMap;

impl Scenario {
    /// A note on the first label value that a rule asks for in all but its spelling.
    pub fn near_miss(&self) -> Option<String> {
        let conditions = self.tasks.iter().flat_map(|task| &task.rules).flat_map(|rule| match &rule.test {
            Test::One(condition) => vec![condition],
            Test::Any(alternatives) => alternatives.iter().flatten().collect(),
        });
        let compares_text = |condition: &&Condition| condition.operator().operand() != Operand::Number;
        let mut asked: BTreeMap<(&str, String), Vec<&String>> = BTreeMap::new();
        for condition in conditions.filter(compares_text) {
            for value in condition.values() {
                asked.entry((condition.key(), plain(value))).or_default().push(value);
            }
        }
        self.machines.iter().find_map(|machine| {
            machine.labels.iter().find_map(|(key, value)| {
                let spellings = asked
                    .get(&(key.as_str(), plain(value)))
                    .filter(|spellings| !spellings.contains(&value))?;
                let [name, key, has, wanted] =
                    [&machine.name, key, value, spellings[0]].map(|text| quoted(text));
                Some(format!("Labels match exactly: {name} has {has} for {key}, and a rule says {wanted}."))
            })
        })
    }
}

/// Without case, outer spaces, a full stop or full-width forms.
fn plain(text: &str) -> String {
    let narrow =
        |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    text.trim().trim_end_matches('.').chars().map(narrow).collect::<String>().to_lowercase()
}
