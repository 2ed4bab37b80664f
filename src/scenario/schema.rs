//! The JSON Schema of a scenario, for editors and scripts.

use super::rule::Operator;
use super::{Scenario, VERSION};
use crate::base::limits;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(bound_numbers));
    let mut schema = settings.into_generator().into_root_schema_for::<Scenario>().to_value();
    schema["required"] = json!(["version"]);
    schema["properties"]["version"] = json!({"const": VERSION});
    schema["properties"]["$schema"] = json!({"type": "string"});
    let rows = &mut schema["$defs"];
    for row in ["Machine", "Task"] {
        rows[row]["required"] = json!(["name"]);
        rows[row]["properties"]["name"] =
            json!({"type": "string", "minLength": 1, "maxLength": limits::NAME_CHARACTERS});
    }
    for (row, field) in [
        ("Machine", "speed"),
        ("Machine", "bandwidth"),
        ("Task", "deadline"),
        ("Task", "priority"),
        ("Task", "value"),
    ] {
        rows[row]["properties"][field]["exclusiveMinimum"] = json!(0);
    }
    schema
}

/// No number in a scenario is negative. Rust's number formats mean nothing to other validators.
fn bound_numbers(schema: &mut Schema) {
    if schema.remove("format").is_some() {
        schema.insert("minimum".into(), json!(0));
    }
}

fn text() -> Value {
    json!({"anyOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]})
}

pub(super) fn labels(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "additionalProperties": text()})
}

pub(super) fn taints(_: &mut SchemaGenerator) -> Schema {
    let taint = json!({"type": "string", "pattern": "^[^=].*:(NoSchedule|PreferNoSchedule|NoExecute)$"});
    json_schema!({"type": "array", "items": taint})
}

pub(super) fn rules(_: &mut SchemaGenerator) -> Schema {
    let operators: Vec<&str> = Operator::names().into_iter().map(|(name, _)| name).collect();
    let object = |required: &str, properties: Value| json!({"type": "object", "required": [required], "properties": properties, "additionalProperties": false});
    let weighted = |mut properties: Value| {
        properties["prefer"] = json!({"type": "boolean"});
        properties["weight"] = json!({"type": "number", "minimum": 0});
        properties
    };
    let short = json!({"type": "string", "pattern": "^[^=]+=.", "description": "key=op-value"});
    let test = json!({"key": text(), "op": {"enum": operators}, "value": text(), "values": {"type": "array", "items": text()}});
    let condition = json!({"anyOf": [short, object("key", test.clone())]});
    let alternative = json!({"anyOf": [condition, {"type": "array", "minItems": 1, "items": condition}]});
    let any = json!({"any": {"type": "array", "minItems": 1, "items": alternative}});
    json_schema!({"type": "array", "items": {"anyOf": [short, object("key", weighted(test)), object("any", weighted(any))]}})
}
