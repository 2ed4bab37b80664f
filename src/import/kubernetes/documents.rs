//! Splits a text into its documents, and gives each error its line.

use super::lines::line_of;
use super::object::{self, Object};
use crate::base::problem::{Problem, Problems};
use crate::base::words::{first_of, quoted};
use crate::scenario::read::input::Input;
use crate::scenario::read::syntax::{self, Node};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Finding a line means parsing the document again, so only the first few errors are listed.
const MOST_PROBLEMS: usize = 10;

/// The objects, and a note if some keys are written twice.
pub(super) fn read(text: &str) -> Result<(Vec<Object>, Option<String>), Problems> {
    let mut objects = Vec::new();
    let mut repeated = BTreeSet::new();
    let mut problems = Problems::default();
    for (lines_before, document) in split(text) {
        let room = MOST_PROBLEMS.saturating_sub(problems.listed().len());
        match syntax::kubernetes(document) {
            _ if room == 0 => break,
            Ok((Node::Null, _)) => {}
            Ok((root, keys)) => {
                repeated.extend(keys);
                let found = RefCell::default();
                let root = Input::root(&root, &found);
                objects.extend(object::read(&root));
                for problem in found.borrow().listed().iter().take(room) {
                    let line = lines_before + line_of(document, &problem.place);
                    // A bare value has no fields, and so its problem has no path.
                    let place = if root.is_object() || root.is_list() {
                        say!("line {line}, {path}", line, path = problem.place)
                    } else {
                        say!("line {line}", line)
                    };
                    problems.push(Problem { place, ..problem.clone() });
                }
            }
            Err(problem) => problems.push(within_the_text(problem, lines_before, document)),
        }
    }
    let note = (!repeated.is_empty()).then(|| {
        let keys = first_of(repeated.iter().take(4).map(|key| quoted(key)), repeated.len());
        say!("Of a key that is written twice the last value was taken, as kubectl does: {keys}.", keys)
    });
    problems.or((objects, note))
}

/// Each document, after the number of lines before it. In YAML nothing else can begin a line with `---`.
fn split(text: &str) -> Vec<(usize, &str)> {
    let mut documents = Vec::new();
    let mut start = (0, 0);
    let mut at = 0;
    let mut before = "";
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

/// The parser counts lines from the start of what it is given, so it gets the document again in its place.
fn within_the_text(problem: Problem, lines_before: usize, document: &str) -> Problem {
    let again = (lines_before > 0).then(|| syntax::kubernetes(&("\n".repeat(lines_before) + document)).err());
    let mut problem = again.flatten().unwrap_or(problem);
    if document.contains("{{") {
        problem.remedy = say!(
            "{remedy}. If this is a Helm chart, import what helm template prints",
            remedy = problem.remedy
        );
    }
    problem
}
