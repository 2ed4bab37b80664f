//! Scenario files, good and bad.

use crate::support::{errors, gzip, scenario, seeded};
use beamlab::import::{self, Contents};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::FIRST_VISIT;
use proptest::prelude::*;
use serde_json::json;

/// Frozen: it stands for the files that users have saved.
pub const EVERY_FIELD: &str = include_str!("../fixtures/scenario-v1.json");

fn read_file(bytes: &[u8]) -> Result<Scenario, String> {
    match import::open("f", bytes, &Default::default(), &|_| {})
        .map_err(|problems| problems.to_string())?
        .remove(0)
        .contents
    {
        Contents::Scenario(scenario) => Ok(scenario),
        other => Err(other.format()),
    }
}

#[test]
fn a_version_1_file_with_every_field_opens_whole() {
    assert_eq!(Scenario::parse(EVERY_FIELD).unwrap().to_json(), EVERY_FIELD);
}

#[test]
fn yaml_gives_the_same_scenario_as_json() {
    let expected = scenario(
        json!({"version": 1, "machines": [{"name": "no", "speed": 2.5, "labels": {"spot": "yes"}}]}),
    );
    let block =
        "# A comment\nversion: 1\nmachines:\n  - name: no\n    speed: 2.5\n    labels: {spot: yes}\ntasks:\n";
    assert_eq!(Scenario::parse(block).unwrap(), expected);
    assert_eq!(
        Scenario::parse("{version: 1, machines: [{name: no, speed: 2.5, labels: {spot: yes}}]}").unwrap(),
        expected
    );
}

#[test]
fn a_label_that_looks_like_a_number_keeps_its_text() {
    let as_json = r#"{"version": 1, "machines": [{"name": 7, "labels": {"a": 1.10, "b": true, "c": 8.0}}]}"#;
    for text in [as_json, &as_json.replace('"', "")] {
        let machine = Scenario::parse(text).unwrap().machines.remove(0);
        assert_eq!(machine.labels.values().collect::<Vec<_>>(), ["1.10", "true", "8.0"]);
        assert_eq!(machine.name, "7");
    }
}

#[test]
fn all_errors_come_at_once_with_place_cause_and_remedy() {
    let bad = json!({
        "version": 1,
        "machines": [{"name": "m", "sped": 2, "speed": 0, "count": 1.5}, 7, {"price": -1}],
        "tasks": [{"name": "a", "after": ["bb"]}, {"name": "b", "deadline": 0}, {"name": "a", "work": "12x"}],
        "plan": {"pruning": "sond", "preference": 2},
    });
    assert_eq!(
        errors(&bad.to_string()),
        [
            "machines[0].count: 1.5 is not a whole number. Round it.",
            "machines[0].sped: there is no field \"sped\". Write \"speed\" if that is what you meant.",
            "machines[1]: 7 is not an object. Write {\"key\": value}.",
            "tasks[2].work: \"12x\" is not a number. Write digits with a dot for decimals and no unit, such as 12.5.",
            "plan.pruning: \"sond\" is not known here. Write \"sound\" if that is what you meant.",
            "plan.preference: 2 is not between 0 and 1. Use 0 to favour time, 1 to favour cost, or a number between.",
            "machines[0].speed: the speed cannot be 0. Use a number above 0.",
            "machines[2].name: the name is missing. Give it a name.",
            "machines[2].price: -1 is negative. Use 0 or more.",
            "tasks[0].after[0]: no task is named \"bb\". Write \"b\" if that is what you meant.",
            "tasks[1].deadline: the deadline cannot be 0. Use a number above 0.",
            "tasks[2].name: \"a\" is also the name of tasks[0]. Rename one of them.",
        ]
    );
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let errors = errors(text);
    assert!(errors.len() == 1 && errors[0].contains(expected), "{errors:?}");
}

#[test]
fn a_newer_version_is_refused_as_such_and_a_missing_one_is_asked_for() {
    assert_refused(r#"{"version": 2, "clouds": []}"#, "version: version 2 is newer than version 1");
    assert_refused("{}", "version: the version is missing");
    assert_refused("", "the text: it is empty");
    assert_refused("[]", "it holds a list where a scenario should be");
}

#[test]
fn a_syntax_error_names_its_line() {
    assert_refused("{\"version\": 1,\n\"tasks\": [{\"name\": \"a\"},]}", "line 2, column 25: trailing comma");
    assert_refused("{ // mine\n}", "line 1, column 3: key must be a string. Remove the comment");
    assert_refused("{\"version\": NaN}", "Write a finite number");
    assert_refused("version: 1\ntasks:\n  - name: a\n   work: 1\n", "line 4");
    assert_refused(r#"{"version": 1, "tasks": [], "tasks": []}"#, "has \"tasks\" twice. Keep one.");
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for number in [".inf", ".nan", "-.inf", "1e999", "1e31"] {
        assert_refused(&format!("version: 1\ntasks: [{{name: a, work: {number}}}]"), "tasks[0].work");
    }
}

#[test]
fn a_name_may_not_clash_with_a_copy() {
    let with = |name: &str| {
        json!({"version": 1, "machines": [{"name": "m", "count": 2}, {"name": name}]}).to_string()
    };
    assert_refused(&with("m-2"), "machines[1].name: \"m-2\" is also the name of a copy of machines[0]");
    assert!(["m-3", "m-02", "m-0"].iter().all(|name| Scenario::parse(&with(name)).is_ok()));
}

#[test]
fn a_cycle_is_printed() {
    let tasks = json!([{"name": "x", "after": ["a"]}, {"name": "a", "after": ["b-2"]}, {"name": "b", "count": 2, "after": ["a"]}]);
    assert_refused(
        &json!({"version": 1, "tasks": tasks}).to_string(),
        "tasks[1].after: these tasks wait for each other: a → b → a",
    );
}

#[test]
fn counts_are_allowed_up_to_their_limits_and_no_further() {
    for (list, limit, words) in
        [("tasks", 1_000_000, "limit of 1,000,000"), ("machines", 20_000, "limit of 20,000")]
    {
        let with = |count: u32| json!({"version": 1, list: [{"name": "a", "count": count}]}).to_string();
        assert!(Scenario::parse(&with(limit)).is_ok());
        assert_refused(&with(limit + 1), words);
    }
}

#[test]
fn nesting_is_allowed_up_to_its_limit_and_no_further() {
    let nested = |depth: usize| {
        format!(r#"{{"version": 1, "queue": {{"a": {}{}}}}}"#, "[".repeat(depth - 2), "]".repeat(depth - 2))
    };
    for syntax in [|text: String| text, |text: String| text.replace('"', "")] {
        assert_refused(&syntax(nested(64)), "there is no field");
        assert_refused(&syntax(nested(65)), "limit of 64");
        assert_refused(&syntax(nested(100_000)), "limit of 64");
    }
}

#[test]
fn yaml_aliases_work_but_cannot_blow_up() {
    let shared = "version: 1\nmachines:\n  - &m {name: a, speed: 3}\n  - {<<: *m, name: b}\n";
    assert_eq!(Scenario::parse(shared).unwrap().machines[1].speed, 3.0);
    let level =
        |depth: usize| format!("  a{}: &a{} [{}]\n", depth + 1, depth + 1, format!("*a{depth}, ").repeat(9));
    assert_refused(
        &format!("version: 1\nqueue:\n  a0: &a0 [x]\n{}", (0..12).map(level).collect::<String>()),
        "limit",
    );
}

#[test]
fn files_open_as_windows_saves_them() {
    let (expected, text) = (FIRST_VISIT.scenario(), FIRST_VISIT.scenario().to_json());
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big, &gzip(text.as_bytes())] {
        assert_eq!(read_file(bytes).as_ref(), Ok(&expected));
    }
}

#[test]
fn another_encoding_is_not_guessed_at() {
    let refusal = read_file(b"version: 1\nname: caf\xe9\n").unwrap_err();
    assert_eq!(refusal, "f: line 2: this is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
}

#[test]
fn a_gzip_that_expands_past_the_limit_is_refused() {
    let bomb = gzip(&[b' '; 1 << 20]).repeat(257);
    assert!(read_file(&bomb).unwrap_err().contains("limit of 256 MB"));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_file_is_refused_or_read_to_something_that_saves_and_runs(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[-0-9e.,:\"{}\\[\\]a-z&*!#\n ]{0,3}"), 1..4),
        is_yaml: bool,
    ) {
        let mut bytes = if is_yaml { EVERY_FIELD.replace('"', "") } else { EVERY_FIELD.to_owned() }.into_bytes();
        for (index, length, insert) in edits {
            let start = index.index(bytes.len() - 4);
            bytes.splice(start..start + length, insert.bytes());
        }
        match read_file(&bytes) {
            Ok(scenario) => {
                prop_assert_eq!(Scenario::parse(&scenario.to_json()), Ok(scenario.clone()));
                if let Ok(run) = beamlab::engine::solve(scenario, "plan", None, Some(50), |_| true) {
                    prop_assert!(!run.json().contains("null"));
                }
            }
            Err(message) => prop_assert!(message.starts_with("f: ") && message.ends_with('.'), "{}", message),
        }
    }
}

#[test]
fn a_comment_above_json_is_named_as_the_fault() {
    let message = Scenario::parse("// mine\n{\n  \"version\": 1\n}").unwrap_err().to_string();
    assert!(message.contains("line 1") && message.contains("Remove the comment"), "{message}");
}

#[test]
fn spaces_around_the_parts_of_taints_and_tolerations_do_not_count() {
    let with = |taints, toleration| {
        scenario(
            json!({"version": 1, "machines": [{"name": "m", "taints": taints}], "tasks": [{"name": "a", "tolerations": [toleration]}]}),
        )
    };
    assert_eq!(
        with(
            json!(["dedicated = gpu : NoSchedule, old :NoExecute"]),
            json!({"key": "dedicated ", "operator": " Equal", "value": " gpu", "effect": "NoSchedule "})
        ),
        with(
            json!(["dedicated=gpu:NoSchedule", "old:NoExecute"]),
            json!({"key": "dedicated", "value": "gpu", "effect": "NoSchedule"})
        ),
    );
    assert_eq!(with(json!([]), json!({"key": " "})).tasks[0].tolerations[0].key, " ");
}

#[test]
fn text_that_looks_like_a_slip_opens_as_written_and_gets_a_note() {
    let note = |labels, field: &str, value| {
        let read = scenario(
            json!({"version": 1, "machines": [{"name": "m", "labels": labels}], "tasks": [{"name": "a", field: [value]}]}),
        );
        assert_eq!(json!(read.machines[0].labels), labels);
        read.near_miss().unwrap_or_default()
    };
    for (labels, field, value, words) in [
        (json!({"rack": "a, tier=gold"}), "rules", json!("tier=gold"), "the value \"a, tier=gold\""),
        (json!({"rack=a": ""}), "rules", json!("rack=a"), "the key \"rack=a\""),
        (json!({"rack": "a"}), "rules", json!("rack=a, tier=gold"), "the one value \"a, tier=gold\""),
        (json!({"rack ": "a"}), "rules", json!("rack=a"), "the key \"rack \", and a rule says \"rack\""),
        (json!({}), "tolerations", json!({"key": "dedicated=gpu"}), "\"dedicated=gpu\" as one key"),
    ] {
        let note = note(labels, field, value);
        assert!(note.contains(words), "{note}");
    }
    assert_eq!(note(json!({"price": "0,15", "city": "New York"}), "rules", json!("price=le-1")), "");
}
