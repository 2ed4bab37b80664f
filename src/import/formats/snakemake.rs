//! Knows the columns of a Snakemake benchmark, in which each row is one run of a job.

use crate::import::table::{Dialect, Head, is_among};

const OTHERS: &str = verbatim!(
    "h:m:s max_vms max_uss max_pss io_in io_out mean_load cpu_time jobid wildcards params cpu_usage resources input_size_mb"
);

pub(super) fn recognise(head: &Head) -> Option<Dialect> {
    let seconds = head.find(&["s"]).filter(|_| head.has(&["h:m:s", "max_rss"]))?;
    let mut dialect = Dialect::new(say!("a Snakemake benchmark"));
    dialect.is_recorded = true;
    dialect.is_named_by_file = true;
    dialect.notes.push(say!("This is a Snakemake benchmark. Each row is one run, and became a task."));
    dialect.read(head.find(&["rule_name", "rule"]), "name", None);
    dialect.read(Some(seconds), "work", Some("s"));
    dialect.read(head.find(&["threads"]), "cores", None);
    dialect.read(head.find(&["max_rss"]), "memory", Some("MiB"));
    dialect.ignore_rest(head, |heading| is_among(OTHERS, heading));
    Some(dialect)
}
