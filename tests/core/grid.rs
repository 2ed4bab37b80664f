//! The editor's grid: its cursor, its view, and the changes to many cells.

use crate::support::{scenario, seeded};
use TaskField::{After, Arrival, Count, Name, Work};
use beamlab::base::problem::Problems;
use beamlab::base::spelling::Mark::{self, Comma, Point};
use beamlab::scenario::edit::Table;
use beamlab::scenario::grid::{Block, Cell, Changed, Grid, Move};
use beamlab::scenario::{Machine, MachineField, Scenario, Task, TaskField};
use proptest::prelude::*;
use serde_json::json;
use std::rc::Rc;

struct Editor {
    grid: Grid<Task>,
    scenario: Rc<Scenario>,
}

impl Editor {
    fn new() -> Self {
        let scenario = Rc::new(scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": [
            {"name": "job-10", "work": 300, "labels": {"rack": "1"}},
            {"name": "job-9", "work": 20, "labels": {"rack": "10", "zone": "eu"}, "deadline": 50},
            {"name": "Align", "work": 100.5, "after": ["job-9"]},
            {"name": "zip", "work": 20, "count": 2, "deadline": 7},
        ]})));
        let mut grid = Grid::default();
        grid.show_fields(&[Name, Count, Work, Arrival]);
        grid.follow(&scenario);
        Self { grid, scenario }
    }

    fn at(mut self, row: usize, column: usize) -> Self {
        self.grid.selection.place(Cell { row, column }, false);
        self
    }

    fn to(mut self, row: usize, column: usize) -> Self {
        self.grid.selection.place(Cell { row, column }, true);
        self
    }

    fn take(&mut self, changed: Result<Changed, Problems>) {
        self.scenario = Rc::new(changed.unwrap().scenario);
        self.grid.follow(&self.scenario);
    }

    fn paste(mut self, text: &str, decimal: Mark) -> Self {
        self.take(self.grid.paste(&Block::read(text), decimal));
        self
    }

    fn refusal(&self, text: &str) -> Vec<String> {
        let problems = self.grid.paste(&Block::read(text), Point).unwrap_err();
        problems.listed().iter().map(|problem| format!("{}: {}", problem.place, problem.cause)).collect()
    }

    /// In the scenario's order.
    fn column(&self, field: TaskField) -> Vec<String> {
        self.scenario.tasks.iter().map(|task| task.cell(field)).collect()
    }

    fn shown(&self) -> Vec<&str> {
        self.grid.order().iter().map(|&index| &*self.scenario.tasks[index].name).collect()
    }
}

#[test]
fn tab_wraps_through_the_fields_and_arrows_stop_at_the_edges() {
    let mut selection = Editor::new().at(0, 4).grid.selection;
    let mut go =
        |step| selection.go(step, false).then(|| selection.cursor().map(|cell| (cell.row, cell.column)));
    let walk = [
        (Move::Next, Some((1, 1))),
        (Move::Previous, Some((0, 4))),
        (Move::Up(1), Some((0, 4))),
        (Move::Right, Some((0, 5))),
        (Move::Down(usize::MAX), Some((3, 5))),
        (Move::Last, Some((3, 4))),
        (Move::Next, None),
        (Move::First, Some((0, 1))),
        (Move::Previous, None),
        (Move::Left, Some((0, 0))),
        (Move::Left, None),
    ];
    for (step, cell) in walk {
        assert_eq!(go(step).flatten(), cell, "{step:?}");
    }
}

#[test]
fn rows_are_selected_by_a_range_or_by_ticks() {
    let mut selection = Editor::new().at(2, 3).to(1, 2).grid.selection;
    assert_eq!((selection.range(), selection.rows()), (Some([1..=2, 2..=3]), vec![1, 2]));
    selection.tick(0, false);
    assert_eq!((selection.range(), selection.rows()), (None, vec![0, 1, 2]));
    selection.tick(1, true);
    assert_eq!(selection.rows(), [2]);
    selection.go(Move::Down(1), false);
    assert!(selection.has_row(2) && selection.clear() && !selection.clear());
}

#[test]
fn sorting_changes_the_view_alone_until_its_order_is_taken() {
    let mut editor = Editor::new().at(1, 1);
    editor.grid.sort_by(Name);
    assert_eq!(editor.shown(), ["Align", "job-9", "job-10", "zip"]);
    editor.grid.sort_by(Work);
    assert_eq!(editor.shown(), ["job-9", "zip", "Align", "job-10"]);
    assert_eq!(editor.grid.selection.cursor().unwrap().row, 0);
    editor.grid.sort_by(Work);
    assert_eq!(editor.shown(), ["job-10", "Align", "job-9", "zip"]);
    editor.grid.sort_by(Work);
    assert_eq!(editor.grid.order(), [0, 1, 2, 3]);
    editor.grid.sort_by(TaskField::Deadline);
    assert_eq!(editor.shown(), ["zip", "job-9", "job-10", "Align"]);
    assert_eq!(editor.column(Name), ["job-10", "job-9", "Align", "zip"]);
    editor.take(Ok(editor.grid.reordered()));
    assert_eq!(editor.column(Name), ["zip", "job-9", "job-10", "Align"]);
}

#[test]
fn a_filter_takes_words_labels_and_comparisons_with_units() {
    let mut editor = Editor::new();
    let cases: [(&str, &[usize]); 12] = [
        ("JOB", &[0, 1, 2]),
        ("name=job-9", &[1]),
        ("eu", &[1]),
        ("20", &[1, 3]),
        ("rack=1", &[0]),
        ("rack>2", &[1]),
        ("zone!=eu", &[0, 2, 3]),
        ("work > 1 min", &[0, 2]),
        ("work>=5min job", &[0]),
        ("deadline<60", &[1, 3]),
        ("count=1, work<=20", &[1]),
        ("work>", &[0, 1, 2, 3]),
    ];
    for (filter, order) in cases {
        editor.grid.set_filter(filter, Point).unwrap();
        assert_eq!(editor.grid.order(), order, "{filter}");
    }
    assert!(
        editor.grid.set_filter("work>long", Point).is_err()
            && editor.grid.set_filter("work=>1", Point).is_err()
    );
}

#[test]
fn another_scenario_is_shown_whole() {
    let mut editor = Editor::new().at(0, 1);
    editor.grid.set_filter("job-10", Point).unwrap();
    editor.grid.sort_by(Name);
    editor.grid.follow(&Editor::new().scenario);
    assert_eq!((editor.grid.order(), editor.grid.filter_text()), (&[0, 1, 2, 3][..], ""));
}

#[test]
fn a_paste_grows_the_table_and_references_follow_its_names() {
    let editor = Editor::new()
        .at(1, 1)
        .paste("Align\t2\t2 min\r\njob-9\t\t1:00:00\r\nzip\r\nnew\t3\t5\t70 s\r\n", Point);
    assert_eq!(editor.column(Name), ["job-10", "Align", "job-9", "zip", "new"]);
    assert_eq!(editor.column(Count), ["1", "2", "1", "2", "3"]);
    assert_eq!(editor.column(Work), ["300", "120", "3600", "20", "5"]);
    assert_eq!((editor.column(After)[2].as_str(), editor.column(Arrival)[4].as_str()), ("Align", "70"));

    let editor = Editor::new().at(3, 4).paste("1\n\n3", Point);
    assert_eq!(editor.column(Name)[3..], ["zip", "task", "task 2"]);
    assert_eq!(editor.column(Arrival)[3..], ["1", "0", "3"]);
}

#[test]
fn a_paste_goes_down_the_view_and_spares_hidden_rows() {
    let mut editor = Editor::new();
    editor.grid.set_filter("work>50", Point).unwrap();
    editor.grid.sort_by(Work);
    let editor = editor.at(0, 3).paste("9\n8", Point);
    assert_eq!(editor.column(Work), ["8", "20", "9", "20"]);
    assert_eq!(editor.shown(), ["Align", "job-10"], "an edit moves no row from under the cursor");
}

#[test]
fn a_first_line_may_name_the_fields() {
    let editor = Editor::new().at(3, 3).paste("Memory, GiB\tname\tAFTER\n512 MiB\tx\ty\n2\ty\t", Point);
    assert_eq!(editor.column(Name)[3..], ["x", "y"]);
    assert_eq!(editor.column(TaskField::Memory)[3..], ["0.5", "2"]);
    assert_eq!(editor.column(After)[3..], ["y", ""]);
}

#[test]
fn the_numbers_of_a_paste_settle_its_decimal_mark() {
    let works = |text, own| Editor::new().at(0, 3).paste(text, own).column(Work)[..2].join(" ");
    assert_eq!(works("1.250\n2,5", Point), "1250 2.5");
    assert_eq!(works("1,250\n2.5", Comma), "1250 2.5");
    assert_eq!(works("1.250\n1,250", Point), "1.25 1250");
    assert_eq!(works("1.250\n1,250", Comma), "1250 1.25");
}

#[test]
fn a_wrong_paste_names_each_cell() {
    let editor = Editor::new().at(0, 1);
    assert_eq!(
        editor.refusal("a\t1\t5\nb\t1.5\tsoon"),
        ["Line 2, Count: 1.5 is not a whole number", "Line 2, Work: \"soon\" is not a number"]
    );
    assert_eq!(editor.refusal("name\na\na"), ["Line 3, Name: \"a\" is also the name of tasks[0]"]);
    assert_eq!(editor.refusal("a\t1\t1\t1\t1\t\t"), ["Line 1: it has 5 cells, and there is room for 4"]);
    assert_eq!(editor.refusal("work\tWork\n1\t2"), ["Line 1: \"Work\" heads two columns"]);

    let mut machines = Grid::<Machine>::default();
    machines.show_fields(&[MachineField::Price]);
    let refused = |text: &str| machines.paste(&Block::read(text), Point).unwrap_err().to_string();
    assert!(refused("$1\n€2").starts_with("Line 2, Price: this is in €"));
    assert!(refused(&"1\n".repeat(20_001)).contains("limit of 20,000"));
}

#[test]
fn a_range_is_copied_filled_and_cleared() {
    let mut editor = Editor::new().at(2, 3).to(3, 1);
    assert_eq!(editor.grid.copy(Comma).unwrap().to_text(), "Align\t1\t100,5\nzip\t2\t20\n");
    editor.take(editor.grid.fill_down());
    assert_eq!(editor.grid.copy(Point).unwrap().to_text(), "Align\t1\t100.5\nzip\t1\t100.5\n");
    let mut editor = editor.at(0, 3).to(1, 4).paste("1 min\n", Point);
    assert_eq!(editor.grid.copy(Point).unwrap().to_text(), "60\t60\n60\t60\n");
    editor.take(editor.grid.clear_cells());
    assert_eq!(editor.grid.copy(Point).unwrap().to_text(), "\t0\n\t0\n");
    assert!(editor.at(3, 1).grid.copy(Point).is_none());
}

#[test]
fn selected_rows_are_set_labelled_and_deleted_but_hidden_ones_are_not() {
    let mut editor = Editor::new();
    editor.grid.selection.tick_all();
    editor.grid.set_filter("work=20", Point).unwrap();
    editor.take(editor.grid.set_field(Arrival, "1.5h", Point));
    editor.take(editor.grid.add_labels("zone=us"));
    assert_eq!(editor.column(Arrival), ["0", "5400", "0", "5400"]);
    assert_eq!(editor.column(TaskField::Labels), ["rack=1", "rack=10, zone=us", "", "zone=us"]);
    let refusal = editor.grid.set_field(TaskField::Priority, "0", Point).unwrap_err();
    assert_eq!(refusal.listed()[0].place, "job-9, Priority");
    editor.take(editor.grid.delete_selected());
    assert_eq!(
        (editor.column(Name), editor.column(After).concat()),
        (vec!["job-10".into(), "Align".into()], "".into())
    );
    assert_eq!(editor.grid.selection.row_count(), 0);
}

#[test]
fn the_clipboard_is_read_as_spreadsheets_write_it() {
    let read = Block::read("\"a\tb\"\t\"say \"\"hi\"\"\"\t5\" disk\r\n\"x\" y\t\"open\r\n");
    assert_eq!(read.0, [vec!["a\tb", "say \"hi\"", "5\" disk"], vec!["\"x\" y", "\"open"]]);
    assert_eq!(Block(vec![vec!["=1+1".into()]]).to_text(), "'=1+1\n");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_copied_is_pasted(lines in prop::collection::vec(prop::collection::vec("[a=\"'\t\né]{0,4}", 1..4), 1..5)) {
        let trimmed = |line: Vec<String>| line.iter().map(|cell| cell.trim().to_owned()).collect();
        let block = Block(lines.into_iter().map(trimmed).collect());
        prop_assert_eq!(Block::read(&block.to_text()), block);
    }

    #[test]
    fn no_paste_panics_or_leaves_an_invalid_scenario(
        text in "(a|zip|work|1|,5|\\.|\"|\t|\n){0,12}",
        filter in "(job|work|<|=|!|2| |é){0,4}",
        corners in prop::array::uniform2((0..5usize, 0..8usize)),
    ) {
        let mut editor = Editor::new().at(corners[0].0, corners[0].1).to(corners[1].0, corners[1].1);
        if filter.len() > 3 {
            let _ = editor.grid.set_filter(&filter, Point);
        }
        if let Ok(changed) = editor.grid.paste(&Block::read(&text), Point) {
            prop_assert_eq!(changed.scenario.tasks.len(), 4 + changed.added);
            prop_assert!(changed.scenario.validated().is_ok());
        }
    }
}
