//! Colours a timeline's tasks by group: by the stem of their names, or by a label.

use super::{Body, Chart, Key, Look, Paint, Texture};
use crate::base::order::Orderable;
use crate::base::words::shortened;
use crate::scenario::Scenario;
use crate::scenario::chart_options::Colouring;
use std::collections::BTreeMap;

/// As many as the palette tells apart. The smaller groups beyond these are grey.
const MOST_GROUPS: usize = 8;
const LONGEST_NAME: usize = 32;
const SEPARATORS: [char; 6] = ['-', '_', ' ', '.', '#', '/'];

/// A name without what numbers it: `align` for `align-3`, `align7`, `align B`, `align_ID0042` and `align (sample b)`.
pub fn stem(name: &str) -> &str {
    let whole = name.split_once(['(', '[']).map_or(name, |(head, _)| head.trim_end_matches(SEPARATORS));
    // One digit in a longer word, as in `bowtie2`, belongs to the word.
    let is_number = |word: &str| match word.chars().filter(char::is_ascii_digit).count() {
        0 => word.chars().count() <= 1,
        digits => digits > 1 || word.len() <= 4,
    };
    let mut stem = whole;
    while let Some((head, _)) = stem.rsplit_once(SEPARATORS).filter(|(_, last)| is_number(last)) {
        stem = head;
    }
    if stem == name {
        stem = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    }
    if stem.is_empty() { name } else { stem }
}

/// The groups that get a colour, in the scenario's order. The scenario alone decides them, so they keep their
/// colours from step to step.
fn largest<'a>(members: impl Iterator<Item = (&'a str, u32)>) -> Vec<&'a str> {
    let mut groups: BTreeMap<&str, (usize, u64)> = BTreeMap::new();
    for (place, (group, count)) in members.enumerate() {
        groups.entry(group).or_insert((place, 0)).1 += u64::from(count);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.order_by_key(|&(_, (place, size))| (u64::MAX - size, place));
    groups.truncate(MOST_GROUPS);
    groups.order_by_key(|&(_, (place, _))| place);
    groups.into_iter().map(|(group, _)| group).collect()
}

/// A task without the label takes its machine's.
pub fn recolour(chart: &mut Chart, scenario: &Scenario, colouring: Colouring) {
    let Body::Lanes(body) = &mut chart.body else { return };
    let key = colouring.key(scenario);
    if key.is_none() && colouring != Colouring::Stem {
        return;
    }
    let of_task = |row: usize| {
        let task = scenario.tasks.get(row)?;
        key.map_or_else(|| Some(stem(&task.name)), |key| task.labels.get(key).map(String::as_str))
    };
    let of_machine = |row: usize| scenario.machines.get(row)?.labels.get(key?).map(String::as_str);
    let tasks = scenario.tasks.iter().enumerate().filter_map(|(row, task)| Some((of_task(row)?, task.count)));
    let machines = (0..scenario.machines.len()).filter_map(|row| Some((of_machine(row)?, 0)));
    let groups = largest(tasks.chain(machines));

    let (mut has_others, mut has_unlabelled) = (false, false);
    let mut is_drawn = vec![false; groups.len()];
    let mut paint = |look: &mut Look, machine: Option<usize>| {
        let Some(task) =
            look.task.as_ref().filter(|_| matches!(look.paint, Paint::Task(_) | Paint::Series(_)))
        else {
            return;
        };
        let group = of_task(task.row).or_else(|| of_machine(machine?));
        let colour = groups.iter().position(|&known| Some(known) == group);
        match (colour, group) {
            (Some(colour), _) => is_drawn[colour] = true,
            (None, Some(_)) => has_others = true,
            (None, None) => has_unlabelled = true,
        }
        look.paint = colour.map_or(Paint::Neutral, Paint::Series);
        // Words repeat what the colour says.
        if let Some((key, value)) = key.zip(group).filter(|_| !look.detail.is_empty()) {
            look.detail = format!("{} [{key}={value}]", look.detail);
        }
    };
    let machines: Vec<_> = body.lanes.iter().map(|lane| lane.machine.as_ref().map(|tag| tag.row)).collect();
    for (lane, &machine) in body.lanes.iter_mut().zip(&machines) {
        lane.bars.iter_mut().for_each(|bar| paint(&mut bar.look, machine));
    }
    for mark in &mut body.marks {
        paint(&mut mark.look, mark.lane.and_then(|lane| *machines.get(lane)?));
    }

    let entry = |paint, words| Key::Area(paint, Texture::Solid, words);
    let named = groups.iter().enumerate().filter(|&(colour, _)| is_drawn[colour]).map(|(colour, group)| {
        let group = shortened(group, LONGEST_NAME);
        entry(Paint::Series(colour), key.map_or_else(|| group.clone(), |key| format!("{key}={group}")))
    });
    let grey = match key.filter(|_| has_unlabelled) {
        Some(key) if has_others => Some(say!("others, or no {key}", key)),
        Some(key) => Some(say!("no {key}", key)),
        None => has_others.then(|| say!("others")),
    };
    chart
        .legend
        .retain(|key| !matches!(key, Key::Area(Paint::Task(_) | Paint::Series(_), Texture::Solid, _)));
    chart.legend.splice(..0, named.chain(grey.map(|words| entry(Paint::Neutral, words))));
}
