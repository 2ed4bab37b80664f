//! Reads what `kubectl describe nodes` prints, by writing the Nodes and Pods that it describes.

use crate::base::problem::{Problem, Problems};
use crate::base::words::quoted;
use crate::import::format::{File, Format, at_line};
use crate::import::imported::Imported;
use crate::import::kubernetes;
use crate::import::source::Contents;
use serde_json::{Map, Value, json};

pub(super) const FORMAT: Format = Format { recognises, read: |file| read(file).map(Contents::Kubernetes) };

/// A heading at the margin, in lower case, with the rest of its line and the indented lines under it.
struct Section<'a> {
    heading: String,
    lines: Vec<(&'a str, usize)>,
}

fn recognises(file: &File) -> bool {
    let has = |wanted: &str| {
        let mut headings = file.head.lines().filter_map(|line| Some(line.split_once(':')?.0));
        headings.any(|heading| heading.eq_ignore_ascii_case(wanted))
    };
    has("name")
        && (has("allocatable")
            || has("capacity") && (has("roles") || has("taints"))
            || has("roles") && has("taints"))
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let mut rest = line;
        if line.starts_with(|first: char| !first.is_whitespace()) {
            let (heading, after) = line.split_once(':').unwrap_or((line, ""));
            sections.push(Section { heading: heading.trim().to_lowercase(), lines: Vec::new() });
            rest = after;
        }
        if let Some(section) = sections.last_mut().filter(|_| !matches!(rest.trim(), "" | "<none>")) {
            section.lines.push((rest.trim(), number));
        }
    }
    sections
}

fn read(file: &File) -> Result<Imported, Problems> {
    let sections = sections(file.text);
    // Each object is written on the line of its description, so that an error has that line.
    let mut objects = Vec::new();
    for node in sections.chunk_by(|_, next| next.heading != "name").filter(|node| node[0].heading == "name") {
        let lines = |heading: &str| {
            node.iter()
                .find(|section| section.heading == heading)
                .map_or(&[][..], |section| &section.lines[..])
        };
        let Some(&(name, line)) = lines("name").first() else {
            return Err(
                Problem::new(say!("the text"), say!("a node has no name"), say!("Give it a name")).into()
            );
        };
        if lines("allocatable").is_empty() && lines("capacity").is_empty() {
            let cause = say!("{name} has no Allocatable or Capacity block", name = quoted(name));
            return Err(at_line(line, cause, say!("Give all that kubectl describe nodes prints")).into());
        }
        let is_cordoned = lines("unschedulable").iter().any(|(text, _)| text.eq_ignore_ascii_case("true"));
        let taints: Vec<Value> = lines("taints").iter().map(|(text, _)| taint(text)).collect();
        let conditions: Vec<Value> =
            lines("conditions").iter().filter_map(|(text, _)| condition(text)).collect();
        objects.push((
            line,
            verbatim!(json!({
                "kind": "Node",
                "metadata": {"name": name, "labels": pairs(lines("labels"), '=')},
                "spec": {"taints": taints, "unschedulable": is_cordoned},
                "status": {
                    "capacity": pairs(lines("capacity"), ':'),
                    "allocatable": pairs(lines("allocatable"), ':'),
                    "conditions": conditions,
                },
            })),
        ));
        let rows = lines(verbatim!("non-terminated pods"))
            .iter()
            .skip_while(|(text, _)| !text.starts_with("--"))
            .skip(1);
        for &(text, line) in rows {
            objects.push((line, pod(text, line, name)?));
        }
    }
    objects.sort_by_key(|(line, _)| *line);
    let mut text = String::from(r#"{"items":["#);
    let mut at = 1;
    for (index, (line, object)) in objects.iter().enumerate() {
        text += if index > 0 { "," } else { "" };
        text += &"\n".repeat(line - std::mem::replace(&mut at, *line));
        text += &object.to_string();
    }
    let mut imported = kubernetes::read(file.name, &(text + "]}"))?;
    imported.notes.extend((!imported.scenario.tasks.is_empty()).then(|| {
        say!("A description gives only the cores and memory that its pods request. kubectl get pods -A -o yaml gives their labels, rules, owners and GPUs too.")
    }));
    Ok(imported)
}

fn pairs(lines: &[(&str, usize)], sign: char) -> Map<String, Value> {
    let pairs = lines.iter().map(|&(text, _)| text.split_once(sign).unwrap_or((text, "")));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().into())).collect()
}

/// `key=value:Effect`, or `key:Effect`.
fn taint(text: &str) -> Value {
    let (pair, effect) = text.rsplit_once(':').unwrap_or((text, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    json!({"key": key, "value": value, "effect": effect})
}

fn condition(text: &str) -> Option<Value> {
    let mut words = text.split_whitespace();
    Some(json!({"type": words.next()?, "status": words.next()?}))
}

/// Namespace, name, and the requests and limits of cores and of memory, each with its share in brackets.
fn pod(text: &str, line: usize, node: &str) -> Result<Value, Problem> {
    let words: Vec<&str> = text.split_whitespace().filter(|word| !word.starts_with('(')).collect();
    let [namespace, name, cpu, _, memory, _, ..] = words[..] else {
        return Err(at_line(
            line,
            say!("this row of the pods lacks some columns"),
            say!("Give all that kubectl describe nodes prints"),
        ));
    };
    Ok(verbatim!(json!({
        "kind": "Pod",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"nodeName": node, "containers": [{"resources": {"requests": {"cpu": cpu, "memory": memory}}}]},
    })))
}
