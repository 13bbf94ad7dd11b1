"""What `statec import` writes, reports and refuses."""

import random
import re
from pathlib import Path

import pytest

from importing.charts import chart, data, import_text, log, say
from support import generate, run_cli

KILN = Path(__file__).with_name("kiln.scxml").read_text("utf-8")
KILN_SPEC = Path(__file__).with_name("kiln.yaml").read_text("utf-8")


def acting(action):
    """A chart whose line 3 is the action."""
    return chart(f'{data(n="1", t="true")}<state id="s"><onentry>\n{action}\n</onentry></state>')


def holding(content):
    return chart(f'{data(n="1", t="true")}<state id="s">\n{content}\n</state>')


def assigning(expression):
    return acting(f'<assign location="n" expr="{expression}"/>')


def test_the_spec_reads_as_if_written_by_hand(tmp_path):
    result, spec = import_text(tmp_path, KILN)
    assert spec == KILN_SPEC
    assert re.findall(r"chart.scxml:(\d+:\d+: .*)", result.err) == [
        "12:17: warning: the event `button.start` is renamed `button_start`: it is not a C name"
        " [renamed]",
        "24:17: warning: the event `door-open` is renamed `door_open`: it is not a C name"
        " [renamed]",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        KILN.replace("\n", "\r\n").encode("utf-8-sig"),
        KILN.replace("UTF-8", "UTF-16").encode("utf-16"),
        KILN.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        KILN.replace("<!-- A pot", "<!DOCTYPE scxml><!-- A pot").encode(),
        re.sub(r"<(/?)(?=[a-z]+[ >/])", r"<\1s:", KILN).replace("xmlns=", "xmlns:s=").encode(),
    ],
    ids=["windows", "utf-16", "latin-1", "doctype", "prefixed"],
)
def test_the_way_a_chart_is_saved_does_not_matter(tmp_path, saved):
    assert import_text(tmp_path, saved)[1] == KILN_SPEC


def test_reenter_is_left_out_where_nothing_could_tell(tmp_path):
    _, spec = import_text(tmp_path, holding('<transition event="e" target="a"/><state id="a"/>'))
    assert "to: a" in spec
    assert "reenter" not in spec


def test_timers_are_offered_and_need_no_event(tmp_path):
    blinker = holding(
        '<onentry><send event="e" delay="2s"/></onentry><transition event="e" target="s"/>'
        '<transition event="again" target="s"/>'
    )
    result, spec = import_text(tmp_path, blinker)
    assert "help: with `--timers`" in result.err
    assert "waiting_ms" in spec

    result, spec = import_text(tmp_path, blinker, "--timers")
    assert result.err == ""
    assert "  s:\n    transitions:\n      - after: 2s\n        to: s\n" in spec
    assert "events:\n  - again\n\n" in spec


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (holding(data(limit="60 * 2")), "- int limit = 60 * 2"),
        (holding(data(small="1e-3")), "- double small = 1e-3"),
        (holding(data(M_PI="3.14")), "- double M_PI_3 = 3.14  # M_PI"),
        (holding('<datamodel><!-- In volts. --><data id="v"/></datamodel>'), "# In volts."),
        (holding('<datamodel><data id="v" expr="2" src=""/></datamodel>'), "- int v = 2"),
        (holding('<state id="Ждать"/>'), "state:  # Ждать"),
        (holding('<transition event="e" cond="!n"/>'), "if: n == 0"),
        (holding('<transition event="e" cond="!t || n != 2"/>'), "if: not t or n != 2"),
        (assigning("n - 1"), "enter: n--"),
        (assigning("Math.abs(n)"), "enter: n = fabs(n)"),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_a_line_is_what_a_person_would_write(tmp_path, text, line):
    assert line in map(str.strip, import_text(tmp_path, text)[1].splitlines())


def test_logs_can_be_comments(tmp_path):
    _, spec = import_text(tmp_path, acting(say("a */ b")), "--log", "comment")
    source = generate(spec)["m.c"]
    assert "/* log 'a * / b' */" in source
    assert "stdio" not in source


GAPS = [
    (holding('<invoke src="child.scxml"/>'), "`<invoke>` cannot be converted"),
    (holding('<state id="a" src="more.scxml"/>'), "another file, which is not opened"),
    (holding('<include xmlns="http://www.w3.org/2001/XInclude" href="b.xml"/>'), "`b.xml` is"),
    (holding('<transition event="e" cnd="t"/>'), "has no attribute `cnd`"),
    (holding("<onEntry/>"), "`<onEntry>` does not belong in `<state>`"),
    (holding('<transition event="e" target="gone"/>'), "has no state `gone`"),
    (holding('<transition event="e" cond="_event.name"/>'), "no system variable"),
    (assigning("_event.data.x"), "only in a transition on that event"),
    (acting("<script>f(1); f()</script>"), "different numbers of arguments"),
    (
        holding(
            '<transition event="e" cond="_event.data.x">'
            '<send event="e" delay="1s"><param name="x" expr="t"/></send></transition>'
        ),
        "only if it is constant",
    ),
    (holding('<transition event="e" cond="t === 1"/>'), "never finds a boolean equal"),
    (holding(data(name="'Ann'")), "it uses a string"),
    (holding(data(list="[1]")), "it uses an array"),
    (holding(data(n="2")), "declared twice"),
    (holding('<datamodel><data id="d" src="d.json"/></datamodel>'), "not opened"),
    (holding(data(d="1")).replace("<scxml", '<scxml binding="late"'), "late binding"),
    (acting("<script>while (n) n--</script>"), "`<script>` cannot be converted"),
    (acting('<foreach array="a" item="i"/>'), "`<foreach>` cannot be converted"),
    (acting('<x:beep xmlns:x="urn:x"/>'), "`<beep>` cannot be converted"),
    (acting('<send event="e" target="#_parent"/>'), "to `#_parent` cannot be converted"),
    (acting('<send eventexpr="n"/>'), "`eventexpr` must be one string"),
    (acting('<send event="e" delay="0.5ms"/>'), "not a whole number of milliseconds"),
    (acting('<send event="e" delay="soon"/>'), "is not a delay"),
    (acting('<send event="e"><param name="p" expr="n++"/></send>'), "`<param>` cannot"),
    (acting("<raise/>"), "has no `event`"),
    (assigning("Math.random()"), "it calls `Math.random`"),
    (acting('<if cond="n = 1"/>'), "it assigns"),
    (acting('<assign location="z" expr="1"/>'), "`z` is not a number or a boolean"),
    (assigning("t"), "both booleans and numbers"),
    (assigning("n || 5"), "yields one of its numbers"),
    (assigning("1.5 | 0"), "only for integers"),
    (assigning("Math.max(t, t)"), "only for numbers"),
    (assigning("010"), "octal"),
    (assigning("(" * 40 + "1" + ")" * 40), "nests more than 30 deep"),
    (assigning("1+" * 500 + "1"), "more than 200 tokens"),
]


@pytest.mark.parametrize(("text", "fact"), GAPS, ids=[fact for _, fact in GAPS])
def test_a_gap_is_an_error_or_a_todo(tmp_path, text, fact):
    result, spec = import_text(tmp_path, text)
    assert (result.status, spec) == (1, None)
    assert re.search(rf"chart.scxml:3:\d+: error: .*{re.escape(fact)}", result.err)

    result, spec = import_text(tmp_path, text, "--partial")
    assert result.status == 0
    assert re.search(rf"TODO \(chart line 3\): .*{re.escape(fact)}", spec)
    assert generate(spec)


def test_a_todo_keeps_all_the_text_that_is_left_out(tmp_path):
    script = "<script>\n  if (n &lt; 2) { /* few */\n    n = 2;\n  }\n</script>"
    condition = f'cond="{" + ".join(["names.length"] * 9)}"'
    invoke = '<invoke id="job">\n  <param name="size" expr="3"/>\n</invoke>'
    content = f'<onentry>{script}</onentry><transition event="e" {condition}/>{invoke}'
    _, spec = import_text(tmp_path, holding(content), "--partial")
    for line in (*script.replace("/*", "/ *").replace("*/", "* /").split("\n"), condition):
        assert line.strip() in spec
    assert all(f"#   {line}\n" in spec for line in invoke.split("\n"))
    assert generate(spec)


def test_cpp_that_is_not_c_is_a_gap(tmp_path):
    text = acting("<script>emit done(QString::number(n));</script>")
    text = re.sub("<datamodel>.*</datamodel>", "", text).replace(
        "<scxml", '<scxml datamodel="cplusplus:M:m.h"'
    )
    result, spec = import_text(tmp_path, text, "--partial")
    assert re.search(r":3:\d+: warning: .*it is not C", result.err)
    assert "<script>emit done(QString::number(n));</script>" in spec


HARMLESS = [
    (acting(log("'id ' + _sessionid")), "this log is only a comment"),
    (acting('<send event="e" namelist="n"/>'), "data that this event carries is left out"),
    (acting('<cancel sendid="x"/>'), "cancels nothing"),
    (holding('<transition event="*"/>'), "no event is known"),
    (holding('<transition event="error.*"/>'), "never raises `error`"),
    (holding("<state/>"), "so it is named `State`"),
    (holding('<state id="S"/>'), "the state `S` is renamed `S_2`"),
    (holding(data(double="1")), "the variable `double` is renamed `double_2`"),
]


@pytest.mark.parametrize(("text", "fact"), HARMLESS, ids=[fact for _, fact in HARMLESS])
def test_a_harmless_change_is_a_warning(tmp_path, text, fact):
    result, spec = import_text(tmp_path, text)
    assert result.status == 0
    assert re.search(rf"chart.scxml:3:\d+: warning: .*{re.escape(fact)}", result.err)
    assert "TODO" not in spec


MANY_EVENTS = "".join(f'<transition event="e{n} *"/>' for n in range(400))
REFUSED = [
    ("", 1, "not well-formed XML"),
    ("<html/>", 1, "not an `<scxml>` chart"),
    (chart(""), 1, "has no states"),
    (holding('<transition cond="n < 1"/>'), 3, "invalid token"),
    (holding('<state id="s"/>'), 3, "declared twice"),
    (holding('<transition target="s"/>'), 3, "loop for ever"),
    (holding('<state id="a" initial="s"><state id="b"/></state>'), 3, "`s` is not inside `a`"),
    (holding('<state id="&name;"/>'), 3, "undefined entity"),
    ('<!DOCTYPE scxml [<!ENTITY a "b">]>' + holding("&a;"), 1, "cannot have a DTD"),
    ('<!DOCTYPE scxml SYSTEM "chart.dtd">' + holding(""), 1, "cannot have a DTD"),
    (holding("<state>" * 40 + "</state>" * 40), 3, "states nest more than 32 deep"),
    (acting("<if>" * 5000), 3, "elements nest more than 64 deep"),
    (holding("<state/>" * 10_001), 3, "more than 10,000 states"),
    (acting("<log/>" * 50_001), 3, "more than 50,000 elements"),
    (holding(MANY_EVENTS), 3, "match more than 100,000 events"),
    (acting('<send event="e" delay="1s"/>' * 501), 3, "more than 500 delayed sends"),
    (holding("<invoke/>" * 1001), 3, "more than 1,000 parts"),
    (holding(f'<state id="{"a" * 201}"/>'), 3, "longer than 200 characters"),
    (" " * 5_000_001, 1, "larger than 5 MB"),
]


@pytest.mark.parametrize(("text", "line", "fact"), REFUSED, ids=[row[2] for row in REFUSED])
def test_a_broken_chart_gives_no_spec_at_all(tmp_path, text, line, fact):
    result, spec = import_text(tmp_path, text, "--partial")
    assert (result.status, spec) == (1, None)
    assert re.search(rf"chart.scxml:{line}:\d+: error: .*{re.escape(fact)}", result.err)


def test_a_dash_prints_the_spec(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.scxml").write_text(chart('<state id="s"/>'))
    assert run_cli("import", "a.scxml", "-o", "-") == (0, "machine: Chart\n\nstates:\n  s:\n", "")
    assert [path.name for path in tmp_path.iterdir()] == ["a.scxml"]


def test_no_file_is_lost(tmp_path):
    source, spec = tmp_path / "a.scxml", tmp_path / "a.yaml"
    source.write_text(holding("<invoke/>"))
    spec.write_text("mine")
    assert run_cli("import", source, "-o", spec).status == 1
    assert run_cli("import", source, "-o", source, "--partial").status == 2
    assert (source.read_text(), spec.read_text()) == (holding("<invoke/>"), "mine")


VALUES = [
    *re.findall(r'="([^"]*)"', KILN),
    *"*._(!?'\\é#:",
    *[".*", "a.b", "done", "done.state", "-1", "1e999", "日本", "null", "*/", "??/", "$x", "0ms"],
    *["", "Heat Fired", "a&#10;b: c", "&#x2028;", "In('Heat')", "'\\ud800'", "firings % 0"],
]
WORDS = sorted({*re.findall(r"<(\w+)", KILN), "parallel", "history", "initial", "else", "raise"})
ATTRIBUTES = sorted({*re.findall(r" (\w+)=", KILN), "type", "delayexpr", "eventexpr"})


def mutated(rng):
    text = KILN.partition("\n")[2]
    for _ in range(rng.randint(1, 3)):
        element = f'<{rng.choice(WORDS)} {rng.choice(ATTRIBUTES)}="{rng.choice(VALUES)}"/>'
        pattern, replacement = rng.choice(
            [
                (r'(?<==")[^"]*(?="[ />\n])', rng.choice(VALUES)),
                (r'(?="[ />\n])', rng.choice(VALUES)),
                (r"(?<= )\w+(?==)", rng.choice(ATTRIBUTES)),
                (r"(?<=>)\n(?= )", element),
                (r"<[^<]*/>", rng.choice(["", element, "<"])),
            ]
        )
        match = rng.choice(list(re.finditer(pattern, text)))
        text = text[: match.start()] + replacement + text[match.end() :]
    return text


def test_a_damaged_chart_gives_diagnostics_or_a_spec_that_generates(tmp_path):
    statuses = []
    for seed in range(80):
        options = ["--partial", *["--timers"] * (seed % 2)]
        result, spec = import_text(tmp_path, mutated(random.Random(seed)), *options)
        statuses.append(result.status)
        if result.status == 0:
            assert generate(spec), seed
        else:
            assert spec is None, seed
            assert re.search(r"chart.scxml:\d+:\d+: error: ", result.err), seed
    assert min(statuses.count(0), statuses.count(1)) > 5
