//! What a column can be read as, and the headings that suggest each.

use crate::base::spelling::Dimension;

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
    Label,
    Ignored,
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    /// Other headings, likeliest first, in lower case and with only their letters.
    pub synonyms: &'static str,
}

const fn field(name: &'static str, shape: Shape, synonyms: &'static str) -> Field {
    Field { name, shape, synonyms }
}

const fn amount(name: &'static str, dimension: Dimension, synonyms: &'static str) -> Field {
    field(name, Shape::Amount(dimension), synonyms)
}

pub(super) static LABEL: Field = field("label", Shape::Label, "");
pub(super) static IGNORED: Field = field("ignore", Shape::Ignored, "");

static SHARED: [Field; 6] = verbatim!([
    amount("count", Dimension::Plain, "copies quantity qty replicas"),
    amount(
        "cores",
        Dimension::Cores,
        "vcpus vcpu cpus cpu core ncpus alloccpus reqcpus numcpus numcores cpucores cpucount corecount processors procs cpurequest",
    ),
    amount("memory", Dimension::Memory, "mem ram reqmem memoryrequest"),
    amount("gpus", Dimension::Plain, "gpu numgpu numgpus gpucount acceleratorcount"),
    field("labels", Shape::Pairs, ""),
    field("kubernetes", Shape::Written, ""),
]);

static MACHINES: [Field; 10] = verbatim!([
    field(
        "name",
        Shape::Text,
        "apiname instancetype name machine machinename machinetype instance instancename hostname host node nodename server sn vm machines machineid id type",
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
    field("resources", Shape::Pairs, ""),
    field("taints", Shape::Written, ""),
    field("outages", Shape::Written, ""),
]);

static TASKS: [Field; 25] = verbatim!([
    field("name", Shape::Text, "name task taskname job jobname pod podname tasks jobs taskid jobid id"),
    amount(
        "work",
        Dimension::Work,
        "runtime duration elapsed executiontime exectime walltime time length tasklength jobsize workload seconds mi",
    ),
    field(
        "arrival",
        Shape::Moment,
        "arrivaltime submit submittime submitted submissiontime release releasetime creationtime created",
    ),
    field("deadline", Shape::Moment, "due"),
    amount("priority", Dimension::Plain, "prio"),
    amount("size", Dimension::Size, "inputsize datasize filesize"),
    amount("value", Dimension::Plain, "profit"),
    field("after", Shape::List, "dependson dependencies depends parents predecessors"),
    field("start", Shape::Moment, "starttime started scheduledtime"),
    field("end", Shape::Moment, "endtime ended finish finishtime finished deletiontime"),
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
        first.iter().chain(&SHARED).chain(rest).chain([&LABEL, &IGNORED])
    }
}

impl Field {
    pub fn dimension(&self) -> Option<Dimension> {
        match self.shape {
            Shape::Amount(dimension) => Some(dimension),
            Shape::Moment => Some(Dimension::Time),
            _ => None,
        }
    }

    /// Whether several columns may be read as this.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.shape, Shape::Label | Shape::Ignored)
    }
}
