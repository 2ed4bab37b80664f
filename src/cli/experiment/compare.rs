//! `beamlab compare`.

use super::output::OutputArgs;
use super::{RunArgs, pool};
use crate::base::json;
use crate::base::problem::Problems;
use crate::cli::files;
use crate::experiment::{self, Budget, Cell, Comparison, Contest, Digest};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct CompareArgs {
    /// A scenario in JSON or YAML, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    runs: RunArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &CompareArgs) -> Result<String, Problems> {
    let RunArgs { lab, policies, steps, time_limit, timed, jobs } = &args.runs;
    let lab = lab.as_deref().unwrap_or("plan");
    let policies = experiment::policies(lab, policies)?;
    let scenario = files::read_scenario(&args.file)?;
    args.output.draw(Vec::new)?;
    let runs: Vec<usize> = (0..policies.len()).collect();
    let contest = Contest {
        lab: lab.into(),
        policies,
        budget: Budget { steps: *steps, time_limit: *time_limit, milestones: None },
        is_timed: *timed,
        is_drawn: args.output.svg.is_some(),
        currency: scenario.currency.clone(),
    };
    let text = json::compact(&scenario);
    let prepare = || pool::reread(&text);
    let entries =
        pool::run(&runs, *jobs, prepare, |scenario, index, clock| contest.run(scenario, index, clock));
    let comparison = Comparison::new(contest, entries);
    comparison.check_any_ran()?;
    args.output.draw(|| comparison.charts())?;
    Ok(args.output.print(&turned(comparison.digest()), || comparison.json(), || comparison.csv()))
}

/// With a line for each metric, since their titles are too long to stand side by side in a terminal.
fn turned(digest: Digest) -> Digest {
    let line = |(index, title): (usize, &String)| {
        [Cell::from(title)].into_iter().chain(digest.rows.iter().map(|row| row[index].clone())).collect()
    };
    let mut rows: Vec<Vec<Cell>> = digest.columns.iter().enumerate().map(line).collect();
    let columns = rows.remove(0).into_iter().map(|cell| cell.text).collect();
    Digest { columns, rows, ..digest }
}
