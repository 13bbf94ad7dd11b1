"""An `else` that is written as in C gets one error, whose help shows the spec's form."""

from reading.specs import diagnostics

HEAD = "data: int n\nevents: go\nstates:\n A:\n  transitions:\n  - on: go\n    if: n\n    to: A\n"


def test_an_action_in_place_of_a_state():
    (error,) = diagnostics(f"{HEAD}    else: n++\n")
    assert error.message == "`else` takes a state's name or a branch"
    assert "`do:`" in error.help


def test_an_else_as_an_item_of_its_own():
    (error,) = diagnostics(f"{HEAD}  - else: A\n")
    assert "replace its `-` with a space" in error.help


def test_a_keyword_in_place_of_a_state():
    for word, form in [("pop", "`else: {pop: true}`"), ("true", "`else: {do: ...}`")]:
        (error,) = diagnostics(f"{HEAD}    else: {word}\n")
        assert (error.message, form in error.help) == (f"unknown state `{word}`", True)
