"""The C interface: life cycle, names, dispatch, crowds and tracing."""

import pytest

from behaviour.playing import play
from support import RUNTIME, STRICT_C, generate, require_tool, run, write_files

DOOR = """
inputs: [int force = 2]
data: [int opened = 5]
events: [push_hard(int power), shut]
states:
  Closed:
    update: say("u")
    transitions: [{on: push_hard, do: opened += power, to: WideOpen}]
  WideOpen: {transitions: [{on: shut, to: Closed}]}
"""


def test_init_sets_the_defaults_and_runs_no_action():
    calls = "NUM(m.input.force); NUM(m.data.opened); NUM(m_state(&m) == M_NO_STATE)"
    assert play(DOOR, calls, started=False) == "2 5 1"


def test_before_start_and_after_stop_nothing_happens():
    idle = "FRAME(1); NUM(m_on_push_hard(&m, 1)); STOP; NUM(m_is_in(&m, M_STATE_CLOSED))"
    assert play(DOOR, f"{idle}; START; STOP; {idle}", started=False) == "0 0 +Closed -Closed 0 0"


def test_start_stops_first_and_keeps_input_and_data():
    calls = "m.input.force = 9; m_on_push_hard(&m, 1); START; NUM(m.input.force * m.data.opened)"
    assert play(DOOR, calls) == "-Closed +WideOpen -WideOpen +Closed 54"


def test_enumerators_follow_the_spec_and_names_are_spelled_as_there():
    calls = """
    TIMES(M_NUM_STATES - 1) SAY(m_state_name((MState)(turn + 1)));
    TIMES(M_NUM_EVENTS) SAY(m_event_name((MEventType)turn));
    NUM(M_STATE_WIDE_OPEN); NUM(M_EVENT_PUSH_HARD);
    NUM(m_state_name((MState)99) && m_state_name(M_NO_STATE) && m_event_name((MEventType)99))
    """
    assert play(DOOR, calls) == "Closed WideOpen push_hard shut 2 0 1"


def test_names_split_into_words():
    spec = "states: {HTTPServer: {}, S1Final: {}, game_over: {}, On: {}}"
    names = ["HTTP_SERVER", "S1_FINAL", "GAME_OVER", "ON"]
    calls = "".join(f"SAY(m_state_name(M_STATE_{name}));" for name in names)
    assert play(spec, calls) == "HTTPServer S1Final game_over On"


def test_dispatch_passes_parameters_and_refuses_an_unknown_type():
    calls = """
    MEvent event;
    event.type = M_EVENT_PUSH_HARD;
    event.args.push_hard.power = 3;
    TIMES(2) NUM(m_dispatch(&m, &event));
    event.type = M_NUM_EVENTS;
    NUM(m_dispatch(&m, &event));
    NUM(m.data.opened)
    """
    assert play(DOOR, calls) == "-Closed +WideOpen 1 0 0 8"


@pytest.mark.parametrize(
    "extra", ["", "transitions: [{changed: n, if: n % 7 == 0, to: A}, {always: n > 90, to: Z}]"]
)
def test_update_all_gives_each_machine_one_frame(extra):
    spec = f"""
    crowd: true
    clock: ms
    data: [int n, int wait]
    {extra}
    states:
      A: {{update: n++, transitions: [{{after: wait, to: B}}]}}
      B: {{update: n += 3, transitions: [{{every: 2 frames, to: C}}]}}
      C: {{enter: n += 5, transitions: [{{when: n > 70, to: Z}}, {{when: n % 2 == 0, to: A}}]}}
      Z: {{final: true}}
    """
    calls = """
    static M crowd[700], alone[700];
    int same = 0, states = 0;
    TIMES(700) { m_init(&crowd[turn]); crowd[turn].data.wait = turn % 23; }
    TIMES(700) if (turn % 50) m_start(&crowd[turn]);
    memcpy(alone, crowd, sizeof crowd);
    m_update_all(NULL, 0, 1);
    for (int frame = 0; frame < 40; frame++) {
        m_update_all(crowd, 700, 2);
        TIMES(700) {
            m_update(&alone[turn], 2);
            same += crowd[turn].data.n == alone[turn].data.n
                 && m_state(&crowd[turn]) == m_state(&alone[turn]);
            states |= 1 << m_state(&crowd[turn]);
        }
    }
    NUM(same); NUM(states)
    """
    assert play(spec, calls, moves=False) == f"{700 * 40} {0b11111}"


TRACED = """
inputs: [int level]
events: [e, f]
states:
  A: {transitions: [{on: f, do: num(1)}, {when: level < 1, to: B}]}
  B: {transitions: [{after: 250ms, push: C}, {changed: level, to: D}]}
  C: {transitions: [{on: [e, f], pop: true}]}
  D: {transitions: [{always: 'level != \"%s\\\\\"[0]', to: A}]}
"""


def test_the_trace_reports_every_move_and_why():
    host = """
    static void report(const StatecTrace *move, void *context) {
        if (move->machine == context) printf("\\n%s %s %s", move->from, move->to, move->why);
    }"""
    calls = "statec_set_trace_handler(report, &m); START; ON(f); FRAME(1); FRAME(1); ON(e);"
    calls += "m_set_level(&m, 2)"
    log = play(TRACED, calls, moves=False, host=host, flags=["-DSTATEC_TRACE"])
    assert [line.strip() for line in log.splitlines()] == [
        "1",
        "A B when level < 1",
        "B C after 250ms",
        "C B on e, f",
        "B D changed level",
        r'D A always level != "%s\\"[0]',
    ]


def test_tracing_leaves_no_byte_without_its_macro(tmp_path):
    write_files(tmp_path, generate("calls: [void num(int value)]\n" + TRACED))

    def compiled(*flags):
        run(require_tool("cc"), *STRICT_C, *flags, "-I", RUNTIME, "-c", "m.c", cwd=tmp_path)
        return (tmp_path / "m.o").read_bytes()

    plain, traced = compiled(), compiled("-DSTATEC_TRACE")
    for text in (b"after 250ms", b"statec_trace"):
        assert text in traced
        assert text not in plain


def test_the_struct_is_the_same_size_whatever_is_defined():
    sizes = [play(TRACED, "NUM(sizeof m)", flags=f) for f in ([], ["-DSTATEC_TRACE", "-DNDEBUG"])]
    assert sizes[0] == sizes[1]


def test_queue_zero_removes_the_waiting_room():
    with_room, without = (int(play(top + DOOR, "NUM(sizeof m)")) for top in ("", "queue: 0"))
    assert without + 8 * 4 <= with_room


def test_generated_code_has_no_mutable_globals(tmp_path):
    write_files(tmp_path, generate("calls: [void num(int value)]\n" + TRACED))
    run(require_tool("cc"), "-fno-pic", "-I", RUNTIME, "-c", "m.c", cwd=tmp_path)
    symbols = run(require_tool("nm"), "-P", tmp_path / "m.o").stdout.splitlines()
    kinds = {line.split()[1].lower() for line in symbols}
    assert "t" in kinds
    assert not kinds & {"b", "c", "d"}
