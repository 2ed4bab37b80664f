//! Reads the files that a command names.

use crate::base::problem::{Problem, Problems};
use crate::base::{bytes, limits};
use crate::import::{self, Contents};
use crate::scenario::Scenario;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<Contents, Problems> {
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
    import::read(&name, &bytes)
}

pub fn read_scenario(path: &Path) -> Result<Scenario, Problems> {
    match read(path)? {
        Contents::Scenario(scenario) => Ok(scenario),
        Contents::Log(_) => {
            let remedy = "Turn it into a scenario with beamlab import";
            Err(Problem::new(name(path), "it is a workload log, which has no machines", remedy).into())
        }
    }
}
