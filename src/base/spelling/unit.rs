//! The units that people write, and how each converts to the scenario's own.

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Plain,
    Time,
    /// A time stands for the work of that time at speed 1.
    Work,
    Speed,
    Price,
    Cores,
    Share,
    Memory,
    Size,
    Bandwidth,
}

#[derive(Debug, PartialEq)]
pub struct Unit {
    pub name: &'static str,
    /// In lower case, with spaces between.
    spellings: &'static str,
    // A fraction, so that 460 thousandths are exactly what 0.46 is.
    times: f64,
    per: f64,
}

impl Unit {
    pub fn convert(&self, amount: f64) -> f64 {
        amount * self.times / self.per
    }

    /// Makers of memory write GB for what is a GiB, and disks do not, so a reader should be told.
    pub(crate) fn is_loose(&self) -> bool {
        MEMORY[5..].contains(self)
    }
}

const fn unit(name: &'static str, spellings: &'static str, times: f64, per: f64) -> Unit {
    Unit { name, spellings, times, per }
}

const KI: f64 = 1024.0;

// The first of each list is the scenario's own.
static WORK: [Unit; 6] = verbatim!([
    unit("work units", "workunits units unit mi gcycles", 1.0, 1.0),
    unit("s", "s sec secs second seconds", 1.0, 1.0),
    unit("ms", "ms msec millis millisecond milliseconds", 1.0, 1000.0),
    unit("min", "m min mins minute minutes", 60.0, 1.0),
    unit("h", "h hr hrs hour hours", 3600.0, 1.0),
    unit("d", "d day days", 86_400.0, 1.0),
]);
static SPEED: [Unit; 2] = verbatim!([unit("GHz", "ghz mips", 1.0, 1.0), unit("MHz", "mhz", 1.0, 1000.0)]);
static PRICE: [Unit; 6] = verbatim!([
    unit("per hour", "h hr hrs hour hourly", 1.0, 1.0),
    unit("per second", "s sec second", 3600.0, 1.0),
    unit("per minute", "min minute", 60.0, 1.0),
    unit("per day", "d day daily", 1.0, 24.0),
    unit("per month", "mo month monthly", 1.0, 730.0),
    unit("per year", "y yr year yearly annually", 1.0, 8760.0),
]);
static CORES: [Unit; 2] = verbatim!([
    unit("cores", "core cores cpu cpus vcpu vcpus vcore vcores processors threads", 1.0, 1.0),
    unit("millicores", "m milli millicore millicores millicpu", 1.0, 1000.0),
]);
static SHARE: [Unit; 3] = verbatim!([
    unit("whole", "whole", 1.0, 1.0),
    unit("thousandths", "milli thousandths", 1.0, 1000.0),
    unit("%", "% percent", 1.0, 100.0),
]);
static MEMORY: [Unit; 9] = verbatim!([
    unit("GiB", "gib gi", 1.0, 1.0),
    unit("MiB", "mib mi", 1.0, KI),
    unit("KiB", "kib ki", 1.0, KI * KI),
    unit("TiB", "tib ti", KI, 1.0),
    unit("bytes", "b byte bytes", 1.0, KI * KI * KI),
    unit("GB", "gb g", 1.0, 1.0),
    unit("MB", "mb m", 1.0, KI),
    unit("kB", "kb k", 1.0, KI * KI),
    unit("TB", "tb t", KI, 1.0),
]);
static SIZE: [Unit; 9] = verbatim!([
    unit("MB", "mb m", 1.0, 1.0),
    unit("GB", "gb g", 1e3, 1.0),
    unit("kB", "kb k", 1.0, 1e3),
    unit("TB", "tb t", 1e6, 1.0),
    unit("bytes", "b byte bytes", 1.0, 1e6),
    unit("KiB", "kib ki", KI, 1e6),
    unit("MiB", "mib mi", KI * KI, 1e6),
    unit("GiB", "gib gi", KI * KI * KI, 1e6),
    unit("TiB", "tib ti", KI * KI * KI * KI, 1e6),
]);
static BANDWIDTH: [Unit; 6] = verbatim!([
    unit("MB/s", "mb/s mbs", 1.0, 1.0),
    unit("GB/s", "gb/s gbs", 1e3, 1.0),
    unit("kB/s", "kb/s kbs", 1.0, 1e3),
    unit("MiB/s", "mib/s mibs", KI * KI, 1e6),
    unit("Mbit/s", "mbit/s mbits mbit mbps megabit", 1.0, 8.0),
    unit("Gbit/s", "gbit/s gbits gbit gbps gigabit gbe", 125.0, 1.0),
]);

impl Dimension {
    pub fn units(self) -> &'static [Unit] {
        match self {
            Self::Plain => &[],
            Self::Time => &WORK[1..],
            Self::Work => &WORK,
            Self::Speed => &SPEED,
            Self::Price => &PRICE,
            Self::Cores => &CORES,
            Self::Share => &SHARE,
            Self::Memory => &MEMORY,
            Self::Size => &SIZE,
            Self::Bandwidth => &BANDWIDTH,
        }
    }

    /// Letter case only matters where it tells bits from bytes.
    pub fn unit(self, written: &str) -> Option<&'static Unit> {
        let written = match written.trim() {
            "Mb/s" => "mbps",
            "Gb/s" => "gbps",
            "MBps" => "mb/s",
            "GBps" => "gb/s",
            other => other,
        };
        let mut word = written.to_ascii_lowercase();
        word.retain(|letter| !letter.is_whitespace() && letter != '.');
        let leads: &[&str] = if self == Self::Price { &["", "/", "per", "an", "a"] } else { &["", "in"] };
        leads.iter().filter_map(|lead| word.strip_prefix(lead)).find_map(|word| {
            self.units().iter().find(|unit| unit.spellings.split(' ').any(|spelling| spelling == word))
        })
    }
}

const CURRENCIES: [(&str, &str); 22] = [
    ("US$", "$"),
    ("R$", "R$"),
    ("$", "$"),
    ("€", "€"),
    ("£", "£"),
    ("¥", "¥"),
    ("₹", "₹"),
    ("₩", "₩"),
    ("USD", "$"),
    ("EUR", "€"),
    ("GBP", "£"),
    ("BRL", "R$"),
    ("INR", "₹"),
    ("JPY", "JPY"),
    ("CNY", "CNY"),
    ("CHF", "CHF"),
    ("CAD", "CAD"),
    ("AUD", "AUD"),
    ("SEK", "SEK"),
    ("NOK", "NOK"),
    ("DKK", "DKK"),
    ("PLN", "PLN"),
];

/// The currency that the text begins with, if any, and the rest.
pub fn split_currency(text: &str) -> (Option<&'static str>, &str) {
    let begins = |sign: &str| text.get(..sign.len()).is_some_and(|start| start.eq_ignore_ascii_case(sign));
    match CURRENCIES.iter().find(|(sign, _)| begins(sign)) {
        Some((sign, currency)) => (Some(currency), text[sign.len()..].trim_start()),
        None => (None, text),
    }
}
