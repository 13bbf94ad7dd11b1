"""Renaming, and what it refuses."""

import re
from pathlib import Path

import pytest
from lsprotocol import types as t
from pygls.exceptions import JsonRpcException

from statec.tools.lsp.edits import applied, replacing
from statec.tools.lsp.project import Project
from statec.tools.lsp.symbols import Kind
from support import SPECS

BASE, GOBLIN, SCENARIOS = "lib/monster.yaml", "goblin.yaml", "goblin.test.yaml"
FILES = [BASE, GOBLIN, SCENARIOS, "troll.yaml", "gun.yaml"]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        (GOBLIN, "Wait(|Idle"),
        ("troll.yaml", "|Fighting"),
        (GOBLIN, "name: |Active"),
        (GOBLIN, "done: |Jab"),
        (GOBLIN, "float |SIGHT"),
        (GOBLIN, "+= |ticks"),
        (GOBLIN, "|cooldown"),
        (GOBLIN, "|hurt"),
        (GOBLIN, "|draw"),
        (GOBLIN, "|Wait"),
        (GOBLIN, "|time ="),
        (BASE, "|next"),
        (BASE, "|damage"),
        (BASE, "|sees"),
        (SCENARIOS, "|distance"),
        (SCENARIOS, "|play"),
        (SCENARIOS, "|hit"),
        ("gun.yaml", "|Loaded"),
        ("gun.yaml", "|trigger"),
        *(
            ("gun.yaml", f"|{name}")
            for name in ("shots", "puffs", "SLOTS", "heat", "jams", "smoke")
        ),
    ],
)
def test_a_name_is_changed_in_every_file(game, name, place):
    old = re.search(r"\|(\w+)", place)[1]
    expected = {each: re.sub(rf"\b{old}\b", "other", game.text(each)) for each in FILES}
    game.rename(name, place, "other")
    assert {each: game.text(each) for each in FILES} == expected
    assert game.questions == []


def test_strings_and_locals_of_the_same_name_stay(game):
    game.rename(BASE, "int |hp", "health")
    assert re.findall(r".*\bhp\b", game.text(GOBLIN)) == [
        '  draw: if (layer == health) play("hp',
        "        int hp",
        "        if (hp",
    ]


def test_a_childs_name_changes_and_its_files_does_not(game):
    game.rename(GOBLIN, "run: |gun", "bow")
    assert re.findall(r"\bgun\b.*", game.text(GOBLIN) + game.text(SCENARIOS)) == ["gun.yaml"]


def test_next_stays_the_next_step_and_names_in_lists_change(editor):
    text = """\
events: go
transitions: {done: [Jab, Kick], to: Jab}
states:
  Jab: {sequence: {after: 1s, transitions: {on: go, to: next}}}
  Kick: {sequence: {after: 1s}}
"""
    editor.type("a.yaml", text)
    with pytest.raises(JsonRpcException, match="`next` is already in use"):
        editor.rename("a.yaml", "|Kick", "next")
    editor.rename("a.yaml", "|Kick", "Hook")
    assert editor.text("a.yaml") == text.replace("Kick", "Hook")


def test_a_name_that_a_template_is_given(editor):
    text = """\
events: [go]
templates:
  Lit(flag, signal, field):
    show: flag
    data: int field
    transitions: [{on: signal, do: field++}]
states:
  A: {use: 'Lit(lamp, go, count)', exit: count--}
  B: {show: lamp}
"""
    for old in ("lamp", "go", "count", "flag", "field"):
        editor.type("a.yaml", text)
        editor.rename("a.yaml", f"|{old}", "other")
        assert editor.text("a.yaml") == text.replace(old, "other")


@pytest.mark.parametrize(
    ("place", "new", "reason"),
    [
        ("if: |hp", "2x", "`2x` is not a valid name"),
        ("if: |hp", "distance", "error at .*`distance` is declared twice"),
        ("if: |hp", "while", "C keyword"),
        ("if: |hp", "ticks", "`ticks` is already in use"),
        ("if: |hp", "layer", "`layer` is already in use"),
        ("show: |hitbox", "class", "keyword"),
        ("to: |Resting", "Jab", "given twice"),
        ("|states", "x", "no name of the spec here"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(game, place, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        game.rename(GOBLIN, place, new)


def test_names_from_headers_and_sequences_are_refused_before_a_name_is_asked_for(game):
    def prepare(place):
        params = t.PrepareRenameParams(**game.at(GOBLIN, place))
        return game.slice(GOBLIN, game.request(t.TEXT_DOCUMENT_PREPARE_RENAME, params))

    game.type(GOBLIN, game.text(GOBLIN).replace("Jab.Active", "Jab.Step1") + "extern: abs\n")
    assert prepare("to: Res|ting") == "Resting"
    with pytest.raises(JsonRpcException, match="declared in a header"):
        prepare("extern: |abs")
    with pytest.raises(JsonRpcException, match="its sequence gives"):
        prepare("Jab.|Step1")


def test_it_waits_for_broken_yaml_that_may_hide_a_use(game):
    game.type("troll.yaml", game.text("troll.yaml") + "    exit: [hp++\n")
    with pytest.raises(JsonRpcException, match=r"troll\.yaml has a mistake"):
        game.rename(GOBLIN, "if: |hp", "health")


@pytest.mark.parametrize("spec", sorted(SPECS.glob("*.yaml")), ids=lambda path: path.name)
def test_the_index_knows_every_name_in_the_samples(spec):
    index = Project().index(str(spec))
    lines = Path(spec).read_text("utf-8").split("\n")
    assert sum(each.symbol.kind is not Kind.KEY for each in index.mentions if each.symbol) > 3
    for span, symbol, visible, _ in index.mentions:
        if span.source.path == str(spec):
            text = lines[span.line - 1][span.column - 1 :][: span.length]
            is_open = not visible or text == "_"  # a member, or any value
            assert symbol.name == text if symbol else is_open, span


@pytest.mark.parametrize("spec", ["dodge", "dragon", "sentry"])
def test_a_sample_is_sound_with_all_its_names_changed(spec):
    """So the index misses no name that the model or the scenarios' reader looks up."""
    project, paths = Project(), [str(SPECS / f"{spec}{end}") for end in (".yaml", ".test.yaml")]
    edits = {
        replacing(span, f"{symbol.name}Z")
        for path in paths
        for span, symbol, _, _ in project.index(path).mentions
        if symbol and symbol.declarations and not symbol.is_implied
        if symbol.kind not in (Kind.EXTERN, Kind.TYPE, Kind.FILE)
    }
    texts = {path: applied(project.read(path), edits) for path in {e.start[0] for e in edits}}
    assert len(edits) > 30
    assert [project.with_texts(texts).diagnostics(path) for path in paths] == [(), ()]
