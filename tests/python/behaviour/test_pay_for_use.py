"""A spec that uses none of a feature gets none of its code or RAM."""

import re

import pytest

from support import (
    RUNTIME,
    SPECS,
    STRICT_C,
    build_program,
    generate,
    require_tool,
    run,
    write_files,
)

# What each feature leaves in the C, in members and in code.
MARKS = {
    "timers": r"timer|next_due",
    "grid": r"next_period",
    "once": r"fired",
    "events": r"_on_|dispatch|event_name",
    "queue": r"queue|[wW]aiting|busy",
    "settling": r"settle|MAX_STEPS",
    "defer": r"STATEC_KEPT|queue_moved",
    "changed": r"seen|_set_",
    "stack": r"stack|STACK",
    "suspend": r"suspended|resumed",
    "show": r"show",
    "carry": r"\blate\b|carr[yi]",
    "timeouts": r"time_?out|timed_out|TIMED_OUT",
    "phases": r"_run_",
}


def spec(transition="{when: n, to: B}", top="", a="", b=""):
    lines = ["inputs: [int n]", top, "states:", f"  A: {{{a}transitions: [{transition}]}}"]
    return "\n".join([*lines, f"  B: {{{b}}}", ""])


GO = {"transition": "{on: go, to: B}", "top": "events: [go]"}
CALLING = {**GO, "top": "events: [go]\ncalls: [void f()]", "b": "enter: f()"}
POP = "transitions: [{when: n, pop: true}]"
QUEUED = "events queue settling"

# Each spec, and all that it should pay for.
CASES = {
    "plain": (spec(), ""),
    "final": (spec(b="final: true"), ""),
    "calls": (spec(top="calls: [void f()]", b="enter: f()"), ""),
    "unused_capacities": (spec(top="queue: 50\nstack: 50"), ""),
    "checks": (spec(top="invariants: [n > 0]\nranges: {n: 1..3}"), ""),
    "show": (spec(b="show: lamp"), "show"),
    "after": (spec("{after: 1s, to: B}"), "timers"),
    "after_that_stays": (spec("{after: 1s, do: (void)n}, {when: n, to: B}"), "timers once"),
    "every": (spec("{every: 1s, if: n, to: B}"), "timers grid"),
    "always": (spec("{always: n, to: B}"), "settling"),
    "event": (spec(**GO), "events"),
    "event_and_call": (spec(**CALLING), QUEUED),
    "queue_0": (spec(**{**CALLING, "top": CALLING["top"] + "\nqueue: 0"}), "events"),
    "raise": (spec(**GO, a="enter: raise go, "), QUEUED),
    "send": (spec(**GO, a="enter: send go, "), QUEUED),
    "defer": (
        spec(top=GO["top"], a="defer: [go], ", b="transitions: [{on: go, to: A}]"),
        f"{QUEUED} defer",
    ),
    "changed": (spec("{changed: n, to: B}"), "changed queue settling"),
    "push": (spec("{when: n, push: B}", b=POP), "stack"),
    "suspend": (
        spec("{when: n, push: B, suspend: true}", a="enter: (void)n, ", b=POP),
        "stack suspend",
    ),
    "function": (spec("{when: f(), to: B}", top="functions: {bool f(): n > 1}"), ""),
    "unused_function": (spec(top="functions: {bool f(): n > 1}"), ""),
    "else": (spec("{when: n, if: n > 1, to: B, else: A}"), ""),
    "repeated_name": (spec(b="states: {A: }"), ""),
    "tick_clock": (spec(top="clock: 10ms"), ""),
    "time_in_c": (spec("{when: n > 20ms, to: B}", top="clock: ms"), ""),
    "covered_without_stack": (spec("{when: n or covered(A), to: B}"), ""),
    "any": (spec("{on: any, to: B}", top=GO["top"]), "events"),
    "phase": (spec(top="phases: [draw]", b="phase: {draw: (void)n}"), "phases"),
    "carry": (spec("{after: 1s, carry: true, to: A}, {when: n, to: B}"), "timers carry"),
    "carry_on_frames": (spec("{after: 2 frames, carry: true, to: B}"), "timers"),
    "cooldown": (
        spec("{when: not running(t), to: B}", top="timers: [t]\nenter: start t(1s)"),
        "timers",
    ),
    "timeout": (
        spec("{timeout: t, to: B}", top="timers: [t]\nenter: start t(1s)"),
        "timers timeouts settling",
    ),
}

# The structs as they would be written by hand.
BY_HAND = {
    "tap_race": "bool space; float round_time; int taps; float time_left; bool show[3];",
    "boss_fight": "int boss_hp; bool show[3]; float timer;",
}
INTERFACE = {"init", "start", "update", "stop", "state", "is_in", "state_name", "next_due"}


def features_in(files):
    code = re.sub(r"/\*.*?\*/", "", "".join(files.values()), flags=re.DOTALL)
    return {feature for feature, mark in MARKS.items() if re.search(mark, code)}


def sample(stem):
    return generate((SPECS / f"{stem}.yaml").read_text(encoding="utf-8"), stem)


def sizes(folder, stems, types, declarations=""):
    lines = ["#include <stdio.h>", *(f'#include "{stem}.h"' for stem in stems), declarations]
    prints = [f'printf("%u ", (unsigned)sizeof({name}));' for name in types]
    main = "\n".join([*lines, "int main(void) {", *prints, "}\n"])
    output = run(build_program(folder, write_files(folder, {"main.c": main}))).stdout
    return [int(size) for size in output.split()]


@pytest.mark.parametrize("case", CASES)
def test_the_c_has_the_features_of_its_spec_and_no_others(case):
    text, features = CASES[case]
    assert features_in(generate(text)) == set(features.split())


def test_only_timers_queues_stacks_and_flags_take_ram(tmp_path):
    for index, (text, _) in enumerate(CASES.values()):
        write_files(tmp_path, generate(text, f"m{index}"))
    stems = [f"m{index}" for index in range(len(CASES))]
    bare = "struct { int n; uint8_t state; }"
    bare_size, *others = sizes(tmp_path, stems, [bare, *(stem.upper() for stem in stems)])

    for (case, (_, features)), size in zip(CASES.items(), others, strict=True):
        if set(features.split()) <= {"events", "settling", "phases"}:
            assert size == bare_size, case
        elif features != "show":  # one flag fits in the padding
            assert size > bare_size, case


@pytest.mark.parametrize("stem", BY_HAND)
def test_the_simple_samples_are_no_larger_than_by_hand(stem, tmp_path):
    files = sample(stem)
    assert features_in(files) == {"timers", "show"}
    write_files(tmp_path, files)
    by_hand = f"struct ByHand {{ {BY_HAND[stem]} uint8_t state; }};"
    machine = stem.title().replace("_", "")
    generated, written = sizes(tmp_path, [stem], [machine, "struct ByHand"], by_hand)
    assert generated <= written


@pytest.mark.parametrize("stem", BY_HAND)
def test_the_simple_samples_need_no_runtime_and_hold_no_trace(stem, tmp_path):
    write_files(tmp_path, sample(stem))
    flags = [*STRICT_C, "-Os", "-DNDEBUG", "-I", RUNTIME, "-c", f"{stem}.c"]
    run(require_tool("cc"), *flags, "-o", "plain.o", cwd=tmp_path)
    run(require_tool("cc"), *flags, "-DSTATEC_TRACE", "-o", "traced.o", cwd=tmp_path)
    assert b"after " in (tmp_path / "traced.o").read_bytes()
    assert b"after " not in (tmp_path / "plain.o").read_bytes()

    symbols = run(require_tool("nm"), "-g", tmp_path / "plain.o").stdout
    assert "statec_" not in symbols
    assert set(re.findall(rf" T _?{stem}_(\w+)", symbols)) == INTERFACE


TIMED = "transitions: [{after: 1s, to: Z}]"


@pytest.mark.parametrize(
    ("content", "slots"),
    [
        (f"states: {{A: {{{TIMED}}}, B: {{{TIMED}}}, C: {{{TIMED}}}}}", 1),
        (f"{TIMED}, states: {{A: {{{TIMED}}}, B: {{{TIMED}}}}}", 2),
        (f"regions: {{A: {{{TIMED}}}, B: {{{TIMED}}}, C: {{{TIMED}}}}}", 3),
    ],
    ids=["siblings", "under a parent", "regions"],
)
def test_only_timers_that_run_together_get_slots_of_their_own(content, slots):
    header = generate(f"states:\n  P: {{{content}}}\n  Z: {{{TIMED}}}\n")["m.h"]
    assert re.findall(r"float timer\[(\d+)\]", header) == [str(slots)]


def size_of(folder, text):
    write_files(folder, generate(text))
    return sizes(folder, ["m"], ["M"])[0]


BULKY = "data: ['char bytes[100]'], enter: 'bytes[0] = 1'"


@pytest.mark.parametrize(
    ("content", "copies"),
    [
        (f"states: {{A: {{{BULKY}}}, B: {{{BULKY}}}, C: {{{BULKY}}}}}", 1),
        (f"{BULKY}, states: {{A: {{{BULKY}}}, B: {{{BULKY}}}}}", 2),
        (f"regions: {{A: {{{BULKY}}}, B: {{{BULKY}}}, C: {{{BULKY}}}}}", 3),
    ],
    ids=["siblings", "under a parent", "regions"],
)
def test_only_states_that_are_live_together_get_bytes_of_their_own(tmp_path, content, copies):
    assert size_of(tmp_path, f"states:\n  P: {{{content}}}\n  Z: {{{BULKY}}}\n") // 100 == copies


def test_sibling_states_share_the_bytes_of_their_named_timers(tmp_path):
    def ring(count):
        state = "  S{}: {{timers: [t], enter: start t(1s), transitions: [{{timeout: t, to: S{}}}]}}"
        return "\n".join(["states:", *(state.format(i, (i + 1) % count) for i in range(count))])

    assert size_of(tmp_path, ring(8)) == size_of(tmp_path, ring(2))


@pytest.mark.parametrize(("suspend", "copies"), [("false", 1), ("true", 4)])
def test_only_a_suspending_push_makes_room_for_data_on_the_stack(tmp_path, suspend, copies):
    push = f"{{when: n, push: B, suspend: {suspend}}}"
    assert size_of(tmp_path, spec(push, top="stack: 3", a=f"{BULKY}, ", b=POP)) // 100 == copies


def test_private_members_leave_no_padding_and_public_ones_keep_their_order(tmp_path):
    text = """
data: [bool a, int b, bool c]
states:
  A:
    show: lamp
    data: [bool x, int y, bool z, short w]
    transitions: {after: 1s, to: A}
"""
    write_files(tmp_path, generate(text))
    places = [f"char[offsetof(M, data.{name}) + 1]" for name in "abc"]
    # 12 of data; the flag and the state in the next 4; 8 of A's data; and the timer.
    assert sizes(tmp_path, ["m"], ["M", *places]) == [12 + 4 + 8 + 4, 1, 5, 9]


@pytest.mark.parametrize(
    ("case", "is_simple"),
    [
        ("event_and_call", True),
        ("send", True),
        ("raise", False),
        ("defer", False),
        ("changed", False),
    ],
)
def test_a_queue_of_sent_events_alone_needs_no_code_for_the_others(case, is_simple):
    assert ("statec_queue_add" not in generate(CASES[case][0])["m.c"]) == is_simple
