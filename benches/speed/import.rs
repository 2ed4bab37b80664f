//! Import: from a file's bytes to the scenario's JSON, as `beamlab import` does it.

use crate::meter::{measure, real_file, wants};
use beamlab::base::bytes::unzipped;
use beamlab::import::{self, Options};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

fn case(name: &str, repeats: usize, make: impl FnOnce() -> Vec<u8>) {
    if !wants(name) {
        return;
    }
    let bytes = make();
    measure(name, repeats, || match import::load("file", &bytes, &Options::default()) {
        Ok(imported) => {
            let megabytes = imported.scenario.to_json().len() / 1_000_000;
            format!("{} tasks, {megabytes} MB of JSON", imported.scenario.task_count())
        }
        Err(problems) => problems.listed()[0].cause.clone(),
    });
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The log's first `records`, again and again, with job numbers that go on counting.
fn repeated(log: &[u8], records: usize, times: usize) -> Vec<u8> {
    let text = String::from_utf8_lossy(&unzipped(log).unwrap()).into_owned();
    let lines = text.lines().filter(|line| !line.starts_with(';')).take(records);
    let rests: Vec<&str> = lines.filter_map(|line| Some(line.trim_start().split_once(' ')?.1)).collect();
    let numbered = rests.iter().cycle().take(rests.len() * times).enumerate();
    gzip(numbered.map(|(number, rest)| format!("{number} {rest}\n")).collect::<String>().as_bytes())
}

fn table(rows: usize) -> Vec<u8> {
    let row = |row: usize| format!("job {row};{} min;{},5 GiB;team {}\n", row % 97, row % 31, row % 7);
    ("name;run time;memory;team\n".to_owned() + &(0..rows).map(row).collect::<String>()).into_bytes()
}

pub fn run() {
    if let Some(path) = real_file("swf/LLNL-Thunder-2007-1.1-cln.swf.gz") {
        let thunder = std::fs::read(path).unwrap();
        case("import Thunder", 5, || thunder.clone());
        // Ten whole Thunders would pass the limit of a million tasks.
        case("import Thunder's first 100,000 records", 5, || repeated(&thunder, 100_000, 1));
        case("import ten times those records", 3, || repeated(&thunder, 100_000, 10));
    }
    case("import a table of 100,000 rows", 5, || table(100_000));
    case("import a table of 1,000,000 rows", 3, || table(1_000_000));
    case("refuse a gzip that expands to 10 GB", 3, || gzip(&[b' '; 1 << 20]).repeat(10_000));
    case("refuse YAML that expands to 9^11 values", 3, || {
        let level = |depth: usize| {
            format!("k{depth}: &k{depth} [{}]\n", vec![format!("*k{}", depth - 1); 9].join(","))
        };
        format!("version: 1\nk0: &k0 [x]\n{}", (1..12).map(level).collect::<String>()).into_bytes()
    });
}
