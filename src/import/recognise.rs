//! Tells the formats apart by their content.

use super::archive::{self, Archive};
use super::format::{File, at_line};
use super::imported::Progress;
use super::source::Contents;
use super::{formats, table};
use crate::base::problem::{Problem, Problems};
use crate::base::words::{all_of, quoted};
use crate::base::{bytes, limits};
use crate::scenario::Scenario;

/// One item, or for a workbook one for each sheet; and the code page, if the text is not Unicode.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    progress: Progress,
) -> Result<(Vec<Contents>, Option<&'static str>), Problems> {
    let mut bytes = bytes::unzipped(bytes)?;
    if archive::recognises(&bytes) {
        match archive::open(&bytes)? {
            Archive::OneFile(content) => bytes = content.into(),
            Archive::Workbook => {
                let tables = table::from_workbook(name, &bytes, formats::TABLES, progress)?;
                return Ok((tables.into_iter().map(Contents::Table).collect(), None));
            }
        }
    }
    formats::refuse_binary(&bytes)?;
    let bytes::Text { content, code_page } = bytes::decode(&bytes)?;
    let contents = read_text(&File::new(name, unfenced(&content), progress))?;
    // A scenario opens with no notes, so a guess at its letters would go unseen.
    if code_page.is_some() && matches!(contents, Contents::Scenario(_)) {
        return Err(bytes::not_unicode(&content, |line| !line.is_ascii()).into());
    }
    Ok((vec![contents], code_page))
}

/// Text that was copied from a Markdown page. The first line stays, empty, so that the others keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| &inside[inside.find('\n').unwrap_or(0)..])
}

fn read_text(file: &File) -> Result<Contents, Problems> {
    refuse_title(file)?;
    if let Some(format) = formats::TEXTS.iter().find(|format| (format.recognises)(file)) {
        return (format.read)(file);
    }
    if file.is_whole_json && !file.keys.is_empty() && !SCENARIO_KEYS.iter().any(|key| file.has_key(key)) {
        let keys: Vec<String> = file.keys.iter().take(4).map(|key| quoted(key)).collect();
        let cause = say!("it is JSON with {keys}, in no format that Beamlab knows", keys = all_of(&keys));
        return Err(unknown(cause).into());
    }
    if !is_json_or_yaml(file) {
        if let Some(table) = table::from_text(file.name, file.text, formats::TABLES, file.progress)? {
            return Ok(Contents::Table(table));
        }
        let first = file.lines().next();
        let may_be_yaml =
            first.is_none_or(|line| line.contains(':') || line.starts_with(['#', '-', '[', '/']));
        if !may_be_yaml || (first.is_some() && file.text.len() > limits::MEGABYTE) {
            return Err(unknown(say!("it is in no format that Beamlab knows")).into());
        }
    }
    Scenario::parse(file.text).map(Contents::Scenario)
}

/// XML and JSON allow nothing before them, and their lines would pass for the rows of a table.
fn refuse_title(file: &File) -> Result<(), Problem> {
    let is_title = |line: &&str| {
        !line.starts_with(['<', '{', '[', '#', '/', '-', '%']) && !line.contains(['{', ':', ','])
    };
    let opens = |line: &str| {
        line == "{" || line.starts_with("{\"") || line.starts_with("<?xml") || line.starts_with("<adag")
    };
    let is_graph = |line: &str| line.to_ascii_lowercase().contains("digraph");
    if !(file.lines().next().filter(is_title).is_some()
        && file.lines().take_while(|line| !is_graph(line)).take(4).any(opens))
    {
        return Ok(());
    }
    let line = file.head.lines().take_while(|line| line.trim().is_empty()).count() + 1;
    Err(at_line(line, say!("text stands before the XML or JSON"), say!("Remove it")))
}

const SCENARIO_KEYS: [&str; 3] = ["version", "machines", "tasks"];

fn unknown(cause: String) -> Problem {
    let remedy = say!(
        "Use a scenario, a table with a header such as name,work, a log of jobs, a workflow or task graph, \
        a matrix of run times, or Kubernetes YAML or JSON"
    );
    Problem::new(say!("the text"), cause, remedy)
}

fn is_json_or_yaml(file: &File) -> bool {
    let is_key = |line: &str| {
        let line = line.trim_start_matches('"');
        SCENARIO_KEYS
            .iter()
            .chain(&["apiVersion"])
            .filter_map(|key| line.strip_prefix(key))
            .any(|rest| rest.trim_start_matches('"').starts_with(':'))
    };
    file.is_json() || file.lines().any(is_key)
}
