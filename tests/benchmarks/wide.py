"""A large machine, as a spec and as a switch with every action pasted in place."""

import random
from typing import NamedTuple

EVENTS = 8
LEAVES_PER_PARENT = 10


class Wide(NamedTuple):
    """States are numbers: the leaves first, then their parents."""

    leaves: int
    moves: dict  # state -> {event: target leaf}

    def parent(self, leaf):
        return self.leaves + leaf // LEAVES_PER_PARENT


def make_wide(leaves):
    """Each leaf has two moves to siblings and one to anywhere. Each parent has two to anywhere."""
    dice = random.Random(1)
    moves = {}
    for parent in range(leaves // LEAVES_PER_PARENT):
        family = range(parent * LEAVES_PER_PARENT, (parent + 1) * LEAVES_PER_PARENT)
        for leaf in family:
            following = family[(leaf + 1) % LEAVES_PER_PARENT]
            targets = [following, dice.choice(family), dice.randrange(leaves)]
            moves[leaf] = dict(zip(dice.sample(range(EVENTS - 2), 3), targets, strict=True))
        onward = (family.stop % leaves, dice.randrange(leaves))
        moves[leaves + parent] = dict(zip(range(EVENTS - 2, EVENTS), onward, strict=True))
    return Wide(leaves, moves)


def spec_text(wide):
    def state(number, indent):
        lines = [
            f"S{number}:",
            f"  enter: counters.of[{number}].entries++",
            f"  exit: counters.of[{number}].exits++",
            "  transitions:",
        ]
        for event, target in wide.moves[number].items():
            lines.append(f"    - {{on: e{event}, do: counters.transitions++, to: S{target}}}")
        return [" " * indent + line for line in lines]

    events = ", ".join(f"e{event}" for event in range(EVENTS))
    lines = [
        "include: counters.h",
        "extern: counters",
        f"events: [{events}]",
        "states:",
    ]
    for leaf in range(wide.leaves):
        if leaf % LEAVES_PER_PARENT == 0:
            lines += [*state(wide.parent(leaf), 2), "    states:"]
        lines += state(leaf, 6)
    return "\n".join(lines) + "\n"


def pasted_text(wide):
    def move(leaf, target):
        old, new = wide.parent(leaf), wide.parent(target)
        exits, entries = ([leaf], [target]) if old == new else ([leaf, old], [new, target])
        return " ".join(
            [
                *(f"counters.of[{state}].exits++;" for state in exits),
                f"counters.transitions++; self->state = {target};",
                *(f"counters.of[{state}].entries++;" for state in entries),
            ]
        )

    lines = [
        '#include "by_hand.h"\n#include "counters.h"',
        "void machine_start(Machine *self) { self->state = 0;",
        f"counters.of[{wide.parent(0)}].entries++; counters.of[0].entries++; }}",
        "bool machine_dispatch(Machine *self, const Event *event) { switch (self->state) {",
    ]
    for leaf in range(wide.leaves):
        lines.append(f"case {leaf}: switch (event->type) {{")
        for event, target in {**wide.moves[wide.parent(leaf)], **wide.moves[leaf]}.items():
            lines.append(f"case {event}: {move(leaf, target)} return true;")
        lines.append("default: return false; }")
    return "\n".join([*lines, "default: return false; } }", ""])
