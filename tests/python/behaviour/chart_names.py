"""How a spec and its C spell a chart's states, where several share a name."""


class UnspellableError(Exception):
    """Every path to the state means another one, or several, from where it is needed."""


def spec_name(node):
    return node.alias or node.name


def path(node):
    return [spec_name(each) for each in node.lineage()[1:]]


def tails(node):
    """The ends of a node's path, shortest first."""
    whole = path(node)
    return [whole[-length:] for length in range(1, len(whole) + 1)]


def ending_in(nodes, tail):
    return [n for n in nodes if spec_name(n) == tail[-1] and path(n)[-len(tail) :] == tail]


def child_named(state, name):
    return next((n for n in state.children + state.histories if spec_name(n) == name), None)


def meanings(chart, tail, where):
    """The nodes that a reference can mean, if it is written in the node `where`."""
    found = next(filter(None, (child_named(s, tail[0]) for s in reversed(where.lineage()))), None)
    for name in tail[1:]:
        found = found and child_named(found, name)
    return [found] if found else ending_in(chart.nodes(), tail)


def spell(chart, node, where):
    for tail in reversed(tails(node)) if chart.long_paths else tails(node):
        if meanings(chart, tail, where) == [node]:
            return ".".join(tail)
    raise UnspellableError(f"{node.name} from {where.name}")


def state_name(chart, state):
    """What NAME_state_name returns: as much of the path as tells the state apart."""
    unique = (tail for tail in tails(state) if ending_in(chart.states(), tail) == [state])
    return ".".join(next(unique, path(state)))
