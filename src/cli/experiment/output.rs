//! The forms in which an experiment is printed.

use crate::cli::printable;
use crate::experiment::Digest;
use clap::Args;
use comfy_table::{Table, presets};

#[derive(Args)]
pub struct OutputArgs {
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// Print CSV instead of a table, with a line for each run
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

pub fn for_people(digest: &Digest) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>();
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(cells(&digest.columns))
        .add_rows(digest.rows.iter().map(cells));
    let notes: String = digest.notes.iter().map(|note| printable(note) + "\n").collect();
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{}\n\n{}\n{gap}{notes}", printable(&digest.headline), table.trim_fmt())
}
