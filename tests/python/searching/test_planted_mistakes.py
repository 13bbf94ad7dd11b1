"""Mistakes are planted in the samples. A comparison must find each, and pass each refactoring."""

import pytest

from searching.bench import Bench
from statec.tools.search.engine import End
from support import SPECS

# By name: the sample, a text in it, what replaces that, and what a host sees first.
MISTAKES = {
    "a wrong target": ("boss_fight", "to: Won", "to: Intro", "state"),
    "a guard one too strict": ("boss_fight", "boss_hp <= 0", "boss_hp < 0", "state"),
    "a float timer a little longer": ("boss_fight", "after: 3s", "after: 3001ms", "state"),
    "a dropped flag": ("boss_fight", "    show: win_panel\n", "", "show"),
    "a count that is not reset": ("tap_race", "      - taps = 0\n", "", "taps"),
    "swapped actions": (
        "tap_race",
        "- taps++\n          - show_taps(taps)",
        "- show_taps(taps)\n          - taps++",
        "calls",
    ),
    "swapped priorities": (
        "enemy",
        "sees_player\n        to: Attack\n      - when: at_waypoint\n        to: Idle",
        "at_waypoint\n        to: Idle\n      - when: sees_player\n        to: Attack",
        "state",
    ),
    "a dropped exit action": ("enemy", "      - lunging = false\n", "", "lunging"),
    "a timer one tick longer": ("enemy", "1300ms", "1301ms", "state"),
    "a timer one tick shorter": ("enemy", "after: 600ms", "after: 599ms", "lunging"),
    "a float guard that loses its edge": ("hunter", "> ESCAPED", ">= ESCAPED", "state"),
    "a constant that moved": ("hunter", "VERY_CLOSE = 2", "VERY_CLOSE = 2.01", "state"),
    "a move for a push": ("hunter", "push: Attack", "to: Attack", "state"),
    "a stack too small": ("hunter", "stack: 2", "stack: 1", "state"),
    "an after for an every": ("hunter", "every: 1s", "after: 1s", "stamina"),
    "a watched guard off by one": ("sentry", "noise <= QUIET", "noise < QUIET", "state"),
    "a frame more": ("sentry", "every: scan_period", "every: scan_period + 1", "calls"),
    "an inverted call": ("sentry", "if: scan(post)", "if: not scan(post)", "state"),
    "a short reload": ("sentry", "do: ammo = MAGAZINE", "do: ammo = MAGAZINE - 1", "ammo"),
    "a pause that restarts": ("dodge", "        suspend: true\n", "", "calls"),
    "a stack that leaks": ("dodge", "Title\n        clear: true", "Title", "state"),
    "a fatal blow survived": ("dodge", "damage < health", "damage <= health", "state"),
    "an event that is not heard": ("dodge", "back, focus_lost]", "back]", "state"),
    "a shallow history": ("dragon", "history: deep", "history: shallow", "state"),
    "a late phase": ("dragon", "always: health <= RAGE", "always: health < RAGE", "state"),
    "a long press one tick longer": ("button", "MS = 800", "MS = 801", "state"),
}
REFACTORINGS = {
    "a condition turned round": ("boss_fight", "boss_hp <= 0", "not (1 <= boss_hp)"),
    "another way to count": ("tap_race", "taps++", "taps += 1"),
    "a renamed state": ("enemy", "Patrol", "Walking"),
    "a guard in its condition": ("hunter", "NEARBY\n        if: stamina", "NEARBY and stamina"),
    "a constant written out": ("sentry", "noise >= LOUD", "noise > 4"),
    "a larger stack": ("dodge", "stack: 1", "stack: 4"),
    "a shorter action": (
        "dragon",
        "health -= damage;\n                  if (health < 0) health = 0;",
        "health = damage < health ? health - damage : 0;",
    ),
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    edits = MISTAKES | REFACTORINGS
    specs = {stem: (SPECS / f"{stem}.yaml").read_text("utf-8") for stem, *_ in edits.values()}
    for name, (stem, old, new, *_) in edits.items():
        assert old in specs[stem], name
        specs[name] = specs[stem].replace(old, new)
    return Bench(specs, tmp_path_factory.mktemp("planted"), SPECS / "m.yaml", invariants=False)


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_found(bench, name):
    stem, _, _, seen = MISTAKES[name]
    finding = bench.search(stem, name).counterexample
    assert finding
    assert finding.differences[0].what == seen
    assert len(finding.steps) < 25


@pytest.mark.parametrize("name", REFACTORINGS)
def test_a_refactoring_passes(bench, name):
    stem = REFACTORINGS[name][0]
    report = bench.search(stem, name)
    assert report.counterexample is None
    assert report.result.end is (End.STATES if stem == "tap_race" else End.FINISHED)
