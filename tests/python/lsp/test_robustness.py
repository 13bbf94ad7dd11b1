"""Odd text, odd messages, and files that are none of statec's business."""

import json
import os
import random
import subprocess
import sys

import pytest
from lsprotocol import types as t
from pygls.workspace import PositionCodec

from lsp.editor import COMMAND, ENVIRONMENT, PATIENCE
from statec.tools.lsp.positions import Positions
from statec.tools.lsp.project import Project
from support import write_files

WIDE = """\
# 🚪 \u2003
inputs: [bool wet]
calls: ['void say(const char *text, bool flag)']
states:
  Open:\t{doc: "🚪é", enter: 'say("😀😀",\twet)', transitions: [{after: 1s,\tto: Opne}]}
"""


@pytest.mark.parametrize(
    "text", [WIDE, WIDE.replace("\n", "\r\n"), "\ufeff" + WIDE], ids=["lf", "crlf", "bom"]
)
def test_positions_with_tabs_and_wide_characters(editor, text):
    [error] = editor.check("é 🚪/door.yaml", text)
    name = "é 🚪/door.yaml"
    assert editor.slice(name, error.range) == "Opne"
    assert editor.definition(name, "\t|wet)") == [(name, 2, "wet")]
    assert {('"😀😀"', "string"), ("wet", "property")} <= set(editor.tokens(name))
    editor.apply(editor.fixes(name)["Write `Open`"])
    editor.rename(name, "\twet|)", "damp")
    assert editor.text(name) == text.replace("Opne", "Open").replace("wet", "damp")
    item = editor.complete(name, text.replace("Opne", "Op@"))["Open"]
    assert editor.slice(name, item.text_edit.range) == "Op"


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
def test_positions_in_each_encoding(encoding, units):
    positions = Positions(Project(buffers={"a": "\né🚪x"}), PositionCodec(encoding))
    assert positions.outward(("a", 2, 3)) == t.Position(1, units)
    assert positions.inward("a", t.Position(1, units)) == ("a", 2, 3)


def test_a_byte_order_mark_shifts_the_first_line(editor):
    [error] = editor.check("a.yaml", "\ufeffinitial: B\nstates:\n  A:\n")
    assert editor.slice("a.yaml", error.range) == "B"


def test_an_added_line_ends_as_the_others_do(editor):
    editor.check("a.yaml", "states:\r\n  A: {enter: n++}\r\n")
    editor.apply(editor.fixes("a.yaml")["Declare `int n` under `data`"])
    assert editor.text("a.yaml") == "data:\r\n  - int n\r\nstates:\r\n  A: {enter: n++}\r\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ci.yml", "name: CI\non: [push]\njobs:\n  test:\n    steps:\n      - run: make\n"),
        ("compose.yaml", "services:\n  web:\n    extends: base\n    image: [broken\n"),
        ("circle.yml", "machine:\n  image: ubuntu\n"),
        ("serverless.yml", "service: shop\nfunctions:\n  pay:\n    handler: pay.main\n"),
        ("api.test.yaml", "scenarios:\n  - name: no spec is beside it\n"),
        ("notes.txt", "states:\n  A: 1\n"),
        ("empty.yaml", "\n"),
    ],
)
def test_other_files_are_left_alone(editor, name, text):
    assert editor.complete(name, text + "@") == editor.fixes(name) == {}
    assert editor.tokens(name) == []
    assert editor.hover(name, "|") is editor.outline(name) is None
    editor.rename(name, "|", "x")
    assert editor.text(name) == text
    assert editor.diagnostics(name) is None


def test_a_rename_leaves_other_files_alone(game):
    write_files(game.folder, {"ci.yml": "jobs:\n  lint: {run: statec lint gun.yaml, shots: 1}\n"})
    game.rename("gun.yaml", "|shots", "count")
    assert sorted(game.buffers) == ["goblin.test.yaml", "goblin.yaml", "gun.yaml"]


def ask_everything(editor, name, place):
    found = editor.check(name)
    assert not any("statec failed" in each.message for each in found)
    editor.outline(name)
    editor.fixes(name)
    editor.request(
        t.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, t.SemanticTokensParams(editor.document(name))
    )
    at = {"text_document": editor.document(name), "position": place}
    editor.request(t.TEXT_DOCUMENT_HOVER, t.HoverParams(**at))
    editor.request(t.TEXT_DOCUMENT_COMPLETION, t.CompletionParams(**at))
    editor.request(t.TEXT_DOCUMENT_REFERENCES, t.ReferenceParams(t.ReferenceContext(True), **at))
    return found


ODD = {
    "empty": "",
    "a list": "- 1\n",
    "nul": "states:\n  A: \0\n",
    "half a character": "states:\n  A: \ud83d\n",
    "deep": "states: " + "[" * 200,
    "deep C": "states:\n  A:\n    enter: " + "(" * 3000,
    "too large": "states:\n" + "#" * 5_000_001,
    "extends itself": "extends: a.yaml\nstates:\n  A:\n",
    "holds itself": "machines: {me: a.yaml}\nstates:\n  A: {run: me, enter: me.x()}\n",
    "extends a folder": "extends: .\nstates:\n  A:\n",
    "nul in a path": 'extends: "a\\0b"\nstates:\n  A:\n',
    "uses itself": "templates:\n  T(a):\n    use: [T(a), T(a)]\nstates:\n  A:\n    use: T(1)\n",
    "a parameter twice": "templates:\n  T(a, a = a, 1): {enter: a}\nstates:\n  A: {use: T(1)}\n",
}


@pytest.mark.parametrize("name", ODD)
def test_odd_text_gets_an_error_and_answers(editor, name):
    editor.check("a.yaml", "states:\n  A:\n")
    editor.type("a.yaml", ODD[name])
    assert ask_everything(editor, "a.yaml", t.Position(1, 3))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_read(editor):
    os.mkfifo(editor.folder / "pipe.yaml")
    editor.type("a.yaml", "extends: pipe.yaml\nstates:\n  A:\n")
    assert "not a plain file" in ask_everything(editor, "a.yaml", t.Position(99, 99))[0].message


@pytest.mark.parametrize("name", ["goblin.yaml", "lib/monster.yaml", "goblin.test.yaml"])
def test_random_edits_get_answers(game, name):
    chance, original = random.Random(name), game.text(name)
    game.check(name)
    for _ in range(int(os.environ.get("STATEC_RANDOM_EDITS", "8"))):
        text = original
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            typed = chance.choice(["", "", "\n", ": ", "- ", "😀", *"[]{}()'\"#.,\t|&!"])
            text = text[:at] + typed + text[at + chance.choice([0, 1, 5, 40]) :]
        game.type(name, text)
        before = text[:at].split("\n")
        ask_everything(game, name, t.Position(len(before) - 1, len(before[-1])))


def test_bad_messages_do_not_end_the_server():
    def framed(body):
        body = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    nowhere = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}}
    messages = [
        {"id": 1, "method": "textDocument/hover", "params": nowhere},
        {"id": 2, "method": "initialize", "params": {"capabilities": {}}},
        *(b"{", b"\xff", b"[]", b"[" * 100_000),
        {"id": 3, "method": "no/such"},
        {"id": 4, "method": "textDocument/hover", "params": {}},
        {"id": 5, "method": "statec/diagram", "params": {}},
        {"id": 6, "method": "textDocument/hover", "params": nowhere},
        {"id": 7, "method": "shutdown"},
        {"method": "exit"},
    ]
    data = b"noise\r\n" + b"".join(map(framed, messages))
    done = subprocess.run(
        COMMAND, input=data, env=ENVIRONMENT, capture_output=True, timeout=PATIENCE
    )
    bodies = (part.partition(b"\r\n\r\n")[2] for part in done.stdout.split(b"Content-Length")[1:])
    results = {each["id"] for each in map(json.loads, bodies) if "result" in each}
    assert (done.returncode, results) == (0, {2, 6, 7})


def test_without_the_extra_it_says_how_to_install_it_and_the_rest_works(tmp_path):
    code = """\
import sys
sys.modules["pygls"] = sys.modules["lsprotocol"] = None
from statec.cli import main
assert main(["new", "door"]) == main(["generate", "door/door.yaml", "-o", "c"]) == 0
sys.exit(main(["lsp"]))
"""
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs the extra `statec[lsp]`" in done.stderr
    assert '-m pip install ".[lsp]"' in done.stderr
