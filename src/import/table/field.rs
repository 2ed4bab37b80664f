//! What a column can be read as, and the headings that suggest each.

use crate::base::spelling::Dimension;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Machines,
    Tasks,
    /// The table is left out.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Text,
    Amount(Dimension),
    /// Seconds, or a date and a time.
    Moment,
    /// `a; b`, or JSON.
    List,
    /// `key=value; key=value`, or JSON.
    Pairs,
    /// As in a scenario file, whose reader checks it.
    Written,
    /// The seconds that the task takes on the machine that the heading names.
    TimeOn,
    Label,
    Ignored,
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    /// Other headings, likeliest first, in lower case and with only their letters.
    synonyms: &'static str,
    /// Every cell of a table's first rows is tried against all of these, so they are split once.
    words: OnceLock<Vec<&'static str>>,
}

const fn field(name: &'static str, shape: Shape, synonyms: &'static str) -> Field {
    Field { name, shape, synonyms, words: OnceLock::new() }
}

const fn amount(name: &'static str, dimension: Dimension, synonyms: &'static str) -> Field {
    field(name, Shape::Amount(dimension), synonyms)
}

pub(super) static TIME_ON: Field = field("time-on", Shape::TimeOn, "");
pub(super) static LABEL: Field = field("label", Shape::Label, "");
pub(super) static IGNORED: Field = field("ignore", Shape::Ignored, "");

static SHARED: [Field; 6] = verbatim!([
    amount(
        "count",
        Dimension::Plain,
        "copies quantity qty replicas instancecount numinstances numberofinstances"
    ),
    amount(
        "cores",
        Dimension::Cores,
        "vcpus vcpu cpus cpu core ncpus alloccpus reqcpus numcpus numcores cpucores cpucount corecount processors procs cpurequest \
        pes vcores threads nproc numberofresources res",
    ),
    amount("memory", Dimension::Memory, "mem ram reqmem memoryrequest mainmemory realmemory rss"),
    amount("gpus", Dimension::Plain, "gpu numgpu numgpus gpucount acceleratorcount"),
    field("labels", Shape::Pairs, ""),
    field("kubernetes", Shape::Written, ""),
]);

static MACHINES: [Field; 11] = verbatim!([
    field(
        "name",
        Shape::Text,
        "apiname instancetype name machine machinename machinetype instance instancename hostname host node nodename server sn vm machines machineid id type hostnames",
    ),
    amount("speed", Dimension::Speed, "clockspeed clock cpuspeed frequency ghz mips"),
    amount(
        "price",
        Dimension::Price,
        "cost hourlyprice hourlycost hourlyrate rate linuxondemandcost ondemand ondemandprice ondemandcost",
    ),
    amount("bandwidth", Dimension::Bandwidth, "bw"),
    amount("slots", Dimension::Plain, "maxpods"),
    amount("startup", Dimension::Time, "startuptime boot boottime"),
    amount("billing", Dimension::Time, "billingstep"),
    amount("min_billing", Dimension::Time, "minbilling minimumbilling"),
    field("resources", Shape::Pairs, ""),
    field("taints", Shape::Written, ""),
    field("outages", Shape::Written, ""),
]);

static TASKS: [Field; 29] = verbatim!([
    field(
        "name",
        Shape::Text,
        "name task taskname job jobname pod podname tasks jobs taskid jobid id process processname processid pid activity activityname nr"
    ),
    amount(
        "work",
        Dimension::Work,
        "runtime duration elapsed executiontime exectime time length tasklength jobsize workload seconds mi \
        bursttime burst cpuburst cpubursttime bt processingtime servicetime elapsedtime runningtime realtime computationtime \
        computetime wcet effort cloudletlength execution cputime",
    ),
    field(
        "arrival",
        Shape::Moment,
        "arrivaltime submit submittime submitted submissiontime release releasetime creationtime created \
        at arrived arrives subtime submission submitdate arrivaldate releasedate readytime queued",
    ),
    field("deadline", Shape::Moment, "due relativedeadline"),
    field("due-at", Shape::Moment, "dueat absolutedeadline"),
    amount(
        "estimate",
        Dimension::Time,
        "timelimit requestedtime reqtime requestedwalltime requestedruntime walltimelimit maxtime maxruntime walltime \
        estimatedtime estimatedruntime estimatedduration expectedtime expectedruntime expectedduration timeestimate \
        estimated est",
    ),
    amount("recorded_wait", Dimension::Time, "recordedwait"),
    amount("priority", Dimension::Plain, "prio"),
    amount("size", Dimension::Size, "inputsize datasize filesize"),
    amount("value", Dimension::Plain, "profit"),
    field(
        "after",
        Shape::List,
        "dependson dependencies depends parents predecessors predecessor prerequisites prerequisite precededby preds deps blockedby predecessorids"
    ),
    field("inputs", Shape::Pairs, ""),
    field("start", Shape::Moment, "starttime started scheduledtime startingtime begin startdate"),
    field(
        "end",
        Shape::Moment,
        "endtime ended finish finishtime finished deletiontime completed completion completiontime stop stoptime enddate"
    ),
    amount("gpu-share", Dimension::Share, "gpushare gpufraction gpumilli"),
    field("gpu-models", Shape::List, "gpumodels gpuspec"),
    field("stream", Shape::Written, ""),
    field("kind", Shape::Text, ""),
    field("rules", Shape::Written, ""),
    field("needs", Shape::Pairs, ""),
    field("times", Shape::Pairs, ""),
    field("tolerations", Shape::Written, ""),
    field("phases", Shape::Written, ""),
    field("node", Shape::Written, ""),
    field("daemon", Shape::Written, ""),
    field("near", Shape::Written, ""),
    field("apart", Shape::Written, ""),
    field("spread", Shape::Written, ""),
    field("autoscale", Shape::Written, ""),
]);

impl Holds {
    /// In ids and made-up names, and with an s in a scenario file.
    pub(in crate::import) fn key(self) -> &'static str {
        if self == Self::Machines { "machine" } else { "task" }
    }

    /// Those that only this kind of row has, and its name.
    pub(super) fn own_fields(self) -> &'static [Field] {
        match self {
            Self::Machines => &MACHINES,
            Self::Tasks => &TASKS,
            Self::Nothing => &[],
        }
    }

    /// In the order of a menu.
    pub fn fields(self) -> impl Iterator<Item = &'static Field> {
        let own = self.own_fields();
        let (first, rest) = own.split_at(own.len().min(3));
        let time_on = (self == Self::Tasks).then_some(&TIME_ON);
        first.iter().chain(&SHARED).chain(rest).chain(time_on).chain([&LABEL, &IGNORED])
    }

    pub(super) fn field(self, name: &str) -> Option<&'static Field> {
        self.fields().find(|field| field.name.eq_ignore_ascii_case(name))
    }
}

impl Field {
    /// Its own name, if that is a heading for it, and then its synonyms.
    pub(super) fn words(&self) -> &[&'static str] {
        let own_name = (self.name != "name" && !self.is_shared()).then_some(self.name);
        self.words.get_or_init(|| own_name.into_iter().chain(self.synonyms.split_whitespace()).collect())
    }

    pub fn dimension(&self) -> Option<Dimension> {
        match self.shape {
            Shape::Amount(dimension) => Some(dimension),
            Shape::Moment | Shape::TimeOn => Some(Dimension::Time),
            _ => None,
        }
    }

    /// Whether several columns may be read as this.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.shape, Shape::Label | Shape::Ignored | Shape::TimeOn)
    }
}
