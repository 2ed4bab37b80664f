//! Reads a Graphviz digraph: each node is a task, and each edge a dependency. DOT says nothing of work or data, so
//! the attributes are those of daggen, SimGrid and collections of task graphs.

mod graph;
mod tokens;

use crate::base::problem::{Problem, Problems};
use crate::base::spelling::{Dimension, Mark, Spelling};
use crate::base::words::{quoted, shortened};
use crate::import::format::{File, Format};
use crate::import::imported::title;
use crate::import::source::Contents;
use crate::import::workflow::{Step, Workflow};
use crate::scenario::{FreshNames, Task};
use graph::{Attributes, Graph};
use std::collections::BTreeSet;

pub(super) const FORMAT: Format =
    Format { recognises: |file| start(file.head).is_some(), read: |file| read(file).map(Contents::Workflow) };

/// The attributes of a node that may give its work, likeliest first.
const WORK: [&str; 8] = ["work", "runtime", "duration", "time", "size", "weight", "cost", "computation"];
const OTHER_ATTRIBUTES: [&str; 6] = ["label", "shape", "style", "cores", "data", "bytes"];
/// daggen and SimGrid count operations, and a speed counts billions a second.
const OPERATIONS: f64 = 1e9;

/// Where the graph begins. Programs print remarks before it.
fn start(head: &str) -> Option<usize> {
    let mut at = 0;
    let mut is_in_comment = false;
    for line in head.split_inclusive('\n').take(200) {
        let rest = if is_in_comment || line.trim_start().starts_with("/*") {
            let after = line.split_once("*/").map(|(_, after)| after);
            is_in_comment = after.is_none();
            after.unwrap_or_default()
        } else {
            line
        };
        at += line.len();
        if !rest.trim().is_empty() && opens_graph(&head[at - rest.len()..]) {
            return Some(at - rest.len());
        }
    }
    None
}

fn opens_graph(text: &str) -> bool {
    let Some((opening, _)) = text[..text.floor_char_boundary(600)].split_once('{') else { return false };
    let opening = opening.split(['"', '/']).next().unwrap_or_default().to_ascii_lowercase();
    let words: Vec<&str> = opening.split_whitespace().skip_while(|word| *word == "strict").collect();
    matches!(words[..], ["digraph" | "graph"] | ["digraph" | "graph", _])
}

fn read(file: &File) -> Result<Workflow, Problems> {
    let (before, text) = file.text.split_at(start(file.head).unwrap_or(0));
    let graph = graph::parse(text, before.matches('\n').count(), &[&WORK[..], &OTHER_ATTRIBUTES].concat())?;
    let work_key = WORK.into_iter().find(|key| graph.nodes.iter().any(|(_, node)| node.contains_key(key)));
    let mut steps = steps(&graph, work_key)?;
    let mut notes = Vec::new();
    let are_operations = work_key == Some("size") && steps.iter().any(|step| step.task.work >= Some(1e6));
    if are_operations {
        steps.iter_mut().for_each(|step| step.task.work = step.task.work.map(|size| size / OPERATIONS));
        notes.push(say!("Work is each node's size in billions of operations, so give the machines speeds in GHz or Gflop/s."));
    } else {
        notes.extend(work_key.map(|key| say!("Work is each node's attribute {key}.", key = quoted(key))));
    }
    notes.extend(add_edges(&graph, work_key, &mut steps)?);
    notes.extend(leave_out_channels(&graph, &mut steps));
    let mut workflow = Workflow::new(say!("a Graphviz graph"), title(file.name), steps)?;
    workflow.read.notes.extend(notes);
    Ok(workflow)
}

fn amount(
    attributes: &Attributes,
    key: &str,
    dimension: Dimension,
    bare: &str,
) -> Result<Option<f64>, Problem> {
    let spelling = Spelling { dimension, unit: dimension.unit(bare), decimal: Some(Mark::Point) };
    let Some(text) = attributes.get(key).filter(|text| !text.is_empty()) else { return Ok(None) };
    match spelling.read(text)?.value {
        ..0.0 => {
            Err(Problem::new(key, say!("{text} is negative", text = quoted(text)), say!("Use 0 or more")))
        }
        value => Ok(Some(value)),
    }
}

fn steps(graph: &Graph, work_key: Option<&str>) -> Result<Vec<Step>, Problem> {
    let mut names = FreshNames::default();
    let step = |(id, attributes): &(String, Attributes)| {
        let place = |problem| Problem { place: say!("node {node}", node = quoted(id)), ..problem };
        let work =
            work_key.map_or(Ok(None), |key| amount(attributes, key, Dimension::Work, "s")).map_err(place)?;
        let cores = amount(attributes, "cores", Dimension::Cores, "cores").map_err(place)?.unwrap_or(1.0);
        let task = Task { name: names.take(&name(id, attributes), 1), work, cores, ..Task::default() };
        Ok(Step { task, ..Step::default() })
    };
    graph.nodes.iter().map(step).collect()
}

/// Programs number their nodes, and put the name in the label.
fn name(id: &str, attributes: &Attributes) -> String {
    let is_numbered = id.trim_start_matches(['n', 'p', 'v']).parse::<u64>().is_ok();
    // The lexer makes N of \N, which stands for the id.
    let label =
        attributes.get("label").filter(|label| label.contains(char::is_alphabetic) && &***label != "N");
    let text: &str = label.filter(|_| is_numbered).map_or(id, |label| label);
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.is_empty() { "node".into() } else { shortened(&words, 200) }
}

fn add_edges(graph: &Graph, work_key: Option<&str>, steps: &mut [Step]) -> Result<Vec<String>, Problem> {
    // An edge's weight is a hint for the layout, unless the nodes have weights too.
    let cost_key = work_key.filter(|key| ["weight", "cost"].contains(key));
    let mut has_costs = false;
    let mut invisible = 0_usize;
    for (&(tail, head), attributes) in &graph.edges {
        if attributes.get("style").is_some_and(|style| style.contains("invis")) {
            invisible += 1;
            continue;
        }
        let size = ["size", "bytes", "data"].into_iter().find(|key| attributes.contains_key(key));
        let megabytes = match (size, cost_key) {
            (Some(key), _) => amount(attributes, key, Dimension::Size, "bytes"),
            (None, Some(key)) => amount(attributes, key, Dimension::Size, "mb"),
            (None, None) => Ok(None),
        };
        let megabytes = megabytes.map_err(|problem| {
            let [tail, head] = [tail, head].map(|node| quoted(&graph.nodes[node].0));
            Problem { place: say!("the edge from {tail} to {head}", tail, head), ..problem }
        })?;
        has_costs |= size.is_none() && megabytes.is_some();
        // SimGrid gives a fraction of a byte to an edge that carries nothing.
        steps[head].parents.insert(tail, megabytes.filter(|&megabytes| megabytes >= 1e-6).unwrap_or(0.0));
    }
    let costs = has_costs
        .then(|| say!("A cost of communication became that many MB, so give the machines a bandwidth of 1."));
    let invisible = (invisible > 0).then(|| {
        say!("Left out {count} invisible edge." | "Left out {count} invisible edges.", count = invisible)
    });
    Ok(costs.into_iter().chain(invisible).collect())
}

/// Nextflow draws channels as points and operators as circles. Its processes are the nodes with no shape.
fn leave_out_channels(graph: &Graph, steps: &mut Vec<Step>) -> Option<String> {
    let is_process = |node: usize| !graph.nodes[node].1.contains_key("shape");
    let is_nextflows = |(id, node): &(String, Attributes)| {
        id.strip_prefix(['p', 'v']).is_some_and(|number| number.parse::<u64>().is_ok())
            && node.get("shape").is_none_or(|shape| ["point", "circle"].contains(&&**shape))
    };
    let processes: Vec<usize> = (0..steps.len()).filter(|&node| is_process(node)).collect();
    let count = steps.len() - processes.len();
    if count == 0 || processes.is_empty() || !graph.nodes.iter().all(is_nextflows) {
        return None;
    }
    let process = |&node: &usize| {
        let mut reached = BTreeSet::new();
        let mut open = vec![node];
        while let Some(next) = open.pop() {
            open.extend(
                steps[next].parents.keys().filter(|&&parent| reached.insert(parent) && !is_process(parent)),
            );
        }
        let parents = reached.iter().filter_map(|parent| Some((processes.binary_search(parent).ok()?, 0.0)));
        Step { task: steps[node].task.clone(), parents: parents.collect(), ..Step::default() }
    };
    *steps = processes.iter().map(process).collect();
    Some(say!(
        "This is Nextflow's graph. Left out {count} channel or operator, and kept the dependencies through it."
            | "This is Nextflow's graph. Left out {count} channels and operators, and kept the dependencies through them.",
        count
    ))
}
