"""What `statec diff` says about each kind of change."""

import re

import pytest

from review.machines import NESTED, STACK, edited
from support import run_cli, write_files

GUARD = """\
machine: Guard
doc: Patrols.
clock: ms
extern: [LIMIT, say]
constants: [int SIGHT = 8]
inputs: [int distance, bool noise]
data: [int health = 3]
events: [hit(int damage), reset]
calls: [void play(int clip)]
states:
  Patrol:
    show: walking
    enter: play(1)
    transitions:
      - {when: distance < SIGHT and noise and health, to: Chase}
      - {on: hit, if: damage > 0, do: health -= damage, to: Chase}
      - {after: 1s, to: Rest}
  Chase:
    update: health = (LIMIT) * 2 + 1
    transitions:
      - {on: [hit, reset], to: Patrol}
  Rest:
    transitions:
      - {when: in(Chase) or not noise, to: Patrol}
"""


@pytest.fixture
def diff(tmp_path):
    def compare(*replacements, spec=GUARD, options=()):
        files = {"old.yaml": spec, "new.yaml": edited(spec, *replacements)}
        result = run_cli("diff", *write_files(tmp_path, files), *options)
        assert result.err == ""
        assert result.status == (0 if "No change" in result.out else 1)
        return result.out

    return compare


@pytest.mark.parametrize(
    "edit",
    [
        ("doc: Patrols.", "# A comment\n\ndoc: Walks about."),
        ("  Rest:\n", "  Rest:\n    doc: Sits down.\n"),
        ("enter: play(1)", "enter: |\n      // music\n      { play( 1 /* one */ ); }"),
        (" and ", " && ", "or not", "|| !"),
        ("1s", "1000ms"),
        ("distance < SIGHT and noise and health", "((distance) < SIGHT) and (noise and health)"),
        ("(LIMIT) * 2 + 1", "(((LIMIT) * 2) + 1)"),
        ("[hit, reset]", "[reset, hit]"),
        ("show: walking", "show: [walking]"),
        ("states:", "initial: Patrol\nqueue: 8\ncrowd: false\nstates:"),
    ],
)
def test_no_change(diff, edit):
    assert diff(*edit) == "No change to the machine.\n"


def test_the_names_of_the_files_are_no_change(diff):
    assert "No change" in diff(spec=edited(GUARD, "machine: Guard\n", ""))


@pytest.mark.parametrize(
    ("edit", "phrases"),
    [
        (("damage > 0", "damage > 1"), ["guard: damage > 0 -> damage > 1"]),
        (("if: damage > 0, ", ""), ["guard: damage > 0 -> (none)"]),
        (("-= damage", "-= 1"), ["action: health -= damage -> health -= 1"]),
        (("1s, to: Rest", "1s, to: Chase"), ["target: to Rest -> to Chase"]),
        (("1s", "1000 frames"), ["trigger: after 1s -> after 1000 frames"]),
        (("1s,", "1s, timer: left,"), ["timer: (none) -> left", "field uint32_t data.left"]),
        (("(LIMIT) * 2", "LIMIT * 2"), ["update: "]),
        (("* 2 + 1", "* (2 + 1)"), ["update: "]),
        (("states:", "initial: Rest\nstates:"), ["the machine", "initial: Patrol -> Rest"]),
        (("SIGHT = 8", "SIGHT = 9"), ["int SIGHT = 8 -> int SIGHT = 9"]),
        (("clock: ms", "clock: us"), ["clock: ms -> us", "function guard_update"]),
        (("machine: Guard", "machine: Watch"), ["Guard, guard_* -> Watch, watch_*"]),
        (("states:", "crowd: true\nstates:"), ["added function guard_update_all"]),
        (("states:", "queue: 0\nstates:"), ["queue: 8 -> 0"]),
        (("states:", "include: [a.h]\nstates:"), ['added include "a.h"']),
        (("states:", "ranges: {distance: 0..2.5}\nstates:"), ["added range distance: 0..2.5"]),
        (("states:", "invariants: [health > 0]\nstates:"), ["invariants: (none) -> health > 0"]),
        (("walking", "strolling"), ["removed field bool show.walking"]),
        (("int distance", "float distance"), ["int input.distance -> float input.distance"]),
        (("int distance, bool noise", "bool noise, int distance"), ["order of the struct's"]),
        (("int clip", "long clip"), ["change the definition of guard_host_play"]),
        (("calls: [", "calls: [bool ok(), "), ["+ define bool guard_host_ok(Guard *self)"]),
        (("[hit, reset], to: Patrol", "[hit, reset], to: Rest"), ["on [hit, reset], to Rest"]),
        (("int damage", "long damage"), ["function guard_on_hit", "long damage"]),
        (("events: [", "events: [a, "), ["0..1 -> 1..2: GUARD_EVENT_HIT .. GUARD_EVENT_RESET"]),
        (("on: [hit, reset]", "changed: noise"), ["guard_set_noise(Guard *self, bool value)"]),
        (("      - {after: 1s, to: Rest}\n", ""), ["removed function guard_next_due"]),
    ],
)
def test_a_change_is_named(diff, edit, phrases):
    report = diff(*edit)
    assert [phrase for phrase in phrases if phrase not in report] == [], report


@pytest.mark.parametrize("use", ["-(LIMIT)", "!(LIMIT)", "noise && (LIMIT)", "(long)(LIMIT)"])
def test_brackets_around_a_macro_count_under_any_operator(diff, use):
    assert "update: " in diff("(LIMIT)", "LIMIT", spec=edited(GUARD, "(LIMIT) * 2 + 1", use))


def test_a_parameters_name_matters_to_the_event_struct_alone(diff):
    assert diff("damage", "amount").split("For the host\n")[1] == (
        "  + added event field args.hit.amount\n  - removed event field args.hit.damage\n"
    )


def test_a_rename_is_one_change_wherever_the_name_is_used(diff):
    assert diff("Chase", "Hunt") == (
        "States\n"
        "  ~ state Hunt\n"
        "      renamed: Chase -> Hunt\n"
        "\n"
        "For the host\n"
        "  ~ enumerator GUARD_STATE_HUNT\n"
        "      renamed: GUARD_STATE_CHASE -> GUARD_STATE_HUNT\n"
    )


def test_all_states_can_be_renamed_at_once(diff):
    names = ("Fight", "Mood", "Calm", "Angry", "Shield", "Up", "Down", "Last", "Back", "Dead")
    report = diff(*(text for name in names for text in (name, f"{name}2")), spec=NESTED)
    states = report.split("\n\n")[0].splitlines()
    assert sorted(states[2::2]) == sorted(f"      renamed: {name} -> {name}2" for name in names)


def test_a_renamed_state_still_shows_its_other_changes(diff):
    report = diff("Patrol", "Walk", "play(1)", "play(2)")
    assert "renamed: Patrol -> Walk\n      enter: play(1) -> play(2)\n" in report


def test_an_unrelated_state_is_no_rename(diff):
    rest = GUARD[GUARD.index("  Rest:") :]
    report = diff(rest, "  Dead: {final: true}\n", "after: 1s, to: Rest", "on: reset, to: Dead")
    assert "- removed state Rest" in report
    assert "+ added state Dead" in report


def test_a_new_state_renumbers_those_after_it(diff):
    report = diff("  Chase:", "  Alert:\n  Chase:")
    assert "+ added enumerator GUARD_STATE_ALERT" in report
    assert "2..3 -> 3..4: GUARD_STATE_CHASE .. GUARD_STATE_REST" in report
    assert "renumbered" not in diff("noise, to: Patrol}\n", "noise, to: Patrol}\n  Alert:\n")


def test_a_changed_priority_is_not_a_changed_transition(diff):
    first, last = "      - {on: stun, to: Stunned}\n", "      - {on: hit, do: hp--}\n"
    assert diff(first + last, last + first, spec=NESTED) == (
        "States\n"
        "  ~ state Fight\n"
        "      ~ order of priority\n"
        "          ~ 2 -> 1: on hit\n"
        "          ~ 1 -> 2: on stun, to Stunned\n"
    )


@pytest.mark.parametrize(
    ("spec", "edit", "phrase"),
    [
        (NESTED, ("  Dead: {", "    states:\n      Dead: {"), "at the top level -> in Stunned"),
        (NESTED, ("history: deep", "history: shallow"), "deep history -> shallow history"),
        (NESTED, ("initial: Down", "initial: Up"), "initial: Down -> Up"),
        (NESTED, ("defer: hit", "defer: stun"), "defer: hit -> stun"),
        (NESTED, (" {final: true}", ""), "kind: final -> (none)"),
        (NESTED, ("to: Angry}", "to: Angry, reenter: true}"), "reenter: false -> true"),
        (STACK, (", suspend: true", ""), "suspend: true -> false"),
        (STACK, (", clear: true", ""), "clear: true -> false"),
        (STACK, ("pop: true", "to: Game"), "target: pop -> to Game"),
        (STACK, ("states:", "stack: 2\nstates:"), "stack: 8 -> 2"),
    ],
    ids=lambda value: "" if value in (NESTED, STACK) else None,
)
def test_nesting_and_the_stack(diff, spec, edit, phrase):
    assert phrase in diff(*edit, spec=spec)


def test_markdown_marks_the_changes_and_keeps_text_as_text(diff):
    rest = GUARD[GUARD.index("  Rest:") :]
    edits = (rest, "", "      - {after: 1s, to: Rest}\n", "", "play(1)", 'say("``` <b>")')
    report = diff(*edits, options=("--format", "markdown"))
    assert '  - enter: `play(1)` → ```` say("``` <b>") ````\n' in report
    assert "- Removed state `Rest`\n" in report
    diagram = report.split("```mermaid\n")[1].removesuffix("```\n")
    assert "`" not in diagram
    assert "class Rest removed" in diagram
    assert "class Patrol changed" in diagram
    assert "Patrol --> Rest : <b>REMOVED</b>" in diagram


def test_a_bad_spec_gives_a_diagnostic_and_no_report(tmp_path):
    paths = write_files(tmp_path, {"a.yaml": GUARD, "b.yaml": edited(GUARD, "to: Rest", "to: Res")})
    result = run_cli("diff", *paths)
    assert (result.status, result.out) == (1, "")
    assert "b.yaml:17:25: error:" in result.err


@pytest.fixture
def renamed(tmp_path):
    def compare(spec=GUARD, **words):
        new = re.sub(r"\w+", lambda word: words.get(word[0], word[0]), spec)
        return run_cli("diff", *write_files(tmp_path, {"old.yaml": spec, "new.yaml": new})).out

    return compare


@pytest.mark.parametrize(
    ("old", "new", "in_c"),
    [
        ("hit", "hurt", "guard_on_hit -> guard_on_hurt"),
        ("noise", "sound", "input.noise -> input.sound"),
        ("health", "hp", "data.health -> data.hp"),
        ("play", "animate", "guard_host_play -> guard_host_animate"),
    ],
)
def test_a_renamed_declaration_is_one_change(renamed, old, new, in_c):
    report = renamed(**{old: new})
    assert f"renamed: {old} -> {new}" in report
    assert f"renamed: {in_c}" in report
    assert not re.search("States|added|removed|renumbered|order", report)


def test_a_rename_hides_no_other_change(renamed):
    report = renamed(health="hp", Rest="Nap", **{"0": "5"})
    assert "renamed: health -> hp" in report
    assert "guard: damage > 0 -> damage > 5" in report
    assert "action" not in report


def test_a_rename_needs_one_candidate_of_the_same_type_and_use(renamed, diff):
    twins = "inputs: [bool a, bool b]\nstates: {A: {transitions: [{when: a and b, to: A}]}}\n"
    assert "renamed" not in renamed(twins, a="c", b="d")
    assert "renamed" not in renamed(noise="sound", bool="char")
    elsewhere = ("reset]\ncalls", "wake]\ncalls", "[hit, reset]", "hit", "after: 1s", "on: wake")
    assert "removed event reset" in diff(*elsewhere)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(say(health)) * 3", "say(health) * 3"),
        ("(2 * LIMIT) * 3", "2 * LIMIT * 3"),
        ("(-say(1)) * 3", "-say(1) * 3"),
        ("say((health + 1))", "say(health + 1)"),
        ("say((health * 2) * 3)", "say(health * 2 * 3)"),
        ("noise && (health && LIMIT)", "noise && health && LIMIT"),
        ("0; say((1 + 2)) { health++; }", "0; say(1 + 2) { health++; }"),
        ("0; { say(1); } say(2)", "0; say(1); say(2)"),
    ],
)
def test_brackets_count_wherever_a_macro_could_notice(diff, old, new):
    assert "update: " in diff(old, new, spec=edited(GUARD, "(LIMIT) * 2 + 1", old))


SIZED = edited(GUARD, "int health = 3", "int health = 3, 'char path[SIGHT]'")


@pytest.mark.parametrize(
    ("spec", "edit", "member"),
    [
        (GUARD, ("int health = 3", "int health = 3, int mana"), "-> int data.mana"),
        (GUARD, ("int distance, bool noise", "bool noise, int distance"), "-> bool input.noise"),
        (GUARD, ("int health", "long health"), "-> long data.health"),
        (GUARD, ("show: walking", "show: [walking, armed]"), "-> bool show.armed"),
        (GUARD, ("int damage", "long damage"), "-> waiting[8].args (long)"),
        (GUARD, ("states:", "queue: 4\nstates:"), "waiting[4]"),
        (GUARD, ("on: [hit, reset]", "changed: noise"), "-> bool seen.noise"),
        (GUARD, ("- {after: 1s,", "- {every: 5ms, do: health++}\n      - {after: 1s,"), "timer[2]"),
        (SIZED, ("SIGHT = 8", "SIGHT = 9"), "char data.path[8] -> char data.path[9]"),
        (STACK, ("states:", "stack: 2\nstates:"), "stack[2]"),
    ],
    ids=lambda value: "" if value in (GUARD, SIZED, STACK) else None,
)
def test_a_changed_layout_is_named(diff, spec, edit, member):
    assert member in diff(*edit, spec=spec).partition("raw copies of it no longer fit")[2]


@pytest.mark.parametrize(
    "edit",
    [("health", "hp"), ("health = 3", "health = 4"), ("damage", "n"), ("SIGHT = 8", "SIGHT = 9")],
)
def test_names_and_values_leave_the_layout_alone(diff, edit):
    assert "layout" not in diff(*edit)


def test_a_first_call_can_add_a_private_member(diff):
    spec = "queue: 0\nevents: go\ncalls: void f()\nstates: {A: {transitions: {on: go, to: A}}}\n"
    assert "(none) -> bool in_step" in diff("to: A", "do: f(), to: A", spec=spec)


def test_the_layout_counts_the_places_for_the_machines_own_signals(diff):
    spec = "inputs: bool a\nevents: go\nstates: {A: {transitions: {changed: a, to: A}}}\n"
    assert "waiting[4 + 1]" in diff("states:", "queue: 4\nstates:", spec=spec)
