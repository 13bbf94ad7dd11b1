"""What `statec import` writes, reports and refuses for PlantUML and Mermaid."""

import random
import re
from pathlib import Path

import pytest

from importing.charts import import_text
from support import generate, run_cli

GATE = Path(__file__).with_name("gate.puml").read_text("utf-8")
GATE_SPEC = Path(__file__).with_name("gate.yaml").read_text("utf-8")
PAGE = """\
# The gate

```mermaid
flowchart LR
  a --> b
```

```mermaid
---
title: A gate
---
%%{init: {'theme': 'dark'}}%%
stateDiagram-v2
  direction LR
  accDescr {
    Opens for cars.
  }
  classDef bad fill:#f00
  [*] --> Closed:::bad %% at first
  state "Wide open" as Open {
    direction TB
    [*] --> Empty
    Empty-->Passing: car<br/>seen [speed #60; 5] / cars++; beep()
    --
    Lit : The lamp is on.
  }
  Closed --> Open : ticket
  note left of Closed : Most of the time
  note right of Open
    Not for long
  end note
  class Closed, Open bad
```

More --> text.
"""


def plantuml(folder, body, *options):
    """The body starts on line 3."""
    text = f"@startuml\n[*] --> A\n{body}\n@enduml\n"
    return import_text(folder, text, *options, name="chart.puml")


@pytest.mark.parametrize(
    "first", ["A --> B : go / n++; beep()", "A --> B : go", "B : entry / beep()", "state B : Busy"]
)
def test_a_mermaid_arrow_after_a_semicolon_is_no_part_of_the_label(tmp_path, first):
    def spec(between):
        text = f"stateDiagram-v2\n[*] --> A\n{first}{between}B --> A : back %% no; A --> C\n"
        return import_text(tmp_path, text, name="chart.mmd")[1]

    apart = spec("\n")
    assert spec("; ") == spec(";") == apart
    assert ("on: back" in apart, "C" in apart) == (True, False)


def test_the_spec_reads_as_if_written_by_hand(tmp_path):
    assert import_text(tmp_path, GATE, name="chart.puml")[1] == GATE_SPEC


@pytest.mark.parametrize(
    "saved",
    [
        GATE.replace("\n", "\r\n").encode("utf-8-sig"),
        GATE.encode("utf-16"),
        GATE.replace(" -", "\t -").replace("\n", "  \n\t").encode(),
        GATE.replace("ticket inserted", "ticket \\\n inserted /' or a coin '/").encode(),
        f"# Gate\n\n```plantuml\n{GATE}```\n".encode(),
    ],
    ids=["windows", "utf-16", "tabs", "continued", "page"],
)
def test_the_way_a_diagram_is_saved_does_not_matter(tmp_path, saved):
    assert import_text(tmp_path, saved, name="chart.md")[1] == GATE_SPEC


def test_a_page_gives_its_mermaid_state_diagram(tmp_path):
    result, spec = import_text(tmp_path, PAGE, name="README.md")
    assert result.status == 0, result.err
    assert {
        "doc: A gate. Opens for cars.",
        "Open:  # Wide open",
        "regions:",
        "- car_seen  # car seen",
        "if: speed < 5",
        "- beep()",
        "doc: The lamp is on.",
        "doc: Most of the time",
        "doc: Not for long",
    } <= set(map(str.strip, spec.split("\n")))


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("A --> B : I/O error", "- i_o_error  # I/O error"),
        ("A --> B : tick/beep", "do: beep()"),
        ("A --> B : x / long press", "- void long_press()  # long press"),
        ("A --> B : x / set count = 0", "do: set_count_is_0()"),
        ("A --> B : x / lock, beep()", "- beep()"),
        ("A --> B : [read/write]", "- bool read_write  # read/write"),
        ("A --> B : [speed ≥ 5 km/h]", "- bool speed_at_least_5_km_h  # speed ≥ 5 km/h"),
        ("A --> B : [not ready]", "- when: not ready"),
        ("A --> B : [default]", "- bool default_2  # default"),
        ("A --> B : [open] / open", "- void open_2()  # open"),
        ("A --> B : [mode == FAST]", "- int FAST = 1"),
        ("A --> B : 开门\nB --> A : 关门", "- event_2  # 关门"),
        ("A --> B : 3 tries", "- event_3_tries  # 3 tries"),
        ("A --> B : <color:red>Größe</color> **ok**", "- grosse_ok  # Größe ok"),
        ("A --> B : x / a */ b: #c", "- void a_b_c()  # a */ b: #c"),
        ('A : entry / printf("a: #\\n");', """enter: 'printf("a: #\\n")'"""),
        ("A : entry / one\\nexit / two", "exit: two()"),
        ("A : read/write access", "doc: read/write access"),
        ('note "Lonely" as N\nN .. A', "doc: Lonely"),
        ("A --> B\nnote on link\n  At last\nend note", "doc: At last"),
        ('state B as "Second one" ##[dashed]blue', "B:  # Second one"),
        ("state A.B", "states:"),
        ("state B\n{\nstate C\n}", "states:"),
        ("skinparam state\n{\nFontSize 9\n}", "A:"),
        ("state “Second one” as B", "B:  # Second one"),
        ("A --> B : hit(n: Integer, by : float) [n > by]", "- hit(int n, float by)"),
        ("A --> B : hit(n);", "- hit(int n)"),
        ("A --> B : <<timeout>>", "- timeout  # <<timeout>>"),
        ("state E <<end>>\nA -d-> E", "final: true"),
        ("A x-[#red]le->o B #back:pink;line:red", "to: B"),
        ("B <-up- A : x", "to: B"),
        ("<style>\nx {\n}\n</style>\nlegend\n--\nendlegend\nscale 2\n!theme plain", "A:"),
    ],
)
def test_a_line_is_what_a_person_would_write(tmp_path, body, line):
    result, spec = plantuml(tmp_path, body)
    assert result.status == 0, result.err
    assert line in map(str.strip, spec.split("\n"))
    assert generate(spec)


@pytest.mark.parametrize("arrow", ["-[hidden]->", "-down[#red,hidden]->", "<-[hidden]-"])
def test_a_hidden_arrow_is_no_transition(tmp_path, arrow):
    _, spec = plantuml(tmp_path, f"A {arrow} B\nB {arrow} [*]\n[*] {arrow} B")
    assert spec == plantuml(tmp_path, "state B")[1]


NESTED = "\nstate A {\nstate B\n}\nA --> C : [y]"
WARNINGS = [
    ("B --> C : [x]" + NESTED, "runs this before the `do` behaviours of `A`"),
    ("A --> B : [x]" + NESTED, "enters this target again on every `do`"),
    ("A : x / consume_event = false;", "`consume_event` is only a variable"),
    ("A : x / Serial.println(1);", "becomes the call `serial_println_1`, since the type of"),
    ("A : x / n = 1;", "does not declare `n`, so it becomes `int n`"),
    ('state "$HC" as h', "makes the history above it deep"),
    ("A --> P : x\nstate P {\nstate B\n}", "stays in `P` with no child active"),
    ("/'! $CONFIG : toml\nRenderConfig.C.CFileTop = 'int n;' '/", "`RenderConfig.C.CFileTop` is"),
    ("/'! $CONFIG : toml\nRenderConfig.AutoExpandedVars = 'int n : 2;' '/", "no bit-fields"),
    ("/'! $CONFIG : toml\nRenderConfig.AutoExpandedVars = 'Pin p;' '/", "no header is named"),
]


@pytest.mark.parametrize(("body", "fact"), WARNINGS, ids=[fact for _, fact in WARNINGS])
def test_where_statesmith_differs_there_is_a_warning(tmp_path, body, fact):
    result, spec = plantuml(tmp_path, body, "--statesmith")
    assert re.search(
        rf"chart.puml:{3 + ('toml' in body)}:\d+: warning: .*{re.escape(fact)}", result.err
    )
    assert generate(spec)


def test_a_variable_brings_its_type_and_header(tmp_path):
    settings = "AutoExpandedVars = 'Pin *led;'\nC.HFileIncludes = '#include \"pin.h\"'"
    _, spec = plantuml(
        tmp_path, f"A : x / led->on = 1;\n/'! $CONFIG : toml\n[RenderConfig]\n{settings}\n'/"
    )
    assert "include: pin.h\ntypes: Pin\n\ndata:\n  - Pin *led\n" in spec


def test_statesmiths_rules_can_be_declined(tmp_path):
    body = "A : enter / beep();\nA --> B"
    assert "when: true" in plantuml(tmp_path, body)[1]
    assert "on: to_b" in plantuml(tmp_path, body, "--no-statesmith")[1]


def test_an_included_file_is_not_opened(tmp_path):
    (tmp_path / "more.puml").write_text("A --> Hidden\n")
    result, spec = plantuml(tmp_path, f"!include {tmp_path / 'more.puml'}")
    assert re.search(r"chart.puml:3:1: warning: an included file is not opened", result.err)
    assert "Hidden" not in spec


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("@startuml\n[*] --> A\nA ==> B\n@enduml", "A ==> B"),
        ("@startuml\n[*] --> A\n!ifdef X\n@enduml", "!ifdef X"),
        ("stateDiagram\n[*] --> A\nA -> B", "A -> B"),
    ],
)
def test_an_unknown_line_is_an_error_or_a_todo(tmp_path, text, line):
    result, spec = import_text(tmp_path, text, name="chart.txt")
    assert (result.status, spec) == (1, None)
    assert f"chart.txt:3:1: error: `{line}`" in result.err
    assert f"#   {line}\n" in import_text(tmp_path, text, "--partial", name="chart.txt")[1]


REFUSED = [
    ("state B {", 3, "never closed"),
    ("}", 3, "closes nothing"),
    ("note left of A\ntext", 3, "never ends"),
    ("skinparam state {", 3, "never ends"),
    ("/' text", 3, "comment is never closed"),
    ("/'! $CONFIG : toml\na = 1\nb = = 2\n'/", 5, "not TOML"),
    (f"/'! $CONFIG : toml{' #' * 99}\n" + f"{'#' * 99}\n" * 200 + "'/", 3, "20,000 characters"),
    ("state c <<choice>>\nc --> c", 4, "loop for ever"),
    ("".join(f"state S{n} {{\n" for n in range(40)), 35, "more than 32 deep"),
    ("".join(f"state S{n}\n" for n in range(10_000)), 10_001, "more than 10,000 states"),
    ("A --> A\n" * 20_000, 20_002, "more than 20,000 arrows"),
    ("".join(f"state F{n} <<fork>>\n" for n in range(101)), 103, "more than 100 forks"),
    ("A : enter / f();\n" + "A : x / f();\n" * 101, 104, "more than 100 behaviours"),
    ("\n" * 100_000 + "state B", 100_002, "more than 100,000 lines"),
    ("A : " + "x" * 10_000, 3, "longer than 10,000 characters"),
    ("state " + "B" * 201, 3, "longer than 200 characters"),
]


@pytest.mark.parametrize(("body", "line", "fact"), REFUSED, ids=[row[2] for row in REFUSED])
def test_a_broken_diagram_gives_no_spec_at_all(tmp_path, body, line, fact):
    result, spec = plantuml(tmp_path, body, "--partial")
    assert (result.status, spec) == (1, None)
    assert re.search(rf"chart.puml:{line}:\d+: error: .*{re.escape(fact)}", result.err)


@pytest.mark.parametrize(
    ("name", "text", "fact"),
    [
        ("a.mmd", "flowchart LR\n", "no Mermaid state diagram"),
        ("a.puml", "@startuml\n@enduml\n", "has no states"),
        ("a.puml", "@startuml\nA --> B\n", "never ends"),
    ],
)
def test_a_file_without_a_state_diagram_is_refused(tmp_path, name, text, fact):
    assert re.search(f":1:1: error: .*{fact}", import_text(tmp_path, text, name=name)[0].err)


def test_the_options_of_scxml_are_refused(tmp_path):
    (tmp_path / "a.puml").write_text(GATE, "utf-8")
    assert run_cli("import", tmp_path / "a.puml", "-o", "-", "--timers").status == 2


NAMES = ["A", "B", "C", "D", "a", "Done", "é", "not", "[*]", "[*]", "[H]"]
KINDS = ["choice", "fork", "join", "end", "start", "history", "exitPoint"]
WORDS = re.findall(
    r"\S+",
    "x y f() f(x) f(1,2) x++ x=1 [x] [x>1] [else] else / / [ ] ( ) { } ; , and not 1. \\n "
    "entry exit do after 2s when yes defer int dt self in(A) raise * # : ' \" é ?? */",
)


def random_diagram(rng, head, tail):
    """Mostly well-formed lines in no sensible order, and then perhaps a damaged character."""
    lines, depth = [], 0
    for _ in range(rng.randint(1, 12)):
        first, second, plain = rng.choice(NAMES), rng.choice(NAMES), rng.choice(NAMES[:8])
        label = " ".join(rng.choices(WORDS, k=rng.choice([0, 1, 1, 2, 3, 5])))
        arrow = f"{first} --> {second}{' : ' * bool(label)}{label}"
        others = [
            f"{plain} : {label}",
            f"state {plain} <<{rng.choice(KINDS)}>>",
            f"state {plain} {{",
        ]
        lines.append(rng.choice([*[arrow] * 5, *others, *["}", "--"] * bool(depth)]))
        depth += (lines[-1] == others[-1]) - (lines[-1] == "}")
    text = "\n".join([head, *lines, *"}" * depth, tail])
    place = rng.randrange(len(text))
    return text[:place] + rng.choice(WORDS) + text[place + 1 :] if rng.random() < 0.2 else text


@pytest.mark.parametrize(
    ("head", "tail", "option"),
    [
        ("@startuml", "@enduml", "--no-statesmith"),
        ("@startuml", "@enduml", "--statesmith"),
        ("stateDiagram-v2", "", "--partial"),
    ],
)
def test_any_text_gives_diagnostics_or_a_spec_that_generates(tmp_path, head, tail, option):
    statuses = []
    for seed in range(70):
        text = random_diagram(random.Random(seed), head, tail)
        result, spec = import_text(
            tmp_path, text, option, name="chart.puml" if tail else "chart.mmd"
        )
        statuses.append(result.status)
        if result.status == 0:
            assert generate(spec), text
        else:
            assert spec is None, text
            assert re.search(r"chart.\w+:\d+:\d+: error: ", result.err), text
    assert statuses.count(0) > 35
    assert statuses.count(1) > 0
