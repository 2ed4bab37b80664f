//! Workbooks, which the tests write as the XML that a spreadsheet program would.

use super::{load, refusal};
use crate::support::scenario;
use serde_json::json;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A cell that begins with `#` is a number, with `~` a time, with `@` a date, with `^` in euros and with `%` in pounds.
pub fn sheet(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| match text.split_at(text.len().min(1)) {
        ("#", number) => format!("<c><v>{number}</v></c>"),
        ("~", days) => format!("<c s=\"1\"><v>{days}</v></c>"),
        ("@", days) => format!("<c s=\"2\"><v>{days}</v></c>"),
        ("^", euros) => format!("<c s=\"3\"><v>{euros}</v></c>"),
        ("%", pounds) => format!("<c s=\"4\"><v>{pounds}</v></c>"),
        _ => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    rows.iter().map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>())).collect()
}

pub fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |line: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(index, (name, _))| line(index, name)).collect::<String>()
    };
    let list = each(&|index, name| format!(r#"<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>"#));
    let links = each(&|index, _| {
        format!(r#"<Relationship Id="r{index}" Type="{KINDS}/worksheet" Target="worksheets/{index}.xml"/>"#)
    });
    let mut files = vec![
        ("_rels/.rels".to_owned(), format!(r#"<Relationships><Relationship Id="w" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#)),
        ("xl/workbook.xml".into(), format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{list}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.00\ [$€-407]"/><numFmt numFmtId="165" formatCode="[$-809]&quot;£&quot;0.00"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>"#.into()),
    ];
    for (index, (_, rows)) in sheets.iter().enumerate() {
        files.push((
            format!("xl/worksheets/{index}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zip(&files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

#[test]
fn the_sheets_of_a_workbook_add_up() {
    let imported = load(workbook(&[
        ("Read me", sheet(&[&["Made in March"]])),
        ("Nodes", sheet(&[&["Our nodes"], &[], &["Name", "Speed", "Price"], &["a", "#1.234", "0,5"]])),
        (
            "Jobs",
            sheet(&[
                &["Job", "Run time", "Submitted"],
                &["#7", "~0.0625", "@45000.5"],
                &["b", "#3", "@45001"],
            ]),
        ),
        ("Rates", sheet(&[&["year", "factor"], &["#2024", "#1.1"]])),
    ]));
    let expected = json!({"version": 1, "name": "f",
        "machines": [{"name": "a", "speed": 1.234, "price": 0.5}],
        "tasks": [{"name": "7", "work": 5400}, {"name": "b", "work": 3, "arrival": 43_200}]});
    assert_eq!(imported.scenario, scenario(expected));
    let notes = imported.notes.concat();
    assert!(
        notes.contains("no table on 1 other sheet: \"Read me\"") && notes.contains("sheet Rates: Left out."),
        "{notes}"
    );
}

#[test]
fn a_bad_cell_is_named_by_sheet_and_row() {
    let book = workbook(&[("Jobs", sheet(&[&["name", "work"], &[], &["a", "soon"]]))]);
    assert!(refusal(book).starts_with("f, sheet Jobs: row 3, column \"work\": \"soon\" is not a number"));
}

#[test]
fn a_cell_in_the_last_row_costs_no_memory_for_those_between() {
    let rows = sheet(&[&["work"], &["#1"]]) + r#"<row r="1048576"><c r="A1048576"><v>2</v></c></row>"#;
    assert_eq!(load(workbook(&[("s", rows)])).scenario.tasks.len(), 2);
    let rows = sheet(&[&["work"]]) + r#"<row r="1048576"><c r="XFD1048576"><v>2</v></c></row>"#;
    assert!(refusal(workbook(&[("s", rows)])).contains("limit of 2,000 columns"));
}

#[test]
fn other_containers_are_named() {
    assert!(refusal(zip(&[("a.csv", b"x"), ("b.csv", b"y")])).contains("a zip of 2 files"));
    assert!(refusal(zip(&[("content.xml", b"x")])).contains("Save the table as xlsx or CSV"));
    assert!(refusal([0xd0, 0xcf, 0x11, 0xe0, 0, 0]).contains("Save it as xlsx or CSV"));
    assert!(refusal(&zip(&[("a.csv", b"work\n1")])[..40]).contains("damaged, cut short or locked"));
}

#[test]
fn sheets_are_allowed_up_to_their_limit_and_no_further() {
    let names: Vec<String> = (0..101).map(|number| format!("s{number}")).collect();
    let sheets: Vec<_> =
        names.iter().map(|name| (&**name, sheet(&[&["name", "work"], &[name, "#1"]]))).collect();
    assert_eq!(load(workbook(&sheets[..100])).scenario.task_count(), 100);
    assert!(refusal(workbook(&sheets)).contains("limit of 100 sheets"));
}

#[test]
fn prices_have_the_currency_that_they_are_formatted_in() {
    let book =
        |first, second| workbook(&[("s", sheet(&[&["name", "price"], &["a", first], &["b", second]]))]);
    for (first, second, currency) in [("^0.5", "^2", "€"), ("%0.5", "#2", "£"), ("#0.5", "#2", "$")] {
        let scenario = load(book(first, second)).scenario;
        assert_eq!((&*scenario.currency, scenario.machines[0].price), (currency, 0.5));
    }
    assert!(refusal(book("^1", "%1")).contains("formatted as £, and others as €"));
}
