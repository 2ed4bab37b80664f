//! `beamlab import`. The comments on the flags are the text of `--help`.

use super::files;
use super::terminal::inform;
use super::values::seconds;
use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::base::spelling::Mark;
use crate::base::words::{choose_from, quoted, shortened};
use crate::import::table::{ColumnChoice, Holds, Table, TableOptions};
use crate::import::{self, Base, Contents, Imported, Jobs, LogOptions, Options, Rows, Source};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub(super) struct ImportArgs {
    /// Files of any known format, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add to this scenario, keeping its machines, tasks and settings
    #[arg(long, value_name = "SCENARIO")]
    pub into: Option<PathBuf>,
    /// Replace the --into scenario's tasks if the files bring tasks, and its machines if they bring machines
    #[arg(long, requires = "into")]
    pub replace: bool,
    /// Take only the first N usable jobs of a log
    #[arg(long, value_name = "N", conflicts_with = "window")]
    first: Option<u32>,
    /// Take one batch: the jobs submitted within one window of this length
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    window: Option<f64>,
    /// Which batch, counting the windows that hold a job from 1 [default: the first with 5 or 6 jobs]
    #[arg(long, value_name = "K", requires = "window")]
    batch: Option<u32>,
    /// Treat every job as needing one core
    #[arg(long)]
    single_core: bool,
    /// Give each job of a log a deadline of this many times its run time
    #[arg(long, value_name = "TIMES", allow_negative_numbers = true)]
    deadline_factor: Option<f64>,
    /// Add the machines that a log or a workflow ran on; a log's cluster becomes one wide machine
    #[arg(long)]
    own_machines: bool,
    /// Fill inputs from the files that a WfCommons workflow's tasks pass to each other, and leave in size only what comes from outside
    #[arg(long)]
    inputs: bool,
    /// The speed of the machine on which the run times were recorded; work becomes seconds times this
    #[arg(long, value_name = "GHZ", value_parser = speed, allow_negative_numbers = true)]
    recorded_speed: Option<f64>,
    /// What the rows of a table are; services are tasks with no work [default: guessed from its headings]
    #[arg(long = "as", value_name = "KIND", value_parser = ["machines", "tasks", "services"])]
    holds: Option<String>,
    /// Read a table's column, named by its heading or number, as this field, or as label, ignore or time-on (the seconds on the machine that the heading names)
    #[arg(long = "column", value_name = "HEADING=FIELD[:UNIT]", value_parser = column)]
    columns: Vec<ColumnChoice>,
    /// The decimal mark, for a table in which 1,234 or 1.234 could mean two things
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// Take only this sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Skip and count the rows of a table that cannot be read, instead of stopping
    #[arg(long)]
    skip_bad_rows: bool,
}

fn speed(text: &str) -> Result<f64, String> {
    import::recorded_speed(text).map_err(|problem| problem.advice())
}

fn column(text: &str) -> Result<ColumnChoice, String> {
    let (heading, target) =
        text.rsplit_once('=').ok_or(say!("write it like RAM=memory or RAM=memory:MiB"))?;
    let (field, unit) =
        target.split_once(':').map_or((target, None), |(field, unit)| (field, Some(unit.into())));
    Ok(ColumnChoice { heading: heading.into(), field: field.trim().into(), unit })
}

impl ImportArgs {
    fn options(&self) -> Options {
        let batch = self.window.map(|window| Jobs::Batch { window, number: self.batch });
        let log = LogOptions {
            jobs: batch.or(self.first.map(Jobs::First)).unwrap_or_default(),
            single_core: self.single_core,
            deadline_factor: self.deadline_factor,
        };
        let table = TableOptions {
            holds: self
                .holds
                .as_ref()
                .map(|kind| if kind == "machines" { Holds::Machines } else { Holds::Tasks }),
            columns: self.columns.clone(),
            decimal: self
                .decimal
                .as_ref()
                .map(|mark| if mark == "point" { Mark::Point } else { Mark::Comma }),
            skips_bad_rows: self.skip_bad_rows,
            are_services: self.holds.as_deref() == Some("services"),
            is_in_dialog: false,
        };
        Options {
            log,
            table,
            own_machines: self.own_machines,
            inputs: self.inputs,
            recorded_speed: self.recorded_speed,
        }
    }

    /// A flag that names a sheet or a column that no file has is a slip, and is not passed over.
    fn sources(&self) -> Result<Vec<Source>, Problems> {
        let mut sources = Vec::new();
        for file in &self.files {
            sources.extend(files::read(file, &self.options())?);
        }
        if let Some(wanted) = &self.sheet {
            let sheets: Vec<&str> =
                sources.iter().filter_map(|source| table(source)?.sheet.as_deref()).collect();
            if !sheets.iter().any(|sheet| sheet.eq_ignore_ascii_case(wanted)) {
                return Err(not_among(
                    "--sheet",
                    say!("no sheet is named {name}", name = quoted(wanted)),
                    wanted,
                    &sheets,
                )
                .into());
            }
            sources.retain(|source| {
                table(source)
                    .and_then(|table| table.sheet.as_ref())
                    .is_none_or(|sheet| sheet.eq_ignore_ascii_case(wanted))
            });
            for source in &mut sources {
                if let Contents::Table(table) = &mut source.contents {
                    table.is_aside = false;
                }
            }
        }
        let tables = || sources.iter().filter_map(table);
        if let Some(stray) = self
            .columns
            .iter()
            .find(|choice| tables().all(|table| table.column_named(&choice.heading).is_none()))
        {
            let headings: Vec<&str> = tables().flat_map(Table::headings).map(String::as_str).collect();
            return Err(not_among(
                "--column",
                say!("no column is named {name}", name = quoted(&stray.heading)),
                &stray.heading,
                &headings,
            )
            .into());
        }
        Ok(sources)
    }
}

fn table(source: &Source) -> Option<&Table> {
    if let Contents::Table(table) = &source.contents { Some(table) } else { None }
}

fn not_among(flag: &str, cause: String, wanted: &str, known: &[&str]) -> Problem {
    let remedy = if known.is_empty() {
        say!("Leave the flag out")
    } else {
        shortened(&choose_from(wanted, known), 400)
    };
    Problem::new(flag, cause, remedy)
}

pub(super) fn run(args: &ImportArgs) -> Result<String, Problems> {
    let rows = if args.replace { Rows::Replace } else { Rows::Add };
    let read = |path| import::join(&files::read(path, &Options::default())?, None);
    let base = args.into.as_deref().map(read).transpose()?;
    let base = base.map(|Imported { scenario, .. }| Base { scenario, machines: rows, tasks: rows });
    let sources = args.sources()?;
    let Imported { scenario, notes, own, .. } = import::join(&sources, base)?;
    drop(sources);
    notes.iter().for_each(|note| inform(note));
    if let Some(own) = own.filter(|_| scenario.machines.is_empty()) {
        inform(&own.hint);
    }
    Ok(json::readable(&scenario))
}
