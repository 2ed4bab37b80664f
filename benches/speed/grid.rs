//! The editor's grid at 100,000 rows, without the drawing, which `benches/grid.js` includes.

use crate::meter::measure;
use beamlab::base::spelling::Mark;
use beamlab::scenario::grid::{Block, Grid, Sort};
use beamlab::scenario::{Scenario, Task, TaskField};
use std::rc::Rc;

pub fn run() {
    let line = |row: u64| format!("job-{row}\t1\t{}\t{}\n", row * 7919 % 5000, 1_700_000_000 + row * 30);
    let text: String = (0..100_000).map(line).collect();
    let mut grid = Grid::<Task>::default();
    grid.show_fields(&[TaskField::Name, TaskField::Count, TaskField::Work, TaskField::Arrival]);
    let paste = || grid.paste(&Block::read(&text), Mark::Point).unwrap();
    measure("pasting 100,000 rows", 5, || format!("{} added", paste().added));
    let scenario = Rc::new(paste().scenario);
    grid.follow(&scenario);
    for (case, field, text) in [("a number", TaskField::Work, "2 min"), ("a name", TaskField::Name, "mine")] {
        measure(&format!("a keystroke in {case}"), 9, || {
            let mut typed = Scenario::clone(&scenario);
            typed.set_cell::<Task>(50_000, field, text, Mark::Point).unwrap();
            format!("{} rows", typed.validated_since(&scenario).unwrap().rows())
        });
        measure(&format!("sorting by {case}"), 5, || {
            grid.set_sort(Some(Sort { field, is_falling: true }));
            format!("row {} first", grid.order()[0])
        });
    }
    grid.set_sort(None);
    for filter in ["job-99", "work > 1 h"] {
        measure(&format!("filtering by {filter}"), 5, || {
            grid.set_filter(filter, Mark::Point).unwrap();
            format!("{} rows", grid.order().len())
        });
    }
    grid.set_filter("", Mark::Point).unwrap();
    grid.selection.tick_all();
    measure("setting a field in every row", 5, || {
        format!("{} rows", grid.set_field(TaskField::Memory, "512 MiB", Mark::Point).unwrap().rows)
    });
    measure("deleting every row", 5, || format!("{} rows", grid.delete_selected().unwrap().rows));
}
