//! Reads the Standard Workload Format of the Parallel Workloads Archive: comments that begin with `;`,
//! and a line of 18 numbers for each job, in which -1 means unknown.

use super::imported::{Imported, Progress};
use super::log::{Log, LoggedJob};
use crate::base::problem::Problem;
use crate::base::words::{all_of, grouped, quoted};
use crate::base::{limits, number};
use std::collections::{BTreeMap, BTreeSet};

const FIELDS: usize = 18;
// The format's own documents count fields from 1.
const JOB_NUMBER: usize = 1;
const SUBMIT_TIME: usize = 2;
const WAIT_TIME: usize = 3;
const RUN_TIME: usize = 4;
const ALLOCATED_PROCESSORS: usize = 5;
const REQUESTED_PROCESSORS: usize = 8;
const STATUS: usize = 11;

/// A table may begin with a semicolon or with a row of numbers too, so the first records decide.
pub(super) fn recognises(text: &str) -> bool {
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

pub(super) fn read(name: &str, text: &str, progress: Progress) -> Result<Log, Problem> {
    let mut jobs = Vec::new();
    let mut whole_jobs = BTreeSet::new();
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
        match job(line, &mut whole_jobs) {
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
    if !jobs.iter().any(|job| job.has_waited) {
        read.warn(say!(
            "Warning: no job has a wait time, so this log most likely holds no true arrivals, only the times at \
             which jobs started. A replay will show less queueing than there was."
        ));
    }
    let processors = header_number(text, "MaxProcs").or_else(|| header_number(text, "MaxNodes"));
    Ok(Log::new(name, jobs, processors, read))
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

fn job<'a>(line: &'a str, whole_jobs: &mut BTreeSet<u64>) -> Result<LoggedJob, (Skip, Fault<'a>)> {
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
        _ if is_part && whole_jobs.contains(&number) => Skip::Part,
        0.0 => Skip::ZeroRunTime,
        ..0.0 => Skip::UnknownRunTime,
        _ if processors <= 0.0 => Skip::NoProcessors,
        _ => {
            whole_jobs.extend((!is_part).then_some(number));
            return Ok(LoggedJob {
                number,
                submitted: (submitted >= 0.0).then_some(submitted),
                has_waited: field(WAIT_TIME).is_ok_and(|wait| wait > 0.0),
                seconds,
                processors,
            });
        }
    };
    Err((skip, Fault::default()))
}
