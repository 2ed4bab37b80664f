//! Formats that are known and not read. Each is refused by name, with what to use in its place.

use crate::base::problem::Problem;
use crate::base::wording::Wording;
use crate::import::format::{File, Format};

pub(super) const FORMAT: Format = Format {
    recognises: |file| find(file).is_some(),
    read: |file| Err(find(file).expect("it was recognised").problem().into()),
};

struct Refusal {
    what: Wording,
    remedy: Wording,
}

const fn refusal(what: Wording, remedy: Wording) -> Refusal {
    Refusal { what, remedy }
}

impl Refusal {
    fn problem(&self) -> Problem {
        Problem::new(
            say!("the file"),
            say!("it is {format}, which Beamlab does not read", format = self.what),
            self.remedy,
        )
    }
}

const USE_CSV: Wording = say!(const "Save it as xlsx or CSV");
const USE_MACHINES: Wording = say!(const "List its hosts in a table headed name,speed,cores");
const USE_JOBS: Wording =
    say!(const "List the jobs in a table headed name,arrival,work,cores, or convert the log to SWF");
const USE_SACCT: Wording = say!(const "Give what sacct -X -P -o JobID,JobName,User,Submit,Start,Elapsed,Timelimit,AllocCPUS,NNodes,ReqMem prints");
const USE_GRAPH: Wording =
    say!(const "Give the workflow as DAX, WfFormat or DOT, or as a table headed name,work,after");
const USE_RUN: Wording = say!(const "Give what gh run view RUN --json jobs prints");
const UNPACK: Wording = say!(const "Unpack it; only gzip and zip are opened");

const BINARY: [(&[u8], Refusal); 8] = [
    (
        b"\xd0\xcf\x11\xe0",
        refusal(
            say!(const "an old or a locked Office file"),
            say!(const "Save it as xlsx or CSV, without a password"),
        ),
    ),
    (b"%PDF-", refusal(say!(const "a PDF"), say!(const "Copy the table's cells, and paste them"))),
    (b"PAR1\x15", refusal(say!(const "a Parquet file"), USE_CSV)),
    (b"SQLite format 3", refusal(say!(const "an SQLite database"), USE_CSV)),
    (b"BZh91AY", refusal(say!(const "a bzip2 file"), UNPACK)),
    (b"\xfd7zXZ", refusal(say!(const "an xz file"), UNPACK)),
    (b"\x28\xb5\x2f\xfd", refusal(say!(const "a Zstandard file"), UNPACK)),
    (b"7z\xbc\xaf", refusal(say!(const "a 7-Zip file"), UNPACK)),
];

type Recognises = fn(&File) -> bool;

const TEXTS: &[(Recognises, Refusal)] = &[
    (
        is_headless_sacct,
        refusal(say!(const "what sacct prints without its header"), say!(const "Run it again without -n")),
    ),
    (|file| has_root(file, "platform"), refusal(say!(const "a SimGrid platform"), USE_MACHINES)),
    (
        |file| has_root(file, "html"),
        refusal(
            say!(const "a web page"),
            say!(const "Copy the table's cells, and paste them. For a Nextflow report, give the run's trace file"),
        ),
    ),
    (|file| has_root(file, "graphml"), refusal(say!(const "a GraphML graph"), USE_GRAPH)),
    (|file| has_root(file, "svg"), refusal(say!(const "an SVG picture"), USE_GRAPH)),
    (|file| has_root(file, "project"), refusal(say!(const "a project in XML"), USE_GRAPH)),
    (|file| file.root_element().is_some(), refusal(say!(const "XML other than a Pegasus DAX"), USE_GRAPH)),
    (|file| file.has_key("jobs") && file.has_key("meta"), refusal(say!(const "Slurm's JSON"), USE_SACCT)),
    (
        |file| has_headings(file, &["JOBID", "ST", "TIME"]),
        refusal(say!(const "what Slurm's squeue prints"), USE_SACCT),
    ),
    (
        |file| has_headings(file, &["PARTITION", "AVAIL", "NODELIST"]),
        refusal(
            say!(const "the summary that Slurm's sinfo prints"),
            say!(const "Give what sinfo -o %n,%c,%m prints"),
        ),
    ),
    (
        |file| file.has_line("JobId=") || file.has_line("NodeName="),
        refusal(
            say!(const "Slurm's configuration, or what its scontrol prints"),
            say!(const "For machines give what sinfo -o %n,%c,%m prints, and for jobs what sacct -X -P does"),
        ),
    ),
    (
        |file| has_headings(file, &["JOBID", "STAT", "FROM_HOST"]),
        refusal(say!(const "what LSF's bjobs prints"), USE_JOBS),
    ),
    (
        |file| {
            file.has_line(verbatim!("Job Id: "))
                || has_headings(file, verbatim!(&["Job", "Use", "S", "Queue"]))
        },
        refusal(say!(const "what PBS's qstat prints"), USE_JOBS),
    ),
    (
        |file| file.head.contains(";E;") && file.head.contains("resources_used.walltime="),
        refusal(say!(const "a PBS accounting log"), USE_JOBS),
    ),
    (
        |file| file.has_line(verbatim!("qname  ")) && file.has_line("ru_wallclock"),
        refusal(say!(const "what Grid Engine's qacct prints"), USE_JOBS),
    ),
    (
        |file| file.has_key("workflow_runs"),
        refusal(say!(const "a list of GitHub Actions runs, without their jobs"), USE_RUN),
    ),
    (
        |file| file.has_line("jobs:") && file.head.contains("runs-on:"),
        refusal(say!(const "the definition of a GitHub Actions workflow, with no run times"), USE_RUN),
    ),
    (
        |file| file.has_line("pegasus:") || file.has_line("jobDependencies:"),
        refusal(say!(const "a Pegasus 5 workflow in YAML"), USE_GRAPH),
    ),
    (
        |file| file.has_line("cwlVersion:") || file.has_key("cwlVersion"),
        refusal(say!(const "a CWL workflow"), USE_GRAPH),
    ),
    (
        is_mermaid,
        refusal(
            say!(const "a Mermaid diagram"),
            say!(const "Give the graph as DOT; Nextflow writes that with -with-dag dag.dot"),
        ),
    ),
    (
        |file| file.has_line(verbatim!("PRECEDENCE RELATIONS:")),
        refusal(say!(const "a PSPLIB project"), USE_GRAPH),
    ),
    (
        |file| file.has_key("h:m:s"),
        refusal(
            say!(const "a Snakemake benchmark in JSON"),
            say!(const "Give the benchmark a name that ends in .tsv"),
        ),
    ),
    (
        |file| file.has_line("services:") && file.head.contains("image:"),
        refusal(
            say!(const "a Docker Compose file"),
            say!(const "Turn it into Kubernetes manifests, as kompose convert does"),
        ),
    ),
    (
        |file| {
            file.has_line("apiVersion:") && (file.has_line("appVersion:") || file.has_line("description:"))
        },
        refusal(say!(const "a Helm chart's Chart.yaml"), say!(const "Give what helm template prints")),
    ),
    (
        |file| file.has_line(verbatim!("Name:")) && file.has_line(verbatim!("Namespace:")),
        refusal(
            say!(const "what kubectl describe prints for something other than nodes"),
            say!(const "Use kubectl get with -o yaml"),
        ),
    ),
];

fn has_root(file: &File, name: &str) -> bool {
    file.root_element().is_some_and(|root| root.eq_ignore_ascii_case(name))
}

/// A prompt or a date may stand above the header.
fn has_headings(file: &File, headings: &[&str]) -> bool {
    file.lines()
        .take(4)
        .any(|line| headings.iter().all(|heading| line.split_whitespace().any(|word| word == *heading)))
}

fn is_headless_sacct(file: &File) -> bool {
    let is_job =
        |line: &str| line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(['|', ' ']);
    let has_step = [".batch", ".ba+"].iter().any(|step| file.head.contains(step));
    has_step && file.lines().take(10).all(is_job)
}

fn is_mermaid(file: &File) -> bool {
    let first = file.lines().find(|line| !line.starts_with("%%")).unwrap_or_default();
    let words: Vec<&str> = first.trim_end_matches(';').split_whitespace().take(3).collect();
    matches!(words[..], ["flowchart" | "graph", "TB" | "TD" | "BT" | "LR" | "RL"])
}

fn find(file: &File) -> Option<&'static Refusal> {
    TEXTS.iter().find(|(recognises, _)| recognises(file)).map(|(_, refusal)| refusal)
}

pub(in crate::import) fn refuse_binary(bytes: &[u8]) -> Result<(), Problem> {
    BINARY
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
        .map_or(Ok(()), |(_, refusal)| Err(refusal.problem()))
}
