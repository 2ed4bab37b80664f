//! Runs a lab and prints its result.

use super::args::SolveArgs;
use super::files;
use super::terminal::{inform, printable};
use crate::base::number::exact;
use crate::base::problem::Problems;
use crate::base::words::grouped;
use crate::engine;
use crate::labs::{LabRun, Summary};
use comfy_table::{Table, presets};
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

const PROGRESS_EVERY: Duration = Duration::from_millis(250);

pub(super) fn run(lab: &str, args: &SolveArgs) -> Result<String, Problems> {
    let scenario = files::read_scenario(&args.file)?;
    let limit = engine::time_limit(args.time_limit, args.steps);
    let started = Instant::now();
    // It draws only on a terminal.
    let progress = ProgressBar::new_spinner();
    let mut next_progress = PROGRESS_EVERY;
    let goes_on = |run: &dyn LabRun| {
        let elapsed = started.elapsed();
        if elapsed >= next_progress {
            let status = run.status();
            progress.set_message(say!(
                "{stage}, step {step}",
                stage = run.stage_name(status.stage),
                step = grouped(status.step)
            ));
            next_progress = elapsed + PROGRESS_EVERY;
        }
        elapsed.as_secs_f64() < limit
    };
    let policy = args.policy.as_deref().or(engine::script_policy(lab));
    let run = engine::solve(scenario, lab, policy, args.steps, goes_on)?;
    progress.finish_and_clear();
    let status = run.status();
    if !status.is_finished && Some(status.step) != args.steps {
        inform(&say!(
            "Stopped at the time limit of {limit} s. Use --time-limit to search for longer.",
            limit = exact(limit)
        ));
    }
    Ok(if args.json { run.json() } else { for_people(&run.summary()) })
}

fn for_people(summary: &Summary) -> String {
    let mut parts = vec![summary.headline.clone()];
    if !summary.rows.is_empty() {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(&summary.columns);
        table.add_rows(
            summary.rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
        );
        parts.push(table.trim_fmt());
    }
    parts.push(summary.footnotes.iter().map(|line| printable(line) + "\n").collect());
    parts.join("\n\n")
}
