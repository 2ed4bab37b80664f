//! All wording goes through `say!`, whole, so that a catalogue can translate it.

use super::literals::literals;
use super::rust_files;
use std::fs;

fn faults(source: &str) -> Vec<String> {
    let all = literals(source);
    all.iter().filter_map(|each| Some(format!("{}: {:?} {}", each.line, each.text, each.fault()?))).collect()
}

#[test]
fn the_search_for_loose_wording_finds_it() {
    let source = r#"fn f() {
        say!("{task} waits.", task = "a long name");
        say!(" and waits");
        say!("{share:.2} is left.", share);
        format!("{} waits", "makespan");
        html! { <b class="panel figures" title="Speed" /> }
    }"#;
    let lines: Vec<char> = faults(source).iter().map(|fault| fault.chars().next().unwrap()).collect();
    assert_eq!(lines, ['2', '3', '4', '5', '6']);
}

#[test]
fn all_wording_is_said_whole() {
    let in_file = |file: std::path::PathBuf| {
        let found = faults(&fs::read_to_string(&file).unwrap());
        found.into_iter().map(move |fault| format!("{}:{fault}", file.display()))
    };
    let all: Vec<String> = rust_files("src").into_iter().flat_map(in_file).collect();
    assert!(all.is_empty(), "{}\nUse say!, or verbatim! for text that nobody reads.", all.join("\n"));
}
