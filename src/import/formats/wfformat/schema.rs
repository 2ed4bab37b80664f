//! The parts of WfFormat that are read. One set of types covers 1.0 to 1.5, whose keys differ.
//! A converted file may have both the old key and the new one, which then wins.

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
    tasks: Vec<WorkflowTask>,
    jobs: Vec<WorkflowTask>,
    pub files: Vec<File>,
    pub machines: Option<Vec<Node>>,
    pub makespan: Option<f64>,
    #[serde(rename = "makespanInSeconds")]
    pub makespan_in_seconds: Option<f64>,
}

impl Section {
    pub(super) fn tasks(&self) -> &[WorkflowTask] {
        if self.tasks.is_empty() { &self.jobs } else { &self.tasks }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WorkflowTask {
    pub name: Option<String>,
    pub id: Option<String>,
    pub parents: Vec<String>,
    pub children: Vec<String>,
    pub runtime: Option<f64>,
    pub runtime_in_seconds: Option<f64>,
    pub cores: Option<f64>,
    pub core_count: Option<f64>,
    /// kB, up to 1.3.
    pub memory: Option<f64>,
    pub memory_in_bytes: Option<f64>,
    pub files: Vec<File>,
    pub input_files: Vec<String>,
    pub output_files: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct File {
    pub id: String,
    /// Up to 1.4.
    pub name: String,
    pub link: String,
    /// The early schemas say kB, but the instances hold the same numbers as later ones do in bytes.
    size: f64,
    #[serde(rename = "sizeInBytes")]
    size_in_bytes: Option<f64>,
}

impl File {
    pub(super) fn bytes(&self) -> f64 {
        self.size_in_bytes.unwrap_or(self.size)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Node {
    pub node_name: Option<String>,
    #[serde(rename = "machine_code")]
    pub code: Option<String>,
    /// kB, up to 1.3.
    pub memory: Option<f64>,
    pub memory_in_bytes: Option<f64>,
    pub cpu: Processor,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Processor {
    pub count: Option<f64>,
    #[serde(rename = "coreCount")]
    pub core_count: Option<f64>,
    /// MHz.
    pub speed: Option<f64>,
    #[serde(rename = "speedInMHz")]
    pub speed_in_megahertz: Option<f64>,
}
