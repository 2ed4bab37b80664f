//! Splits a text into its documents, and gives each error its line.

use super::lines::line_of;
use super::object::{self, Object};
use crate::base::problem::{Problem, Problems};
use crate::scenario::read::input::Input;
use crate::scenario::read::syntax::{self, Node};
use std::cell::RefCell;

/// Finding a line means parsing the document again, so only the first few errors are listed.
const MOST_PROBLEMS: usize = 10;

pub fn read(text: &str) -> Result<Vec<Object>, Problems> {
    let (mut objects, mut problems) = (Vec::new(), Problems::default());
    for (lines_before, document) in split(text) {
        let room = MOST_PROBLEMS.saturating_sub(problems.listed().len());
        match syntax::kubernetes(document) {
            _ if room == 0 => break,
            Ok(Node::Null) => {}
            Ok(root) => {
                let found = RefCell::default();
                objects.extend(object::read(&Input::root(&root, &found)));
                let located = found
                    .into_inner()
                    .listed()
                    .iter()
                    .take(room)
                    .map(|problem| {
                        let line = lines_before + line_of(document, &problem.place);
                        let place = if problem.place == "the scenario" { "" } else { &problem.place };
                        Problem {
                            place: format!("line {line}, {place}").trim_end_matches(", ").into(),
                            ..problem.clone()
                        }
                    })
                    .collect::<Vec<_>>();
                located.into_iter().for_each(|problem| problems.push(problem));
            }
            Err(problem) => problems.push(moved_down(problem, lines_before, document)),
        }
    }
    problems.or(objects)
}

/// Each document, after the number of lines before it. In YAML nothing else can begin a line with `---`.
fn split(text: &str) -> Vec<(usize, &str)> {
    let (mut documents, mut start, mut at, mut before) = (Vec::new(), (0, 0), 0, "");
    for (number, line) in text.split_inclusive('\n').enumerate() {
        let is_marker =
            line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        // What two kubectl commands print as JSON may be joined with nothing between.
        let is_next_json =
            line.starts_with('{') && before.ends_with('}') && (before == "}" || before.starts_with("{\""));
        if is_marker || is_next_json {
            documents.push((start.0, &text[start.1..at]));
            start = (number, if is_marker { at + 3 } else { at });
        }
        at += line.len();
        before = if line.trim().is_empty() { before } else { line.trim_end() };
    }
    documents.push((start.0, &text[start.1..]));
    let is_blank = |line: &str| {
        line.starts_with('%') || line.trim_start().chars().next().is_none_or(|first| first == '#')
    };
    documents.retain(|(_, document)| !document.lines().all(is_blank));
    documents
}

fn moved_down(mut problem: Problem, lines_before: usize, document: &str) -> Problem {
    let at = problem.place.strip_prefix("line ").and_then(|rest| rest.split_once(','));
    problem.place = match at.and_then(|(line, column)| Some((line.parse::<usize>().ok()?, column))) {
        Some((line, column)) => format!("line {},{column}", lines_before + line),
        None => format!("line {}", lines_before + 1),
    };
    if document.contains("{{") {
        problem.remedy += ". If this is a Helm chart, import what helm template prints";
    }
    problem
}
