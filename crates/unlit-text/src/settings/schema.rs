//! The published schema of the rules file, made from the table of options.

use serde_json::{Map, Value, json};

use super::rules_file::VERSION;
use super::setting::{Kind, Setting};
use super::table::SETTINGS;
use super::wiring::MAX_AMOUNT;
use unlit_core::model::{MAX_COST, MAX_COUNT};

fn schema() -> Value {
    let keys = SETTINGS.iter().filter(|setting| setting.is_in_rules_files());
    let mut properties: Map<_, _> =
        keys.map(|setting| (setting.name.to_owned(), property(setting))).collect();
    properties.insert(
        "$schema".to_owned(),
        json!({"description": "Where an editor finds this schema.", "type": ["string", "null"]}),
    );
    properties.insert(
        "version".to_owned(),
        json!({"description": "The version of this format.", "const": VERSION}),
    );
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Unlit rules",
        "description": "The rules of a toggle puzzle. Every key but the version may be left out.",
        "$ref": "#/$defs/rules",
        "required": ["version"],
        "$defs": {
            "rules": {"type": "object", "properties": properties, "additionalProperties": false},
            "cell": {"description": "Cells count from 1 in reading order.", "type": "integer", "minimum": 1},
            "cells": {"type": "array", "items": {"$ref": "#/$defs/cell"}},
            "button": button(),
        },
    })
}

fn property(setting: &Setting) -> Value {
    let mut property = match &setting.kind {
        Kind::Switch { .. } => json!({"type": ["boolean", "null"]}),
        Kind::Number { range, clear, .. } => {
            let number =
                json!({"type": ["integer", "null"], "minimum": range.start(), "maximum": range.end()});
            if clear.is_some() { json!({"anyOf": [number, {"const": "none"}]}) } else { number }
        }
        Kind::Text { .. } if setting.is_choice() => {
            json!({"enum": setting.words().into_iter().map(Some).chain([None]).collect::<Vec<_>>()})
        }
        Kind::Drawing { .. } => {
            let least = if setting.name == "states" { 2 } else { 0 };
            json!({"type": ["string", "integer", "array", "null"], "minimum": least, "maximum": MAX_COUNT})
        }
        Kind::Json { .. } if setting.name == "tiles" => {
            json!({"type": ["array", "string", "null"], "items": {"type": "string"}})
        }
        Kind::Json { .. } => json!({
            "type": ["object", "null"],
            "propertyNames": {"minLength": 1, "maxLength": 1},
            "additionalProperties": tile(),
        }),
        Kind::Text { .. } | Kind::RulesFile => json!({"type": ["string", "null"]}),
        Kind::Wiring => json!({
            "type": ["array", "null"],
            "items": {"anyOf": [{"$ref": "#/$defs/cells"}, {"$ref": "#/$defs/button"}]},
        }),
        Kind::Matrix => json!({
            "type": ["array", "null"],
            "minItems": 1,
            "items": {"type": "array", "items": {"type": "integer", "minimum": -MAX_AMOUNT, "maximum": MAX_AMOUNT}},
        }),
        Kind::Graph => json!({
            "type": ["array", "null"],
            "items": {"$ref": "#/$defs/cells", "minItems": 2, "maxItems": 2},
        }),
    };
    property["description"] = format!("{}.", setting.help).into();
    property
}

fn tile() -> Value {
    json!({
        "description": "How a special cell differs from an ordinary one.",
        "type": "object",
        "properties": {
            "pattern": {"description": "What its button changes.", "type": ["string", "null"]},
            "states": {"description": "How many states it has.", "type": ["integer", "null"], "minimum": 2, "maximum": MAX_COUNT},
            "cost": {"description": "The cost of a press.", "type": ["integer", "null"], "minimum": 0, "maximum": MAX_COST},
            "locked": {"description": "Whether its button cannot be pressed.", "type": ["boolean", "null"]},
        },
        "additionalProperties": false,
    })
}

fn button() -> Value {
    json!({
        "description": "A button with a name, a cost or amounts of its own.",
        "type": "object",
        "properties": {
            "name": {"description": "What drawings and JSON call it.", "type": ["string", "null"]},
            "cells": {"description": "The cells that a press changes.", "$ref": "#/$defs/cells"},
            "amounts": {
                "description": "What a press adds to each of those cells, if not 1. It may be negative.",
                "type": ["array", "null"],
                "items": {"type": "integer", "minimum": -MAX_AMOUNT, "maximum": MAX_AMOUNT},
            },
            "cost": {
                "description": "The cost of a press.",
                "type": ["integer", "null"],
                "minimum": 0,
                "maximum": MAX_COST,
            },
        },
        "required": ["cells"],
        "additionalProperties": false,
    })
}

/// To renew the schema, run this test with `UPDATE_SCHEMA=1`. The crate has a link to the file in `docs/`, so that
/// its package holds a copy.
#[test]
fn the_published_schema_is_current() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("rules.schema.json");
    let schema = serde_json::to_string_pretty(&schema()).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, &schema).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), schema);
}
