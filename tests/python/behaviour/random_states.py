"""Random trees of states, targets in them, and names that repeat."""

from behaviour.chart import Node
from behaviour.chart_names import UnspellableError, child_named, spec_name
from behaviour.chart_spec import spec_tree


def grow(dice, state, size, numbers):
    """Gives a state about `size` descendants."""
    state.parallel = size > 1 and dice.chance(0.4 if state.parent else 0.25, "regions")
    width = min(size, dice.randint(2, 3 if state.parallel else 4))
    for place in range(width):
        child = Node(f"S{next(numbers)}", state)
        state.children.append(child)
        share = round((size - width) / width * dice.uniform(0.5, 2))
        if state.parallel and dice.chance(0.85):
            grow(dice, child, max(share, 2 if len(child.ancestors()) < 4 else 0), numbers)
        elif share and dice.chance(0.7, "nesting"):
            grow(dice, child, share, numbers)
        elif place and not state.parallel:
            child.final = dice.chance(0.4 if state.parent else 0.1, "final")
    for kind in ("shallow", "deep"):
        if state.children and dice.chance(0.4 if state.parent else 0.1, "history"):
            state.histories.append(Node(f"H{next(numbers)}", state, history=kind))


def targets_inside(dice, state, *, own_history=True):
    """A descendant, a history, or several of them in different regions."""
    if own_history and state.histories and dice.chance(0.4):
        return [dice.choice(state.histories)]
    amount = dice.randint(1, len(state.children)) if state.parallel else 1
    targets = []
    for child in dice.sample(state.children, amount):
        deeper = child.children and dice.chance(0.65)
        targets += targets_inside(dice, child) if deeper else [child]
    return targets


def repeat_names(dice, chart):
    """Names some nodes after others, so long as the spec can still spell all that it refers to."""
    nodes = chart.nodes()
    for node in dice.sample(nodes, min(len(nodes), 6)):
        alike = [other for other in nodes if bool(other.history) == bool(node.history)]
        name = spec_name(dice.choice(alike))
        if not child_named(node.parent, name):
            node.alias = name
            try:
                spec_tree(chart)
            except UnspellableError:
                node.alias = None
