"""The diff of the generated C is as small as the change to a 40-state spec."""

import difflib
import functools
import re

import pytest
import yaml

from support import generate

PLACES = (0, 31)  # of the state that a new one follows
generated = functools.cache(generate)


def leaf(number, count, rich):
    transitions = [
        {"on": "next", "to": f"S{(number + 1) % count}"},
        {"when": f"level > {number}", "to": f"S{(number + 7) % count}"},
    ]
    if not rich:
        return {"transitions": transitions}
    timer = {"after": f"{number + 1}s", "to": f"S{(number + 3) % count}"}
    own = {"show": f"panel_{number}", "enter": f"note({number})", "exit": "note(-1)"}
    return {**own, "transitions": [*transitions, timer]}


class Spec:
    """Forty states: flat, or as eight groups of four."""

    def __init__(self, shape, rich):
        self.rich = rich
        count = 40 if shape == "flat" else 32
        self.leaves = [leaf(number, count, rich) for number in range(count)]
        states = {f"S{number}": state for number, state in enumerate(self.leaves)}
        if shape != "flat":
            names = list(states)
            states = {
                f"G{n}": self._group(n, {k: states[k] for k in names[4 * n : 4 * n + 4]})
                for n in range(8)
            }
        declared = {"inputs": ["int level"], "events": ["next"], "calls": ["void note(int id)"]}
        self.tree = {"machine": "Big", **declared, "states": states}

    def _group(self, number, states):
        timer = {"after": "90s", "to": f"G{(number + 1) % 8}"}
        own = {"show": f"area_{number}", "exit": "note(0)", "transitions": [timer]}
        return {**(own if self.rich else {}), "states": states}

    def add_after(self, place, name, state):
        groups = [self.tree, *self.tree["states"].values()]
        group = next(g for g in groups if f"S{place}" in g.get("states", {}))
        items = list(group["states"].items())
        items.insert(list(group["states"]).index(f"S{place}") + 1, (name, state))
        group["states"] = dict(items)

    def text(self):
        return yaml.dump(
            self.tree, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False
        )


def changed_lines(old, new):
    """As git counts them: a line that is rewritten is two."""
    before, after = generated(old), generated(new)
    return [
        line
        for name in before
        for line in difflib.unified_diff(before[name].splitlines(), after[name].splitlines(), n=0)
        if not line.startswith(("---", "+++", "@@"))
    ]


def assert_nothing_is_renumbered_or_realigned(lines):
    def skeletons(sign):
        return {re.sub(r"\s|\b\d+\b", "", line[1:]) for line in lines if line[0] == sign} - {""}

    assert not skeletons("-") & skeletons("+"), "\n".join(lines)


@pytest.fixture(params=["flat", "flat, timers, flags", "nested", "nested, timers, flags"])
def spec(request):
    return Spec(request.param.split(",")[0], rich="timers" in request.param)


def test_comments_change_no_line(spec):
    text = spec.text()
    commented = "# A note.\n\n" + text.replace("  S17:\n", "  S17:  # why\n\n")
    assert "# why" in commented
    assert changed_lines(text, commented) == []


def retargeted(spec, target):
    old = spec.text()
    assert spec.leaves[17]["transitions"][1]["to"] == "S24"
    spec.leaves[17]["transitions"][1]["to"] = target
    return changed_lines(old, spec.text())


def test_retargeting_changes_at_most_4_lines(spec):
    lines = retargeted(spec, "S26")
    assert 0 < len(lines) <= 4, "\n".join(lines)


def test_retargeting_into_another_group_also_rewrites_its_entry():
    lines = retargeted(Spec("nested", rich=True), "S12")
    assert 0 < len(lines) <= 6, "\n".join(lines)


@pytest.mark.parametrize("place", PLACES)
def test_a_new_state_with_two_transitions_changes_at_most_30_lines(spec, place):
    old = spec.text()
    trigger = {"after": "2s"} if spec.rich else {"when": "level < 0"}
    transitions = [{"on": "next", "to": "S12"}, {**trigger, "to": f"S{place}"}]
    state = {**({"show": "new_panel"} if spec.rich else {}), "transitions": transitions}
    spec.add_after(place, "AStateWithAMuchLongerName", state)
    lines = changed_lines(old, spec.text())
    assert 0 < len(lines) <= 30, "\n".join(lines)
    assert_nothing_is_renumbered_or_realigned(lines)
