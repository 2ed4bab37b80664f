//! Machine and task tables import back unchanged.

use super::rows;
use crate::support::{scenario, seeded};
use beamlab::base::sheet::{Sheet, unguarded};
use beamlab::export::{machines_csv, tasks_csv};
use beamlab::import::{self, Options};
use beamlab::scenario::{Scenario, examples};
use proptest::prelude::*;
use serde_json::json;

fn assert_round_trip(original: &Scenario) {
    let open = |(name, csv): (&str, String)| {
        import::open(name, csv.as_bytes(), &Options::default(), &|_| {})
            .unwrap_or_else(|problems| panic!("{problems}\n{csv}"))
    };
    let files = [("machines.csv", machines_csv(original)), ("tasks.csv", tasks_csv(original))];
    let sources: Vec<_> = files.into_iter().flat_map(open).collect();
    let both = machines_csv(original) + &tasks_csv(original);
    let read = import::join(&sources, None).unwrap_or_else(|problems| panic!("{problems}\n{both}")).scenario;
    assert_eq!(
        (&read.machines, &read.tasks, &read.currency),
        (&original.machines, &original.tasks, &original.currency),
        "{both}"
    );
}

#[test]
fn a_table_has_the_columns_that_are_in_use() {
    let small = scenario(json!({"version": 1, "currency": "€", "machines": [
        {"name": "-a", "labels": {"zone": "eu"}},
        {"name": "b", "count": 2, "price": 0.125, "resources": {"gpu": 2}},
    ]}));
    let expected = [
        ["name", "count", "speed", "price (€/h)", "cores", "resources", "label:zone"],
        ["'-a", "1", "1", "0", "1", "", "eu"],
        ["b", "2", "1", "0.125", "1", r#"{"gpu":2}"#, ""],
    ];
    assert_eq!(rows(&machines_csv(&small)), expected);
}

#[test]
fn every_example_comes_back() {
    examples::all().for_each(|example| assert_round_trip(&example.scenario()));
}

#[test]
fn every_field_comes_back() {
    assert_round_trip(&scenario(json!({
        "version": 1, "currency": "EUR",
        "machines": [
            {"name": "=big", "count": 3, "speed": 1.234, "price": 1e-9, "cores": 0.5, "memory": 1234.567, "bandwidth": 1e20,
             "slots": 7, "resources": {"gpu": 2}, "labels": {"Zone": "007", "zone": "+1", "cores": "many"},
             "taints": ["a=b:NoSchedule"], "startup": 60, "billing": 3600, "outages": [{"from": 1, "to": 2.5}]},
            {"name": "2024", "count": 0},
            {"name": "Total", "memory": 0},
        ],
        "tasks": [
            {"name": "größe; \"x\"", "count": 2, "work": 0, "times": {"=big": 1.5}, "cores": 2, "memory": 0.001, "needs": {"gpu": 1},
             "size": 1000, "rules": ["zone=eq-eu"], "labels": {"empty": "", "padded": " x "},
             "tolerations": [{"key": "a", "operator": "Exists"}], "arrival": 1.001, "deadline": 90, "priority": 3,
             "value": 2.5, "stream": "grid", "kind": "io"},
            {"name": "service"},
            {"name": "#last", "phases": [{"kind": "io", "work": 3}], "after": ["größe; \"x\""]},
        ],
    })));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_stays_text_and_comes_back(text in "[=+@'\"a,;\t\r\n -]{0,5}") {
        let mut sheet = Sheet::new(["name", "other"]);
        sheet.text(&text);
        sheet.number(-1.5);
        sheet.end_row();
        let row = &rows(&sheet.finish())[1];
        prop_assert!(!row[0].starts_with(['=', '+', '-', '@', '\t', '\r']));
        prop_assert_eq!((unguarded(&row[0]), &*row[1]), (&*text, "-1.5"));
    }

    #[test]
    fn any_valid_name_label_and_number_comes_back(
        [name, key, value] in prop::array::uniform3("[=+@'\"aA1.,;#\\[é \t-]{1,5}"),
        number in prop_oneof![0.001..1e4, (1..9999u32).prop_map(|whole| f64::from(whole) / 1000.0)],
    ) {
        let row = json!({"version": 1, "machines": [{"name": name, "speed": number, "labels": {&key: value}}], "tasks": [{"name": name, "work": number}]});
        if let Ok(original) = Scenario::parse(&row.to_string()) {
            assert_round_trip(&original);
        }
    }
}
