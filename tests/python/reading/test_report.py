"""How diagnostics look on awkward lines and streams."""

import io

import pytest

from statec.diagnostics import Allowance, Allowances, Diagnostic, Source, Span, in_order
from statec.report import print_diagnostics, render_diagnostic


def at(line, word):
    return Diagnostic(Span(Source("m.yaml", line), 1, line.index(word) + 1, len(word)), word)


@pytest.mark.parametrize(
    ("before", "shown", "width"),
    [("\ta", "    a", 5), ("門門", "門門", 4), ("e\u0301", "e\u0301", 1), ("\x1b", "<U+001B>", 8)],
)
def test_the_caret_stays_under_its_word(before, shown, width):
    _, line, marks = render_diagnostic(at(before + "word", "word")).split("\n")
    assert line == f" 1 | {shown}word"
    assert marks == f"   | {' ' * width}^^^^"


def test_a_long_line_is_cut_around_the_place():
    _, line, marks = render_diagnostic(at("a" * 5000 + "word" + "b" * 5000, "word")).split("\n")
    assert len(line) < 120
    assert line.index("word") == marks.index("^^^^")


@pytest.mark.parametrize(
    ("is_terminal", "no_color", "has_colour"),
    [(True, "", True), (True, "1", False), (False, "", False)],
)
def test_colour_is_for_terminals(monkeypatch, is_terminal, no_color, has_colour):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    print_diagnostics([at("word", "word")])
    assert ("\x1b[" in stream.getvalue()) == has_colour


def start_of(path, line=1):
    return Span(Source(path, "one\ntwo\n"), line, 1, 3)


def test_labels_name_each_change_of_file():
    places = [("b.yaml", 1), ("b.yaml", 1), ("b.yaml", 2), ("a.yaml", 1)]
    labels = tuple((start_of(*place), f"use {n}") for n, place in enumerate(places))
    assert render_diagnostic(Diagnostic(start_of("a.yaml"), "odd", None, labels)).split("\n") == [
        *("a.yaml:1:1: error: odd", " 1 | one", "   | ^^^"),
        *("   in b.yaml:1:1:", " 1 | one", "   | --- use 0", "   | --- use 1"),
        *(" 2 | two", "   | --- use 2"),
        *("   in a.yaml:1:1:", " 1 | one", "   | --- use 3"),
    ]


def test_diagnostics_are_sorted_by_file_and_repeats_dropped():
    a, b = Diagnostic(start_of("a.yaml", 2), "odd"), Diagnostic(start_of("b.yaml"), "odd")
    used = Diagnostic(b.span, "odd", None, ((a.span, "used here"),))
    read_again = Diagnostic(start_of("b.yaml"), "odd")
    assert in_order([b, used, a, read_again]) == (a, b, used)


def test_an_allowance_holds_only_in_its_own_file():
    allowances = Allowances([Allowance("unused", ("b.yaml", 1, 1), ("b.yaml", 9, 1))])
    a, b, c = (
        Diagnostic(start_of(f"{stem}.yaml", 2), "odd", severity="warning", name="unused")
        for stem in "abc"
    )
    assert allowances.remaining([a, b, c]) == [a, c]
