//! A chart's table holds the data, whatever the drawing clips, merges or zooms in on.

use super::exports;
use crate::support::scenario;
use beamlab::picture::chart::table::Table;
use beamlab::picture::chart::{Body, Chart};
use beamlab::scenario::examples::BY_LAB;
use beamlab::scenario::link::Selection;
use serde_json::{Value, json};

fn chart(file: &Value, lab: &str, name: &str, selection: &Selection) -> Chart {
    let charts = exports(scenario(file.clone()), lab, None, None).run.charts(selection);
    charts.into_iter().find(|chart| chart.name == name).unwrap()
}

fn column(chart: &Chart, heading: &str) -> Vec<String> {
    let table = Table::new(chart);
    let index = table.columns.iter().position(|column| column.title == heading).unwrap();
    table.rows.iter().map(|row| row[index].clone()).collect()
}

#[test]
fn billed_idle_time_ends_with_the_bill_and_the_bill_names_its_parts() {
    let file = json!({"version": 1, "machines": [{"name": "m", "price": 1, "billing": 3600}],
        "tasks": [{"name": "a", "work": 3660}]});
    assert_eq!(
        column(&chart(&file, "plan", "timeline", &Selection::default()), "To")[..2],
        ["3,660 s", "7,200 s"]
    );
    assert_eq!(
        column(&chart(&file, "plan", "bill", &Selection::default()), "Part"),
        ["running", "billed idle"]
    );
}

#[test]
fn an_outage_keeps_its_end_beyond_the_edge() {
    let file = json!({"version": 1,
        "machines": [{"name": "m", "outages": [{"from": 5, "to": 900}]}, {"name": "n"}],
        "tasks": [{"name": "a", "work": 10}, {"name": "b", "work": 10, "arrival": 6}]});
    for lab in ["place", "admit"] {
        let mut run = exports(scenario(file.clone()), lab, None, Some(4)).run.charts(&Selection::default());
        let timeline = run.remove(run.iter().position(|chart| chart.name == "timeline").unwrap());
        assert!(matches!(&timeline.body, Body::Lanes(lanes) if lanes.end < 900.0), "{lab}");
        assert!(column(&timeline, "To").contains(&"900 s".into()), "{lab}: {:?}", Table::new(&timeline));
    }
}

#[test]
fn a_table_lists_each_task_that_the_drawing_merges() {
    let tasks: Vec<Value> =
        (0..900).map(|index| json!({"name": format!("t{index}"), "work": 1, "arrival": index})).collect();
    let file = json!({"version": 1, "machines": [{"name": "m"}], "tasks": tasks});
    for (lab, _) in BY_LAB {
        let listed = |is_tabulated| {
            let timeline = chart(&file, lab, "timeline", &Selection { is_tabulated, ..Selection::default() });
            let names = column(&timeline, "What");
            (0..900).filter(|index| names.contains(&format!("t{index}"))).count()
        };
        assert!(listed(false) < 900, "{lab}");
        assert_eq!(listed(true), 900, "{lab}");
    }
}

#[test]
fn a_zoom_past_the_end_shows_the_whole_and_one_within_it_lists_what_it_meets() {
    let file = json!({"version": 1, "machines": [{"name": "m"}], "tasks": [
        {"name": "a", "work": 10}, {"name": "b", "work": 10, "arrival": 10}]});
    for (lab, _) in BY_LAB {
        let table = |window| {
            Table::new(&chart(&file, lab, "timeline", &Selection { window, ..Selection::default() }))
        };
        assert_eq!(table(Some((500.0, 600.0))), table(None), "{lab}");
        let zoomed = table(Some((1.0, 9.0)));
        let names: Vec<&String> =
            zoomed.rows.iter().map(|row| &row[1]).filter(|name| !name.is_empty()).collect();
        assert_eq!(names, ["a"], "{lab}");
        assert!(zoomed.notes.last().unwrap().ends_with("what meets 1 s to 9 s."));
    }
}

#[test]
fn every_column_has_a_heading_of_its_own_and_every_row_a_name() {
    for (lab, examples) in BY_LAB {
        let run = exports(examples[0].scenario(), lab, examples[0].policy, Some(40)).run;
        for chart in run.charts(&Selection::default()) {
            let Table { columns, rows, .. } = Table::new(&chart);
            let columns: Vec<String> = columns.into_iter().map(|column| column.title).collect();
            let is_own =
                |(index, title): (usize, &String)| !title.is_empty() && !columns[..index].contains(title);
            assert!(columns.iter().enumerate().all(is_own), "{lab} {}: {columns:?}", chart.name);
            let unnamed = rows.iter().find(|row| row[0].is_empty() && row[row.len() - 1].is_empty());
            assert_eq!(unnamed, None, "{lab} {}", chart.name);
        }
    }
}
