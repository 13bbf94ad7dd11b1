"""The JSON Schema of a spec, made from the same keys that the reader accepts."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from statec.expand.keys import CHILD_KEYS
from statec.model.clock import NAMED_CLOCKS
from statec.model.machine import MAX_CAPACITY
from statec.model.ranges import NUMBER_PATTERN, RANGE_PATTERN
from statec.syntax import keys
from statec.syntax.c_words import IDENTIFIER
from statec.syntax.keys import Form, Key

Schema = dict[str, Any]

# Editors do not read `true`, `3` and `Null` as text, as statec does.
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_NAME: Schema = {"type": ["string", "boolean", "null"], "pattern": f"^{IDENTIFIER.pattern}$"}
_PATH: Schema = {**_NAME, "pattern": rf"^\.?{IDENTIFIER.pattern}(\.{IDENTIFIER.pattern})*$"}
_TICK_PATTERN = r"^[0-9][0-9.]* ?(us|ms|s|min|h)$"
_GIVES_CONTENT = (
    "states",
    "regions",
    "sequence",
    "use",
    "extends",
    "abstract",
    "templates",
    "functions",
)
_ONE_KIND_OF_CHILDREN: Schema = {
    "states": {"not": {"required": ["regions"]}},
    "sequence": {"not": {"anyOf": [{"required": ["states"]}, {"required": ["regions"]}]}},
}


def spec_schema() -> Schema:
    # In a spec with reuse, a state may amend a step, and so have a step's keys.
    known = _object(keys.MACHINE_KEYS)
    for key in CHILD_KEYS:
        known["properties"][key]["additionalProperties"] = True
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "statec spec",
        "description": "A state machine. YAML gives the structure; every value in it is C.",
        **known,
        "if": {"anyOf": [{"required": [key]} for key in ("extends", "templates")]},
        "then": _with_children("step"),
        "else": _with_children("state"),
        "anyOf": [{"required": [key]} for key in _GIVES_CONTENT],
        "dependencies": _ONE_KIND_OF_CHILDREN,
        "definitions": {"state": _state(), "transition": _transition(), "step": _step()},
    }


def _with_children(kind: str) -> Schema:
    children = {"additionalProperties": {"$ref": f"#/definitions/{kind}"}}
    return {"properties": dict.fromkeys(CHILD_KEYS, children)}


def _state() -> Schema:
    return {
        **_object(keys.STATE_KEYS),
        "type": ["object", "null"],
        "dependencies": {
            **_ONE_KIND_OF_CHILDREN,
            "history": {"propertyNames": {"enum": list(keys.HISTORY_KEYS)}},
        },
    }


def _step() -> Schema:
    """Also a template, and a state that may amend a step. A name in it may be a parameter."""
    step = _object(keys.STEP_KEYS)
    for key in CHILD_KEYS:
        step["properties"][key]["additionalProperties"] = {"$ref": "#/definitions/step"}
    return {**step, "type": ["object", "null"], "dependencies": _ONE_KIND_OF_CHILDREN}


def _transition() -> Schema:
    moves: list[Schema] = [
        {"required": ["to"]},
        {"required": ["push"]},
        {"required": ["pop"], "properties": {"pop": {"const": True}}},
    ]
    return {
        **_object(keys.TRANSITION_KEYS),
        "oneOf": [{"required": [trigger]} for trigger in keys.TRIGGER_KEYS],
        "dependencies": {"else": ["if"]},
        "not": {"anyOf": [{"allOf": list(pair)} for pair in combinations(moves, 2)]},
    }


def _object(known: Mapping[str, Key]) -> Schema:
    properties = {
        name: {"description": key.description, **_value(key.form)} for name, key in known.items()
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _one_or_list(item: Schema, *others: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}, *others]}


def _value(form: Form) -> Schema:
    if form is Form.INITIAL:
        return _one_or_list(_PATH, {**_object(keys.INITIAL_KEYS), "required": ["to"]})
    if form is Form.ELSE:
        return _one_or_list({"anyOf": [_PATH, _object(keys.BRANCH_KEYS)]})
    state, transition = ({"$ref": f"#/definitions/{name}"} for name in ("state", "transition"))
    number = {"type": ["number", "string", "boolean"], "pattern": NUMBER_PATTERN}
    listed = {"type": "array", "items": number, "minItems": 1}
    value_range = {
        "anyOf": [{"type": "string", "pattern": RANGE_PATTERN}, listed, {"type": "boolean"}]
    }
    forms: dict[Form, Schema] = {
        Form.TEXT: _TEXT,
        Form.TEXTS: _one_or_list(_TEXT),
        Form.NAME: _NAME,
        Form.NAMES: _one_or_list(_NAME),
        Form.BOOLEAN: {"type": "boolean"},
        Form.CLOCK: {
            "anyOf": [{"enum": list(NAMED_CLOCKS)}, {"type": "string", "pattern": _TICK_PATTERN}]
        },
        Form.EXTERNS: _one_or_list({**_NAME, "pattern": rf"^{IDENTIFIER.pattern}\*?$"}),
        Form.FILES_BY_NAME: {
            "type": ["object", "null"],
            "propertyNames": _NAME,
            "additionalProperties": {"type": "string"},
        },
        Form.RENAMES: {
            "type": ["object", "null"],
            "propertyNames": _PATH,
            "additionalProperties": _PATH,
        },
        Form.PATH: _PATH,
        Form.REPLACE: _one_or_list(
            {"enum": list(keys.MACHINE_KEYS | keys.STEP_KEYS)}, {"type": "boolean"}
        ),
        Form.STEPS: _one_or_list({"$ref": "#/definitions/step"}),
        Form.TEMPLATES: {
            "type": ["object", "null"],
            "additionalProperties": {"$ref": "#/definitions/step"},
        },
        Form.PATHS: _one_or_list(_PATH),
        Form.ACTIONS_BY_NAME: {
            "type": ["object", "null"],
            "additionalProperties": _one_or_list(_TEXT),
        },
        Form.QUEUE: {"type": "integer", "minimum": 0, "maximum": MAX_CAPACITY},
        Form.STACK: {"type": "integer", "minimum": 1, "maximum": MAX_CAPACITY},
        Form.HISTORY: {"enum": list(keys.HISTORY_KINDS)},
        Form.WARNINGS: _one_or_list({"enum": list(keys.WARNING_NAMES)}, {"type": "null"}),
        Form.STATES: {
            "type": ["object", "null"],
            "propertyNames": _NAME,
            "additionalProperties": state,
        },
        Form.TRANSITIONS: _one_or_list(transition, {"type": "null"}),
        Form.RANGES: {"type": ["object", "null"], "additionalProperties": value_range},
    }
    return forms[form]
