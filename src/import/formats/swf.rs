//! Reads the Standard Workload Format of the Parallel Workloads Archive: comments that begin with `;`,
//! and a line of 18 numbers for each job, in which -1 means unknown.

use crate::base::problem::Problem;
use crate::base::words::{all_of, grouped, quoted};
use crate::base::{limits, number};
use crate::import::format::{File, Format};
use crate::import::imported::Imported;
use crate::import::log::{Log, LoggedJob, start_times_warning};
use crate::import::occupancy;
use crate::import::source::Contents;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const FORMAT: Format =
    Format { recognises: |file| recognises(file.head), read: |file| Ok(Contents::Log(read(file)?)) };

const FIELDS: usize = 18;
// The format's own documents count fields from 1.
const JOB_NUMBER: usize = 1;
const SUBMIT_TIME: usize = 2;
const WAIT_TIME: usize = 3;
const RUN_TIME: usize = 4;
const ALLOCATED_PROCESSORS: usize = 5;
const REQUESTED_PROCESSORS: usize = 8;
const REQUESTED_TIME: usize = 9;
const STATUS: usize = 11;
const USER: usize = 12;
const PRECEDING_JOB: usize = 17;
const THINK_TIME: usize = 18;

/// A table may begin with a semicolon or with a row of numbers too, so the first records decide.
fn recognises(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let has_header = lines().next().is_some_and(|line| line.starts_with(';'));
    let records: Vec<&str> = lines().filter(|line| !line.starts_with(';')).take(5).collect();
    let numbers = |line: &str| line.split_whitespace().take(FIELDS).map_while(number::parse).count();
    match records.first() {
        None => has_header && lines().all(|line| line.matches(';').count() == 1),
        Some(_) if has_header => {
            records.iter().any(|line| numbers(line) >= 4) || records.iter().all(|line| !line.contains(';'))
        }
        Some(first) => numbers(first) >= if first.contains('\t') { FIELDS } else { 4 },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Skip {
    FieldCount,
    NotANumber,
    Part,
    ZeroRunTime,
    UnknownRunTime,
    NoProcessors,
}

/// The field at fault, by its position and text. A line of the wrong length gives its last position.
type Fault<'a> = (usize, &'a str);

struct Skipped<'a> {
    count: usize,
    first_line: usize,
    first_fault: Fault<'a>,
}

impl Skipped<'_> {
    fn describe(&self, skip: Skip) -> String {
        let count = self.count;
        let line = self.first_line;
        let (position, text) = self.first_fault;
        match skip {
            Skip::FieldCount => say!(
                "{count} record without exactly 18 fields (first at line {line}, which has {fields})"
                    | "{count} records without exactly 18 fields (first at line {line}, which has {fields})",
                count,
                line,
                fields = position
            ),
            Skip::NotANumber => say!(
                "{count} record with a field that is no usable number (first at line {line}, where field {position} is {text})"
                    | "{count} records with a field that is no usable number (first at line {line}, where field {position} is {text})",
                count,
                line,
                position,
                text = quoted(text)
            ),
            Skip::Part => say!(
                "{count} record for part of a job that is already counted whole (first at line {line})"
                    | "{count} records for part of a job that is already counted whole (first at line {line})",
                count,
                line
            ),
            Skip::ZeroRunTime => say!(
                "{count} record with a run time of 0 (first at line {line})"
                    | "{count} records with a run time of 0 (first at line {line})",
                count,
                line
            ),
            Skip::UnknownRunTime => {
                say!(
                    "{count} record with an unknown run time (first at line {line})"
                        | "{count} records with an unknown run time (first at line {line})",
                    count,
                    line
                )
            }
            Skip::NoProcessors => {
                say!(
                    "{count} record with no processor count (first at line {line})"
                        | "{count} records with no processor count (first at line {line})",
                    count,
                    line
                )
            }
        }
    }
}

/// What the records so far have shown.
#[derive(Default)]
struct Seen {
    whole_jobs: BTreeSet<u64>,
    /// Parts of jobs that have no record of the whole.
    lone_parts: usize,
    /// Jobs whose preceding job is not among the usable ones before them.
    lost_waits: usize,
    think_times: usize,
}

fn read(&File { name, text, progress, .. }: &File) -> Result<Log, Problem> {
    let mut jobs = Vec::new();
    let mut seen = Seen::default();
    let mut skipped: BTreeMap<Skip, Skipped> = BTreeMap::new();
    let mut records = 0_usize;
    let mut bytes_read = 0;
    for (line, number) in text.lines().zip(1..) {
        bytes_read += line.len() + 1;
        if number % 8192 == 0 {
            progress(bytes_read as f64 / text.len() as f64);
        }
        let line = line.split(';').next().unwrap_or_default();
        if line.trim().is_empty() {
            continue;
        }
        records += 1;
        match job(line, &mut seen) {
            Ok(job) => jobs.push(job),
            Err((skip, first_fault)) => {
                skipped.entry(skip).or_insert(Skipped { count: 0, first_line: number, first_fault }).count +=
                    1;
            }
        }
    }
    let causes: Vec<String> = skipped.iter().map(|(&skip, skipped)| skipped.describe(skip)).collect();
    if jobs.is_empty() {
        let cause = match causes[..] {
            [] => say!("it has no usable job, only comments"),
            _ => say!("it has no usable job, only {records}", records = all_of(&causes)),
        };
        let remedy = say!(
            "Each job needs a line of 18 numbers, with a run time (field 4) and processors (field 5 or 8) above 0"
        );
        return Err(Problem::new(say!("the log"), cause, remedy));
    }
    let mut read = Imported::default();
    read.notes.push(say!(
        "Read {count} record: {usable} usable." | "Read {count} records: {usable} usable.",
        count = records,
        usable = grouped(jobs.len())
    ));
    read.notes.extend(causes.iter().map(|records| say!("Skipped {records}.", records)));
    let count = jobs.iter().filter(|job| job.submitted.is_none()).count();
    read.notes.extend((count > 0).then(|| {
        say!(
            "Took 0 as the submit time of {count} job with none."
                | "Took 0 as the submit time of {count} jobs with none.",
            count
        )
    }));
    read.notes.extend(seen.notes(&jobs));
    let processors = header_number(text, "MaxProcs").or_else(|| header_number(text, "MaxNodes"));
    if holds_start_times(&jobs, processors) {
        read.warn(start_times_warning());
    }
    Ok(Log { is_archived: true, ..Log::new(name, say!("a workload log"), jobs, processors, read) })
}

/// A log that records no wait may still hold true arrivals, as those of models do. Start times give
/// themselves away by hardly ever asking for more than the cluster has.
fn holds_start_times(jobs: &[LoggedJob], processors: Option<f64>) -> bool {
    const TOO_MANY_TO_NEVER_WAIT: usize = 1_000;
    let is_silent = |job: &LoggedJob| {
        job.after.is_empty()
            && job.waited.is_none_or(|wait| wait == 0.0 && jobs.len() > TOO_MANY_TO_NEVER_WAIT)
    };
    let mostly_fit = |processors: f64| {
        let loads = occupancy::loads_at_starts(jobs.iter().map(LoggedJob::run));
        20 * loads.iter().filter(|&&load| load > processors).count() < jobs.len()
    };
    jobs.iter().all(is_silent) && processors.is_none_or(mostly_fit)
}

impl Seen {
    fn notes(&self, jobs: &[LoggedJob]) -> impl Iterator<Item = String> {
        let followers = jobs.iter().filter(|job| !job.after.is_empty()).count();
        let notes = [
            (
                self.lone_parts,
                say!(
                    "Kept {count} part of a job as a task of its own, since no record gives the whole."
                        | "Kept {count} parts of jobs as tasks of their own, since no record gives the whole.",
                    count = self.lone_parts
                ),
            ),
            (
                followers,
                say!(
                    "{count} job waits for its preceding job (field 17)."
                        | "{count} jobs wait for their preceding job (field 17).",
                    count = followers
                ),
            ),
            (
                self.lost_waits,
                say!(
                    "{count} job names a preceding job that is not a usable one before it, and waits for none."
                        | "{count} jobs name a preceding job that is not a usable one before them, and wait for none.",
                    count = self.lost_waits
                ),
            ),
            (
                self.think_times,
                say!(
                    "The think time (field 18) of {count} job is not modelled."
                        | "The think times (field 18) of {count} jobs are not modelled.",
                    count = self.think_times
                ),
            ),
        ];
        notes.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note)
    }
}

/// The number in a header line such as `; MaxProcs: 128`.
fn header_number(text: &str, key: &str) -> Option<f64> {
    let header =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map_while(|line| line.strip_prefix(';'));
    let (_, value) = header
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
    number::parse(value.split_whitespace().next()?)
        .filter(|width| (1.0..=limits::LARGEST_NUMBER).contains(width))
}

fn job<'a>(line: &'a str, seen: &mut Seen) -> Result<LoggedJob, (Skip, Fault<'a>)> {
    let mut texts = [""; FIELDS];
    let mut count = 0;
    for text in line.split_whitespace() {
        if let Some(slot) = texts.get_mut(count) {
            *slot = text;
        }
        count += 1;
    }
    if count != FIELDS {
        return Err((Skip::FieldCount, (count, "")));
    }
    let field = |position: usize| {
        let text = texts[position - 1];
        let value = number::parse(text).filter(|&value| value <= limits::LARGEST_NUMBER);
        value.ok_or((Skip::NotANumber, (position, text)))
    };
    let number = field(JOB_NUMBER)? as u64;
    let submitted = field(SUBMIT_TIME)?;
    let seconds = field(RUN_TIME)?;
    let allocated = field(ALLOCATED_PROCESSORS)?;
    let processors = if allocated > 0.0 { allocated } else { field(REQUESTED_PROCESSORS)? };
    // A job that was checkpointed has a line for the whole, and then lines of status 2 to 4 for its parts.
    let is_part = (2.0..=4.0).contains(&field(STATUS)?);
    let skip = match seconds {
        _ if is_part && seen.whole_jobs.contains(&number) => Skip::Part,
        0.0 => Skip::ZeroRunTime,
        ..0.0 => Skip::UnknownRunTime,
        _ if processors <= 0.0 => Skip::NoProcessors,
        _ => {
            let known = |position: usize| field(position).ok().filter(|&value| value >= 0.0);
            let preceding = known(PRECEDING_JOB).filter(|&other| other > 0.0).map(|other| other as u64);
            let after = preceding.filter(|other| seen.whole_jobs.contains(other));
            seen.lost_waits += usize::from(preceding != after);
            seen.think_times += usize::from(known(THINK_TIME).is_some_and(|seconds| seconds > 0.0));
            seen.lone_parts += usize::from(is_part);
            seen.whole_jobs.extend((!is_part).then_some(number));
            let name = |number: u64| format!("job-{number}");
            return Ok(LoggedJob {
                name: name(number),
                submitted: (submitted >= 0.0).then_some(submitted),
                waited: known(WAIT_TIME),
                seconds,
                processors,
                requested: known(REQUESTED_TIME),
                user: known(USER).map(number::exact),
                after: after.map(name).into_iter().collect(),
            });
        }
    };
    Err((skip, Fault::default()))
}
