"""Damaged specs with reuse get diagnostics or a machine, and never an exception."""

import os
import random
import re

import pytest

from reuse.specs import analysed, c_of
from statec.expand.writer import yaml_text
from statec.report import render_diagnostic
from support import SPECS

STEMS = ("monster", "archer", "ogre", "goblin", "fighter", "modem")
TEXTS = {stem: (SPECS / f"{stem}.yaml").read_text("utf-8") for stem in STEMS}
KEYS = ("use", "replace", "sequence", "repeat", "states", "regions", "name", "do", "else", "allow")
VALUES = ("", "true", "[]", "{}", "[a, {b: c}]", "{use: Pose(a, b)}", "1 frames", "a.b", "(", "''")


def damaged(rng, text):
    for _ in range(rng.randint(1, 2)):
        word = rng.choice(list(re.finditer(r"\w+(?=:)|(?<=: ).+|\w+", text)))
        is_key = text.startswith(":", word.end())
        new = rng.choice(KEYS if is_key else VALUES) if rng.random() < 0.6 else None
        new = rng.choice(re.findall(r"\w+", text)) if new is None else new
        text = text[: word.start()] + new + text[word.end() :]
    return text


@pytest.mark.slow
def test_damage_never_crashes_and_what_is_sound_expands_to_the_same_c():
    outcomes = set()
    for seed in range(int(os.environ.get("STATEC_FUZZ_CASES", "100"))):
        rng = random.Random(seed)
        stem = rng.choice(STEMS)
        files = TEXTS | {stem: damaged(rng, TEXTS[stem])}
        spec = files["ogre" if stem == "monster" else stem]
        result = analysed(spec, **files)
        assert all(map(render_diagnostic, result.diagnostics))
        outcomes.add(bool(result.plan))
        if result.plan:
            assert c_of(yaml_text(result.machine.tree)) == c_of(spec, **files), seed
    assert outcomes == {True, False}
