//! The JSON Schema of a scenario, for editors and scripts.

use super::rule::{Operator, Rule};
use super::{Entry, Machine, Scenario, Taint, Task, VERSION};
use crate::base::limits;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::borrow::Cow;

pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(bound_numbers));
    let mut schema = settings.into_generator().into_root_schema_for::<Scenario>().to_value();
    schema["required"] = json!(["version"]);
    schema["properties"]["version"] = json!({"const": VERSION});
    schema["properties"]["$schema"] = json!({"type": "string"});
    describe_row::<Machine>(&mut schema["$defs"][&*Machine::schema_name()]);
    describe_row::<Task>(&mut schema["$defs"][&*Task::schema_name()]);
    schema
}

fn describe_row<E: Entry>(row: &mut Value) {
    row["required"] = json!(["name"]);
    let fields = &mut row["properties"];
    fields["name"] = json!({"type": "string", "minLength": 1, "maxLength": limits::NAME_CHARACTERS});
    fields["labels"]["additionalProperties"] = text();
    for spec in E::FIELDS.iter().map(|&field| E::spec(field)).filter(|spec| spec.is_above_zero) {
        fields[spec.name]["exclusiveMinimum"] = json!(0);
    }
}

/// No number in a scenario is negative, unless it says so. Rust's number formats mean nothing to other validators.
fn bound_numbers(schema: &mut Schema) {
    if schema.remove("format").is_some() && schema.get("minimum").is_none() {
        schema.insert("minimum".into(), json!(0));
    }
}

fn text() -> Value {
    json!({"anyOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]})
}

/// For the types whose form in a file is not that of their fields.
macro_rules! written_as {
    ($type:ty, $schema:ident) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema()
            }
        }
    };
}
written_as!(Taint, taint);
written_as!(Rule, rule);

fn taint() -> Schema {
    json_schema!({"type": "string", "pattern": "^[^=].*:(NoSchedule|PreferNoSchedule|NoExecute)$"})
}

fn rule() -> Schema {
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
    json_schema!({"anyOf": [short, object("key", weighted(test)), object("any", weighted(any))]})
}
