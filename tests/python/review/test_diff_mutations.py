"""No edit that changes the generated C goes unreported, on seeded random machines.

The generated C is the judge, so this holds for keys that the comparison has never heard of.
"""

import copy
import os
import random
import re

import pytest
import yaml

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from review.machines import plan_of
from statec.diagnostics import SpecError
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.syntax.keys import MACHINE_KEYS, STATE_KEYS, TRANSITION_KEYS
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import to_mermaid
from statec.tools.diff.compare import compare
from statec.tools.diff.layout import as_text
from statec.tools.diff.marking import marked_picture
from support.marks import slow_after

SEEDS = range(int(os.environ.get("STATEC_MUTATION_SEEDS", "12")))
EDITS_PER_SEED = 20
# Lists whose order only moves text.
_UNORDERED = ("on", "to", "initial", "defer", "calls", "show", "phases", "covered_phases")
_SWAPS = (
    *("after every", "when always", "shallow deep", "int long", "raise send", "keys level"),
    *("ms us", "< >", "== !=", "&& ||", "+ -", "red green", "a b"),
    *("in covered", "running remaining", "<< >>", "any a"),
)
_KEYS = {*MACHINE_KEYS, *STATE_KEYS, *TRANSITION_KEYS}
_KEY_SWAPS = {
    "after": "every",
    "every": "after",
    "when": "always",
    "always": "when",
    "to": "push",
    "enter": "exit",
    "exit": "update",
    "states": "regions",
    "regions": "states",
    "events": "internal",
}
_ADDITIONS = ("reenter", "suspend", "clear", "final", "crowd", "carry")


def places(tree, outer=""):
    """Each with the spec's key that it stands under."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        under = key if key in _KEYS else outer
        yield under, tree, key
        if isinstance(value, dict | list):
            yield from places(value, under)


def reworded(rng, text, states):
    word = rng.choice(list(re.finditer(r"\d+|\w+|[^\w\s(),;]+", text)))
    others = [b for pair in _SWAPS for a, b in (pair.split(), pair.split()[::-1]) if a == word[0]]
    if word[0].isdigit():
        others = [str(int(word[0]) + 1)]
    return text[: word.start()] + rng.choice(others or states) + text[word.end() :]


def mutate(rng, tree):
    states = sorted(set(re.findall(r"\b[SH]\d+\b", str(tree))))
    # Each key is as likely as any other, however seldom the spec has it.
    by_key = {}
    for outer, owner, key in places(tree):
        by_key.setdefault(outer, []).append((owner, key))
    owner, key = rng.choice(rng.choice(list(by_key.values())))
    value, kind = owner[key], rng.choice(["drop", "edit", "edit", "key"])
    if kind == "drop":
        del owner[key]
    elif kind == "key" and key in _KEY_SWAPS:
        owner[_KEY_SWAPS[key]] = owner.pop(key)
    elif isinstance(value, str) and value:
        owner[key] = reworded(rng, value, states)
    elif isinstance(value, list) and key not in _UNORDERED:
        rng.shuffle(value)
    elif key in ("states", "regions"):
        owner[key] = dict(rng.sample(list(value.items()), len(value)))
    elif isinstance(value, dict):
        value[rng.choice(_ADDITIONS)] = "true"


def text_of(tree):
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return re.sub(
        r": 'true'$", ": true", yaml.dump(tree, Dumper=dumper, sort_keys=False), flags=re.M
    )


def code_of(plan):
    return emit_files(plan, Options())


@pytest.mark.parametrize("seed", slow_after(2, SEEDS))
def test_a_change_to_the_c_is_always_reported(seed):
    rng, spec = random.Random(seed), spec_text(random_chart(seed))
    tree = yaml.load(spec, Loader=yaml.BaseLoader)
    old = plan_of(spec)
    assert not compare(old, plan_of(text_of(tree))).sections
    old_code, reported = code_of(old), 0
    for _ in range(20 * EDITS_PER_SEED):
        mutant = copy.deepcopy(tree)
        mutate(rng, mutant)
        try:
            new = plan_of(text_of(mutant)) if str(mutant) != str(tree) else None
        except SpecError:
            continue
        if new and (comparison := compare(old, new)).sections:
            reported += 1
            picture = marked_picture(draw(old.machine), draw(new.machine), comparison)
            assert as_text(comparison) and to_mermaid(picture)
        elif new:
            assert code_of(new) == old_code, text_of(mutant)
        if reported == EDITS_PER_SEED:
            return
    pytest.fail("too few edits gave a valid, different machine")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rename_is_found_and_is_all_that_is_reported(seed):
    spec = spec_text(random_chart(seed, without={"repeated_names"}))
    old = plan_of(spec)
    name = random.Random(seed).choice([*old.machine.states, *old.machine.histories][1:])
    comparison = compare(old, plan_of(re.sub(rf"\b{name}\b", "Other", spec)))
    assert comparison.renames == {name: "Other"}
    assert [(change.details, change.inside) for change in comparison.states] == [
        ([("renamed", name, "Other")], [])
    ]
