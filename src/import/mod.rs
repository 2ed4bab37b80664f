//! Other people's files, as scenarios. `docs/import.md` describes what is read and what is skipped.

mod archive;
pub mod dialog;
mod excerpt;
mod format;
mod formats;
mod imported;
mod join;
mod kubernetes;
mod log;
mod occupancy;
mod own_machines;
mod recognise;
mod recorded;
mod source;
pub mod table;
mod workflow;

pub use excerpt::{Jobs, LogOptions};
pub use imported::{Imported, Progress};
pub use join::{Base, Rows, join};
pub use recorded::read_speed as recorded_speed;
pub use source::{Contents, Options, Source};

use crate::base::problem::Problems;
use crate::base::words::shortened;
use table::Table;

/// One file as a valid scenario.
pub fn load(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, Problems> {
    join(&open(name, bytes, options, &|_| {})?, None)
}

/// Recognises the format by the content. The name only appears in messages and titles.
pub fn open(
    name: &str,
    bytes: &[u8],
    options: &Options,
    progress: Progress,
) -> Result<Vec<Source>, Problems> {
    let (all, code_page) =
        recognise::read(name, bytes, progress).map_err(|problems| problems.inside(name))?;
    let source = |contents: Contents| {
        let name = match &contents {
            Contents::Table(Table { sheet: Some(sheet), .. }) => {
                say!("{name}, sheet {sheet}", name, sheet = shortened(sheet, 60))
            }
            _ => name.to_owned(),
        };
        Source { name, contents, options: options.clone(), code_page }
    };
    Ok(all.into_iter().map(source).collect())
}
