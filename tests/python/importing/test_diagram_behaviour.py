"""Imported PlantUML and Mermaid diagrams do what they show. All are compiled into one program."""

import pytest

from importing.running import Case, Outcome, run_cases

FRAME = (1, 100)
SAY = 'void $host_say(@ *m, const char *text) { (void)m; fprintf(stderr, "%s\\n", text); }\n'
STATESMITH = "' For StateSmith.\n"


def plantuml(body):
    return f"@startuml\n{body}\n@enduml\n"


def mermaid(body):
    return f"stateDiagram-v2\n{body}\n"


def setting(name, value="true"):
    return f"m.input.{name} = {value};"


def speaking(*calls):
    body = 'void $host_NAME(@ *m) { (void)m; fputs("NAME\\n", stderr); }\n'
    return "".join(body.replace("NAME", name) for name in calls)


CHOICE = """
state c <<choice>>
[*] --> A
A --> c : go
c --> C : [else]
c --> B : [n > 1]
B --> A : back
C --> A : back
"""
REGIONS = """
[*] --> P
state P {
  [*] --> A1
  A1 --> [*] : a
  --
  [*] --> B1
  B1 --> B2 : a
  B2 --> [*] : b
}
P --> Q
"""
FORK = """
state f <<fork>>
state j <<join>>
[*] --> A
A --> f : go
f --> B
f --> C
B --> B2 : step
B2 --> j
C --> j : ready
j --> D
D --> A : again
"""
SHARED = {  # in the syntax that both formats have
    "a choice": (CHOICE, ["go", "back", setting("n", 2), "go"], "A; C; A; A; B", ""),
    "a choice sees the action before it": (
        CHOICE.replace(": go", ": go / n++"),
        ["go", "back", "go"],
        "A; C; A; B",
        "",
    ),
    "yes and no": (
        "state valid <<choice>>\n[*] --> A\nA --> valid : go\nvalid --> A : no\nvalid --> B : yes",
        ["go", setting("valid"), "go"],
        "A; A; A; B",
        "",
    ),
    "regions finish": (
        REGIONS,
        ["a", "b"],
        "A1 B1 P PRegion1 PRegion2; B2 P PRegion1 PRegion1Done PRegion2; Q",
        "",
    ),
    "a fork makes regions": (
        FORK,
        ["go", "ready", "step", "B2_done"],
        "A; B C f fRegion1 fRegion2; B f fRegion1 fRegion2 fRegion2Joined;"
        "B2 f fRegion1 fRegion2 fRegion2Joined; D",
        "",
    ),
    "arrows without labels wait": (
        "[*] --> A\nA --> B\nA --> C\nC --> A\nB --> [*]",
        [FRAME, "to_c", "to_a", "to_b", "to_a"],
        "A; A; C; A; B; B",
        "",
    ),
    "prose": (
        "[*] --> A : Power up\nA : entry / Show the menu\nA : exit: Clear it\nB : /do Keep going\n"
        "A --> B : Key pressed [door is shut] or [I/O is ok] / Ring the bell",
        ["key_pressed", setting("i_o_is_ok"), "key_pressed", FRAME],
        "A; A; A; B; B",
        "show_the_menu clear_it ring_the_bell keep_going",
    ),
    "times": (
        "[*] --> A\nA --> B : after 150 ms\nB --> C : when(level >= 2)",
        [FRAME, FRAME, FRAME, setting("level", 2), FRAME],
        "A; A; B; B; B; C",
        "",
    ),
    "guarded starts": (
        "[*] --> A : [warm]\n[*] --> B : [else]\nA --> B : x",
        [],
        "B",
        "",
    ),
    "parameters, lists and else": (
        "[*] --> A\nA --> B : hit(power) [power > 2]\nA --> C : hit [else]\nC --> A : up, down",
        ["$on_hit(&m, 1);", "down", "$on_hit(&m, 3);"],
        "A; C; A; B",
        "",
    ),
    "a deferred event": (
        "[*] --> A\nA : job / defer\nA --> B : go\nB --> C : job",
        ["job", "go"],
        "A; A; C",
        "",
    ),
}
HISTORY = """
[*] --> P
state P {
  [*] --> A
  A --> B : next
  state B {
    [*] --> B1
    B1 -right-> B2 : next
  }
}
Out <-- P : out
Out --> P[H] : shallow
Out -[#red,dashed]-> P[H*] : deep
"""
PLANTUML = {
    "histories": (
        HISTORY,
        ["next", "next", "out", "deep", "out", "shallow"],
        "A P; B B1 P; B B2 P; Out; B B2 P; Out; B B1 P",
        "",
    ),
    "entry and exit points": (
        "state P {\nstate A\nstate i <<entryPoint>>\nstate o <<exitPoint>>\ni --> B\nB --> o : x\n}"
        "\n[*] --> Q\nQ --> i : x\no --> R",
        ["x", "x"],
        "Q; B P; R",
        "",
    ),
    "one title in two boxes": (
        'state G {\nstate "Idle" as gi\n}\nstate W {\nstate "Idle" as wi\n}\n'
        "[*] --> gi\ngi --> wi : x\nwi --> gi : x",
        ["x", "x"],
        "G G.Idle; W W.Idle; G G.Idle",
        "",
    ),
    "StateSmith runs each behaviour in order": (
        STATESMITH + '[*] -> A\nA --> B : 3. INC [n >= 2]\nA : 2. inc [n == 1] / say("one");\n'
        'A : 1. Inc / { n++;\\n say("+"); }\nA : inc / say("last");',
        ["inc", "inc"],
        "A; A; B",
        "+ one last +",
    ),
    "StateSmith stays in the parent": (
        STATESMITH
        + 'state P {\n[*] -> A\nA --> B : x\nB --> P : x\nstate "$parent_alias" as p\n}\n'
        '[*] -> P\nP : enter / say("+P");\nP : exit / say("-P");\np --> B : jump\nB : jump /\n'
        'B : enter / say("+B");',
        ["x", "x", "jump", "jump"],
        "A P; B P; A P; B P; B P",
        "+P +B +B",
    ),
    "StateSmith stays in a parent": (
        STATESMITH + "state P {\nstate A\n}\n[*] -> Q\nQ --> P : x\nP --> A : x",
        ["x", "x"],
        "Q; P PItself; A P",
        "",
    ),
    "StateSmith's settings and do": (
        "[*] -> A\nA : do / sm->vars.ticks++;\nA --> B : [ticks == limit]\nB --> C\n"
        'C : (enter, UPx) [ticks] / say("c");\n'
        "/'! $CONFIG : toml\n[RenderConfig]\nTriggerMap = 'UPx => UP_PRESS, UP_HELD'\n"
        'AutoExpandedVars = """\n uint8_t ticks; // so far\n uint8_t limit : 3;\n"""\n\'/',
        [setting("limit", 2), FRAME, FRAME, FRAME, "up_held"],
        "A; A; A; B; C; C",
        "c c",
    ),
}
CASES = {
    **{f"{name} in Mermaid": (mermaid(row[0]), *row[1:]) for name, row in SHARED.items()},
    **{name: (plantuml(row[0]), *row[1:]) for name, row in (SHARED | PLANTUML).items()},
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder, cases = tmp_path_factory.mktemp("diagrams"), {}
    for number, (name, (text, steps, _, log)) in enumerate(CASES.items()):
        path = folder / f"{number}.txt"
        path.write_text(text, "utf-8")
        cases[name] = Case(path, steps, host=SAY if "say(" in text else speaking(*log.split()))
    return run_cases(folder, cases)


@pytest.mark.parametrize("name", CASES)
def test_diagram(name, outcomes):
    outcome, (_, _, active, log) = outcomes[name], CASES[name]
    assert isinstance(outcome, Outcome), outcome
    assert outcome.active == [set(step.split()) for step in active.split(";")]
    assert outcome.log == log.split()
