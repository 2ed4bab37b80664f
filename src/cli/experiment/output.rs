//! The forms in which an experiment is printed and drawn.

use crate::base::problem::Problem;
use crate::cli::{files, printable, say};
use crate::experiment::{Cell, Digest};
use crate::picture::chart::{self, Chart};
use clap::Args;
use comfy_table::{Table, presets};
use std::fs;
use std::path::PathBuf;

#[derive(Args)]
pub struct OutputArgs {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Print CSV instead of a table, with a line for each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write each chart into this folder, as an SVG file
    #[arg(long, value_name = "FOLDER")]
    pub svg: Option<PathBuf>,
}

impl OutputArgs {
    pub fn print(&self, digest: &Digest, json: impl Fn() -> String, csv: impl Fn() -> String) -> String {
        if !self.json && !self.csv {
            return for_people(digest);
        }
        digest.notes.iter().for_each(|note| say(note));
        if self.json { json() } else { csv() }
    }

    /// Call it first with no charts, so that a bad path does not cost a long experiment.
    pub fn draw(&self, charts: impl Fn() -> Vec<Chart>) -> Result<(), Problem> {
        let Some(folder) = &self.svg else { return Ok(()) };
        let write = |chart: &Chart| {
            // A metric's key may hold a name that a user chose.
            let name = chart.name.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "_");
            files::write(&folder.join(name + ".svg"), &chart::svg(chart))
        };
        fs::create_dir_all(folder).and_then(|()| charts().iter().try_for_each(write)).map_err(|error| {
            Problem::new(folder.display(), format!("it cannot be written to: {error}"), "Name another folder")
        })
    }
}

pub fn listing<const N: usize>(
    headline: String,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows = rows.map(|row| row.map(Cell::from).into()).collect();
    for_people(&Digest { headline, columns: columns.map(String::from).into(), rows, ..Digest::default() })
}

fn for_people(digest: &Digest) -> String {
    let text = |cell: &Cell| printable(&cell.text) + if cell.is_best { " *" } else { "" };
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(digest.columns.iter().map(|title| printable(title)));
    table.add_rows(digest.rows.iter().map(|row| row.iter().map(text).collect::<Vec<_>>()));
    let has_best = digest.rows.iter().flatten().any(|cell| cell.is_best);
    let notes = digest.notes.iter().map(String::as_str).chain(has_best.then_some("* marks the best."));
    let notes: String = notes.map(|note| printable(note) + "\n").collect();
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{}\n\n{}\n{gap}{notes}", printable(&digest.headline), table.trim_fmt())
}
