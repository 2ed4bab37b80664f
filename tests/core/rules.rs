//! Rules, taints and sizes decide eligibility.

use crate::support::{errors, result, scenario, seeded};
use beamlab::scenario::rule::{Condition, Operator, Rule, Test};
use beamlab::scenario::{Scenario, Task};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Whether Plan runs the task on the machine; both are given without a name.
fn runs(mut task: Value, mut machine: Value) -> bool {
    (task["name"], task["work"], machine["name"]) = (json!("t"), json!(1), json!("m"));
    result(scenario(json!({"version": 1, "machines": [machine], "tasks": [task]})))["unscheduled"]
        == json!([])
}

fn admits(rule: impl Into<Value>, value: Option<&str>) -> bool {
    runs(json!({"rules": [rule.into()]}), json!({"labels": value.map(|value| json!({"k": value}))}))
}

#[test]
fn each_of_the_twelve_operators_decides_eligibility_and_fails_without_the_label() {
    let table = [
        ("k=eq-linux", "linux", "Linux"),
        ("k=ne-linux", "windows", "linux"),
        ("k=gt-9", "10", "9"),
        ("k=ge-9.5", "9.50", "9.49"),
        ("k=lt-10", "9", "10"),
        ("k=le-0.15", "0,15", "0.151"),
        ("k=like-us_e-", "us-east-1", "xus-east"),
        ("k=notlike-a_c", "abbc", "abc"),
        ("k=contains-east", "us-east-1", "us-west"),
        ("k=notcontains-east", "us-west", "us-east-1"),
        ("k=in-azure-gcp", "gcp", "azure-gcp"),
        ("k=notin-azure-gcp", "aws", "azure"),
    ];
    for (rule, passes, fails) in table {
        assert_eq!(
            [Some(passes), Some(fails), None].map(|value| admits(rule, value)),
            [true, false, false],
            "{rule}"
        );
    }
}

#[test]
fn text_that_is_no_number_fails_every_comparison() {
    for rule in ["k=gt-1", "k=ge-1", "k=lt-1", "k=le-1"] {
        assert!(["many", "inf", "-inf", "NaN", ""].iter().all(|text| !admits(rule, Some(text))), "{rule}");
    }
}

#[test]
fn a_pattern_has_no_special_characters_but_its_own_two() {
    assert!(admits("k=like-a*[b]?_", Some("a*[b]?é")));
    assert!(!admits("k=like-a*", Some("abc")));
}

#[test]
fn the_short_form_splits_as_documented() {
    let read = |text| Rule::parse(text).unwrap().to_string();
    assert_eq!(read("dc_country=eq_-brazil.5"), "prefers: dc_country is brazil (weight 5)");
    assert_eq!(read("price=le_-0.15"), "prefers: price is at most 0.15");
    assert_eq!(read("os=linux.20"), "os is linux (weight 20)");
    assert_eq!(read("zone=us-east-1"), "zone is us-east-1");
    assert_eq!(read("type=m4.large"), "type is m4.large");
    assert_eq!(read("cold=lt--5"), "cold is below -5");
    assert_eq!(read("mode=in"), "mode is in");
}

#[test]
fn a_preference_rules_nothing_out() {
    assert!(admits("k=eq_-yes", Some("no")));
    assert!(admits(json!({"key": "k", "value": "yes", "prefer": true}), None));
}

#[test]
fn the_object_form_says_what_the_short_form_cannot() {
    assert!(admits(json!({"key": "k", "value": "1.20"}), Some("1.20")));
    assert!(admits(json!({"key": "k", "op": "in", "values": ["us-east", "eu"]}), Some("us-east")));
    let either = json!({"any": ["k=eq-a", ["k=gt-1", {"key": "k", "op": "Lt", "value": 5}]]});
    assert_eq!(["a", "3", "7"].map(|value| admits(either.clone(), Some(value))), [true, true, false]);
}

#[test]
fn kubernetes_operators_keep_their_meaning_where_the_label_is_absent() {
    let outcomes = |rule: Value| [Some("a"), Some("b"), None].map(|value| admits(rule.clone(), value));
    assert_eq!(outcomes(json!({"key": "k", "op": "NotIn", "values": ["a"]})), [false, true, true]);
    assert_eq!(outcomes(json!({"key": "k", "op": "In", "values": ["a"]})), [true, false, false]);
    assert_eq!(outcomes(json!({"key": "k", "op": "Exists"})), [true, true, false]);
    assert_eq!(outcomes(json!({"key": "k", "op": "DoesNotExist"})), [false, false, true]);
}

#[test]
fn a_taint_repels_unless_it_is_tolerated() {
    let tolerated = |taint: &str, toleration: Value| {
        runs(json!({"tolerations": [toleration]}), json!({"taints": [taint]}))
    };
    assert!(tolerated("a=b:NoSchedule", json!({"key": "a", "value": "b"})));
    assert!(tolerated("a=b:NoExecute", json!({"operator": "Exists", "effect": ""})));
    assert!(tolerated("a:PreferNoSchedule", json!({"key": "other"})));
    assert!(!tolerated("a=b:NoSchedule", json!({"key": "a", "value": "c"})));
    assert!(!tolerated("a:NoExecute", json!({"key": "a", "operator": "Exists", "effect": "NoSchedule"})));
}

#[test]
fn a_task_must_fit_the_empty_machine() {
    assert!(runs(
        json!({"cores": 0.5, "memory": 900, "needs": {"gpu": 2}}),
        json!({"cores": 0.5, "resources": {"gpu": 2}})
    ));
    assert!(!runs(json!({}), json!({"cores": 0.5})));
    assert!(!runs(json!({"memory": 2.1}), json!({"memory": 2})));
    assert!(!runs(json!({"needs": {"gpu": 1}}), json!({})));
    assert!(!runs(json!({}), json!({"slots": 0})));
}

#[test]
fn a_label_that_misses_a_rule_only_by_its_spelling_gets_a_note() {
    let notes = |zone: &str| {
        let machines = json!([{"name": "m", "labels": {"zone": zone}}]);
        let tasks = json!([{"name": "t", "work": 1, "rules": ["zone=in-eu-us"]}]);
        result(scenario(json!({"version": 1, "machines": machines, "tasks": tasks})))["notes"].clone()
    };
    assert_eq!(
        notes("EU"),
        json!([r#"Labels match exactly: "m" has "EU" for "zone", and a rule says "eu"."#])
    );
    assert!([" eu ", "us.", "ｅｕ"].iter().all(|zone| notes(zone) != json!([])));
    assert!(["eu", "asia"].iter().all(|zone| notes(zone) == json!([])));
}

#[test]
fn bad_rules_are_named_by_their_place() {
    let rules = json!(["zone", "price=le-cheap", {"key": "k", "op": "contain", "value": "x"}, {"any": []}]);
    assert_eq!(
        errors(&json!({"version": 1, "tasks": [{"name": "t", "rules": rules}]}).to_string()),
        [
            "tasks[0].rules[0]: \"zone\" has no \"=\". Write key=op-value, such as price=le-0.15.",
            "tasks[0].rules[1]: \"le\" compares numbers, and \"cheap\" is not one. Write a number, such as 0.15.",
            "tasks[0].rules[2].op: \"contain\" is not known here. Write \"contains\" if that is what you meant.",
            "tasks[0].rules[3].any: the list is empty. Add an item, or remove the list.",
        ]
    );
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_rule_that_can_be_built_survives_being_saved(
        key in "[ a=]{1,3}",
        operator in prop::sample::select(Operator::all().collect::<Vec<_>>()),
        values in prop::collection::vec("[-a_.1 =]{0,4}", 0..3),
        prefer: bool,
        weight in prop::sample::select(vec![1.0, 1.0, 0.0, 2.5, 20.0]),
    ) {
        if let Ok(condition) = Condition::new(&key, operator, values) {
            let mut scenario = Scenario::default();
            scenario.add(Task { name: "t".into(), rules: vec![Rule { test: Test::One(condition), prefer, weight }], ..Task::default() });
            prop_assert_eq!(Scenario::parse(&scenario.to_json()), Ok(scenario));
        }
    }
}
