//! Reads Pegasus' DAX, versions 2 and 3: jobs with the files that they use, and then each child with its parents.

use crate::base::number;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{quoted, shortened};
use crate::import::format::{File, Format, at_line};
use crate::import::imported::{Recording, title};
use crate::import::source::Contents;
use crate::import::workflow::{Step, Workflow, check_task_count};
use crate::scenario::{FreshNames, Task};
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::BTreeMap;

pub(super) const FORMAT: Format = Format {
    recognises: |file| file.root_element().is_some_and(|root| root.eq_ignore_ascii_case("adag")),
    read: |file| read(file).map(Contents::Workflow),
};

/// A `dax` or a `dag` is a whole workflow that runs as one job.
const JOBS: [&str; 3] = ["job", "dax", "dag"];
const MOST_NODES: u32 = 12_000_000;

fn read(file: &File) -> Result<Workflow, Problems> {
    // XML allows nothing before its declaration.
    let text = file.text.trim_start();
    let lines_before = file.text[..file.text.len() - text.len()].matches('\n').count();
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let cause = say!("the XML cannot be read: {cause}", cause = shortened(&error.to_string(), 200));
        at_line(
            lines_before + error.pos().row as usize,
            cause,
            say!("Check the tags and quotes, and that the file is whole"),
        )
    })?;
    let root = document.root_element();
    let mut reader = Reader { lines_before, negatives: 0, names: FreshNames::default() };
    let jobs: Vec<Node> = root.children().filter(|node| JOBS.iter().any(|tag| is(*node, tag))).collect();
    check_task_count(jobs.len())?;
    let mut indices = BTreeMap::new();
    let mut steps = Vec::new();
    for job in jobs {
        let id = reader.required(job, "id")?;
        if indices.insert(id, steps.len()).is_some() {
            let cause = say!("an earlier job has the id {id} too", id = quoted(id));
            return Err(reader.fault(job, cause, say!("Rename one of them")).into());
        }
        steps.push(reader.step(job, id)?);
    }
    let referred = |node: Node| {
        let id = reader.required(node, "ref")?;
        let cause = || say!("no job has the id {id}", id = quoted(id));
        indices
            .get(id)
            .copied()
            .ok_or_else(|| reader.fault(node, cause(), say!("Add that job, or remove the name")))
    };
    for child in children(root, "child") {
        let index = referred(child)?;
        for parent in children(child, "parent") {
            steps[index].parents.insert(referred(parent)?, 0.0);
        }
    }
    let has_times = steps.iter().any(|step| step.task.work.is_some());
    let mut workflow = Workflow::new(say!("a Pegasus workflow"), title(file.name), steps)?;
    let read = &mut workflow.read;
    read.recording = has_times.then_some(Recording::Unknown);
    read.notes.extend(has_times.then(|| say!("Work is the run time in seconds.")));
    if reader.negatives > 0 {
        read.warn(say!(
            "Warning: {count} run time or size is negative, as the workflow generator sometimes writes them, and was read as 0."
                | "Warning: {count} run times or sizes are negative, as the workflow generator sometimes writes them, and were read as 0.",
            count = reader.negatives
        ));
    }
    Ok(workflow)
}

fn is(node: Node, tag: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(tag)
}

fn children<'a, 'text>(node: Node<'a, 'text>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| is(*child, tag))
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|each| each.name().eq_ignore_ascii_case(name)).map(|each| each.value().trim())
}

/// Version 2's generator writes attributes. Pegasus itself has profiles and metadata.
fn property<'a>(node: Node<'a, '_>, key: &str) -> Option<&'a str> {
    let mut entries = children(node, "profile").chain(children(node, "metadata"));
    let has_key = |entry: &Node| attribute(*entry, "key").is_some_and(|own| own.eq_ignore_ascii_case(key));
    attribute(node, key).or_else(|| entries.find(has_key)?.text())
}

struct Reader {
    lines_before: usize,
    negatives: usize,
    names: FreshNames,
}

impl Reader {
    fn fault(&self, node: Node, cause: String, remedy: impl Into<String>) -> Problem {
        at_line(
            self.lines_before + node.document().text_pos_at(node.range().start).row as usize,
            cause,
            remedy,
        )
    }

    fn required<'a>(&self, node: Node<'a, '_>, name: &str) -> Result<&'a str, Problem> {
        attribute(node, name).filter(|value| !value.is_empty()).ok_or_else(|| {
            let cause = say!(
                "the element {tag} has no {name}",
                tag = quoted(node.tag_name().name()),
                name = quoted(name)
            );
            self.fault(node, cause, say!("Add that attribute"))
        })
    }

    fn amount(&mut self, node: Node, keys: &[&str]) -> Result<Option<f64>, Problem> {
        let Some((key, text)) = keys.iter().find_map(|key| Some((key, property(node, key)?))) else {
            return Ok(None);
        };
        let cause = || say!("{text} in {key} is not a number", text = quoted(text), key = quoted(key));
        let value = number::parse(text).ok_or_else(|| self.fault(node, cause(), number::HOW_TO_WRITE))?;
        self.negatives += usize::from(value < 0.0);
        Ok(Some(value.max(0.0)))
    }

    fn step(&mut self, job: Node, id: &str) -> Result<Step, Problem> {
        // Many jobs run one program, so Pegasus calls each by both.
        let name = match attribute(job, "name").filter(|name| !name.is_empty() && !id.contains(name)) {
            Some(program) => format!("{program}_{id}"),
            None => id.to_owned(),
        };
        let task = Task {
            name: self.names.take(&name, 1),
            work: self.amount(job, &["runtime", "time"])?,
            cores: self.amount(job, &["cores"])?.filter(|&cores| cores > 0.0).unwrap_or(1.0),
            memory: self.amount(job, &["memory"])?.unwrap_or(0.0) / 1024.0,
            ..Task::default()
        };
        let mut step = Step { task, ..Step::default() };
        for uses in children(job, "uses") {
            let name = attribute(uses, "file").or(attribute(uses, "name")).unwrap_or_default();
            let file = (name.to_owned(), self.amount(uses, &["size"])?.unwrap_or(0.0));
            let link = attribute(uses, "link").unwrap_or_default().to_ascii_lowercase();
            step.reads.extend(matches!(&*link, "input" | "inout").then(|| file.clone()));
            step.writes.extend(matches!(&*link, "output" | "inout").then_some(file));
        }
        Ok(step)
    }
}
