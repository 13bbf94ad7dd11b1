"""Renaming what is saved offers the rule by which older saves still load."""

import time

import pytest

from support import STRICT_C, build_program, run, run_cli, write_files

PUMP = """\
save: true
constants: [int MOST = 9]
data: [int runs, int scratch]
transient: [scratch]
events: [go(int speed)]
timers: [rest]
states:
  Idle:
    transitions:
      - {on: go, if: speed < MOST, do: runs = ++scratch, to: Filling}
  Filling:
    data: int litres
    enter: start rest(1s); litres++;
    transitions:
      - {timeout: rest, to: Idle}
"""
HOST = """\
#include <stdio.h>
#include "pump.h"
int main(int count, char **names) {
    unsigned char bytes[500];
    Pump pump;
    FILE *file = fopen(names[count - 1], WRITES ? "wb" : "rb");
    pump_init(&pump);
    if (WRITES) {
        pump_start(&pump);
        pump_on_go(&pump, 1);
        fwrite(bytes, 1, pump_save(&pump, bytes, sizeof bytes), file);
    } else {
        pump_load(&pump, bytes, fread(bytes, 1, sizeof bytes, file));
        printf("%s", pump_state_name(pump_state(&pump)));
    }
    return fclose(file);
}
"""


def renamed(editor, text, place, new):
    """The text once the offer has been taken."""
    editor.type("pump.yaml", text)
    editor.answer = "Add it"
    editor.rename("pump.yaml", place, new)
    without = editor.text("pump.yaml")
    editor.until(lambda: editor.text("pump.yaml") != without)
    assert editor.check("pump.yaml") == []
    return editor.text("pump.yaml")


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ("|Filling", "Filling: other"),
        ("|runs", "runs: other"),
        ("|go", "go: other"),
        ("|rest", "rest: other"),
        ("|litres", "Filling.litres: Filling.other"),
        ("|speed", "go.speed: go.other"),
    ],
)
def test_the_rule_is_offered_and_added(editor, place, rule):
    assert f"\nmigrate:\n  {rule}\nstates:" in renamed(editor, PUMP, place, "other")
    [question] = editor.questions
    assert f"`migrate: {{{rule}}}`" in question


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("migrate: {Old: Filling}", "migrate: {Old: Full, Filling: Full}"),
        ("migrate:\n    Old: Filling # 1.0", "migrate:\n    Old: Full # 1.0\n    Filling: Full"),
    ],
)
def test_earlier_rules_follow_the_name(editor, before, after):
    assert renamed(editor, f"{PUMP}{before}\n", "|Filling", "Full").endswith(after + "\n")


def test_each_use_of_a_template_gets_a_rule(editor):
    text = """\
save: true
templates:
  T(next): {states: {Waiting: {transitions: [{after: 1s, to: next}]}}}
states:
  A: {use: T(B)}
  B: {use: T(A)}
"""
    rules = "migrate:\n  A.Waiting: A.Idle\n  B.Waiting: B.Idle\n"
    assert rules in renamed(editor, text, "|Waiting", "Idle")


@pytest.mark.parametrize(("place", "is_asked"), [("|MOST", 0), ("|scratch", 0), ("|runs", 1)])
def test_nothing_is_added_unless_it_is_saved_and_wanted(editor, place, is_asked):
    editor.type("pump.yaml", PUMP)
    editor.answer = "No saves exist yet"
    editor.rename("pump.yaml", place, "other")
    patience = time.monotonic() + 0.2  # for a question or an edit that must not come
    editor.until(lambda: len(editor.questions) >= is_asked and time.monotonic() > patience)
    editor.check("pump.yaml")
    assert len(editor.questions) == is_asked
    assert editor.text("pump.yaml") == PUMP.replace(place[1:], "other")


def test_an_older_save_then_loads(editor):
    def run_host(text, writes):
        folder = editor.folder / str(writes)
        spec, host = write_files(folder, {"pump.yaml": text, "host.c": HOST})
        assert run_cli("generate", spec, "-o", folder).status == 0
        flags = [*STRICT_C, f"-DWRITES={writes}"]
        return run(build_program(folder, [host, folder / "pump.c"], flags=flags), folder / "../s")

    run_host(PUMP, writes=1)
    assert run_host(renamed(editor, PUMP, "|Filling", "Full"), writes=0).stdout == "Full"
