//! Tells the formats apart by their content.

use super::archive::{self, Archive};
use super::imported::Progress;
use super::source::Contents;
use super::{braun, kubernetes, swf, table, workflow};
use crate::base::bytes;
use crate::base::problem::{Problem, Problems};
use crate::scenario::Scenario;

/// How Excel 97 to 2003 begins a file, and any later Excel one that has a password.
const OLD_OFFICE_MAGIC: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

/// One item, or for a workbook one for each sheet.
pub(super) fn read(name: &str, bytes: &[u8], progress: Progress) -> Result<Vec<Contents>, Problems> {
    let mut bytes = bytes::unzipped(bytes)?;
    if archive::recognises(&bytes) {
        match archive::open(&bytes)? {
            Archive::OneFile(content) => bytes = content.into(),
            Archive::Workbook => {
                return Ok(table::from_workbook(name, &bytes, progress)?
                    .into_iter()
                    .map(Contents::Table)
                    .collect());
            }
        }
    }
    if bytes.starts_with(&OLD_OFFICE_MAGIC) {
        let remedy = say!("Save it as xlsx or CSV, without a password");
        return Err(
            Problem::new(say!("the file"), say!("it is an old or a locked Office file"), remedy).into()
        );
    }
    Ok(vec![read_text(name, &bytes, progress)?])
}

fn read_text(name: &str, bytes: &[u8], progress: Progress) -> Result<Contents, Problems> {
    let bytes::Text { content: text, damage } = bytes::decode(bytes);
    if braun::recognises(&text) {
        return Ok(Contents::Matrix(braun::read(name, &text)?));
    }
    // Old logs have Latin-1 in their comments, and a damaged record is reported when it is read.
    if swf::recognises(&text) {
        return Ok(Contents::Log(swf::read(name, &text, progress)?));
    }
    if let Some(damage) = damage {
        // JSON and YAML are Unicode by definition, but spreadsheets save in the local code page.
        let legacy = (!is_json_or_yaml(&text)).then(|| bytes::decode_legacy(bytes)).flatten();
        let Some((text, encoding)) = legacy else { return Err(damage.into()) };
        let mut table = table::from_text(name, &text, progress)?.ok_or(damage)?;
        table.notes.push(say!("The text is not UTF-8, and was read as {encoding}.", encoding));
        return Ok(Contents::Table(table));
    }
    if kubernetes::recognises(&text) {
        return kubernetes::read(name, &text).map(Contents::Kubernetes);
    }
    if workflow::recognises(&text) {
        return workflow::read(name, &text).map(Contents::Workflow);
    }
    if !is_json_or_yaml(&text) {
        if let Some(table) = table::from_text(name, &text, progress)? {
            return Ok(Contents::Table(table));
        }
        if !text
            .lines()
            .find(|line| !line.trim().is_empty())
            .is_none_or(|line| line.contains(':') || line.starts_with(['#', '-', '[']))
        {
            let remedy = say!(
                "Use a scenario, a table with a header such as name,work, a workload log, a workflow, \
                a matrix of run times, or Kubernetes YAML or JSON"
            );
            return Err(Problem::new(
                say!("the text"),
                say!("it is in no format that Beamlab knows"),
                remedy,
            )
            .into());
        }
    }
    Scenario::parse(&text).map(Contents::Scenario)
}

fn is_json_or_yaml(text: &str) -> bool {
    const KEYS: [&str; 4] = ["version", "machines", "tasks", "apiVersion"];
    let is_key = |line: &str| {
        let line = line.trim_start_matches([' ', '"']);
        KEYS.iter()
            .filter_map(|key| line.strip_prefix(key))
            .any(|rest| rest.trim_start_matches('"').starts_with(':'))
    };
    let start = text.trim_start();
    let is_list = start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"']));
    start.starts_with('{') || is_list || text.lines().any(is_key)
}
