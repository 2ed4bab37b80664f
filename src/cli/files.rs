//! Reads the files that a command names.

use crate::base::problem::{Problem, Problems};
use crate::base::{bytes, limits};
use crate::import::{self, Contents, Imported, Options, Source};
use crate::scenario::Scenario;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

pub fn read(path: &Path, options: &Options) -> Result<Vec<Source>, Problems> {
    let name = name(path);
    let unreadable =
        |error: io::Error| Problem::new(&name, format!("it cannot be read: {error}"), "Check the path");
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        bytes::check_file_size(length).map_err(|problem| Problems::from(problem).inside(&name))?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    import::open(&name, &bytes, options, &|_| {})
}

/// A scenario, or any other file that holds both machines and tasks.
pub fn read_scenario(path: &Path) -> Result<Scenario, Problems> {
    let mut sources = read(path, &Options::default())?;
    if let [Source { contents: Contents::Scenario(scenario), .. }] = &mut sources[..] {
        return Ok(std::mem::take(scenario));
    }
    let format = sources[0].contents.format();
    let Imported { scenario, notes, .. } = import::join(&sources, None)?;
    if scenario.machines.is_empty() || scenario.tasks.is_empty() {
        let lack = if scenario.machines.is_empty() { "machines" } else { "tasks" };
        let remedy = "Turn it into a scenario with beamlab import";
        return Err(Problem::new(name(path), format!("it is {format}, with no {lack}"), remedy).into());
    }
    notes.iter().for_each(|note| super::say(note));
    Ok(scenario)
}
