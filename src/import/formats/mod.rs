//! The formats that are known by name: a file each, and a line in one of these lists.

mod batsim;
mod braun;
mod dax;
mod described_nodes;
mod dot;
mod foreign;
mod github;
mod helm;
mod nextflow;
mod sacct;
mod snakemake;
mod stg;
mod swf;
mod times;
mod wfformat;

pub(super) use foreign::refuse_binary;

use super::format::Format;
use super::kubernetes;
use super::source::Contents;
use super::table::Recognise;

/// The first that recognises a text reads it. A text that none does is a table or a scenario.
pub(super) const TEXTS: &[Format] = &[
    stg::FORMAT,
    braun::FORMAT,
    swf::FORMAT,
    wfformat::FORMAT,
    batsim::FORMAT,
    github::FORMAT,
    dax::FORMAT,
    dot::FORMAT,
    described_nodes::FORMAT,
    helm::FORMAT,
    KUBERNETES,
    foreign::FORMAT,
];

/// The tables that particular programs write, however they were saved since.
pub(super) const TABLES: &[Recognise] = &[
    // Each is asked in turn.
    sacct::recognise,
    nextflow::recognise,
    snakemake::recognise,
    times::recognise,
];

const KUBERNETES: Format = Format {
    recognises: |file| kubernetes::recognises(file.text),
    read: |file| kubernetes::read(file.name, file.text).map(Contents::Kubernetes),
};
