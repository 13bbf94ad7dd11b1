"""Valid C that a spec cannot hold is refused by name, with what to write instead."""

import pytest

from reading.specs import diagnostics, messages


def in_action(action):
    head = "extern: [f, EACH]\ncalls: void play()\ndata: int x\n"
    return f"{head}states:\n A:\n  exit: x++; play()\n  enter: |\n   {action}\n"


@pytest.mark.parametrize(
    ("action", "name", "help"),
    [
        ("struct { int a; } s;", "a new `struct`", "typedef"),
        ("union U { int a; } u;", "a new `union`", "typedef"),
        ("enum { ONE, TWO };", "a new `enum`", "typedef"),
        ("double _Complex z;", "`_Complex`", "typedef"),
        ("f((void (*)(int))f);", "a declarator in parentheses", "typedef"),
        ("x = sizeof(int (*)[3]);", "a declarator in parentheses", "typedef"),
        ("int *restrict p = &x;", "`restrict`", "leave it out"),
        ("int g(int);", "a function", "`extern`"),
        ("again: x++;", "a label", "loop"),
        ("switch (x) { int t; case 0: t = 1; }", "before the first `case`", "in front"),
        ("switch (x) { case 0: do { case 1: x--; } while (x); }", "`case` inside", "close"),
        ("if (x) <% x++; %>", "digraph", "`{`"),
        ("f(x, <, 3);", "an operator as an argument", "wrap"),
        ("int a[2] = {};", "empty initialiser", "{0}"),
        ("EACH(x) f(x);", "expected `;`", "braces"),
        ("play() { x++; }", "cannot start a block", "`;`"),
        ('f(x "text");', "cannot be joined", "`,`"),
        ("EACH(i) { x += i; } x = i;", "unknown name `i`", "declare"),
        ("switch (x) { case 0: ; int t; case 1: t = 1; } x = t;", "unknown name `t`", "declare"),
        ("switch (x) { case 0: ; int t; case 1: t = 1; case 2: ; int t; }", "in use", "rename"),
        ("int *x = &x;", "ambiguous", "rename"),
    ],
)
def test_an_action_is_refused_by_name(action, name, help):
    (error,) = diagnostics(in_action(action))
    assert (error.span.line, name in error.message, help in error.help) == (8, True, True), error


def test_a_local_cannot_read_itself():
    assert messages(in_action("int t = t + 1;")) == ["`t` is read before it has a value"]


@pytest.mark.parametrize(
    "data",
    [
        "\n  - unsigned armed : 1",
        "\n  - unsigned int armed: 1",
        "\n  - unsigned armed:1",
        "[uint8_t armed : 1]",
        "'unsigned armed : 1'",
    ],
)
def test_a_bit_field_is_refused_by_name(data):
    (error,) = diagnostics(f"data: {data}\nstates: {{A: {{enter: armed = 1}}}}")
    assert error.message == "a bit-field is not supported"
    assert "`bool armed`" in error.help


@pytest.mark.parametrize("word", ["static", "const", "*"])
def test_a_word_in_a_parameters_brackets_is_refused_by_name(word):
    spec = f"calls: void f(int a[{word}])\nstates: {{A: }}"
    assert messages(spec) == [f"`{word}` in an array's brackets is not supported"]
