//! What a table's columns and rows become.

use super::{assert_close, load, load_real, refusal, with_table};
use crate::support::scenario;
use beamlab::import::table::{ColumnChoice, Holds, TableOptions};
use beamlab::scenario::{Machine, Task};
use serde_json::json;

#[test]
fn lists_pairs_and_dates_may_be_written_by_hand() {
    let text = "job,start,end,submitted,due,depends on,rules,needs,stream,GPUs\n\
        a,2024-02-28 23:00:00,2024-03-01T00:00:00Z,2024-02-28 22:00,2024-02-29,,zone=eq-eu; tier=ne-x,fpga=1,Grid,2\n\
        b,10,25,2024-02-28T23:30:00+01:00,90,a,,,,0\n";
    let expected = scenario(json!({"version": 1, "name": "f", "tasks": [
        {"name": "a", "work": 90_000, "deadline": 7200, "rules": ["zone=eq-eu", "tier=ne-x"], "needs": {"fpga": 1, "gpu": 2}, "stream": "grid"},
        {"name": "b", "work": 15, "arrival": 1800, "deadline": 90, "after": ["a"]},
    ]}));
    assert_eq!(load(text).scenario, expected);
}

#[test]
fn a_cell_of_json_is_checked_against_its_rows_count() {
    let text =
        "name,count,work,autoscale\nweb,20,,\"{\"\"load\"\":[[0,0.5]],\"\"min\"\":2,\"\"target\"\":0.8}\"";
    assert_eq!(load(text).scenario.task_count(), 20);
    assert!(refusal(text.replace("20", "1")).contains("line 2, autoscale.min"));
}

#[test]
fn bits_are_not_bytes() {
    let machines = load("name,bandwidth\na,1 Gb/s\nb,1 GB/s\nc,80 Mbps\nd,80 MBps").scenario.machines;
    assert_eq!(
        machines.iter().map(|machine| machine.bandwidth.unwrap()).collect::<Vec<_>>(),
        [125.0, 1000.0, 10.0, 80.0]
    );
}

#[test]
fn every_row_is_accounted_for() {
    let text = "name,speed,price,RAM\na,1,1,8 GB\n\na,unknown,2,\nc,1,unavailable,\n,1,0,\ne,12x,1,\n";
    let imported =
        with_table(text, TableOptions { skips_bad_rows: true, ..TableOptions::default() }).unwrap();
    assert_eq!(
        imported.notes,
        [
            "Read 5 rows as machines: 3 taken, 2 skipped.",
            "Read 1 row of memory in powers of 1,024, so that a GB is a GiB (first at line 2: \"8 GB\").",
            "Kept 1 row with no speed, taking it as 1 (first at line 4).",
            "Renamed 1 row whose name was taken (first at line 4, now \"a 2\").",
            "Skipped 1 row with no price; a free machine needs a 0 (first at line 5).",
            "Numbered 1 row with no name (first at line 6).",
            "Skipped 1 row that could not be read (first at line 7, column \"speed\": \"12x\" is not a number).",
            "Column \"name\" is read as name: a.",
            "Column \"speed\" is read as speed: 1 → 1.",
            "Column \"price\" is read as price (per hour): 1 → 1 per hour.",
            "Column \"RAM\" is read as memory (GB): 8 GB → 8 GiB.",
        ]
    );
}

#[test]
fn all_bad_cells_are_named_at_once() {
    let message = refusal("name,speed,count\na,0,1\nb,-2,1\nc,1,1.5\nd,1,1\n");
    let lines: Vec<&str> = message.lines().map(|line| line.split(". ").next().unwrap()).collect();
    assert_eq!(
        lines,
        [
            "f: line 2, column \"speed\": \"0\" cannot be the speed",
            "f: line 3, column \"speed\": \"-2\" is negative",
            "f: line 4, column \"count\": 1.5 is not a whole number",
        ]
    );
}

#[test]
fn the_user_overrules_the_guesses() {
    let choice = |heading: &str, field: &str, unit: Option<&str>| ColumnChoice {
        heading: heading.into(),
        field: field.into(),
        unit: unit.map(Into::into),
    };
    let import = |columns| {
        with_table(
            "Wer,Dauer,cost,x\na,2,3,4",
            TableOptions { holds: Some(Holds::Tasks), columns, ..TableOptions::default() },
        )
    };
    let columns =
        vec![choice("dauer", "work", Some("min")), choice("3", "value", None), choice("x", "ignore", None)];
    let expected = json!({"version": 1, "name": "f", "tasks": [{"name": "a", "work": 120, "value": 3}]});
    assert_eq!(import(columns).unwrap().scenario, scenario(expected));
    assert!(import(vec![choice("x", "wrok", None)]).unwrap_err().contains("Write \"work\""));
    assert!(
        import(vec![choice("x", "work", Some("GiB"))]).unwrap_err().contains("\"GiB\" is no unit of work")
    );
    assert!(import(vec![choice("x", "work", None), choice("2", "work", None)]).unwrap_err().contains("both"));
}

#[test]
fn cells_pasted_without_a_header_are_taken_in_the_editors_order() {
    let options = TableOptions { holds: Some(Holds::Machines), ..TableOptions::default() };
    let machines = with_table("small\t2.5\t0.058\nlarge\t3\t0.2\n", options).unwrap().scenario.machines;
    let rows: Vec<_> =
        machines.iter().map(|machine| (machine.name.as_str(), machine.speed, machine.price)).collect();
    assert_eq!(rows, [("small", 2.5, 0.058), ("large", 3.0, 0.2)]);
}

#[test]
fn a_column_is_not_taken_for_a_number_by_its_heading_alone() {
    let machine = &load("host,CPU,cores,speed\na,Xeon,8,2").scenario.machines[0];
    assert_eq!((machine.cores, machine.labels["cpu"].as_str()), (8.0, "Xeon"));
}

#[test]
fn prose_is_no_table() {
    assert!(refusal("Dear all,\nthe cluster is down, again.\n").contains("no format that Beamlab knows"));
    assert!(refusal("name,work\n").contains("it has no row that gives a task"));
}

fn sum<T>(rows: &[std::rc::Rc<T>], value: impl Fn(&T) -> f64) -> f64 {
    rows.iter().map(|row| value(row)).sum()
}

#[test]
fn the_price_lists_give_their_known_figures() {
    let Some(ec2) = load_real("prices/ec2-instance-comparison.csv") else { return };
    let machines = &ec2.scenario.machines;
    let prices = || machines.iter().map(|machine| machine.price);
    assert_eq!(
        (machines.len(), prices().reduce(f64::min), prices().reduce(f64::max)),
        (222, Some(0.0047), Some(28.712))
    );
    assert_close(prices().sum(), 505.2375);
    assert!(
        ec2.notes[0].contains("401 rows") && ec2.notes.concat().contains("Skipped 179 rows with no price")
    );
    let one = machines.iter().find(|machine| machine.name == "m5a.2xlarge").unwrap();
    assert_eq!((one.speed, one.cores, one.memory, one.price), (2.5, 8.0, Some(32.0), 0.4));

    let file =
        std::fs::read(crate::support::real_file("prices/ec2-instance-comparison.csv").unwrap()).unwrap();
    let no_price = |heading: String| ColumnChoice { heading, field: "ignore".into(), unit: None };
    let columns = (36..=57).map(|number| no_price(number.to_string())).collect();
    let all = with_table(file, TableOptions { columns, ..TableOptions::default() }).unwrap();
    assert_eq!(
        (all.scenario.machines.len(), sum(&all.scenario.machines, |machine| machine.cores)),
        (401, 13_560.0)
    );
    assert!(all.notes.concat().contains("28 rows with more words about the cores"));

    let machines = load_real("prices/skypilot-v5-scaleway-vms.csv").unwrap().scenario.machines;
    assert_eq!((machines.len(), sum(&machines, |machine| machine.cores)), (5, 100.0));
    assert_close(sum(&machines, |machine| machine.price), 11.0252);
    assert_eq!(
        (machines[0].name.as_str(), machines[0].memory, machines[0].resources["gpu"]),
        ("RENDER-S", Some(42.0), 1.0)
    );
}

#[test]
fn the_alibaba_trace_gives_its_known_figures() {
    let Some(nodes) = load_real("openb/openb_node_list_all_node.csv") else { return };
    let machines = &nodes.scenario.machines;
    let gpus = |machine: &Machine| machine.resources.get("gpu").copied().unwrap_or(0.0);
    let totals = [
        sum(machines, |machine| machine.cores),
        sum(machines, |machine| machine.memory.unwrap() * 1024.0),
        sum(machines, gpus),
    ];
    assert_eq!((machines.len(), totals), (1523, [125_514.0, 612_028_416.0, 6212.0]));
    let of_model = |model: Option<&str>| {
        machines.iter().filter(|machine| machine.labels.get("model").map(String::as_str) == model).count()
    };
    assert_eq!([None, Some("G2"), Some("T4")].map(of_model), [310, 549, 404]);

    let tasks = &load_real("openb/openb_pod_list_default.csv").unwrap().scenario.tasks;
    let gpus = |task: &Task| task.needs.get("gpu").copied().unwrap_or(0.0);
    assert_close(sum(tasks, |task| task.cores), 85_436.012);
    assert_close(sum(tasks, gpus), 6086.8);
    assert_eq!(
        [sum(tasks, |task| task.memory * 1024.0), sum(tasks, |task| task.work.unwrap_or(0.0))],
        [303_546_211.0, 210_028_342.0]
    );
    let count = |is: &dyn Fn(&Task) -> bool| tasks.iter().filter(|task| is(task)).count();
    let counts = [
        tasks.len(),
        count(&Task::is_service),
        count(&|task| gpus(task).fract() > 0.0),
        count(&|task| task.labels["pod_phase"] == "Failed"),
    ];
    assert_eq!(counts, [8152, 897, 3078, 1870]);
}

#[test]
fn alibabas_gpu_models_become_a_rule() {
    let tasks = load("name,num_gpu,gpu_milli,gpu_spec\np,1,460,T4|P100").scenario.tasks;
    let holds = |model: &str| tasks[0].rules[0].holds(&[("model".into(), model.into())].into());
    assert_eq!((tasks[0].needs["gpu"], ["T4", "P100", "G2"].map(holds)), (0.46, [true, true, false]));
}

#[test]
fn the_gocj_list_gives_its_known_figures() {
    let Some(imported) = load_real("gocj/GoCJ_Dataset_100.txt") else { return };
    let works = || imported.scenario.tasks.iter().map(|task| task.work.unwrap());
    assert_eq!(
        (works().count(), works().sum(), works().reduce(f64::min), works().reduce(f64::max)),
        (100, 13_509_500.0, Some(15_000.0), Some(900_000.0))
    );
}

#[test]
fn arrivals_that_look_like_a_spreadsheets_day_numbers_get_a_warning() {
    let warns = |text: &str| load(text).notes.iter().any(|note| note.contains("day numbers"));
    assert!(warns("name,work,arrival\na,1,45352.375\nb,1,45353"));
    assert!(!warns("name,work,arrival\na,1,0\nb,1,45353"));
    assert!(!warns("name,work,arrival (s)\na,1,45352.375\nb,1,45353"));
}
