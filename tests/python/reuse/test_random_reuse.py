"""Random machines, taken apart at random into templates and bases, must give the same C."""

import copy
import random
import re

import pytest
import yaml

from behaviour.chart_spec import spec_tree
from behaviour.random_chart import random_chart
from reuse.specs import assert_same
from support.marks import slow_after

CHILDREN = ("states", "regions")
INHERITED_FIRST = ("enter", "update", "show", "defer", "timers", "data", "inputs", "events")
OWN_FIRST = ("exit", "transitions")
CODE = ("enter", "update", "exit", "do", "if", "when", "always")
NUMBER = re.compile(r"(?<![\w.'\"])\d+(?![\w.])")


def split(rng, state, with_children):
    """What is inherited, and what is merged over it."""
    under, over = {}, {}
    for key, value in state.items():
        if key in CHILDREN and with_children:
            names = list(value)
            halves = {n: split(rng, value[n], True) for n in names[: rng.randint(1, len(names))]}
            under[key] = {name: half[0] for name, half in halves.items()}
            over[key] = {name: halves[name][1] if name in halves else value[name] for name in names}
        elif key in INHERITED_FIRST + OWN_FIRST and not declares_local(key, value):
            cut = rng.randint(0, len(value))
            first, second = (under, over) if key in INHERITED_FIRST else (over, under)
            first[key], second[key] = value[:cut], value[cut:]
        else:
            (over if key in ("machine", *CHILDREN) else rng.choice([under, over]))[key] = value
    return tuple({k: v for k, v in half.items() if v not in ([], {})} for half in (under, over))


def declares_local(key, value):
    return key in CODE and any(re.search(r"\bint \w", text) for text in value)


def with_parameters(rng, value, key, arguments):
    """Some numbers, conditions, events and targets become parameters."""

    def parameter(text):
        arguments.append(text)
        return f"p{len(arguments) - 1}"

    if isinstance(value, dict):
        return {k: with_parameters(rng, v, k, arguments) for k, v in value.items()}
    if isinstance(value, list):
        return [with_parameters(rng, item, key, arguments) for item in value]
    if not isinstance(value, str) or rng.random() < 0.4:
        return value
    if key in ("to", "push", "on", "show", "done", "changed"):
        return parameter(value)
    return NUMBER.sub(lambda number: parameter(number[0]), value) if key in CODE else value


def with_templates(rng, state, templates):
    for key in CHILDREN:
        for name, child in state.get(key, {}).items():
            state[key][name] = with_templates(rng, child, templates)
    if "history" in state or rng.random() < 0.3:
        return state
    under, over = split(rng, state, with_children=False)
    under, arguments = with_templates(rng, under, templates) if rng.random() < 0.3 else under, []
    name, body = f"T{len(templates)}", with_parameters(rng, under, "", arguments)
    templates[f"{name}({', '.join(f'p{n}' for n in range(len(arguments)))})"] = body
    return {**over, "use": f"{name}({', '.join(arguments)})"}


def text(tree):
    return yaml.dump(tree, Dumper=yaml.SafeDumper, sort_keys=False, width=1000)


@pytest.mark.parametrize("seed", slow_after(4, range(12)))
def test_a_machine_taken_apart_gives_the_same_c(seed):
    rng, whole = random.Random(seed), spec_tree(random_chart(seed))
    base, own = split(rng, copy.deepcopy(whole), with_children=True)
    templates = {}
    for part in (base, own):
        for children in (part.get(key, {}) for key in CHILDREN):
            for name, state in children.items():
                children[name] = with_templates(rng, state, templates)
    spec = text({"extends": ["base.yaml", "lib.yaml"], **own})
    assert_same(spec, text(whole), base=text(base), lib=text({"templates": templates}))
