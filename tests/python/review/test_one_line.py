from reading.specs import read
from statec.tools.one_line import statement_texts, transition_text

SPEC = """
data: int tries
timers: [cooldown, blink]
functions:
  int left(): if (tries > 3) return 0; return 3 - tries;
  void arm(): |
    if (running(cooldown)) return;
    start cooldown(200ms << tries); start blink(3 frames); stop cooldown;
states:
  Asking:
    enter: arm()
    transitions:
      - after: 3s
        carry: true
        if: left() > 0
        do: tries++
        else:
          - {if: tries == 3, to: Resting}
          - Failed
  Resting:
  Failed:
"""


def test_timer_statements_and_returns_read_as_typed():
    functions = read(SPEC).functions
    assert statement_texts(functions["left"].body) == [
        "if (tries > 3) { return 0; }",
        "return 3 - tries",
    ]
    assert statement_texts(functions["arm"].body) == [
        "if (running(cooldown)) { return; }",
        "start cooldown(200ms << tries)",
        "start blink(3 frames)",
        "stop cooldown",
    ]


def test_each_branch_of_an_else_has_a_text_of_its_own():
    assert list(map(transition_text, read(SPEC).transitions)) == [
        "Asking's internal transition (after 3s)",
        "Asking -> Resting (after 3s, else if tries == 3)",
        "Asking -> Failed (after 3s, else)",
    ]
