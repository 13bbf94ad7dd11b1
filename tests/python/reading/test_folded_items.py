"""A list item that is indented too far is an error, and a wrapped subtraction is not."""

import pytest

from reading.specs import diagnostics, marked, read
from statec.tools.one_line import statement_texts

HEAD = "data: [int lives, int cost]\nextern: [f, RESET]\nevents: go\nstates:\n A:\n  enter:\n"
JOINED = "YAML joins this line to the one above, and its `-` becomes a minus"


def two_lines(first, second, indent):
    return f"{HEAD}   - {first}\n   {' ' * indent}{second}\n"


def assert_folded(spec, line):
    (error,) = diagnostics(spec)
    assert (error.message, error.span.line, marked(error.span)) == (JOINED, line, "-")


@pytest.mark.parametrize("indent", [1, 2, 4])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("lives = 3", "- cost++"),
        ("lives = 3", "-cost++"),
        ("lives = 3", "- --cost"),
        ("lives = 3", "- cost += 1"),
        ("lives = 3", "- raise go"),
        ("lives = 3", "- if (cost) f()"),
        ("lives = 3;", "- f()"),
        ("lives++", "- f()"),
        ('f("(")', "- f(2)"),
        ("f(1)", "- RESET"),
    ],
)
def test_an_item_that_is_too_far_in_is_refused(first, second, indent):
    assert_folded(two_lines(first, second, indent), 8)


@pytest.mark.parametrize("indent", [1, 2, 3, 8])
def test_a_call_that_could_be_either_gets_a_warning(indent):
    spec = two_lines("lives = 3", "- f(cost)", indent) + "allow: unused\n"
    (warning,) = read(spec).warnings
    assert (warning.name, warning.span.line, marked(warning.span)) == ("folded-call", 8, "-")
    assert not diagnostics(spec.replace("(cost)", "(cost) # statec: allow folded-call"))
    assert not diagnostics(spec.replace("- f", "f").replace("= 3", "= 3 -"))


@pytest.mark.parametrize("indent", [1, 2, 3, 8])
def test_a_void_call_is_refused_even_if_the_warning_is_allowed(indent):
    rest = "calls: void beep(int n)\nallow: [unused, folded-call]\n"
    assert_folded(two_lines("lives = 3", "- beep(1)", indent) + rest, 8)


@pytest.mark.parametrize("second", ["- (cost + 1)", "- sizeof(cost)", "- f(1) * 2"])
def test_what_is_no_call_gets_no_warning(second):
    assert not diagnostics(two_lines("lives = 3", second, 2) + "allow: unused\n")


@pytest.mark.parametrize(
    "lines",
    [
        "include:\n - a.h\n  - b.h",
        "events:\n - go\n  - stop",
        "data:\n - int a = 1\n  - int b",
        "data: int a\nenter: a = 3\n  - a++",
        "invariants:\n - 1 > 0\n     - 2 > 0",
    ],
)
def test_other_lists_are_checked_too(lines):
    assert_folded(lines + "\nstates: {A: }", 3)


@pytest.mark.parametrize(
    ("first", "second", "indent"),
    [
        ("lives = lives", "- cost", 1),
        ("lives = lives", "- cost * f(2)", 2),
        ("lives = lives", "- f(cost++)", 8),
        ("lives = lives", "- cost; f()", 2),
        ("lives = f(lives", "- cost++)", 1),
        ("lives = lives -", "f(cost)", 1),
        ("lives = lives", "- cost > 0", 2),
    ],
)
def test_a_wrapped_subtraction_is_read_as_one(first, second, indent):
    enter = read(two_lines(first, second, indent)).states["A"].enter
    assert "; ".join(statement_texts(enter)) == f"{first} {second}"


def test_prose_and_wrapped_conditions_may_have_a_dash():
    spec = (
        "doc: It counts\n  - a = 1\ndata: int a\ninvariants:\n - a < 9\n   - a\n"
        "states:\n A:\n  transitions:\n  - when: a\n     - 1 > 0\n    do: a++\n"
    )
    assert not diagnostics(spec)
