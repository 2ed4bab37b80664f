//! No input makes a parser panic, and none unpacks past the limits.

use super::refusal;
use super::workbooks::{sheet, workbook, zip};
use crate::support::{gzip, seeded};
use beamlab::import::dialog::ImportDialog;
use beamlab::import::{self, Options};
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::io::{Cursor, Write};

/// It gives a scenario that saves and opens again, or a refusal in whole sentences.
fn check(bytes: &[u8]) -> Result<(), TestCaseError> {
    match import::load("f", bytes, &Options::default()) {
        Ok(imported) => prop_assert_eq!(Scenario::parse(&imported.scenario.to_json()), Ok(imported.scenario)),
        Err(problems) => prop_assert!(problems.to_string().ends_with('.'), "{}", problems),
    }
    Ok(())
}

const SAMPLES: [&str; 7] = [
    "name;speed;price (€/h);RAM;taints\na;2,5 GHz;1.234,5;16 GiB;k=v:NoSchedule\n\"b\";3;0;1;\n",
    "job,start,end,arrival,after,rules,times\na,1:30:00,2-01:00:00,2024-02-29 10:00+01:00,,z=in-a-b,\nb,1,2,2024-03-01,a,\"[\"\"x=y\"\"]\",{}\n",
    "sep=\t\nx\t1\t2\ny\t3\t4\n",
    "2 2 0\n1.5\n2\n3\n4\n",
    include_str!("../../fixtures/jobs.swf"),
    r#"{"schemaVersion": "1.4", "workflow": {"tasks": [{"name": "a", "runtime": 1, "cores": 2}, {"name": "b", "runtime": 2, "parents": ["a"]}], "machines": [{"nodeName": "n", "memory": 5}]}}"#,
    "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - resources: {requests: {cpu: 500m, memory: 1Gi}}\n",
];

const PIECES: [&str; 36] = [
    "",
    ",",
    ";",
    "\t",
    "\n",
    "\"",
    " ",
    ".",
    ":",
    "-",
    "0",
    "9",
    "1e308",
    "4294967296",
    "e",
    "€",
    "é",
    "İ",
    "\u{a0}",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "=",
    "/",
    "'",
    "h",
    "up to ",
    "name",
    "count",
    "price",
    "label:",
    "total",
    "\0",
];

type Edits = Vec<(Index, usize, &'static str)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec((any::<Index>(), 0..4usize, select(&PIECES[..])), 1..6)
}

fn damaged(original: &[u8], edits: Edits) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for (index, length, piece) in edits {
        let start = index.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + length), piece.bytes());
    }
    bytes
}

fn named_samples() -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/fixtures/imports").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn cells() -> String {
    sheet(&[&["name", "work", "arrival"], &["a", "~0.5", "@45000.25"]])
        + r#"<row r="7"><c r="B7" t="n"><v>2</v></c></row>"#
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_after_any_signature(
        start in select(vec![&b""[..], b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b";", b"{", b"name,work\n", b"1 1\n"]),
        bytes in prop::collection::vec(any::<u8>(), 0..80),
    ) {
        check(&[start, &bytes].concat())?;
    }

    #[test]
    fn any_damage_to_a_file_of_any_format(sample in select(&SAMPLES[..]), edits in edits()) {
        check(&damaged(sample.as_bytes(), edits))?;
    }

    #[test]
    fn any_damage_to_a_sample_of_a_named_format(sample in select(named_samples()), edits in edits()) {
        check(&damaged(&sample, edits))?;
    }

    #[test]
    fn any_cell_under_any_heading(
        heading in select(&["work", "price", "arrival", "cores", "memory", "count", "labels", "needs", "after", "rules"][..]),
        pieces in prop::collection::vec(select(&PIECES[..]), 0..7),
    ) {
        check(format!("name|{heading}|end|start\na|{0}|{0}|1", pieces.concat()).as_bytes())?;
        check(format!("name|{heading}{}\na|1", pieces.concat()).as_bytes())?;
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_damage_to_a_workbook(edits in edits(), is_inside: bool) {
        if is_inside {
            check(&workbook(&[("s", String::from_utf8_lossy(&damaged(cells().as_bytes(), edits)).into_owned())]))?;
        } else {
            check(&damaged(&workbook(&[("s", cells())]), edits))?;
        }
    }

    #[test]
    fn any_answers_in_the_dialog(sample in select(&SAMPLES[..]), picks in prop::collection::vec(any::<(Index, Index)>(), 0..6)) {
        let Ok(sources) = import::open("f", sample.as_bytes(), &Options::default(), &|_| {}) else { return Ok(()) };
        let (mut dialog, mut answers) = (ImportDialog::new(sources, Scenario::default(), "plan".into()), Vec::new());
        for (control, option) in picks {
            let (form, scenario) = dialog.fill(&answers);
            let parts = || form.parts.iter().chain([&form.whole]);
            prop_assert_eq!(scenario.is_some(), parts().all(|part| part.problems.is_empty() && part.question.is_none()));
            let controls: Vec<_> = parts().flat_map(|part| part.controls.iter().chain(part.columns.iter().flat_map(|column| &column.controls))).collect();
            let Some(control) = (!controls.is_empty()).then(|| control.get(&controls)) else { break };
            let value = if control.options.is_empty() { option.get(&PIECES).to_string() } else { option.get(&control.options).clone() };
            answers.push((control.id.clone(), value));
        }
    }
}

#[test]
fn a_zip_that_expands_past_the_limit_is_refused() {
    let one = zip(&[("a", &[b' '; 1 << 20])]);
    let (mut source, mut writer) =
        (zip::ZipArchive::new(Cursor::new(one)).unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for copy in 0..257 {
        writer.raw_copy_file_rename(source.by_index_raw(0).unwrap(), format!("xl/{copy}.xml")).unwrap();
    }
    writer.flush().unwrap();
    let mut bomb = writer.finish().unwrap().into_inner();
    assert!(refusal(&bomb).contains("limit of 256 MB"));

    // The same, with every entry claiming to hold one byte.
    let entries: Vec<usize> = (0..bomb.len()).filter(|&at| bomb[at..].starts_with(b"PK\x01\x02")).collect();
    entries.iter().for_each(|at| bomb[at + 24..at + 28].copy_from_slice(&1_u32.to_le_bytes()));
    let message = refusal(&bomb);
    assert!(message.contains("limit of 256 MB") || message.contains("damaged"), "{message}");
}

#[test]
fn yaml_aliases_that_expand_past_the_limit_are_refused() {
    let level =
        |depth: usize| format!("k{depth}: &k{depth} [{}]\n", vec![format!("*k{}", depth - 1); 9].join(", "));
    let bomb = format!("k0: &k0 [x]\n{}", (1..12).map(level).collect::<String>());
    for start in ["version: 1\n", "apiVersion: v1\nkind: Pod\n"] {
        let message = refusal(format!("{start}{bomb}"));
        assert!(message.contains("limit"), "{message}");
    }
}

#[test]
fn a_table_past_the_limits_is_refused() {
    assert!(refusal(gzip("1\n".repeat(1_000_200).as_bytes())).contains("limit of 1,000,000 rows"));
    assert!(refusal("name,work,count\na,1,2000000").contains("limit of 1,000,000"));
    assert!(refusal(format!("work{0}\n1{0}", ",x".repeat(2_000))).contains("limit of 2,000 columns"));
    let heading = format!("label:{}", "x".repeat(100_000));
    assert!(
        refusal(format!("work,{heading}\n{}", "1,y\n".repeat(11_000))).contains("its labels would take more")
    );
}
