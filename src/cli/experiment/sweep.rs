//! `beamlab sweep`.

use super::flags::{RunArgs, assignment};
use super::output::{OutputArgs, listing as table};
use super::pool;
use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::cli::files;
use crate::cli::script::with_script;
use crate::cli::terminal::inform;
use crate::experiment::sweep::{Value, factor};
use crate::experiment::{self, Design, Results, Sweep, ready};
use crate::scenario::{Scenario, generate};
use clap::Args;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct SweepArgs {
    /// A scenario in JSON or YAML, or - for standard input. With a generator it gives only the settings
    file: Option<PathBuf>,
    /// Start from a ready sweep, which the other flags then change
    #[arg(long, value_name = "NAME")]
    ready: Option<String>,
    /// Generate each run's machines and tasks
    #[arg(long, value_name = "NAME")]
    generator: Option<String>,
    /// Such as tasks=1..8, plan.pruning=sound,off or machines.NAME.count=1..8. The first is the x axis; more split the lines
    #[arg(long, value_name = "NAME=VALUES", value_parser = assignment)]
    vary: Vec<(String, String)>,
    /// Hold a knob at one value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Use the seeds from 1 to N at each point, or up to N batches of a log [default: 1]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    #[command(flatten)]
    runs: RunArgs,
    /// Report timeliness, 1 - exp(-allowed / time taken), for each of these allowed times
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', value_parser = allowed)]
    allowed: Vec<f64>,
    /// Keep only these metrics, with commas between
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    metrics: Vec<String>,
    /// Make only the Ith of N equal parts of the runs, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Run nothing, and join these shards' --json outputs
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "file", "ready", "generator", "vary", "set", "seeds", "RunArgs", "allowed", "metrics", "shard", "list"
    ])]
    merge: Vec<PathBuf>,
    /// List the ready sweeps, and what can be varied with this --lab and --generator
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    output: OutputArgs,
}

fn allowed(text: &str) -> Result<f64, String> {
    crate::cli::values::seconds(text)
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or(say!("give a number of seconds above 0"))
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let read = |(shard, shards): (&str, &str)| Some((shard.parse().ok()?, shards.parse().ok()?));
    let pair = text.split_once('/').and_then(read).filter(|&(shard, shards)| (1..=shards).contains(&shard));
    pair.ok_or(say!("write I/N with I from 1 to N, such as 3/8"))
}

pub(super) fn run(args: &SweepArgs) -> Result<String, Problems> {
    if args.list {
        return list(&args.sweep()?);
    }
    args.output.draw(Vec::new)?;
    let results = match args.merge.split_first() {
        Some((first, others)) => merge(first, others)?,
        None => make(args)?,
    };
    args.output.draw(|| results.charts())?;
    // Keys are shorter than titles, and are what --metrics takes.
    Ok(args.output.print(&results.result_table(|column| &column.key), || results.json(), || results.csv()))
}

impl SweepArgs {
    fn sweep(&self) -> Result<Sweep, Problem> {
        let RunArgs { lab, policies, steps, time_limit, timed, .. } = &self.runs;
        let mut sweep = self.ready.as_deref().map(ready::find).transpose()?.unwrap_or_default();
        sweep.generator = self.generator.clone().or(sweep.generator);
        let generator = sweep.generator.as_deref().map(generate::find).transpose()?;
        if lab.is_some() || sweep.lab.is_empty() {
            sweep.lab = lab.as_deref().or(generator.map(|generator| generator.lab)).unwrap_or("plan").into();
        }
        for (name, text) in &self.vary {
            sweep.turn(name, Value::parse_list(name, text)?);
        }
        self.set.iter().for_each(|(name, text)| sweep.hold(name, Value::parse(text)));
        if steps.is_some() || time_limit.is_some() {
            sweep.steps = *steps;
            sweep.time_limit = *time_limit;
        }
        replace_if_given(&mut sweep.policies, policies);
        sweep.policies = self.runs.and_script(&sweep.policies);
        if *timed || !self.allowed.is_empty() {
            let mut allowed = sweep.allowed.clone();
            replace_if_given(&mut allowed, &self.allowed);
            sweep.time(allowed);
        }
        replace_if_given(&mut sweep.metrics, &self.metrics);
        sweep.seeds = self.seeds.or(sweep.seeds);
        Ok(sweep)
    }
}

fn replace_if_given<T: Clone>(list: &mut Vec<T>, given: &[T]) {
    if !given.is_empty() {
        *list = given.into();
    }
}

fn make(args: &SweepArgs) -> Result<Results, Problems> {
    let sweep = args.sweep()?;
    let base = match &args.file {
        Some(file) => files::read_scenario(file)?,
        None if sweep.generator.is_some() => Scenario::default(),
        None => {
            let remedy =
                say!("Name a scenario file, or use --generator or --ready; --list shows the choices");
            return Err(Problem::new(
                say!("the sweep"),
                say!("it has no machines and tasks to run on"),
                remedy,
            )
            .into());
        }
    };
    let base = with_script(base, &sweep.lab, args.runs.script.as_deref())?;
    let text = json::compact(&base);
    let design = Design::new(sweep.clone(), base)?;
    if !args.metrics.is_empty() {
        design.check_metrics()?;
    }
    let (shard, shards) = args.shard.unwrap_or((1, 1));
    let runs = design.shard(shard, shards);
    let results = design.results();
    drop(design);
    let prepare = || {
        let base = pool::reread(&text);
        Design::new(sweep.clone(), base).expect("it was checked above")
    };
    let outcomes = pool::run(&runs, args.runs.jobs, prepare, Design::run);
    if shards == 1 {
        experiment::check_any_ran(outcomes.iter().map(|outcome| outcome.error.as_ref()))?;
    }
    Ok(results.with(outcomes))
}

fn merge(first: &Path, others: &[PathBuf]) -> Result<Results, Problems> {
    let read = |path: &Path| {
        let refuse = |cause, remedy| Problem::new(path.display(), cause, remedy);
        let file = File::open(path)
            .map_err(|error| refuse(say!("it cannot be read: {error}", error), say!("Check the path")))?;
        serde_json::from_reader::<_, Results>(BufReader::new(file)).map_err(|error| {
            refuse(
                say!("it is not a sweep's result: {error}", error),
                say!("Run each shard with --json, to its end"),
            )
        })
    };
    let mut whole = read(first)?;
    for path in others {
        whole
            .merge(read(path)?)
            .map_err(|problem| Problems::from(problem).inside(&path.display().to_string()))?;
    }
    if whole.runs.len() < whole.total {
        inform(&say!(
            "These shards hold only {held} of the {total} runs.",
            held = whole.runs.len(),
            total = whole.total
        ));
    }
    Ok(whole)
}

fn list(sweep: &Sweep) -> Result<String, Problems> {
    experiment::policies(&sweep.lab, &[])?;
    let ready = ready::all().map(|(name, sweep)| [name.into(), sweep.lab, sweep.title]);
    let generator = sweep.generator.as_deref().map(generate::find).transpose()?;
    let factors = factor::all(&sweep.lab, generator).into_iter();
    let factors = factors.map(|factor| [factor.name, factor.title, factor.suggestion.replace(' ', "")]);
    let factors = factors.chain([
        ["machines.NAME.count".into(), say!("Any field of a machine entry; * is every entry"), "1..8".into()],
        ["tasks.NAME.work".into(), say!("Any field of a task entry; * is every entry"), "10,100".into()],
    ]);
    let headline = match generator {
        Some(generator) => say!(
            "For --vary and --set, in {lab} on the generator {name}:",
            lab = sweep.lab,
            name = generator.name
        ),
        None => say!("For --vary and --set, in {lab} on a scenario:", lab = sweep.lab),
    };
    Ok([
        table(say!("Ready sweeps, for --ready:"), [say!("Name"), say!("Lab"), say!("Title")], ready),
        table(headline, [say!("Name"), say!("Meaning"), say!("Try")], factors),
    ]
    .join("\n"))
}
