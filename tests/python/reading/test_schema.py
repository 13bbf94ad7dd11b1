"""The schema agrees with the reader."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from reading.specs import diagnostics
from reading.test_no_false_alarms import SOUND
from statec.syntax import keys
from support.generating import run_cli
from support.paths import SPECS

SAMPLES = {p.name: p.read_text("utf-8") for p in SPECS.glob("*.yaml") if ".test" not in p.suffixes}
WRONG = [
    "machine: M",
    "States: {A: {}}",
    "clock: hours\nstates: {A: {}}",
    "queue: 256\nstates: {A: {}}",
    "allow: unsued\nstates: {A: {}}",
    "stack: 0\nstates: {A: {}}",
    "states: [A, B]",
    "states: {Game Over: {}}",
    "states: {A: {entry: x}}",
    "states: {A: {}, H: {history: deep, show: x}}",
    "states: {A: {transitions: {to: A}}}",
    "states: {A: {transitions: {when: true, after: 1s}}}",
    "states: {A: {transitions: {when: true, to: A, pop: true}}}",
    "inputs: int x\nranges: {x: 5}\nstates: {A: {}}",
]


class EditorLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, where `on` is text."""

    def construct_yaml_bool(self, node):
        return (
            node.value.lower() == "true" if re.match("(?i)true|false", node.value) else node.value
        )


EditorLoader.add_constructor("tag:yaml.org,2002:bool", EditorLoader.construct_yaml_bool)


@pytest.fixture(scope="module")
def schema():
    return json.loads(run_cli("schema").out)


def test_it_is_a_schema_that_describes_each_key(schema):
    Draft7Validator.check_schema(schema)
    for part, known in (
        (schema, keys.MACHINE_KEYS),
        (schema["definitions"]["state"], keys.STATE_KEYS),
        (schema["definitions"]["transition"], keys.TRANSITION_KEYS),
    ):
        assert [key for key, value in part["properties"].items() if value["description"]] == [
            *known
        ]


@pytest.mark.parametrize("name", [*sorted(SAMPLES), *SOUND])
def test_it_accepts_a_sound_spec(schema, name):
    Draft7Validator(schema).validate(yaml.load((SAMPLES | SOUND)[name], EditorLoader))


@pytest.mark.parametrize("spec", WRONG)
def test_it_refuses_what_the_reader_refuses(schema, spec):
    assert any(diagnostic.severity == "error" for diagnostic in diagnostics(spec))
    assert not Draft7Validator(schema).is_valid(yaml.load(spec, EditorLoader))
