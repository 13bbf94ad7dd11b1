"""Templates: parameters, merging, the lookup of names, messages and limits."""

import pytest

from behaviour.playing import play
from reuse.specs import analysed, assert_same, c_of, machine, shown, the_error, warnings
from statec.expand import templates


def test_a_template_is_the_state_written_out():
    top = """
    events: ok
    calls: void write_line(const char *text)
    """
    assert_same(
        top
        + """
    templates:
      Command(text, next, wait = 1s):
        data: int tries
        enter: write_line(text)
        transitions:
          - {on: ok, to: next}
          - every: wait
            if: ++tries < 3
            do: write_line("text, next")
            else: Failed
    states:
      Probe: {use: Command("AT", Echo)}
      Echo:
        use: Command("A,T)", Probe, wait = 5s)
      Failed:
    """,
        top
        + """
    states:
      Probe:
        data: int tries
        enter: write_line("AT")
        transitions:
          - {on: ok, to: Echo}
          - {every: 1s, if: ++tries < 3, do: 'write_line("text, next")', else: Failed}
      Echo:
        data: int tries
        enter: write_line("A,T)")
        transitions:
          - {on: ok, to: Probe}
          - {every: 5s, if: ++tries < 3, do: 'write_line("text, next")', else: Failed}
      Failed:
    """,
    )


@pytest.mark.parametrize(
    ("body", "argument", "result"),
    [
        ("num(x * 3)", "1 + 2", "9"),
        ("num(1 -x)", "-1", "2"),
        ("num(not x)", "0 or 1", "0"),
        ("num(x == 0)", "not 2", "1"),
        ("num(x[1])", '(const char *)"ab"', "98"),
        ("num(xx + x) /* x */", "2", "9"),
        ("num(self->data.x + x)", "2", "7"),
        ("num(x * 2)", "1.5 s", "3"),
        ("x += 1; num(xx)", "xx", "8"),
        ("x(4)", "num", "4"),
    ],
)
def test_a_parameter_is_replaced_whole_and_keeps_its_precedence(body, argument, result):
    spec = f"""
    data: [int x = 5, int xx = 7]
    templates:
      T(x):
        enter: {body}
    states:
      A:
        use: T({argument})
    """
    assert play(spec, "START", started=False, as_typed=True) == result


def test_a_parameter_can_be_a_name_of_any_kind_or_a_duration_in_frames():
    top = "\n    {events: [go, stay], data: int hp, timers: t,"
    assert_same(
        top
        + """ templates: {
      'T(e, flag, field, child, wait, frames = 2, twice = wait * 2)': {
        show: flag, defer: e, enter: 'raise e; start t(wait + 1); field = in(child)',
        states: {child: },
        transitions: [{changed: field, to: child}, {after: twice}, {every: frames frames}]}},
      states: {A: {use: 'T(go, lit, hp, Inner, 10 frames)'}}}""",
        top
        + """ states: {A: {
        show: lit, defer: go, enter: 'raise go; start t(10 + 1 frames); hp = in(Inner)',
        states: {Inner: {long_name: true}},
        transitions: [{changed: hp, to: Inner}, {after: 10 * 2 frames}, {every: 2 frames}]}}}""",
    )


MERGED = """
    events: [go, other]
    phases: draw
    templates:
      T(name):
        enter: say(name)
        update: say(name)
        exit: say(name)
        phase: {draw: say(name)}
        transitions: {on: [go, other], do: say(name)}
      Both(name):
        use: [T("1"), T(name = name)]
    states:
      A:
        use: Both("2")
        enter: say("own")
        update: say("own")
        exit: say("own")
        phase: {draw: say("own")}
        transitions: {on: go, do: say("own")}
"""
ALL_CALLS = 'START; FRAME(1); m_run_draw(&m); SAY("|"); ON(go); ON(other); SAY("|"); STOP'


def test_the_order_of_merged_actions_and_transitions():
    result = play(MERGED, ALL_CALLS, started=False, as_typed=True)
    assert result == "1 2 own 1 2 own 1 2 own | own 2 | own 2 1"


def test_replace_discards_keys_of_the_templates():
    spec = MERGED + "        replace: [transitions, enter]\n"
    result = play(spec, ALL_CALLS, started=False, as_typed=True)
    assert result == "own 1 2 own 1 2 own | own | own 2 1"
    spec = MERGED + "        replace: true\n"
    assert play(spec, ALL_CALLS, started=False, as_typed=True) == "own own own | own | own"


def test_lists_add_up_and_children_merge_by_name():
    assert_same(
        """
    events: [a, b]
    templates:
      T:
        {show: x, defer: a, invariants: n < 3, data: int n, timers: t, doc: theirs, initial: Q,
         states: {P: {show: p}, Q: }}
    states:
      A:
        {use: T, show: y, defer: b, invariants: k, data: int k = n, timers: u, doc: mine,
         states: {R: , P: {show: q}}}
    """,
        """
    events: [a, b]
    states:
      A:
        {show: [x, y], defer: [a, b], invariants: [n < 3, k], data: [int n, int k = n],
         timers: [t, u], doc: mine, initial: Q,
         states: {P: {show: [p, q], long_name: true}, Q: {long_name: true}, R: }}
    """,
    )


def test_states_from_a_template_take_the_name_of_their_holder():
    spec = """
    templates: {T: {states: {Outer: {states: {Leaf: , Back: {history: deep}}}}}}
    states: {A: {use: T, states: {Own: }}}
    """
    assert list(machine(spec).states) == ["", "A", "A.Outer", "A.Outer.Leaf", "Own"]
    assert "M_STATE_A_OUTER_LEAF," in c_of(spec)["m.h"]


def test_the_machine_can_use_a_template():
    assert_same(
        "{templates: {T(n): {data: int hp = n, enter: hp++, states: {A: }}}, use: T(3)}",
        "{data: int hp = 3, enter: hp++, states: {A: }}",
    )


@pytest.mark.parametrize(
    "body",
    [
        "{data: int n = 1, transitions: {on: go, do: [n++, num(x)]}}",
        "{transitions: {on: go, do: ['int n = 1', n++, num(x)]}}",
        "{transitions: {on: go, do: 'for (int n = 0; n < 1; n++) num(x)'}}",
        "{timers: n, transitions: {on: go, do: [start n(1s), num(x)]}}",
        "{states: {In: {data: int n = 1, transitions: {on: go, do: [n++, num(x)]}}}}",
        "{transitions: {on: hit, do: num(x + n - 3)}}",
        "{data: int n = 1, use: Inner(x + n - 1)}",
    ],
)
@pytest.mark.parametrize("declared", ["data", "inputs", "state"])
def test_nothing_in_a_template_hides_a_name_in_an_argument(body, declared):
    spec = f"""
    events: [go, hit(int n)]
    {"" if declared == "state" else f"{declared}: int n = 7"}
    templates:
      T(x): {body}
      Inner(y): {{transitions: {{on: go, do: ['int n = 2', n++, num(y)]}}}}
    states:
      Outer:
        {"data: int n = 7" if declared == "state" else ""}
        states: {{A: {{use: T(n)}}}}
    """
    assert play(spec, "ON(go); m_on_hit(&m, 3)", as_typed=True) == "7"


def test_a_templates_own_names_are_those_of_the_merged_state():
    spec = """
    data: int k = 9
    templates:
      Count: {data: int n = 4, enter: [int k = 1, n += k]}
      Show(x): {enter: [num(n), num(x), num(k)]}
    states:
      A: {use: [Count, Show(n + 1)], enter: [int k = 2, num(k)]}
    """
    assert play(spec, "START", started=False, as_typed=True) == "5 6 9 2"


def test_a_state_in_an_argument_is_looked_up_where_the_use_is():
    top = "\n    events: go"
    assert_same(
        top
        + """
    templates:
      T(next):
        states:
          Idle:
            transitions: {on: go, if: not in(next) and not covered(next), to: next, else: Idle}
    states:
      A: {use: T(Idle)}
      Idle:
      B: {states: {C: {use: T(Idle)}, Idle: }}
    """,
        top
        + """
    states:
      A:
        states:
          Idle:
            transitions: {on: go, if: not in(.Idle) and not covered(.Idle), to: .Idle, else: Idle}
      Idle:
      B:
        states:
          C:
            states:
              Idle:
                long_name: true
                transitions:
                  {on: go, if: not in(B.Idle) and not covered(B.Idle), to: B.Idle, else: Idle}
          Idle:
    """,
    )
    spec = "{states: {A: {states: {Idle: {transitions: {when: true, to: .Idle}}}}, Idle: }}"
    assert machine(spec).transitions[0].targets == ("Idle",)


def test_an_error_in_a_template_is_shown_once_with_its_use():
    uses = "".join(f"      S{n}: {{use: Outer({n})}}\n" for n in range(300))
    spec = "    extends: lib.yaml\n    states:\n" + uses
    lib = """\
    templates:
      Inner(n):
        enter: speed = n
      Outer(n):
        use: Inner(n)
    """
    assert shown(spec, lib=lib).splitlines() == [
        "lib.yaml:3:12: error: unknown name `speed`",
        " 3 |     enter: speed = n",
        "   |            ^^^^^",
        " 5 |     use: Inner(n)",
        "   |          -------- `Inner` is used here",
        "   in m.yaml:3:13:",
        " 3 |   S0: {use: Outer(0)}",
        "   |             -------- `Outer` is used here",
        "   help: declare it under `inputs`, `data`, `constants`, `calls` or `extern`",
    ]


def test_an_error_in_an_argument_is_shown_there_and_in_the_template():
    spec = """\
    templates:
      T(next): {transitions: {after: 1s, to: next}}
    states:
      Echo: {use: T(Ecoh)}
    """
    assert shown(spec).splitlines()[:5] == [
        "m.yaml:4:17: error: unknown state `Ecoh`",
        " 4 |   Echo: {use: T(Ecoh)}",
        "   |                 ^^^^",
        " 2 |   T(next): {transitions: {after: 1s, to: next}}",
        "   |                                          ---- the template puts it here",
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("use: Tt(1)", "unknown template `Tt`"),
        ("use: T", "`T` needs an argument for `a`"),
        ("use: T(1, 2, 3)", "`T` takes 2 arguments, but is given 3"),
        ("use: T(1, c = 2)", "`T` has no parameter `c`"),
        ("use: T(1, a = 2)", "`a` is given twice"),
        ("use: T(b = 1, 2)", "an argument without a name follows one with a name"),
        ("use: T(1, )", "a value is missing here"),
        ("use: T(1), T(2)", "`T(1), T(2)` is not a template's name and arguments"),
        (
            "use: T(n)",
            "`n` is a parameter, which a `use` or a `do` step cannot read",
        ),
        ("replace: entre", "unknown key `entre`"),
    ],
)
def test_a_bad_use_is_refused(keys, message):
    spec = f"""
    events: hit(int n)
    templates:
      T(a, b = 2): {{transitions: {{on: hit, if: a > b}}}}
    states:
      A:
        {keys} # here
    """
    assert the_error(spec) == message


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("T(int a): {}", "`int a` cannot be the name of a parameter"),
        ("T(a, a): {}", "the parameter `a` is declared twice"),
        ("T: {entre: x}", "unknown key `entre`"),
        ("T: {after: 1s}", "only a step can have `after`"),
        ("T: {states: {In: {use: T}}}", "the template `T` uses itself: T -> T"),
    ],
)
def test_a_bad_template_is_refused(template, message):
    assert the_error(f"templates:\n  {template} # here\nstates: {{A: {{use: T}}}}") == message


@pytest.mark.parametrize(
    ("level", "last", "message", "most_copies"),
    [
        ("{use: [NEXT(x), NEXT(x)]}", "{enter: n++}", "more than 100,000 values", 0),
        ("{states: {A: {use: NEXT(x)}, B: {use: NEXT(x)}}}", "{}", "more than 10,000 states", 0),
        ("{sequence: [{use: NEXT(x)}, {use: NEXT(x)}]}", "{}", "more than 10,000 states", 0),
        ("{use: NEXT(x + x)}", "{enter: n = x}", "more than 10,000 characters", 20),
        ("{use: NEXT(x)}", "{use: T0(x)}", "uses itself: T0 -> T1", 0),
    ],
)
def test_doubling_and_cycles_are_refused_before_the_work(
    monkeypatch, level, last, message, most_copies
):
    copies, body = [], templates.Instantiator.body
    monkeypatch.setattr(templates.Instantiator, "body", lambda *a: copies.append(1) or body(*a))
    lines = [f"  T{n}(x): {level.replace('NEXT', f'T{n + 1}')}" for n in range(30)]
    spec = "\n".join(["data: int n", "templates:", *lines, f"  T30(x): {last}", "use: T0(1)"])
    (error,) = analysed(spec).diagnostics
    assert message in error.message
    assert len(copies) <= most_copies


def test_templates_nest_32_deep():
    def chain(depth):
        lines = [f"  T{n}: {{use: T{n + 1}}}" for n in range(1, depth)]
        return "\n".join(["templates:", *lines, f"  T{depth}: {{states: {{A: }}}}", "use: T1"])

    assert shown(chain(32)) == ""
    assert "more than 32 deep" in shown(chain(33))


def test_states_nest_32_deep_through_templates():
    def nest(inner):
        lines = [
            f"  T{n}: {{states: {{A: {{states: {{B: {{use: T{n + 1}}}}}}}}}}}" for n in range(16)
        ]
        return "\n".join(["templates:", *lines, f"  T16: {inner}", "use: T0"])

    assert shown(nest("{show: deep}")) == ""
    assert "states nest more than 32 deep" in shown(nest("{states: {C: }}"))


def test_templates_grow_to_2_000_000_characters():
    def spec(uses):
        names = ", ".join(["T"] * uses)
        return f"templates: {{T: {{doc: {'x' * 100_000}}}}}\nstates: {{A: {{use: [{names}]}}}}"

    assert shown(spec(20)) == ""
    assert "more than 2,000,000 characters" in shown(spec(21))


def test_arguments_add_500_000_characters():
    def spec(places):
        # Each place gives up one character for 5,001.
        return f"""
        calls: void say(const char *text)
        templates: {{T(t): {{enter: [{", ".join(["say(t)"] * places)}]}}}}
        states: {{A: {{use: 'T("{"x" * 4_999}")'}}}}
        """

    assert "error" not in shown(spec(100))
    assert "arguments add more than 500,000 characters" in shown(spec(101))


def test_a_template_with_data_cannot_be_used_twice_by_one_state():
    spec = """
    templates:
      Count: {data: int n, enter: n++}
      Blink: {use: Count}
    states:
      A: {use: [Blink, Count]} # here
    """
    assert the_error(spec) == "this state uses `Count` twice, which declares `n` twice"


def test_a_warning_in_a_template_comes_once_and_can_be_allowed_there_or_at_a_use():
    def found(template="", a="", b="", comment=""):
        spec = f"""
        templates:
          T: {{data: int n, {template}}}
        regions:
          A: {{use: T, {a}}} {comment}
          B: {{use: T, {b}}}
        """
        return [w.span.source.via[0][0].line for w in machine(spec).warnings]

    assert found() == [5]
    assert found(a="allow: unused") == found(comment="# statec: allow unused") == [6]
    assert found(a="allow: unused", b="allow: unused") == found(template="allow: unused") == []


def test_overriding_a_templates_transition_is_no_mistake():
    spec = """
    events: go
    templates: {T: {transitions: {on: go, to: A}}}
    states: {A: {use: T, transitions: {on: go, to: B}}, B: }
    """
    assert warnings(spec) == []


def test_an_unused_template_draws_a_warning():
    assert warnings("templates: {T: {show: x}}\nstates: {A: }") == [("unused", "m.yaml", 1)]
