//! `beamlab generate`.

use super::flags::assignment;
use super::output::listing;
use crate::base::number::exact;
use crate::base::problem::Problems;
use crate::cli::files;
use crate::experiment::sweep::{Recipe, Value, factor};
use crate::scenario::generate::{self, Generator, Parameter};
use clap::Args;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Args)]
pub struct GenerateArgs {
    /// Which generator; --list names them
    #[arg(default_value = "random")]
    generator: String,
    /// The same seed gives the same scenario everywhere
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Short for --set tasks=N
    #[arg(long, value_name = "N")]
    tasks: Option<u32>,
    /// Short for --set machines=N
    #[arg(long, value_name = "N")]
    machines: Option<u32>,
    /// A parameter, a setting of the generator's lab, or cluster=cloud-46; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Take the settings from this scenario, and with --set cluster=own its machines too
    #[arg(long, value_name = "SCENARIO")]
    into: Option<PathBuf>,
    /// List the generators and their parameters
    #[arg(long)]
    list: bool,
}

pub(super) fn run(args: &GenerateArgs) -> Result<String, Problems> {
    if args.list {
        return Ok(generate::all().map(describe).collect::<Vec<_>>().join("\n"));
    }
    let generator = generate::find(&args.generator)?;
    let counts = [("tasks", args.tasks), ("machines", args.machines)];
    let counts = counts.into_iter().filter_map(|(name, count)| Some((name, Value::Number(count?.into()))));
    let set = args.set.iter().map(|(name, text)| (name.as_str(), Value::parse(text)));
    // The last word on a name holds, as in a sweep.
    let given: BTreeMap<&str, Value> = counts.chain(set).collect();
    for (name, value) in &given {
        factor::find(generator.lab, Some(generator), name)?;
        Recipe::check(Some(generator), name, value)?;
    }
    let base = args.into.as_deref().map(files::read_scenario).transpose()?.unwrap_or_default();
    let values = given.iter().map(|(name, value)| (*name, value)).collect();
    Ok(Recipe { generator: Some(generator), seed: args.seed, values }.scenario(base)?.to_json())
}

fn describe(generator: &Generator) -> String {
    let row = |parameter: &Parameter| {
        [parameter.name.into(), parameter.title.into(), exact(parameter.default), parameter.range()]
    };
    let headline = say!(
        "{name}, for {lab}: {summary}",
        name = generator.name,
        lab = generator.lab,
        summary = generator.summary
    );
    listing(
        headline,
        [say!("Parameter"), say!("Meaning"), say!("Default"), say!("Range")],
        generator.parameters.iter().map(row),
    )
}
