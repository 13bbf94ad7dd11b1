"""Imported charts do what SCXML says. All are compiled into one program."""

from xml.sax.saxutils import quoteattr

import pytest

from importing.charts import chart, data, log, say
from importing.running import Case, Outcome, run_cases


def traced(id_, content="", tag="state", attributes=""):
    blocks = f"<onentry>{say('+' + id_)}</onentry><onexit>{say('-' + id_)}</onexit>"
    return f'<{tag} id="{id_}" {attributes}>{blocks}{content}</{tag}>'


def on(event, target="", actions="", attributes=""):
    return f'<transition event="{event}" target="{target}" {attributes}>{actions}</transition>'


def echo(*events):
    return "".join(on(event, actions=say(event)) for event in events)


def send(event, delay="", id_=""):
    return f'<send event="{event}" delay="{delay}" id="{id_}"/>'


def entering(actions, content=""):
    return f'<state id="s"><onentry>{actions}</onentry>{content}</state>'


def frame(dt):
    return (1, dt)


INTERNAL = 'type="internal"'
TICK = on("tick", actions=say("|"))
CANCEL = '<onexit><cancel sendid="x"/></onexit>'
COUNT = '<assign location="n" expr="n + 1"/>'
SUBTREE = traced("a", on("next", "b2")) + traced("b", traced("b1") + traced("b2"))


def with_history(kind):
    inner = f'<history id="h" type="{kind}">{on("", "a", say("default"))}</history>{SUBTREE}'
    return f'<state id="out">{on("in", "h")}</state><state id="p">{on("out", "out")}{inner}</state>'


# Each is a chart's body, the steps, and all that it logs.
CHARTS = {
    "external and internal": (
        traced("p", on("ext", "b") + on("int", "a", "", INTERNAL) + traced("a") + traced("b")),
        ["ext", "int"],
        "+p +a -a -p +p +b -b +a",
    ),
    "an external move in a region restarts its siblings": (
        f'<parallel id="p"><state id="r">{on("e", "a")}<state id="a"/></state>{traced("q")}'
        "</parallel>",
        ["e"],
        "+q -q +q",
    ),
    "an external move is seen by In": (
        f"""<state id="p">{on("e", "a", log("In('p')"))}<state id="a"/></state>""",
        ["e"],
        "false",
    ),
    "an eventless internal move enters again": (
        data(n="0") + traced("p", on("", "a", COUNT, f'{INTERNAL} cond="n != 2"') + traced("a")),
        [],
        "+p +a -a +a -a +a",
    ),
    "an eventless external move leaves its source": (
        data(n="0") + traced("p", on("", "a", COUNT, 'cond="!n"') + traced("a")),
        [],
        "+p +a -a -p +p +a",
    ),
    "shallow history": (
        with_history("shallow"),
        ["in", "next", "out", "in"],
        "default +a -a +b +b2 -b2 -b +b +b1",
    ),
    "deep history": (
        with_history("deep"),
        ["in", "next", "out", "in"],
        "default +a -a +b +b2 -b2 -b +b +b2",
    ),
    "an initial transition with two targets": (
        traced(
            "s",
            f"<initial>{on('', 'a2 b2', say('go'))}</initial><parallel id='p'>"
            f"<state id='a'>{traced('a1')}{traced('a2')}</state>"
            f"<state id='b'>{traced('b1')}{traced('b2')}</state></parallel>",
        ),
        [],
        "+s go +a2 +b2",
    ),
    "regions finish": (
        f'<parallel id="p">{echo("done.state.a", "done.state.p")}'
        f'<state id="a"><state id="a1">{on("x", "a2")}</state><final id="a2"/></state>'
        f'<state id="b"><state id="b1">{on("y", "b2")}</state><final id="b2"/></state></parallel>',
        ["x", "y"],
        "done.state.a done.state.p",
    ),
    "a wildcard takes done": (
        f'<state id="s">{on("*", actions=say("any"))}<final id="f"/></state>',
        [],
        "any",
    ),
    "descriptors match whole words": (
        f'<state id="s">{echo("key.up", "key.*", "keys", "*")}</state>',
        ["key.up", "key.up.left", "key.down", "key", "keys", "keyboard"],
        "key.up key.up key.* key.* keys *",
    ),
    "raised events go before sent ones": (
        entering(
            send("c") + '<raise event="a"/><send event="b" target="#_internal"/>', echo(*"abc")
        ),
        [],
        "a b c",
    ),
    "many raised events fit": (entering('<raise event="a"/>' * 20, echo("a")), [], "a " * 20),
    "a top-level final state is left": (traced("f", tag="final"), [], "+f -f"),
    "branches": (
        data(n="0")
        + '<state id="s"><transition event="e">'
        + f'<if cond="n == 0">{say("zero")}<elseif cond="n == 1"/>{say("one")}<else/>{say("more")}'
        + f"</if>{COUNT}</transition></state>",
        ["e", "e", "e"],
        "zero one more",
    ),
    "a fraction spreads to what is computed from it": (
        data(a="1", b="a + 1", c="0")
        + entering(
            '<assign location="c" expr="b"/><assign location="b" expr="a"/>'
            '<assign location="a">a / 4</assign>' * 3 + log("c")
        ),
        [],
        "0.25",
    ),
    "a variable with no value": (
        '<datamodel><data id="n"/><data id="f"/></datamodel>'
        + entering('<assign location="f" expr="n == 0"/>' + log("f") + log("n")),
        [],
        "true 0",
    ),
    "delays go by deadline, then by age, within one frame": (
        entering(send("c", "30ms") + send("b", ".02s") + send("a", "20ms"), echo(*"abc") + TICK),
        [frame(19), "tick", frame(100)],
        "| b a c",
    ),
    "a delay outlives its state": (
        entering(send("a", "1s"), on("go", "t")) + f'<state id="t">{echo("a")}{TICK}</state>',
        [frame(400), "go", frame(599), "tick", frame(1)],
        "| a",
    ),
    "one send can wait twice": (
        f'<state id="s">{on("go", actions=send("a", "10ms"))}{echo("a")}{TICK}</state>',
        ["go", frame(4), "go", frame(6), "tick", frame(3), "tick", frame(1)],
        "a | | a",
    ),
    "cancel takes only its own": (
        entering(
            send("a", "1s", "x") + send("b", "2s", "y") + send("c", "3s", "x") + send("a", "4s"),
            on("stop", actions='<cancel sendid="x"/>') + echo(*"abc"),
        ),
        ["stop", frame(5000)],
        "b a",
    ),
    "a delay that is cancelled on exit starts afresh": (
        entering(
            send("a", "1s", "x"),
            CANCEL + on("go", "s") + echo("a") + TICK,
        ),
        [frame(900), "go", frame(999), "tick", frame(1), frame(5000)],
        "| a",
    ),
    "states can share a send's id": (
        entering(send("a", "1s", "x"), CANCEL + on("go", "t") + echo("a"))
        + f'<state id="t"><onentry>{send("b", "2s", "x")}</onentry>{CANCEL}{echo(*"ab")}{TICK}'
        "</state>",
        [frame(900), "go", frame(1999), "tick", frame(1)],
        "| b",
    ),
    "constant first values": (
        data(a="60 * 2", b="1e-3", c="1 / 0", d="a + 1", M_PI="Math.abs(-3)")
        + entering("".join(map(log, ["a", "b", "c > a", "d", "M_PI"]))),
        [],
        "120 0.001 true 121 3",
    ),
    "names that are operators in C": (
        entering('<raise event="and"/>', on("and", "not"))
        + f"""<state id="not"><onentry>{log("In('not')")}</onentry></state>""",
        [],
        "true",
    ),
    "names that C has taken": (
        data(int="1", self="2", dt="3", waiting="4", i="5", stdout="6", send="7")
        + f"""<state id="default"><onentry><raise event="switch"/>{send("in", "1ms")}</onentry>"""
        + on("switch", "null", log("int + self + dt + waiting + i + stdout + send"))
        + f"""</state><state id="null">{on("in", "No", log("In('default')"))}</state>"""
        + traced("No"),
        [frame(1)],
        "28 false +No",
    ),
}

# The same, imported with --timers.
TIMER_CHARTS = {
    "a timer ends with its state": (
        entering(send("a", "1s"), on("go", "t")) + f'<state id="t">{echo("a")}{TICK}</state>',
        [frame(400), "go", frame(5000), "tick"],
        "|",
    ),
    "timers that share an event move their own states": (
        entering(send("a", "1s"), on("a", "t", say("s")) + TICK)
        + f'<state id="t"><onentry>{send("a", "2s")}</onentry>{on("a", "s", say("t"))}{TICK}'
        "</state>",
        [frame(999), "tick", frame(1), frame(1999), "tick", frame(1)],
        "| s | t",
    ),
    "a timer's event that is also raised": (
        entering(send("a", "1s") + '<raise event="a"/>', echo("a") + TICK),
        ["tick", frame(1000)],
        "a | a",
    ),
    "a timer's event that another region hears": (
        f'<parallel id="p">{entering(send("a", "1s"), echo("a"))}'
        f'<state id="t">{echo("*")}</state></parallel>',
        [frame(1000)],
        "a *",
    ),
    "a send that is cancelled early is no timer": (
        entering(
            send("a", "1s", "x") + send("b", "2s"),
            on("stop", actions='<cancel sendid="x"/>') + echo(*"ab"),
        ),
        ["stop", frame(2000)],
        "b",
    ),
}
CHARTS |= TIMER_CHARTS

DUE = 'fprintf(stderr, "%d\\n", (int)$next_due(&m));'
ECHO_HOST = 'void $host_note(@ *m, int value) { (void)m; fprintf(stderr, "%d\\n", value); }\n'
# Each is a body, the steps, all that is logged, the host's C, and the chart's attributes.
HOSTED = {
    "calls": (
        data(n="0") + '<state id="s"><transition event="e" cond="door.isOpen(&apos;front&apos;)">'
        "<script>n += roll(6); // once\nnote(n); n++</script>" + log("n") + "</transition></state>",
        ["e"],
        "front 5 6",
        ECHO_HOST + "int $host_roll(@ *m, int sides) { (void)m; return sides - 1; }\n"
        "bool $host_door_is_open(@ *m, const char *text)"
        '{ (void)m; return fprintf(stderr, "%s\\n", text) > 0; }\n',
        "",
    ),
    "an event's data": (
        data(hp="9", x="0.5")
        + '<state id="s"><transition event="hit" cond="_event.data.power > 1">'
        '<assign location="hp" expr="hp - _event.data.power"/>'
        '<assign location="x" expr="_event.data.x"/>' + log("hp") + log("x") + "</transition>"
        '<transition event="trap"><send event="hit" namelist="x"><param name="power" expr="4"/>'
        '</send><raise event="hit"/><send event="hit" delay="1ms"><param name="power" expr="2"/>'
        "</send></transition></state>",
        ["$on_hit(&m, 1, 0);", "$on_hit(&m, 2, 1.5);", "trap", frame(1)],
        "7 1.5 3 1.5 1 0",
        "",
        "",
    ),
    "Qt's C++": (
        '<state id="s"><transition event="e" cond="m_ready &amp;&amp; In(&quot;s&quot;)">'
        '<script>this->m_count += 2; note(m_count);</script><assign location="m_count" expr="7"/>'
        "</transition></state>",
        ["e", "m.input.m_ready = true;", "e", "e"],
        "2 9",
        ECHO_HOST,
        'datamodel="cplusplus:Model:model.h"',
    ),
    "next_due sees a timer": (
        entering(send("a", "1s"), on("go", "t")) + f'<state id="t">{echo("a")}</state>',
        [DUE, frame(400), "go", DUE, frame(600), DUE],
        "1000 600 a -1",
        "",
        "",
    ),
    "next_due sees the list": (
        f'<state id="s">{on("go", actions=send("a", "10ms", "x"))}{echo("a")}'
        + on("stop", actions='<cancel sendid="x"/>')
        + "</state>",
        [DUE, "go", frame(4), "go", DUE, frame(7), DUE, "stop", DUE],
        "-1 6 a 3 -1",
        "",
        "",
    ),
}

# With n = 7, m = -2, x = 1.5 and t = true.
EXPRESSIONS = {
    "n / 2": "3.5",
    "n / m * 2": "-7",
    "1 / 0 > n": "true",
    "-n % 4": "-3",
    "x % 1": "0.5",
    "n % (m + 2) ? 1 : 2": "2",
    "n - (m - 1)": "10",
    "- -n": "7",
    "100000 * 100000": "10000000000",
    "3000000000 + n": "3000000007",
    "n === 7.0 && n !== m": "true",
    "t == 1": "true",
    "t + t": "2",
    "!n == t": "false",
    "!(n - 7) + !n": "1",
    "!(n || m) || t && !x": "false",
    "n > m == t": "true",
    "(n & 3) + (n | 8) + (n ^ 1) + ~n": "16",
    "m << 2 | n >> 33": "-5",
    "0x10 + 1e1": "26",
    "t ? n : x": "7",
    "Math.floor(n / m) + Math.abs(m) + Math.pow(2, 3)": "6",
    "Math.max(m, n, 3) + Math.min(x, 1)": "8",
    "n + 1 + '=' + n + 1": "8=71",
    "In('s') && !In('h')": "true",
}
TEXT = '100%d */ "x" ??/ # a: b \\ é \u202e'


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    variables = data(n="7", m="-2", x="1.5", t="true")
    inner = '<history id="h"/><state id="a"/>'
    bodies = {name: chart[:2] for name, chart in CHARTS.items()} | {
        "expressions": (variables + entering("".join(map(log, EXPRESSIONS)), inner), []),
        "text": (f"<!-- {TEXT} -->" + entering(f"<log label={quoteattr(TEXT)}/>"), []),
        "flood": (f'<state id="s">{on("go", actions=send("a", "1s"))}</state>', ["go"] * 9),
        "renamed": (
            f'<state id="a.b">{on("x-y", "A_B")}</state><state id="a_b">{on("x_y", "1é")}</state>'
            f'<state id="A_B">{on("X.Y", "a_b")}</state><state id="1é"/>',
            ["x-y", "X.Y", "x_y"],
        ),
    }
    cases = {}
    for number, (name, (body, steps)) in enumerate(bodies.items()):
        path = folder / f"{number}.scxml"
        path.write_text(chart(body), "utf-8")
        events = [word for step in steps if isinstance(step, str) for word in ("--event", step)]
        cases[name] = Case(path, steps, (*events, *["--timers"] * (name in TIMER_CHARTS)))
    for number, (name, (body, steps, _, host, attributes)) in enumerate(HOSTED.items()):
        path = folder / f"hosted{number}.scxml"
        path.write_text(chart(body, attributes), "utf-8")
        cases[name] = Case(path, steps, host=host)
    results = run_cases(folder, cases)
    assert not {name: text for name, text in results.items() if not isinstance(text, Outcome)}
    return results


@pytest.mark.parametrize("name", CHARTS)
def test_chart(name, outcomes):
    assert outcomes[name].log == CHARTS[name][2].split()


@pytest.mark.parametrize("name", HOSTED)
def test_chart_with_a_host(name, outcomes):
    assert outcomes[name].log == HOSTED[name][2].split()


def test_a_send_that_cannot_wait_twice_is_a_named_timer(outcomes):
    assert "start until_a(1s)" in outcomes["next_due sees a timer"].spec
    assert "stop until_a" in outcomes["cancel takes only its own"].spec


def test_a_shared_id_needs_no_list(outcomes):
    assert "waiting" not in outcomes["states can share a send's id"].spec


def test_expressions_mean_what_they_do_in_ecmascript(outcomes):
    assert dict(zip(EXPRESSIONS, outcomes["expressions"].log, strict=True)) == EXPRESSIONS


def test_text_stays_text(outcomes):
    assert outcomes["text"].log == [TEXT]


def test_too_many_waiting_sends_are_a_fault(outcomes):
    assert outcomes["flood"].active[-2:] == [{"s"}, {"!full", "s"}]


def test_the_reported_names_drive_the_machine(outcomes):
    assert outcomes["renamed"].active == [{"a.b"}, {"A_B"}, {"a_b"}, {"1é"}]
