"""The loader's short cuts, and libyaml where it is used, change nothing in what is read."""

import random
from pathlib import Path

import pytest
import yaml

from statec.pipeline import analyse
from statec.syntax import yaml_tree
from statec.syntax.source import read_source
from statec.syntax.yaml_loader import Loader, libyaml_agrees

PIECES = [*"ab+é:#,[]{}'\"\\-?", *" " * 8, "word ", " x y ", "\n", "\n  ", "''", "\\n"]


def events(text, loader):
    try:
        return [
            (type(e), getattr(e, "value", None), e.start_mark.index, e.end_mark.column)
            for e in yaml.parse(text, loader)
        ]
    except yaml.MarkedYAMLError as error:
        return error.problem, error.problem_mark.index


def test_random_values_read_as_in_the_library():
    chance = random.Random(1)
    for _ in range(1500):
        value = "".join(chance.choices(PIECES, k=chance.randint(1, 12)))
        text = chance.choice(["k: a{}\n", "k: '{}'", 'k: "{}"', "- [a{}]", "a{}: b"]).format(value)
        assert events(text, Loader) == events(text, yaml.BaseLoader), text


needs_libyaml = pytest.mark.skipif(not libyaml_agrees("a", 9), reason="no recent libyaml")
MORE_PIECES = [
    *"😀|>%.!&*\t\x85",
    ": ",
    "- ",
    "\n- ",
    "\nk: ",
    "|\n  x",
    ">-\n ",
    "---",
    "? ",
    " # c",
]
FRAMES = [
    "{}",
    "k: {}\n",
    "k: '{}'",
    'k: "{}"',
    "- [{}]",
    "k: {{{}}}",
    "a:\n  b: {}\nc: d",
    "|\n {}",
]
# Where the two are known to part.
DISPUTED = ["[a?b]", "k: |#\n  x", "{a: , b: c}", "k: a\n \tb", "\ufeffk: v", "k: ! a"]


def nodes(text, loader):
    """All that the tree is built from."""
    return [
        (
            type(e),
            getattr(e, "value", None),
            getattr(e, "style", None) or "",
            bool(getattr(e, "flow_style", None)),
            isinstance(e, yaml.NodeEvent) and (e.start_mark.index, e.end_mark.index),
        )
        for e in yaml.parse(text, loader)
    ]


@needs_libyaml
def test_libyaml_reads_alike_each_text_that_it_is_given():
    chance = random.Random(2)
    values = ("".join(chance.choices(PIECES + MORE_PIECES, k=n % 12 + 1)) for n in range(8000))
    texts = [*DISPUTED, *(chance.choice(FRAMES).format(value) for value in values)]
    agreed = [text for text in texts if libyaml_agrees(text, 100)]
    for text in agreed:
        assert nodes(text, Loader) == nodes(text, yaml.CBaseLoader), text
    assert len(agreed) > 1000


@needs_libyaml
def test_mistakes_are_reported_alike_with_and_without_libyaml(monkeypatch):
    paths = sorted(Path(__file__).with_name("golden").glob("*.yaml"))
    sources = [read_source(str(path)) for path in paths]
    assert sum(libyaml_agrees(source.text, 100) for source in sources) > 10
    without = [analyse(source).diagnostics for source in sources]
    monkeypatch.setattr(yaml_tree, "_SKIMMED_FROM", 0)
    assert [analyse(source).diagnostics for source in sources] == without
