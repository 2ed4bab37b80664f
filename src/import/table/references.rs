//! Predecessors that are given by an id, or with only spaces between their names.

use crate::base::words::quoted;
use crate::scenario::Task;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Writes the names in `after` where that is clear, and says how. What stays unknown is left to validation.
pub(super) fn resolve(tasks: &mut [Rc<Task>]) -> Option<String> {
    tasks.iter().find(|task| !task.after.is_empty())?;
    let names = tasks.iter().enumerate().map(|(index, task)| (task.name.as_str(), index)).collect();
    let keys: BTreeSet<&String> = tasks.iter().take(100).flat_map(|task| task.labels.keys()).collect();
    let by_label = |key: &String| Some((Some(key.clone()), parents(tasks, &ids(tasks, key)?)?));
    let by_name = parents(tasks, &names).map(|parents| (None, parents));
    let (key, parents) = by_name.or_else(|| keys.into_iter().find_map(by_label))?;
    for (index, parents) in parents.into_iter().enumerate().filter(|(_, parents)| !parents.is_empty()) {
        let after = parents.into_iter().map(|parent| tasks[parent].name.clone()).collect();
        Rc::make_mut(&mut tasks[index]).after = after;
    }
    key.map(|key| say!("Predecessors were found by the column {heading}.", heading = quoted(&key)))
}

/// `None` if two tasks have the same value of this label.
fn ids<'a>(tasks: &'a [Rc<Task>], key: &str) -> Option<BTreeMap<&'a str, usize>> {
    let mut ids = BTreeMap::new();
    let mut labelled =
        tasks.iter().enumerate().filter_map(|(index, task)| Some((task.labels.get(key)?.as_str(), index)));
    labelled.all(|(id, index)| ids.insert(id, index).is_none()).then_some(ids)
}

/// Each task's predecessors, if all are among these.
fn parents(tasks: &[Rc<Task>], known: &BTreeMap<&str, usize>) -> Option<Vec<Vec<usize>>> {
    let find = |item: &String| match known.get(item.as_str()) {
        Some(&parent) => Some(vec![parent]),
        None => item.split_whitespace().map(|word| known.get(word).copied()).collect(),
    };
    tasks.iter().map(|task| Some(task.after.iter().map(find).collect::<Option<Vec<_>>>()?.concat())).collect()
}
