//! `beamlab compare`.

use super::flags::RunArgs;
use super::output::OutputArgs;
use super::pool;
use crate::base::json;
use crate::base::problem::Problems;
use crate::cli::files;
use crate::cli::script::with_script;
use crate::experiment::{self, Budget, Cell, Comparison, ComparisonSetup, ResultTable};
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

pub(super) fn run(args: &CompareArgs) -> Result<String, Problems> {
    let RunArgs { lab, policies, steps, time_limit, timed, jobs, script } = &args.runs;
    let lab = lab.as_deref().unwrap_or("plan");
    experiment::policies(lab, policies)?;
    let scenario = with_script(files::read_scenario(&args.file)?, lab, script.as_deref())?;
    let policies = experiment::policies_for(lab, &args.runs.and_script(policies), &scenario)?;
    args.output.draw(Vec::new)?;
    let runs: Vec<usize> = (0..policies.len()).collect();
    let setup = ComparisonSetup {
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
        pool::run(&runs, *jobs, prepare, |scenario, index, clock| setup.run(scenario, index, clock));
    let comparison = Comparison::new(setup, entries);
    comparison.check_any_ran()?;
    args.output.draw(|| comparison.charts())?;
    Ok(args.output.print(&turned(comparison.result_table()), || comparison.json(), || comparison.csv()))
}

/// With a line for each metric, since their titles are too long to stand side by side in a terminal.
fn turned(result_table: ResultTable) -> ResultTable {
    let line = |(index, title): (usize, &String)| {
        [Cell::from(title)]
            .into_iter()
            .chain(result_table.rows.iter().map(|row| row[index].clone()))
            .collect()
    };
    let mut rows: Vec<Vec<Cell>> = result_table.columns.iter().enumerate().map(line).collect();
    let columns = rows.remove(0).into_iter().map(|cell| cell.text).collect();
    ResultTable { columns, rows, ..result_table }
}
