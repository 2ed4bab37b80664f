//! Each named format, saved again as people do, gives the same scenario or a refusal.

use super::{load, sample};
use beamlab::import::{self, Options};

const SAMPLES: [&str; 13] = [
    "sacct-steps.txt",
    "sacct-aligned.txt",
    "nextflow-duration.txt",
    "nextflow-raw.txt",
    "snakemake-benchmark.tsv",
    "times-by-machine.csv",
    "dax-diamond.xml",
    "graph.stg",
    "graph.dot",
    "describe-nodes.txt",
    "helm-pulled.yaml",
    "batsim-workload.json",
    "github-jobs.json",
];

#[test]
fn line_ends_marks_and_blank_lines_make_no_difference() {
    for name in SAMPLES {
        let text = sample(name);
        let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            format!("\n\n{}", text.replace('\n', "\n\n")),
        ];
        for bytes in forms.into_iter().map(String::into_bytes).chain([wide]) {
            assert_eq!(load(bytes).scenario, load(&text).scenario, "{name}");
        }
    }
}

#[test]
fn a_title_is_passed_over_or_named_as_the_cause() {
    for name in SAMPLES {
        let text = sample(name);
        match import::load("f", format!("Our March export\n\n{text}").as_bytes(), &Options::default()) {
            Ok(imported) => assert_eq!(imported.scenario, load(text).scenario, "{name}"),
            Err(problems) => {
                assert!(problems.to_string().contains("line 1: text stands before"), "{name}: {problems}")
            }
        }
    }
}

#[test]
fn the_case_of_a_header_makes_no_difference() {
    for name in &SAMPLES[..5] {
        let text = sample(name);
        let (header, rows) = text.split_once('\n').unwrap();
        for header in [header.to_uppercase(), header.to_lowercase()] {
            assert_eq!(load(format!("{header}\n{rows}")).scenario, load(&text).scenario, "{name}");
        }
    }
}
