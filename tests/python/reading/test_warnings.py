"""Each warning is given for its mistake, ends with the edit in its help, and spares near cases."""

import ast
import re

import pytest

from reading.specs import diagnostics
from statec.diagnostics import Diagnostic, Source, Span
from statec.syntax.keys import WARNING_NAMES
from support import GENERATOR, ROOT


def constant(declaration, action=""):
    return f"""
        types: [Vec, Tick]
        extern: [now, next, vec, cfg, table, sqrtf, BIT, NOW, TIM2, Clock, kMax, pdMS_TO_TICKS]
        constants:
          - {declaration}
        states:
          A:
            enter: "{action}"
    """.replace('enter: ""', "")


def timed(trigger, head=""):
    return f"""
        {head}
        allow: unused
        inputs: [int n, float x, "int waits[4]"]
        calls: int count()
        extern: [fmaxf, RATE]
        states:
          A:
            transitions:
              - {trigger}
    """


def countdown(transitions, after="after: 1s", rest=""):
    return f"""
        allow: unused
        events: kick
        data: bool late
        states:
          A:
            transitions: [{{{after}, timer: left}}, {transitions}]
            {rest}
    """


def menu(push="on: pause", body=""):
    return f"""
        allow: unused
        events: [pause, back]
        inputs: int key
        transitions: [{{{push}, push: Menu}}]
        states:
          Play:
          Menu: {{transitions: [{{on: back, pop: true}}], {body}}}
    """


def choice(first, second):
    return f"""
        allow: unused
        events: [go, stop]
        inputs: int n
        extern: [rand, fabsf]
        calls: [bool coin(), int roll(int sides)]
        states:
          A: {{transitions: [{{{first}, to: Left}}, {{{second}, to: Right}}]}}
          Left:
          Right:
    """


def passing(always, other="on: go"):
    return f"""
        allow: unused
        events: go
        inputs: bool ready
        states:
          A: {{enter: raise go, transitions: [{{{other}, to: B}}, {{{always}, to: B}}]}}
          B:
    """


def passing_parent(always):
    return f"""
        events: go
        states:
          A:
            transitions: {{{always}}}
            states:
              Mid: {{states: {{Leaf: {{enter: raise go, transitions: {{on: go, to: B}}}}}}}}
          B:
    """


def job(transitions="", head=""):
    return f"""
        {head}
        states:
          Job:
            transitions: [{transitions}]
            states: {{Work: {{transitions: {{after: 1s, to: End}}}}, End: {{final: true}}}}
    """


def regions(second, transitions=""):
    return f"""
        states:
          P:
            transitions: [{transitions}]
            regions: {{R: {{states: {{End: {{final: true}}}}}}, Q: {{states: {{B: {second}}}}}}}
    """


def hosted(field, action="play()"):
    return f"types: Id\ncalls: void play()\ndata: {field}\nstates: {{A: {{enter: {action}}}}}"


def watching(fields, test="true"):
    return f"""
        allow: unused
        types: Vec
        data: {fields}
        states: {{A: {{transitions: {{changed: pos, if: "{test}"}}}}}}
    """


def step(transition, outer=""):
    return f"""
        allow: unused
        events: key
        data: int n
        transitions: [{outer}]
        sequence: {{after: 3s, transitions: {{{transition}}}}}
    """


def hero(alive="", legs="", to="[Shielded, Staggered]"):
    return f"""
        allow: [unused, unreachable]
        events: hit
        timers: own
        states:
          Alive:
            {alive}
            regions:
              Legs: {{states: {{Free: , Staggered: }}, {legs}}}
              Guard: {{states: {{Exposed: {{transitions: {{on: hit, to: {to}}}}}, Shielded: }}}}
          Dead:
    """


TO_DATA = ("constants:", "data:", "`data`")
GUARD = ("on: kick,", "on: kick, if: left > 0,", "`left > 0`")
REPEAT = ("after:", "every:", "`every`")
NOT_IN = ("push:", "if: not in(Menu), push:", "`if: not in(Menu)`")
# A spec, then the text to replace, what replaces it, and the words of the help that say so.
MISTAKES = {
    "no-effect": [
        (step(trigger), trigger, f"{trigger}, to: next", "`to: next`")
        for trigger in ("on: key", "when: n > 1")
    ],
    "region-restart": [
        (hero("timers: rest"), "[Shielded, Staggered]", "Shielded", "give `Legs` its own"),
        (hero("data: int n", to="Legs"), "on: hit", "on: hit, reenter: true", "`reenter: true`"),
        (hero(legs="timers: rest", to="Free"), "to: Free", "to: Exposed", "`raise`"),
    ],
    "varying-constant": [
        (constant(declaration, "(void)K"), *TO_DATA)
        for declaration in (
            "int K = now",
            "Tick K = now + 1",
            "int K = next()",
            "int K = next(now)",
            "int K = NOW()",
            "int K = BIT(now)",
            "int K = cfg.speed",
            "int K = TIM2->CNT",
            "Vec K = vec(now, 0)",
        )
    ]
    + [(constant("int K = Clock", "Clock += K"), *TO_DATA)],
    "integer-division": [
        (timed(spec, head), old, new, f"`{new}`")
        for spec, head, old, new in (
            ("after: 1/2", "", "1/2", "1.0f / 2.0f"),
            ("after: x + n / 1000", "", "n / 1000", "(int)(n / 1000)"),
            ("after: n / 2 / 3", "", "n / 2 / 3", "(int)(n / 2 / 3)"),
            ("every: 1/60", "", "1/60", "1.0f / 60.0f"),
            ("after: x + n / 1000", "", "n / 1000", "(float)n / 1000.0f"),
            ("after: 3 * n / 2", "", "3 * n / 2", "(float)(3 * n) / 2.0f"),
            ("after: 1/2/3", "", "1/2", "1.0f / 2.0f"),
            ("after: fmaxf(x, 1 / count())", "", "1 / count()", "1.0f / (float)count()"),
            ("after: (float)(waits[0] / 2)", "", "waits[0] / 2", "(float)waits[0] / 2.0f"),
            ("after: HALF", "constants: float HALF = 1/2", "1/2", "1.0f / 2.0f"),
        )
    ],
    "spent-timer": [
        (countdown("{on: kick, do: left = 1000}"), *GUARD),
        (countdown("{on: kick, do: self->data.left += 1}"), *GUARD),
        (countdown("", "after: 1s, do: left = 1"), *REPEAT),
        (countdown("", rest="update: if (late) left = 1"), *REPEAT),
        (countdown("", rest="states: {B: {transitions: {on: kick, do: left = 1}}}"), *GUARD),
        (countdown("", "after: 1s, to: C", "states: {B: {}, C: {enter: left = 1}}"), *REPEAT),
    ],
    "push-onto-itself": [
        (menu(), *NOT_IN),
        (menu(), "on: back", "on: pause", "`{on: pause, pop: true}`"),
        (menu("on: [back, pause]"), *NOT_IN),
        (menu("changed: key"), *NOT_IN),
        (menu("on: pause, suspend: true", "states: {Top: }"), *NOT_IN),
    ],
    "repeated-call": [
        (
            choice(f"{trigger}, if: {first}", f"{trigger}, if: {second}"),
            f", to: Left}}, {{{trigger}, if: {second}, to: Right}}",
            ", to: Left, else: Right}",
            "`else`",
        )
        for trigger, first, second in (
            ("after: 1s", "coin()", "not coin()"),
            ("on: go", "coin()", "coin() == false"),
            ("every: 1s", "roll(6) < 3", "roll(6) >= 3"),
            ("when: n", "rand() % 2 == 0", "rand() % 2 != 0"),
        )
    ]
    + [(choice("when: coin()", "when: not coin()"), "not coin()", "true", "`when: true`")],
    "always-first": [
        (passing_parent("always: true, to: B"), "always:", "when:", "`when: true`"),
        (passing("always: true"), "always:", "when:", "`when: true`"),
        (passing("always: true", "after: 1s"), "always: true", "always: ready", "a condition"),
    ],
    "dead-end": [
        (job(), "[]", "{done: Job, to: Job}", "`{done: Job, to: STATE}`"),
        (regions("{final: true}"), "[]", "{done: P, to: P}", "`{done: P, to: STATE}`"),
    ],
    "unused": [
        ("{save: true, transient: x, inputs: int x, states: {A: }}", "transient: x,", "", "remove"),
        (hosted("int spare"), "spare", "spare # statec: allow unused", "# statec: allow unused"),
        ("data: void *game\nstates: {A: }", "data: void *game", "", "remove it"),
    ],
    "changed-struct": [
        (watching(fields, test), "changed: pos", "changed: moves", "a scalar field")
        for fields, test in (
            ("[Vec pos, int moves]", "pos.x > 0"),
            ("[Vec pos, Vec goal, int moves]", "self->data.goal.x > 0"),
            ('["Vec pos = {1, 2}", int moves]', "true"),
            ('["Vec pos = {.x = 1}", int moves]', "true"),
        )
    ],
}

NEAR_CASES = [
    step("on: key, do: n++"),
    step("on: key", outer="{on: key, do: n++}"),
    step("on: key, if: n, else: next"),
    hero("enter: start own(1s)"),
    hero("timers: rest", to="Dead"),
    hero("timers: rest", to="Alive"),
    "{save: true, inputs: int x, data: int gems, states: {A: }}",
    *map(
        constant,
        (
            "int K = BIT(3) + kMax + Clock",
            "float K = sqrtf(2)",
            "int K = pdMS_TO_TICKS(100)",
            "size_t K = sizeof table / sizeof table[0]",
            "Tick K = now",
            "int K = next(80)",
            "int K = vec(255, 0, -1)",
            "int *K = &now",
            "const int *K = table",
            "Vec K = vec(0, 1)",
            "int K[] = {now}",
        ),
    ),
    constant("int K = now", "switch (1) { case K: break; }"),
    *map(timed, ("after: 1.0/2", "after: x / 2", "after: 6 / 2", "after: 1 / RATE")),
    *map(timed, ("after: n / 2 frames", "after: waits[n / 2]", "after: (int)(n / 2)")),
    timed("after: n / 2", "clock: ms"),
    timed("after: N / 2", "constants: int N = 2 * 5"),
    countdown("{on: kick, do: left = 1}", "after: 1s, to: A"),
    countdown("{on: kick, do: left = 1, to: A}"),
    countdown("{on: kick, do: left = 0}"),
    countdown("{on: kick, do: left -= 1}"),
    countdown("{on: kick, do: if (left > 0) left = 1}"),
    countdown("{on: kick, if: not late, do: left = 1}", "after: 1s, do: late = true"),
    countdown("{on: kick, do: left = 1}", "after: left"),
    countdown("", "after: 1s, to: C", "states: {B: {update: left = 1}, C: {}}"),
    menu("when: key"),
    menu(body="defer: pause"),
    menu(body="states: {Top: {transitions: {on: pause}}}"),
    menu("on: pause, if: in(Menu), pop: true}, {on: pause"),
    choice("on: go, if: n", "on: go, if: not n"),
    choice("on: go, if: coin()", "on: go, if: coin()"),
    choice("on: go, if: coin()", "on: stop, if: not coin()"),
    choice("after: 1s, if: coin()", "after: 2s, if: not coin()"),
    choice("on: go, if: roll(6)", "on: go, if: not roll(8)"),
    choice("when: fabsf(n) < 1", "when: fabsf(n) >= 1"),
    passing("always: true, if: ready"),
    passing("always: true", "always: ready"),
    passing_parent("always: true, to: Leaf"),
    job("{after: 5s, to: Job}"),
    job(head="transitions: {done: Job}"),
    job(head="transitions: {every: 5s, to: Job}"),
    regions("{}"),
    *map(hosted, ("void *game", "Id entity", "struct Body body")),
    watching("Vec pos"),
    watching("Vec pos", "pos->x > 0"),
    watching("Vec *pos", "pos[0].x > 0"),
    watching('["Vec pos = {0}", "Vec path[2] = {1, 2}"]'),
]


@pytest.mark.parametrize(
    ("name", "spec", "old", "new", "advice"),
    [
        pytest.param(name, *case, id=f"{name}-{number}")
        for name, cases in MISTAKES.items()
        for number, case in enumerate(cases)
    ],
)
def test_the_edit_in_the_help_ends_the_warning(name, spec, old, new, advice):
    [warning] = diagnostics(spec)
    assert warning.name == name
    assert name in WARNING_NAMES
    assert advice in warning.help
    assert diagnostics(spec.replace(old, new)) == ()


@pytest.mark.parametrize("spec", NEAR_CASES, ids=range(len(NEAR_CASES)))
def test_a_near_case_is_quiet(spec):
    assert diagnostics(spec) == ()


def test_a_write_in_the_timers_own_action_is_offered_only_every():
    [warning] = diagnostics(countdown("", "after: 1s, do: left = 1"))
    assert warning.help == "to make it repeat, write `every` for `after`"


@pytest.mark.parametrize("name", ["", "Two Words"])
def test_a_warning_cannot_be_made_without_a_name(name):
    with pytest.raises(ValueError, match="needs a kebab-case name"):
        Diagnostic(Span(Source("m.yaml", ""), 1, 1), "odd", severity="warning", name=name)


def names_in_the_source():
    for path in GENERATOR.rglob("*.py"):
        calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
        for call in calls:
            keywords = {keyword.arg: keyword.value for keyword in call.keywords}
            name = keywords.get("name") if "severity" in keywords else None
            if re.search(r"(\.warn|\.warning|^print_warning)$", ast.unparse(call.func)):
                name = call.args[0]
            if isinstance(name, ast.Constant):
                yield name.value


def test_the_manual_lists_every_warning_by_name():
    page = (ROOT / "docs" / "errors.md").read_text("utf-8")
    in_specs, _, others = page.partition("## Warnings")[2].partition("### Other warnings")
    row = re.compile(r"^\| `([a-z-]+)` \|", re.MULTILINE)
    assert sorted(row.findall(in_specs)) == sorted(WARNING_NAMES)
    given = set(names_in_the_source())
    assert given >= set(WARNING_NAMES)
    assert given - {*WARNING_NAMES, *row.findall(others)} == set()
