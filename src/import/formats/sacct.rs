//! Knows the columns of Slurm's `sacct`, whether it printed them with bars or lined up.

use crate::base::number;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::import::log::start_times_warning;
use crate::import::table::{Dialect, Head, Row, is_among};

/// Fields that few other tables have, and then the rest. Whole families are known by how they begin.
const TELLING: &str = verbatim!(
    "jobidraw alloccpus allocnodes alloctres reqtres ncpus nnodes ntasks reqcpus reqmem elapsedraw timelimitraw \
    exitcode partition nodelist maxrss totalcpu cputimeraw qos"
);
const OTHERS: &str = verbatim!(
    "jobid jobname account user uid group gid submit eligible start end elapsed timelimit state priority cputime \
    cluster comment admincomment systemcomment associd blockid constraints container dbindex derivedexitcode extra \
    failednode flags layout licenses mcslabel qosraw qosreq reason restarts segmentsize sluid stderr stdin stdout \
    submitline suspended systemcpu usercpu wckey wckeyid workdir allocgres"
);
const FAMILIES: &str = verbatim!("ave max min req tresusage consumed planned reserv resv");
/// A spreadsheet may save a date as its days since 1900. Slurm's only bare instants are Unix times.
const SPREADSHEET_DAYS: std::ops::Range<f64> = 25_000.0..100_000.0;
const STEP_NAMES: [&str; 4] = ["batch", "extern", "interactive", "interacti+"];

/// A lined-up header cuts a long heading at the width of its column.
fn is_slurms(heading: &str) -> bool {
    let mut known = TELLING.split_whitespace().chain(OTHERS.split_whitespace());
    let is_cut = heading.len() >= 8 && known.any(|known| known.starts_with(heading));
    let is_one_word = heading.chars().all(char::is_alphabetic);
    let is_of_family = is_one_word && FAMILIES.split_whitespace().any(|family| heading.starts_with(family));
    is_among(TELLING, heading) || is_among(OTHERS, heading) || is_cut || is_of_family
}

fn recognises(head: &Head) -> bool {
    let headings = || head.headings.iter().filter(|heading| !heading.is_empty());
    let own = headings().filter(|heading| is_slurms(heading)).count();
    let telling = headings().filter(|heading| is_among(TELLING, heading)).count();
    let has_id = head.has(&["jobid", "jobidraw"]);
    // A person's own table may have only such headings too, but hardly ever spelled as one word, or with steps.
    let is_as_printed = headings().any(|heading| heading == "jobid")
        || head.rows().take(60).any(|row| row.text(0).ends_with(".batch"));
    let is_all_own = own == headings().count() && head.has(&["elapsed", "state", "timelimit"]);
    let is_of_jobs = has_id || head.has(&["jobname", "elapsed", "elapsedraw"]);
    is_of_jobs && (is_as_printed && is_all_own || telling > 0 && 3 * own >= 2 * headings().count())
}

pub(super) fn recognise(head: &Head) -> Option<Dialect> {
    if !recognises(head) {
        return None;
    }
    let mut dialect = Dialect::new(say!("jobs from Slurm's sacct"));
    dialect.is_log = true;
    dialect.is_recorded = true;
    dialect.how_to_get_work = Some(say!(
        "For the run times, ask for them: sacct -X -P -o JobID,JobName,User,Submit,Start,Elapsed,Timelimit,AllocCPUS,NNodes,ReqMem."
    ));
    let is_step = step_test(head);
    let jobs: Vec<Row> = head.rows().filter(|&row| !is_step(row)).collect();
    let count = head.rows().count() - jobs.len();
    dialect.notes.push(say!("These are jobs from Slurm's sacct."));
    dialect.notes.extend((count > 0).then(|| {
        say!(
            "Left out {count} step, which is part of a job."
                | "Left out {count} steps, which are parts of jobs.",
            count
        )
    }));
    dialect.read(head.find(&["jobname", "jobid", "jobidraw"]), "name", None);
    dialect.read(head.find(&["user"]), "label", None);
    read_times(head, &mut dialect);
    read_resources(head, &jobs, &mut dialect);
    read_priorities(head, &jobs, &mut dialect);
    note_states(head, &jobs, &mut dialect);
    dialect.is_part = Some(Box::new(is_step));
    dialect.ignore_rest(head, is_slurms);
    Some(dialect)
}

/// A step's id has a dot. Where that is cut off or not shown, a step still has no partition and no user.
fn step_test(head: &Head) -> impl Fn(Row) -> bool + use<> {
    let id = head.find(&["jobid", "jobidraw"]);
    let name = head.find(&["jobname"]);
    let only_of_jobs = head
        .find(&["partition", "user"])
        .filter(|&column| head.rows().any(|row| !row.text(column).is_empty()));
    move |row| {
        let id = id.map(|id| row.text(id));
        let is_hidden = id.is_none_or(|id| id.ends_with('+'));
        let is_job_id = id.is_some_and(|id| id.starts_with(|first: char| first.is_ascii_digit()));
        is_job_id && id.is_some_and(|id| id.contains('.'))
            || is_hidden && name.is_some_and(|name| STEP_NAMES.contains(&row.text(name)))
            || (is_job_id || id.is_none()) && only_of_jobs.is_some_and(|column| row.text(column).is_empty())
    }
}

fn unreadable(text: &str, cause: String) -> Problem {
    if text.ends_with('+') {
        return Problem::new(
            say!("the cell"),
            say!("sacct has cut {text} short", text = quoted(text)),
            say!("Run it again with -P"),
        );
    }
    Problem::new(say!("the cell"), cause, say!("Give what sacct printed, unchanged"))
}

/// `[DD-[HH:]]MM:SS`. A bare number has `bare` seconds in its unit.
fn seconds(text: &str, bare: f64) -> Result<Option<f64>, Problem> {
    if ["partition_", "invalid"]
        .iter()
        .any(|word| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
    {
        return Ok(None);
    }
    let read = || {
        if !text.contains(':') {
            return number::parse(text).map(|count| count * bare);
        }
        let (days, clock) = text.split_once('-').unwrap_or(("0", text));
        let mut units = [1.0, 60.0, 3600.0].into_iter();
        let parts = clock
            .rsplit(':')
            .map(|part| Some(number::parse(part).filter(|&part| part >= 0.0)? * units.next()?));
        Some(number::parse(days)? * 86_400.0 + parts.sum::<Option<f64>>()?)
    };
    read()
        .map(Some)
        .ok_or_else(|| unreadable(text, say!("{text} is not a length of time", text = quoted(text))))
}

fn read_times(head: &Head, dialect: &mut Dialect) {
    dialect.read_with(head.find(&["elapsedraw", "elapsed"]), "work", Some("s"), |text, _| seconds(text, 1.0));
    dialect.read_with(
        head.find(&["timelimitraw", "timelimitr", "timelimit"]),
        "estimate",
        Some("min"),
        |text, _| seconds(text, 60.0),
    );
    let start = head.find(&["start"]);
    let submit = head.find(&["submit", "eligible"]);
    for (column, field) in [(start, "start"), (head.find(&["end"]), "end"), (submit.or(start), "arrival")] {
        let first = column.and_then(|column| number::parse(head.rows().next()?.text(column)));
        dialect.read(column, field, first.filter(|days| SPREADSHEET_DAYS.contains(days)).map(|_| "d"));
    }
    dialect.warnings.extend((submit.is_none() && start.is_some()).then(start_times_warning));
    dialect.notes.extend(
        submit.or(start).is_none().then(|| say!("There is no Submit column, so all jobs arrive at once.")),
    );
}

/// A number with one of Slurm's suffixes, which are powers of 1,024. Without one it has `bare` in its unit.
fn scaled(text: &str, bare: f64) -> Option<f64> {
    let power = "KMGTP".find(text.chars().next_back()?.to_ascii_uppercase());
    let unit = power.map_or(bare, |power| (1_u64 << (10 * (power + 1))) as f64);
    Some(number::parse(&text[..text.len() - usize::from(power.is_some())])? * unit)
}

/// One amount from `cpu=4,mem=8G,gres/gpu=1`.
fn tracked<'a>(list: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = list.split(',').filter_map(|pair| pair.split_once('='));
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, amount)| amount)
}

fn read_resources(head: &Head, jobs: &[Row], dialect: &mut Dialect) {
    const MEBIBYTE: f64 = 1024.0 * 1024.0;
    const GIBIBYTE: f64 = 1024.0 * MEBIBYTE;
    let is_whole = |&column: &usize| jobs.iter().all(|row| !row.text(column).ends_with('+'));
    let listed = head.find(&["alloctres", "reqtres"]);
    let list = listed.filter(is_whole);
    dialect.warnings.extend((list != listed).then(|| say!("Warning: sacct has cut the lists of resources (TRES) short, so they were not read. Run it again with -P.")));
    let has = |key: &str| list.filter(|&list| jobs.iter().any(|row| tracked(row.text(list), key).is_some()));
    let from_list = |key: &'static str, bare: f64, unit: f64| {
        move |text: &str, _: Row| {
            let amount = |amount| {
                scaled(amount, bare)
                    .ok_or_else(|| unreadable(text, say!("{text} is not a number", text = quoted(amount))))
            };
            Ok(tracked(text, key).map(amount).transpose()?.map(|amount| amount / unit))
        }
    };
    let cpus = head.find(&["alloccpus", "ncpus", "reqcpus"]);
    let nodes = head.find(&["nnodes", "allocnodes", "reqnodes"]);
    let count = move |row: Row, column: Option<usize>, key: &str| {
        let text = column.map(|column| row.text(column)).or_else(|| tracked(row.text(list?), key));
        text.and_then(|text| scaled(text, 1.0)).unwrap_or(1.0).max(1.0)
    };
    match cpus.or_else(|| has("cpu")) {
        column if cpus.is_none() => dialect.read_with(column, "cores", None, from_list("cpu", 1.0, 1.0)),
        column => dialect.read_with(column, "cores", None, |text, _| {
            scaled(text, 1.0)
                .map(Some)
                .ok_or_else(|| unreadable(text, say!("{text} is not a number", text = quoted(text))))
        }),
    }
    let requested = head.find(&["reqmem"]);
    // Before Slurm 21.08, c marks an amount for each CPU and n one for each node. Now it is the job's whole.
    dialect.read_with(requested, "memory", Some("MiB"), move |text, row| {
        let times = match text.chars().next_back() {
            Some('c' | 'C') => count(row, cpus, "cpu"),
            Some('n' | 'N') => count(row, nodes, "node"),
            _ => 1.0,
        };
        let bytes = scaled(text.trim_end_matches(['c', 'C', 'n', 'N', '?']), MEBIBYTE);
        let bytes = bytes.ok_or_else(|| {
            unreadable(text, say!("{text} is not an amount of memory", text = quoted(text)))
        })?;
        Ok(Some(bytes * times / GIBIBYTE))
    });
    dialect.read_with(
        requested.map_or_else(|| has("mem"), |_| None),
        "memory",
        Some("MiB"),
        from_list("mem", MEBIBYTE, GIBIBYTE),
    );
    dialect.read_with(has("gres/gpu"), "gpus", None, from_list("gres/gpu", 1.0, 1.0));
    let ends_with = |ending: [char; 2]| {
        requested.is_some_and(|column| jobs.iter().any(|row| row.text(column).ends_with(ending)))
    };
    if nodes.or(list).is_none() && ends_with(['n', 'N']) || cpus.or(list).is_none() && ends_with(['c', 'C']) {
        dialect.warnings.push(say!("Warning: ReqMem is for each node or CPU, and no column counts those, so each job was taken to have one. Add NNodes and AllocCPUS."));
    }
}

fn read_priorities(head: &Head, jobs: &[Row], dialect: &mut Dialect) {
    let Some(column) = head.find(&["priority"]) else { return };
    let mut falling: Vec<f64> = jobs.iter().filter_map(|row| number::parse(row.text(column))).collect();
    falling.sort_unstable_by(|a, b| b.total_cmp(a));
    falling.dedup();
    dialect.read_with(Some(column), "priority", None, move |text, _| {
        let own = number::parse(text)
            .ok_or_else(|| unreadable(text, say!("{text} is not a number", text = quoted(text))))?;
        Ok(Some(falling.partition_point(|&other| other > own) as f64 + 1.0))
    });
    dialect.notes.push(say!(
        "In Slurm a larger priority is more urgent, so the largest became 1, the next 2, and so on."
    ));
}

fn note_states(head: &Head, jobs: &[Row], dialect: &mut Dialect) {
    let count = |headings: &[&str], is: &dyn Fn(&str) -> bool| {
        head.find(headings)
            .map(|column| jobs.iter().filter(|row| is(row.text(column))).count())
            .filter(|&count| count > 0)
    };
    let has_work = head.has(&["elapsed", "elapsedraw"]);
    dialect.notes.extend(count(&["state"], &|state| has_work && state.eq_ignore_ascii_case("running")).map(
        |count| {
            say!(
                "{count} job was still running, and has its time so far."
                    | "{count} jobs were still running, and have their time so far.",
                count
            )
        },
    ));
    dialect.notes.extend(count(&["jobid"], &|id| id.contains("_[")).map(|count| {
        say!(
            "{count} row stands for a range of waiting array jobs, and is one task."
                | "{count} rows stand for ranges of waiting array jobs, and are one task each.",
            count
        )
    }));
    let is_cut = |id: &str| id.ends_with('+') && !id.contains('[') && !head.has(&["partition", "user"]);
    dialect.warnings.extend(count(&["jobid", "jobidraw"], &is_cut).map(|count| {
        say!(
            "Warning: {count} id is cut short, so its row may be a step and not a job. Run sacct again with -X or -P."
                | "Warning: {count} ids are cut short, so their rows may be steps and not jobs. Run sacct again with -X or -P.",
            count
        )
    }));
    if !head.has(&["jobid", "jobidraw", "partition", "user"]) {
        dialect.warnings.push(say!(
            "Warning: without JobID, steps other than batch and extern look like jobs. Run sacct with -X."
        ));
    }
}
