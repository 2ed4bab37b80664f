//! The formats that are known by name: a file each, and a line in one of these lists.

mod batsim;
mod braun;
mod dax;
mod described_nodes;
mod dot;
mod foreign;
mod github;
mod helm;
mod stg;
mod swf;
mod wfformat;

pub(super) use foreign::refuse_binary;

use super::format::Format;
use super::kubernetes;
use super::source::Contents;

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

const KUBERNETES: Format = Format {
    recognises: |file| kubernetes::recognises(file.text),
    read: |file| kubernetes::read(file.name, file.text).map(Contents::Kubernetes),
};
