"""Diagnostics as the user types, and their quick fixes."""

import re

import pytest
from lsprotocol import types as t

from support import run_cli, write_files

DOOR = """\
events: [open]
inputs:
  - bool blocked
states:
  Closed:
    transitions:
      - on: open
        to: Open
  Open:
    transitions:
      - after: 3s
        if: not blocked
        to: Closed
"""


def messages(diagnostics):
    return [each.message.partition("\n")[0] for each in diagnostics or ()]


def test_an_unsaved_mistake_is_marked_and_then_cleared(editor):
    assert editor.check("door.yaml", DOOR) == []
    [error] = editor.check("door.yaml", DOOR.replace("to: Open", "to: Opne"))
    assert error.message == "unknown state `Opne`\nhelp: did you mean `Open`?"
    assert error.severity == t.DiagnosticSeverity.Error
    assert editor.slice("door.yaml", error.range) == "Opne"
    assert editor.check("door.yaml", DOOR) == []


@pytest.mark.parametrize(
    "text",
    [
        DOOR.replace("not blocked", "blokced").replace("3s", "3 sec"),
        DOOR.replace("[open]", "[open, shut]") + "  Attic:\n",
        DOOR.replace("[open]", "[open"),
        DOOR + "queue: 0\nenter: raise open\n",
    ],
)
def test_they_are_those_of_lint(editor, text):
    write_files(editor.folder, {"door.yaml": text})
    printed = run_cli("lint", editor.folder / "door.yaml").err
    expected = re.findall(r"door\.yaml:(\d+):(\d+): (error|warning): (.*)", printed)
    found = [
        (
            str(each.range.start.line + 1),
            str(each.range.start.character + 1),
            t.DiagnosticSeverity(each.severity).name.lower(),
            messages([each])[0] + (f" [{each.code}]" if each.code else ""),
        )
        for each in editor.check("door.yaml")
    ]
    assert found == expected != []


def test_the_last_of_many_changes_is_checked(editor):
    for count in range(1, 20):
        editor.type("door.yaml", DOOR.replace("to: Open", f"to: X{count}"))
    assert messages(editor.check("door.yaml")) == ["unknown state `X19`"]


@pytest.mark.parametrize("name", ["goblin", "goblin.test", "troll", "gun", "lib/monster"])
def test_sound_files_have_none(game, name):
    assert game.check(f"{name}.yaml") == []


def test_an_unsaved_change_to_a_child_reaches_its_parent_until_it_is_closed(game):
    game.check("goblin.yaml")
    game.check("gun.yaml", game.text("gun.yaml").replace("range", "reach"))
    game.until(lambda: game.diagnostics("goblin.yaml"))
    assert messages(game.diagnostics("goblin.yaml")) == ["unknown member of `gun.input`: `range`"]
    game.close("gun.yaml")
    game.until(lambda: game.diagnostics("goblin.yaml") == [])


def test_a_change_on_disk_is_noticed(game):
    game.check("goblin.yaml")
    write_files(game.folder, {"gun.yaml": game.text("gun.yaml").replace("to: Loaded", "to: L")})
    event = t.FileEvent(game.uri("gun.yaml"), t.FileChangeType.Changed)
    game.notify(t.WORKSPACE_DID_CHANGE_WATCHED_FILES, t.DidChangeWatchedFilesParams([event]))
    game.until(lambda: game.diagnostics("gun.yaml") and game.diagnostics("goblin.yaml"))
    [error] = game.diagnostics("goblin.yaml")
    assert error.message == "gun.yaml:12: unknown state `L`"
    assert game.slice("goblin.yaml", error.range) == "gun.yaml"
    game.close("goblin.yaml")
    game.until(lambda: game.diagnostics("gun.yaml") == game.diagnostics("goblin.yaml") == [])


def test_an_error_in_a_template_is_shown_there_and_at_its_use(game):
    base = game.text("lib/monster.yaml").replace("ticks++", "tocks++")
    write_files(game.folder, {"lib/monster.yaml": base})
    [at_use] = game.check("troll.yaml")
    assert game.slice("troll.yaml", at_use.range) == "Wait(Idle)"
    game.until(lambda: game.diagnostics("lib/monster.yaml"))
    [written] = game.diagnostics("lib/monster.yaml")
    assert game.slice("lib/monster.yaml", written.range) == "tocks"
    assert [each.location.uri for each in written.related_information] == [game.uri("troll.yaml")]


def test_scenarios_are_checked_against_the_spec(game):
    text = game.text("goblin.test.yaml")
    found = game.check("goblin.test.yaml", text.replace("[Fighting", "[Fihgting"))
    assert messages(found) == ["unknown state `Fihgting`"]
    game.apply(game.fixes("goblin.test.yaml")["Write `Fighting`"])
    assert game.text("goblin.test.yaml") == text


@pytest.mark.parametrize(
    ("right", "wrong", "title"),
    [
        ("to: Open", "to: Opne", "Write `Open`"),
        ("to: Open", "to: 'Opne'", None),
        ("to: Open", "target: Open", "Write `to`"),
        ("to: Open", "to:Open", "Write `to: Open`"),
        ("not blocked", "not blokced", "Write `blocked`"),
        ("not blocked", "!blocked", "Write `if: not blocked`"),
        ("3s", "3 sec", "Write `3s`"),
    ],
)
def test_a_fix_writes_what_the_help_says(editor, right, wrong, title):
    assert editor.check("door.yaml", DOOR.replace(right, wrong))
    editor.apply(editor.fixes("door.yaml")[title or "Write `Open`"])
    assert editor.text("door.yaml") == DOOR.replace(right, right if title else "to: 'Open'")


@pytest.mark.parametrize(
    ("old", "new", "title", "result"),
    [
        ("not blocked", "blocked = 1", "Write `==`", "if: blocked == 1\n"),
        ("not blocked", "blocked ? 0 : 1", "Write `if: 'blocked ? 0 : 1'`", "'blocked ? 0 : 1'\n"),
        ("3s", "1,5s", "Write `1.5s`", "after: 1.5s\n"),
        ("on: open", "on: [open, knock]", "Declare `knock` under `events`", "[open, knock]\ninp"),
        ("not blocked", "blocked or wet", "Declare `bool wet` under `inputs`", "d\n  - bool wet\n"),
        (
            "  Open:",
            "  Open:\n    enter: n++",
            "Declare `int n` under `data`",
            "data:\n  - int n\ns",
        ),
        ("  Open:", "  Open:\n    enter: go()", "Declare `void go()` under `calls`", "- void go()"),
        (
            "  Open:",
            "  Open:\n    enter: start t(1s)",
            "Declare `t` under `timers`",
            "timers:\n  - t",
        ),
        (
            "[open]",
            "shut\nenter: raise shut",
            "Declare `open` under `events`",
            "- open\n  - shut\n",
        ),
        ("[open]", "", "Declare `open` under `events`", "events: [open]"),
        ("[open]", "[shut, open]", "Remove `shut`", "events: [open]\n"),
        ("[open]", "[open, shut]", "Remove `shut`", "events: [open]\n"),
        ("inputs:", "data:\n  - int n\ninputs:", "Remove `int n`", "[open]\ninputs:"),
        ("inputs:", "inputs:\n  - int n # old", "Remove `int n`", "inputs:\n  - bool"),
        (
            "inputs:",
            "inputs:\n  - int n",
            "Allow `unused` here",
            "  # statec: allow unused\n  - int",
        ),
    ],
)
def test_a_fix_leaves_a_sound_spec(editor, old, new, title, result):
    assert editor.check("door.yaml", DOOR.replace(old, new))
    editor.apply(editor.fixes("door.yaml")[title])
    assert result in editor.text("door.yaml")
    assert editor.check("door.yaml") == []


@pytest.mark.parametrize(
    ("right", "wrong", "title"),
    [
        ("gun.input.range", "gun.range", "Write `gun.input.range`"),
        ("running(cooldown)", "cooldown", "Write `running(cooldown)`"),
        ("gun.Loaded", "gun.Laoded", "Write `gun.Loaded`"),
        ("Wait(", "Wiat(", "Write `Wait`"),
    ],
)
def test_fixes_for_children_timers_and_templates(game, right, wrong, title):
    text = game.text("goblin.yaml")
    assert game.check("goblin.yaml", text.replace(right, wrong))
    game.apply(game.fixes("goblin.yaml")[title])
    assert game.text("goblin.yaml") == text


def test_a_declaration_is_added_to_json_as_json(editor):
    editor.check("door.json", '{"states": {"A": {"transitions": [{"on": "go", "to": "A"}]}}}')
    editor.apply(editor.fixes("door.json")["Declare `go` under `events`"])
    assert editor.text("door.json").startswith('{"events": ["go"], "states"')
