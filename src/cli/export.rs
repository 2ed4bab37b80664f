//! `beamlab export`. The comments on the flags are the text of `--help`.

use super::files;
use super::terminal::inform;
use super::values::{self, seconds};
use crate::base::number::exact;
use crate::base::problem::{Problem, Problems};
use crate::engine;
use crate::export::{self, Exports, Source};
use crate::scenario::link::Selection;
use clap::{Args, Subcommand};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Subcommand)]
pub enum Command {
    /// Write a run's charts, tables, trace or report
    Export(ExportArgs),
}

#[derive(Args)]
pub struct ExportArgs {
    /// A scenario in JSON or YAML, or - for standard input
    file: PathBuf,
    /// What to write, such as timeline.svg, runs.csv or report.html [default: list the names, or write all with --out]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write files into this folder, in place of standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The lab to run
    #[arg(long, value_name = "NAME", default_value = "plan")]
    lab: String,
    /// The policy to run [default: best for plan, else the lab's first]
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// Your own policy, in Python
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Stop after this long [default: 60, unless --steps is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Stop after this many steps
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// In plan, take the cheapest schedule that finishes by then
    #[arg(long, value_name = "TIME", value_parser = seconds, allow_negative_numbers = true)]
    deadline: Option<f64>,
    /// In plan, take the fastest schedule that costs no more
    #[arg(long, value_name = "MONEY", allow_negative_numbers = true)]
    budget: Option<String>,
    /// Where the app is served, for the report's link
    #[arg(long, value_name = "URL", value_parser = address)]
    site: Option<String>,
}

fn address(text: &str) -> Result<String, String> {
    let is_web = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    is_web.then(|| text.into()).ok_or(say!("give an address that begins with http:// or https://"))
}

pub(super) fn run(Command::Export(args): Command) -> Result<String, Problems> {
    if args.names.len() > 1 && args.out.is_none() {
        return Err(Problem::new(
            say!("the export"),
            say!("standard output holds only one file"),
            say!("Add --out DIR"),
        )
        .into());
    }
    if args.lab != "plan" && (args.deadline.is_some() || args.budget.is_some()) {
        let cause = say!("--deadline and --budget pick a point of a front, which only plan has");
        return Err(Problem::new(say!("the export"), cause, say!("Leave them out")).into());
    }
    let scenario =
        super::script::with_script(files::read_scenario(&args.file)?, &args.lab, args.script.as_deref())?;
    let budget = values::budget(args.budget.as_deref(), &scenario)?;
    let tables: Option<Vec<String>> = args.names.iter().map(|name| export::table(&scenario, name)).collect();
    if let Some(tables) = tables.filter(|tables| !tables.is_empty()) {
        return deliver(&args.names, tables, args.out.as_deref());
    }

    let is_listing = args.names.is_empty() && args.out.is_none();
    let limit = engine::time_limit(args.time_limit, args.steps);
    let source = Source {
        policy: args
            .policy
            .or(engine::default_policy(&args.lab, &scenario, args.script.is_some()).map(String::from)),
        lab: Some(args.lab),
        step: args.steps,
        selection: Selection { deadline: args.deadline, budget, ..Selection::default() },
        address: args.site.unwrap_or_default(),
    };
    // A slip in a name is refused before a long run. Only the charts depend on how it goes.
    if let Some(name) = args.names.iter().find(|name| !name.ends_with(".svg") && !export::is_known(name)) {
        Exports::new(scenario.clone(), Source { step: Some(0), ..source.clone() }, &mut |_| true)?
            .check_name(name)?;
    }
    let started = Instant::now();
    let selection = source.selection;
    let exports = Exports::new(scenario, source, &mut |_| started.elapsed().as_secs_f64() < limit)?;
    if is_listing {
        return Ok(exports.names().join("\n") + "\n");
    }
    if selection.has_limits() && exports.run.shown_schedule(&selection).runs.is_empty() {
        let remedy = say!("Raise --deadline or --budget; beamlab plan prints the front");
        return Err(Problem::new(
            say!("the export"),
            say!("no schedule that was found is within the limits"),
            remedy,
        )
        .into());
    }
    let status = exports.run.status();
    if !status.is_finished && Some(status.step) != args.steps {
        inform(&say!(
            "Stopped at the time limit of {limit} s. Use --time-limit to run for longer.",
            limit = exact(limit)
        ));
    }
    args.names.iter().try_for_each(|name| exports.check_name(name))?;
    let mut names = if args.names.is_empty() { exports.names() } else { args.names.clone() };
    let mut texts = Vec::new();
    let mut refusals = Problems::default();
    names.retain(|name| {
        exports.file(name).map(|text| texts.push(text)).map_err(|why| refusals.push(why)).is_ok()
    });
    let written = deliver(&names, texts, args.out.as_deref())?;
    if !refusals.listed().is_empty() && !names.is_empty() {
        inform(&say!("One file was refused. The others are written: {names}.", names = names.join(", ")));
    }
    if args.names.is_empty() {
        refusals.lines().iter().for_each(|line| inform(line));
        return Ok(written);
    }
    // A script that names a file must learn that it has not got it.
    refusals.or(written)
}

/// Returns what to print: the one file, or the paths of those that were written.
fn deliver(names: &[String], texts: Vec<String>, folder: Option<&Path>) -> Result<String, Problems> {
    let Some(folder) = folder else { return Ok(texts.concat()) };
    let mut written = String::new();
    for (name, text) in names.iter().zip(texts) {
        let path = folder.join(name);
        std::fs::create_dir_all(folder).and_then(|()| files::write(&path, &text)).map_err(|error| {
            Problem::new(
                path.display(),
                say!("it cannot be written: {error}", error),
                say!("Choose another folder for --out"),
            )
        })?;
        written += &format!("{}\n", path.display());
    }
    Ok(written)
}
