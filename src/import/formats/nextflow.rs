//! Knows the columns of a Nextflow trace. A formatted one writes its units; the bare numbers of a raw one are
//! milliseconds and bytes.

use crate::import::log::start_times_warning;
use crate::import::table::{Dialect, Head, is_among};

/// Fields that few other tables have, and then the rest.
const TELLING: &str =
    verbatim!("hash native_id %cpu %mem peak_rss peak_vmem rchar wchar workdir attempt vmem");
const OTHERS: &str = verbatim!(
    "task_id process tag name status exit module container cpus time disk memory submit start complete duration realtime \
    queue rss syscr syscw read_bytes write_bytes vol_ctxt inv_ctxt env script scratch error_action hostname cpu_model \
    accelerator accelerator_type"
);

fn is_nextflows(heading: &str) -> bool {
    is_among(TELLING, heading) || is_among(OTHERS, heading)
}

pub(super) fn recognise(head: &Head) -> Option<Dialect> {
    let telling = head.headings.iter().filter(|heading| is_among(TELLING, heading)).count();
    let own = head.headings.iter().filter(|heading| is_nextflows(heading)).count();
    let has_realtime = head.has(&["realtime"])
        && (telling > 0 || head.has(&["task_id", "process", "status", "submit", "duration", "time", "cpus"]));
    if !(has_realtime || head.has(&["native_id"]) || head.has(&["task_id"]) && telling > 1)
        || 2 * own < head.headings.len()
    {
        return None;
    }
    let mut dialect = Dialect::new(say!("a Nextflow trace"));
    dialect.is_log = true;
    dialect.is_recorded = true;
    dialect.how_to_get_work = Some(say!(
        "Nextflow's duration includes the wait, and its time is a limit; add realtime to trace.fields."
    ));
    dialect.notes.push(say!(
        "This is a Nextflow trace. Its realtime is the run time; duration includes the wait, and time is the limit. \
         It does not say which task waits for which."
    ));
    let milliseconds = Some("ms");
    let start = head.find(&["start"]);
    let submit = head.find(&["submit"]);
    dialect.read(head.find(&["name", "process", "task_id"]), "name", None);
    dialect.read(head.find(&["realtime"]), "work", milliseconds);
    dialect.read(head.find(&["time"]), "estimate", milliseconds);
    dialect.read(start, "start", milliseconds);
    dialect.read(head.find(&["complete"]), "end", milliseconds);
    dialect.read(submit.or(start), "arrival", milliseconds);
    dialect.read(head.find(&["cpus"]), "cores", None);
    dialect.read(head.find(&["memory", "peak_rss"]), "memory", Some("bytes"));
    dialect.warnings.extend((submit.is_none() && start.is_some()).then(start_times_warning));
    dialect
        .notes
        .extend((!head.has(&["cpus"])).then(|| say!("There is no cpus column, so each task has 1 core.")));
    for label in ["status", "tag", "queue"] {
        dialect.read(head.find(&[label]), "label", None);
    }
    dialect.read(head.find(&["process"]).filter(|_| head.has(&["name"])), "label", None);
    // It has the unit of a time, for a user who reads it as the work after all.
    dialect.read(head.find(&["duration"]), if has_realtime { "ignore" } else { "label" }, milliseconds);
    dialect.ignore_rest(head, is_nextflows);
    Some(dialect)
}
