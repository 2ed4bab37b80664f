//! Reads the Standard Task Graph set of Tobita and Kasahara: the number of tasks, and then for each its number, its
//! time, its count of predecessors and those. With communication costs, each predecessor has its cost after it.

use crate::base::problem::{Problem, Problems};
use crate::base::words::{grouped, quoted};
use crate::base::{limits, number};
use crate::import::format::{File, Format, at_line};
use crate::import::imported::title;
use crate::import::source::Contents;
use crate::import::workflow::{Step, Workflow, check_task_count};
use crate::scenario::Task;
use std::collections::BTreeMap;

pub(super) const FORMAT: Format = Format { recognises, read: |file| read(file).map(Contents::Workflow) };

const MOST_TITLE_LINES: usize = 5;

struct Node {
    line: usize,
    id: usize,
    time: f64,
    /// With the cost of each.
    predecessors: Vec<(usize, f64)>,
}

/// Without comments, or a title above the numbers.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let bare = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()).zip(1..);
    let is_title = |&(index, (line, _)): &(usize, (&str, usize))| {
        index < MOST_TITLE_LINES && line.contains(char::is_alphabetic)
    };
    bare.filter(|(line, _)| !line.is_empty()).enumerate().skip_while(is_title).map(|(_, line)| line)
}

/// The early files of the set give a number of processors too.
fn stated_count(line: &str) -> Option<usize> {
    let words: Vec<usize> =
        line.split_whitespace().take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    matches!(words[..], [_] | [_, _]).then(|| words[0])
}

/// A matrix of run times begins alike, but its rows do not count upwards.
fn recognises(file: &File) -> bool {
    let mut lines = lines(file.head);
    let Some(count) = lines.next().and_then(|(line, _)| stated_count(line)) else { return false };
    let first = std::iter::from_fn(|| next_node(&mut lines)).take(3).map_while(Result::ok);
    let nodes: Vec<(usize, f64)> = first.map(|node| (node.id, node.time)).collect();
    count > 0
        && matches!(nodes[..], [(0, 0.0), (1, _), ..] | [(0, _), (1, _), (2, _)] | [(1, _), (2, _), (3, _)])
}

fn next_node<'a>(lines: &mut impl Iterator<Item = (&'a str, usize)>) -> Option<Result<Node, Problem>> {
    let (text, line) = lines.next()?;
    Some(node(text, line, lines))
}

fn node<'a>(
    text: &str,
    line: usize,
    later: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<Node, Problem> {
    let remedy = || say!("Write the task's number, its time, its count of predecessors, and their numbers");
    let numbers = |text: &str, line: usize| {
        let read = |word: &str| {
            let value = number::parse(word).filter(|value| (0.0..=limits::LARGEST_NUMBER).contains(value));
            value.ok_or_else(|| {
                at_line(line, say!("{text} is not a number from 0 up", text = quoted(word)), remedy())
            })
        };
        text.split_whitespace().map(read).collect::<Result<Vec<f64>, Problem>>()
    };
    let whole = |value: f64| {
        number::whole(value)
            .map(|value| value as usize)
            .map_err(|problem| at_line(line, problem.cause, remedy()))
    };
    let words = numbers(text, line)?;
    let [id, time, count, ref rest @ ..] = words[..] else {
        return Err(at_line(line, say!("a task needs at least three numbers"), remedy()));
    };
    let count = whole(count)?;
    let miscounted = || {
        at_line(
            line,
            say!("the count of predecessors, {count}, does not fit the numbers after it", count),
            remedy(),
        )
    };
    let pairs: Vec<[f64; 2]> = match rest.len() {
        listed if listed == count => rest.iter().map(|&id| [id, 0.0]).collect(),
        listed if listed == count.saturating_mul(2) => rest.as_chunks().0.to_vec(),
        0 => {
            let pair = |(text, line)| <[f64; 2]>::try_from(numbers(text, line)?).map_err(|_| miscounted());
            later.take(count).map(pair).collect::<Result<_, _>>()?
        }
        _ => Vec::new(),
    };
    if pairs.len() != count {
        return Err(miscounted());
    }
    let predecessors =
        pairs.into_iter().map(|[id, cost]| Ok((whole(id)?, cost))).collect::<Result<_, Problem>>()?;
    Ok(Node { line, id: whole(id)?, time, predecessors })
}

fn read(file: &File) -> Result<Workflow, Problems> {
    let mut lines = lines(file.text);
    let stated = lines.next().and_then(|(line, _)| stated_count(line)).unwrap_or(0);
    check_task_count(stated)?;
    let nodes: Vec<Node> =
        std::iter::from_fn(|| next_node(&mut lines)).take(stated + 3).collect::<Result<_, _>>()?;
    let last = nodes.last().map_or(0, |node| node.id);
    // Some copies count the dummies among the tasks.
    let is_dummy = |node: &Node| node.time == 0.0 && (node.id == 0 || node.id == last && node.id != stated);
    let real: Vec<&Node> = nodes.iter().filter(|node| !is_dummy(node)).collect();
    if real.len() != stated && !(nodes.len() == stated && nodes[0].id == 0 && is_dummy(&nodes[stated - 1])) {
        let cause = say!(
            "its first line promises {count} task, and {found} follow"
                | "its first line promises {count} tasks, and {found} follow",
            count = stated,
            found = grouped(real.len() + lines.count())
        );
        return Err(Problem::new(
            say!("the graph"),
            cause,
            say!("Correct the first line, or download the file again"),
        )
        .into());
    }
    let mut indices = BTreeMap::new();
    for (index, node) in real.iter().enumerate() {
        if indices.insert(node.id, index).is_some() {
            return Err(at_line(
                node.line,
                say!("task {id} is listed twice", id = node.id),
                say!("Keep one"),
            )
            .into());
        }
    }
    let step = |node: &&Node| {
        let mut parents = BTreeMap::new();
        for &(id, cost) in &node.predecessors {
            match indices.get(&id) {
                Some(&parent) => drop(parents.insert(parent, cost)),
                None if id == 0 => {}
                None => {
                    return Err(at_line(
                        node.line,
                        say!("there is no task {id}", id),
                        say!("Correct the number"),
                    ));
                }
            }
        }
        let task = Task { name: format!("t{}", node.id), work: Some(node.time), ..Task::default() };
        Ok(Step { task, parents, ..Step::default() })
    };
    let steps: Vec<Step> = real.iter().map(step).collect::<Result<_, _>>()?;
    let has_costs = steps.iter().any(|step| step.parents.values().any(|&cost| cost > 0.0));
    let mut workflow = Workflow::new(say!("a standard task graph"), title(file.name), steps)?;
    let count = nodes.len() - real.len();
    let notes = &mut workflow.read.notes;
    notes.extend((count > 0).then(|| {
        say!(
            "Left out {count} dummy task and its edges." | "Left out {count} dummy tasks and their edges.",
            count
        )
    }));
    notes.extend(has_costs.then(|| {
        say!("A cost of communication became that many MB, so give the machines a bandwidth of 1.")
    }));
    Ok(workflow)
}
