//! Reads the jobs of GitHub Actions runs: what the REST API gives, in one page or several, and what
//! `gh run view --json jobs` prints.

use crate::base::problem::{Problem, Problems};
use crate::base::words::{quoted, shortened};
use crate::import::format::{File, Format, json_problem};
use crate::import::imported::Imported;
use crate::import::log::{Log, LoggedJob};
use crate::import::source::Contents;
use crate::import::table::{between, date_seconds};
use serde::Deserialize;
use serde_json::Deserializer;

pub(super) const FORMAT: Format = Format { recognises, read: |file| read(file).map(Contents::Log) };

/// A job, or a page or a run that lists some.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    #[serde(alias = "check_runs")]
    jobs: Option<Vec<Item>>,
    name: Option<String>,
    conclusion: Option<String>,
    #[serde(alias = "createdAt")]
    created_at: Option<String>,
    #[serde(alias = "startedAt")]
    started_at: Option<String>,
    #[serde(alias = "completedAt")]
    completed_at: Option<String>,
}

fn recognises(file: &File) -> bool {
    let mentions = |keys: &[&str]| keys.iter().any(|key| file.head.contains(&format!("\"{key}\"")));
    let has_jobs = mentions(&["started_at", "startedAt"]) && mentions(&["completed_at", "completedAt"]);
    let is_ours = file.has_key("version") || file.has_key("tasks") || file.has_key("kind");
    let is_listed = file.has_key("jobs") || mentions(&["conclusion"]);
    file.is_json()
        && !is_ours
        && (has_jobs && is_listed || file.has_key("total_count") && file.has_key("jobs"))
}

fn items(text: &str) -> serde_json::Result<Vec<Item>> {
    let stream = Deserializer::from_str(text);
    let mut all: Vec<Item> = Vec::new();
    if text.trim_start().starts_with('[') {
        for list in stream.into_iter::<Vec<Item>>() {
            all.extend(list?);
        }
    } else {
        all = stream.into_iter().collect::<Result<_, _>>()?;
    }
    Ok(all.into_iter().flat_map(|mut item| item.jobs.take().unwrap_or_else(|| vec![item])).collect())
}

/// `gh` writes the year 1 for a time that has not come.
fn moment(job: &str, text: Option<&str>) -> Result<Option<f64>, Problem> {
    let text = text.filter(|text| !text.is_empty() && !text.starts_with("0001-"));
    let place = |problem| Problem { place: say!("job {job}", job = quoted(job)), ..problem };
    text.map(date_seconds).transpose().map_err(place)
}

fn read(file: &File) -> Result<Log, Problems> {
    let remedy = || say!("Give what gh run view RUN --json jobs prints, for a run that has ended");
    let items = items(file.text).map_err(|error| json_problem(&error, remedy()))?;
    let mut jobs = Vec::new();
    let mut skipped = 0_usize;
    let mut unfinished = 0_usize;
    for item in &items {
        if item.conclusion.as_deref().is_some_and(|conclusion| conclusion.eq_ignore_ascii_case("skipped")) {
            skipped += 1;
            continue;
        }
        let name =
            shortened(item.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("job"), 200);
        let started = moment(&name, item.started_at.as_deref())?;
        let Some((start, end)) = started.zip(moment(&name, item.completed_at.as_deref())?) else {
            unfinished += 1;
            continue;
        };
        // A job that a later attempt took over was created after it started.
        let created = moment(&name, item.created_at.as_deref())?.map(|created| created.min(start));
        jobs.push(LoggedJob {
            name,
            submitted: created.or(started),
            waited: created.map(|created| between(created, start)),
            seconds: between(start, end).max(0.0),
            processors: 1.0,
            ..LoggedJob::default()
        });
    }
    let Some(first) = jobs.iter().filter_map(|job| job.submitted).reduce(f64::min) else {
        return Err(Problem::new(
            "jobs",
            say!("no job of this GitHub Actions run has run to its end"),
            remedy(),
        )
        .into());
    };
    jobs.iter_mut().for_each(|job| job.submitted = job.submitted.map(|submitted| between(first, submitted)));
    let mut read = Imported::default();
    read.notes.push(say!(
        "Read {count} job of GitHub Actions. Work runs from its start to its completion, and steps are not tasks."
            | "Read {count} jobs of GitHub Actions. Work runs from a job's start to its completion, and steps are not tasks.",
        count = items.len()
    ));
    read.notes.extend(
        (skipped > 0).then(|| {
            say!("Left out {count} skipped job." | "Left out {count} skipped jobs.", count = skipped)
        }),
    );
    read.notes.extend((unfinished > 0).then(|| {
        say!(
            "Left out {count} job that has not ended." | "Left out {count} jobs that have not ended.",
            count = unfinished
        )
    }));
    read.notes.push(say!("The file does not say which job needs which, so none waits for another."));
    if jobs.iter().all(|job| job.waited.is_none()) {
        read.notes.push(say!("No job says when it was created, so each arrives when it started."));
    }
    Ok(Log::new(file.name, say!("jobs of GitHub Actions"), jobs, None, read))
}
