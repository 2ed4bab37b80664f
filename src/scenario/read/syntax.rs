//! JSON or YAML text to a plain tree.
//!
//! `serde_json::Value` would not do: it lets a repeated key replace the first, turns the label `1.10`
//! into `1.1`, and takes its memory before any limit can be checked.

use crate::base::problem::Problem;
use crate::base::words::{grouped, quoted, shortened};
use crate::base::{limits, number};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;

/// A million tasks with ten fields each stay below this. The tree and the scenario then fit in 4 GB together.
const MOST_VALUES: usize = 12_000_000;

/// The parsers end their messages with this and the place.
const AT_LINE: &str = verbatim!(" at line ");

pub enum Node {
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number + 0.0),
            Self::Text(text) => number::parse(text),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Null => say!("an empty value"),
            Self::Boolean(value) => value.to_string(),
            Self::Number(number) => number::exact(*number),
            Self::Text(text) => quoted(text),
            Self::List(_) => say!("a list"),
            Self::Map(_) => say!("an object"),
        }
    }
}

/// JSON is strict, so that a slip is reported rather than given YAML's meaning. But YAML may begin with a
/// brace too, and then its first key has no quotes.
pub(crate) fn is_json(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with(['"', '}', '/'])) || text.trim_start().starts_with("//")
}

pub(super) fn json_or_yaml(text: &str) -> Result<Node, Problem> {
    if is_json(text) { json(text) } else { yaml(text, Context::Anything, &Tally::default()) }
}

/// One Kubernetes document, without its bulkiest fields; and the keys that it repeats, whose last value wins.
pub fn kubernetes(text: &str) -> Result<(Node, Vec<String>), Problem> {
    let tally = Tally::default();
    let read = if is_json(text) { json_as } else { yaml };
    Ok((read(text, Context::Kubernetes, &tally)?, tally.repeated_keys.into_inner()))
}

pub fn json(text: &str) -> Result<Node, Problem> {
    check_counts(text)?;
    json_as(text, Context::Anything, &Tally::default())
}

/// Counts commas and brackets, so that JSON which is past a limit is refused before its tree takes any memory.
fn check_counts(text: &str) -> Result<(), Problem> {
    let mut commas = [0_usize; limits::NESTING + 1];
    let mut depth = 0_usize;
    let mut values = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                while bytes
                    .find(|&(_, byte)| byte == b'"' || byte == b'\\')
                    .is_some_and(|(_, byte)| byte != b'"')
                {
                    bytes.next();
                }
            }
            b'[' | b'{' if depth == limits::NESTING => break,
            b'[' | b'{' => {
                depth += 1;
                commas[depth] = 0;
                values += usize::from(byte == b'[');
            }
            b']' | b'}' => {
                values += usize::from(!text[..at].trim_end().ends_with(['[', '{']));
                depth = depth.saturating_sub(1);
            }
            b',' => {
                commas[depth] += 1;
                values += 1;
            }
            _ => continue,
        }
        if values > MOST_VALUES || commas[depth] >= limits::TASKS {
            let line = text[..at].matches('\n').count() + 1;
            let column = at - text[..at].rfind('\n').map_or(0, |end| end + 1) + 1;
            let message = if values > MOST_VALUES { too_many_values() } else { too_many_items() };
            return Err(syntax_problem(Some((line as u64, column as u64)), &message, String::new()));
        }
    }
    Ok(())
}

fn json_as(text: &str, context: Context, tally: &Tally) -> Result<Node, Problem> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Seed::root(true, context, tally).deserialize(&mut parser);
    root.and_then(|root| parser.end().map(|()| root)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(AT_LINE).map_or(&*message, |(cause, _)| cause);
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let at_fault = line.as_bytes().get(error.column().saturating_sub(1)).map(|&byte| char::from(byte));
        let cause = if error.is_eof() { say!("the text ends too early") } else { cause.into() };
        syntax_problem(
            Some((error.line() as u64, error.column() as u64)),
            &cause,
            match at_fault {
                Some('/') => say!("Remove the comment, or write the scenario in YAML"),
                Some('N' | 'I') => say!("Write a finite number, or put text in quotes"),
                _ => say!("Check the commas, quotes and brackets there"),
            },
        )
    })
}

pub(crate) fn yaml_options(text: &str, may_repeat_keys: bool) -> serde_saphyr::Options {
    use serde_saphyr::DuplicateKeyPolicy as Repeats;
    // Aliases may repeat a little of the file, but cannot blow it up.
    let values = (text.len() + 250_000).min(MOST_VALUES);
    serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        duplicate_keys: if may_repeat_keys { Repeats::PassThrough } else { Repeats::Error },
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        budget: serde_saphyr::budget! {
            max_depth: limits::NESTING + 1,
            max_nodes: 2 * values,
            max_events: 4 * values,
            max_aliases: values,
            max_merge_keys: values,
            max_total_scalar_bytes: (text.len() + 16 * limits::MEGABYTE).min(limits::FILE_BYTES),
            enforce_alias_anchor_ratio: false,
        },
    }
}

fn yaml(text: &str, context: Context, tally: &Tally) -> Result<Node, Problem> {
    let options = yaml_options(text, context == Context::Kubernetes);
    serde_saphyr::with_deserializer_from_str_with_options(text, options, |parser| {
        Seed::root(false, context, tally).deserialize(parser)
    })
    .map_err(|error| {
        let at = error.location().map(|at| (at.line(), at.column()));
        let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        // The parser looks ahead, so it can meet deep nesting before we do.
        if message.starts_with(verbatim!("recursion limit")) {
            return syntax_problem(at, &too_deep(), String::new());
        }
        if error.budget_breach().is_some() {
            return syntax_problem(
                at,
                &say!("it passes the limit on what YAML aliases may repeat"),
                say!("Use count for equal rows"),
            );
        }
        let cause = message.split(AT_LINE).next().unwrap_or_default();
        syntax_problem(at, cause, say!("Check the indentation, colons and quotes there"))
    })
}

/// Our own errors pass through the parsers as text, with the remedy after this mark.
const REMEDY_MARK: &str = " => ";

fn refusal<E: Error>(cause: impl fmt::Display, remedy: String) -> E {
    E::custom(format!("{cause}{REMEDY_MARK}{remedy}"))
}

fn too_deep() -> String {
    let cause = say!("it is nested deeper than the limit of {most}", most = limits::NESTING);
    format!("{cause}{REMEDY_MARK}{}", say!("Remove the extra brackets"))
}

fn too_many_values() -> String {
    let cause = say!("it has more than the limit of {most} values", most = grouped(MOST_VALUES));
    format!("{cause}{REMEDY_MARK}{}", say!("Use count for equal rows"))
}

fn too_many_items() -> String {
    let cause = say!("a list has more than the limit of {most} items", most = grouped(limits::TASKS));
    format!("{cause}{REMEDY_MARK}{}", say!("Shorten the list"))
}

fn syntax_problem(at: Option<(u64, u64)>, message: &str, usual_remedy: String) -> Problem {
    let place =
        at.map_or(say!("the text"), |(line, column)| say!("line {line}, column {column}", line, column));
    let (cause, remedy) = message.rsplit_once(REMEDY_MARK).unwrap_or((message, &usual_remedy));
    Problem::new(place, shortened(cause, 200), remedy)
}

/// Where in a scenario a value stands, as far as that changes how it is read.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Anything,
    /// Kept as it was written, even if it looks like a number.
    Text,
    /// A list or an object of such texts.
    Texts,
    /// The `BULK` is passed over here.
    Kubernetes,
    /// Labels there, whose keys are the user's own.
    KubernetesMap,
}

/// Most of a cluster's dump, and of no use to a scheduler.
const BULK: [&str; 10] = [
    "annotations",
    "managedFields",
    "state",
    "lastState",
    "imageID",
    "containerID",
    "env",
    "volumeMounts",
    "data",
    "openAPIV3Schema",
];

#[derive(Default)]
struct Tally {
    values: Cell<usize>,
    repeated_keys: RefCell<Vec<String>>,
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    is_json: bool,
    depth: usize,
    context: Context,
    tally: &'a Tally,
}

impl<'a> Seed<'a> {
    fn root(is_json: bool, context: Context, tally: &'a Tally) -> Self {
        Self { is_json, depth: 0, context, tally }
    }

    fn inner<E: Error>(self, key: &str) -> Result<Self, E> {
        self.tally.values.update(|count| count + 1);
        if self.tally.values.get() > MOST_VALUES {
            return Err(E::custom(too_many_values()));
        }
        let context = match (self.context, key) {
            (Context::KubernetesMap, _)
            | (Context::Kubernetes, "labels" | "matchLabels" | "nodeSelector") => Context::KubernetesMap,
            (Context::Kubernetes, _) => Context::Kubernetes,
            (Context::Texts, _) => Context::Text,
            (_, "name" | "key" | "value") => Context::Text,
            (_, "labels" | "values" | "after") => Context::Texts,
            _ => Context::Anything,
        };
        Ok(Self { depth: self.depth + 1, context, ..self })
    }

    fn check_depth<E: Error>(self) -> Result<(), E> {
        if self.depth < limits::NESTING { Ok(()) } else { Err(E::custom(too_deep())) }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        if self.context != Context::Text {
            return parser.deserialize_any(self);
        }
        if !self.is_json {
            return Ok(Option::<String>::deserialize(parser)?.map_or(Node::Null, Node::Text));
        }
        let written = <&RawValue>::deserialize(parser)?.get();
        Ok(match written.as_bytes() {
            [b'"', ..] => Node::Text(serde_json::from_str(written).map_err(D::Error::custom)?),
            [b'[', ..] => Node::List(Vec::new()),
            [b'{', ..] => Node::Map(Vec::new()),
            b"null" => Node::Null,
            _ => Node::Text(written.to_owned()),
        })
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&say!("a number, text, a list or an object"))
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        self.check_depth()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self.inner("")?)? {
            if items.len() == limits::TASKS {
                return Err(A::Error::custom(too_many_items()));
            }
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        self.check_depth()?;
        let mut entries = Vec::new();
        while let Some(key) = access.next_key::<String>()? {
            if self.context == Context::Kubernetes && BULK.contains(&key.as_str()) {
                access.next_value::<IgnoredAny>()?;
                continue;
            }
            let node = access.next_value_seed(self.inner(&key)?)?;
            entries.push((key, node));
        }
        entries.shrink_to_fit();
        let mut keys: Vec<&str> = entries.iter().map(|(key, _)| key.as_str()).collect();
        keys.sort_unstable();
        match keys.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(_) if matches!(self.context, Context::Kubernetes | Context::KubernetesMap) => {
                let repeated =
                    keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].to_owned());
                self.tally.repeated_keys.borrow_mut().extend(repeated);
                Ok(Node::Map(last_of_each(entries)))
            }
            Some(pair) => Err(refusal(
                say!("the object that ends here has {key} twice", key = quoted(pair[0])),
                say!("Keep one"),
            )),
            None => Ok(Node::Map(entries)),
        }
    }
}

fn last_of_each(mut entries: Vec<(String, Node)>) -> Vec<(String, Node)> {
    let mut seen = BTreeSet::new();
    entries.reverse();
    entries.retain(|(key, _)| seen.insert(key.clone()));
    entries.reverse();
    entries
}
