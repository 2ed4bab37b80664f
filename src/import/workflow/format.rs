//! The parts of WfFormat that are read. One set of types covers 1.0 to 1.5, whose keys differ.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Instance {
    pub name: Option<String>,
    #[serde(rename = "schemaVersion")]
    pub version: Option<serde_json::Value>,
    pub workflow: Section,
}

/// Up to 1.4 the workflow itself. From 1.5 it has two such sections: what was asked for, and what happened.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Section {
    pub specification: Option<Box<Section>>,
    pub execution: Option<Box<Section>>,
    #[serde(alias = "jobs")]
    pub tasks: Vec<WorkflowTask>,
    pub files: Vec<File>,
    pub machines: Option<Vec<Node>>,
    #[serde(alias = "makespanInSeconds")]
    pub makespan: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WorkflowTask {
    pub name: Option<String>,
    pub id: Option<String>,
    pub parents: Vec<String>,
    pub children: Vec<String>,
    #[serde(alias = "runtimeInSeconds")]
    pub runtime: Option<f64>,
    #[serde(alias = "coreCount")]
    pub cores: Option<f64>,
    /// kB, up to 1.3.
    pub memory: Option<f64>,
    pub memory_in_bytes: Option<f64>,
    pub files: Vec<File>,
    pub input_files: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct File {
    pub id: String,
    pub link: String,
    /// The early schemas say kB, but the instances hold the same numbers as later ones do in bytes.
    #[serde(alias = "sizeInBytes")]
    pub size: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Node {
    #[serde(alias = "machine_code")]
    pub node_name: Option<String>,
    /// kB, up to 1.3.
    pub memory: Option<f64>,
    pub memory_in_bytes: Option<f64>,
    pub cpu: Processor,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Processor {
    #[serde(alias = "coreCount")]
    pub count: Option<f64>,
}
