"""`on: any`, `event`, `internal`, and `extern` names with a wildcard."""

import pytest

from behaviour.playing import play, refusal
from support import generate


def test_any_on_the_machine_logs_what_no_state_took():
    spec = """
    events: [a, b, c(int n)]
    transitions: [{on: any, do: num(event)}]
    states: {A: {transitions: [{on: b, do: say("b")}]}}
    """
    assert play(spec, "ON(a); ON(b); NUM(m_on_c(&m, 9))") == "0 b 2 1"


def test_any_leaves_out_what_its_state_defers_and_keeps_its_place_in_the_list():
    spec = """
    events: [a, b, c]
    states:
      A:
        defer: [a]
        transitions: [{on: b, do: say("b")}, {on: any, to: B}, {on: c, do: say("c")}]
      B: {transitions: [{on: a, do: say("a")}]}
    """
    assert play(spec, "ON(a); ON(b); ON(c)") == "b -A +B a"


def test_any_can_read_a_parameter_that_all_its_events_share():
    spec = """
    events: [a(int n), "b(bool loud, int n)", c]
    states: {A: {defer: [c], transitions: [{on: any, do: num(n)}]}}
    """
    assert play(spec, "m_on_a(&m, 4); m_on_b(&m, true, 5)") == "4 5"


def test_event_is_the_type_in_any_on_of_public_events():
    spec = """
    events: [a, b, c]
    data: [MEventType last, MState spare]
    functions: {bool is_new(MEventType type): type != last}
    states: {A: {transitions: [{on: [b, c], if: is_new(event), do: last = event}]}}
    """
    calls = "NUM(ON(c)); NUM(ON(c)); SAY(m_event_name(m.data.last)); NUM(ON(b))"
    assert play(spec, calls) == "1 0 c 1"


def test_names_that_the_spec_declares_win_over_the_new_words():
    spec = """
    events: [any, other]
    data: [int event = 7]
    functions: {int covered(int n): n + 1}
    states: {A: {transitions: [{on: any, do: num(covered(event))}]}}
    """
    assert play(spec, "NUM(ON(other)); ON(any)") == "0 8"


def test_an_any_that_matches_nothing_is_refused():
    spec = """
    events: [a]
    states:
      A:
        defer: [a]
        transitions: [{on: any, to: A}] # here
    """
    assert "`any`" in refusal(spec)


STUNNING = """
events: [hit, wake]
internal: [stunned(int frames, int times), dazed]
transitions: [{on: any, do: say("any")}]
states:
  A:
    defer: [dazed]
    transitions:
      - on: hit
        do:
          - send stunned(3, 2)
          - raise dazed
      - {on: stunned, do: num(frames * times), to: B}
  B: {transitions: [{on: [any, dazed], do: say("heard")}]}
"""


def test_an_internal_event_is_raised_sent_and_deferred_like_any_other():
    assert play(STUNNING, "ON(hit); ON(wake)", as_typed=True) == "6 heard heard"


def test_any_does_not_hear_an_internal_event():
    spec = """
    events: [e]
    internal: [secret]
    states: {A: {update: raise secret, transitions: [{on: any, do: say("any")}]}}
    """
    assert play(spec, "FRAME(1); ON(e)") == "any"


def test_the_host_cannot_send_an_internal_event():
    header = generate(STUNNING.replace("say(", "(void)(").replace("num(", "(void)("))["m.h"]
    assert "m_on_hit" in header
    assert "m_on_stunned" not in header
    assert "M_EVENT_STUNNED" not in header
    calls = """
    MEvent event; memset(&event, 0, sizeof event); event.type = M_NUM_EVENTS;
    NUM(M_NUM_EVENTS); NUM(m_dispatch(&m, &event)); NUM(strlen(m_event_name(event.type))); STATE
    """
    assert play(STUNNING, calls, as_typed=True) == "2 0 0 A"


def test_a_machine_can_have_only_internal_events():
    spec = """
    internal: [ping(int n)]
    states: {A: {update: raise ping(4), transitions: [{on: ping, do: num(n), to: B}]}, B: }
    """
    assert play(spec, "FRAME(1)") == "-A 4 +B"


def test_event_cannot_be_read_for_an_internal_event():
    spec = """
    internal: [ping]
    data: [int last]
    states:
      A:
        enter: raise ping
        transitions: [{on: ping, do: last = event}] # here
    """
    assert "`event`" in refusal(spec)


SOUNDS = """
include: sounds.h
extern: WILDCARD
data: [int sum]
states: {A: {update: sum = SFX_JUMP + SFX_LOUD(NAME)}} # here
"""


@pytest.mark.parametrize("wildcard", ["SFX_*", "[SFX_J*, SFX_L*]"])
def test_a_wildcard_extern_stands_for_every_name_with_that_beginning(wildcard):
    spec = SOUNDS.replace("WILDCARD", wildcard).replace("NAME", "SFX_LAND")
    header = "enum { SFX_JUMP = 1, SFX_LAND };\n#define SFX_LOUD(sound) ((sound) * 10)\n"
    assert play(spec, "FRAME(1); NUM(m.data.sum)", files={"sounds.h": header}) == "21"


def test_a_wildcard_extern_stands_for_no_other_name():
    assert "MY_SFX_LAND" in refusal(
        SOUNDS.replace("WILDCARD", "SFX_*").replace("NAME", "MY_SFX_LAND")
    )
