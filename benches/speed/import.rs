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

/// What `sacct -P` prints, with `steps` lines under each job's.
fn sacct(lines: usize, steps: usize) -> Vec<u8> {
    let line = |line: usize| {
        let job = line / (steps + 1);
        let time = |late: usize| {
            format!("2025-03-{:02}T{:02}:{:02}:{late:02}", 1 + job / 40_000, job / 1_700 % 24, job / 30 % 60)
        };
        let usage =
            format!("{}|{}|{:02}:{:02}:00|{}", time(0), time(job % 60), job % 24, job % 59, 1 + job % 32);
        match line % (steps + 1) {
            0 => format!("{job}|run{}|u{}|batch|{usage}|1-00:00:00|4G|COMPLETED\n", job % 5_000, job % 200),
            step => format!("{job}.{step}|step|||{usage}|||COMPLETED\n"),
        }
    };
    let header = "JobID|JobName|User|Partition|Submit|Start|Elapsed|AllocCPUS|Timelimit|ReqMem|State\n";
    (header.to_owned() + &(0..lines).map(line).collect::<String>()).into_bytes()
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
    case("import 1,000,000 lines of sacct, with two steps to a job", 3, || sacct(1_000_000, 2));
    case("import 1,000,000 lines of sacct, all jobs", 3, || sacct(1_000_000, 0));
    case("refuse a table of 1,000,001 rows", 3, || table(1_000_001));
    case("refuse a bad cell in row 1,000,000", 3, || [table(999_999), b"last;soon;1;x".to_vec()].concat());
    case("refuse a scenario of 1,000,001 tasks", 3, || {
        let tasks: Vec<String> =
            (0..=1_000_000).map(|task| format!(r#"{{"name":"t{task}","work":1}}"#)).collect();
        format!(r#"{{"version":1,"tasks":[{}]}}"#, tasks.join(",")).into_bytes()
    });
    case("refuse a gzip that expands to 10 GB", 3, || gzip(&[b' '; 1 << 20]).repeat(10_000));
    case("refuse YAML that expands to 9^11 values", 3, || {
        let level = |depth: usize| {
            format!("k{depth}: &k{depth} [{}]\n", vec![format!("*k{}", depth - 1); 9].join(","))
        };
        format!("version: 1\nk0: &k0 [x]\n{}", (1..12).map(level).collect::<String>()).into_bytes()
    });
}
