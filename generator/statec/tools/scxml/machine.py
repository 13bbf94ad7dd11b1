"""An SCXML file to a Chart: what the machine declares, around its states."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from statec.diagnostics import Source
from statec.model.machine import DEFAULT_CAPACITY, MAX_CAPACITY
from statec.tools.importing.chart import Chart, Declaration, State
from statec.tools.importing.findings import Findings, GapError
from statec.tools.importing.host import RESERVED
from statec.tools.importing.naming import Namespace
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.data import Data
from statec.tools.scxml.delays import SPARE_ROOM, Delays
from statec.tools.scxml.events import Events
from statec.tools.scxml.expressions import MATH_FUNCTIONS, Expressions
from statec.tools.scxml.payloads import Payloads, given_values
from statec.tools.scxml.scripts import split_scripts
from statec.tools.scxml.state_tree import StateTree, can_finish
from statec.tools.scxml.states import States
from statec.tools.scxml.timers import make_timers
from statec.tools.scxml.vocabulary import prune
from statec.tools.scxml.xml_tree import Element, parse_xml

# The functions that the conversion itself may call, each with a name that it brings along.
_LIBRARY = {
    **{name: name for name in ("fmod", *(name for name, _ in MATH_FUNCTIONS.values()))},
    "fprintf": "stderr",
    "statec_fault": "STATEC_FAULT_QUEUE_FULL",
}
_CALLEE = re.compile(r"\b\w+(?=\()")


@dataclass(frozen=True)
class ScxmlOptions:
    events: Sequence[str] = ()  # that only a wildcard matches
    prints_logs: bool = True
    prefers_timers: bool = False  # even where a delayed send could outlive its state


def read_scxml(source: Source, options: ScxmlOptions, findings: Findings) -> Chart:
    root = parse_xml(source)
    prune(root, findings)
    tree = StateTree(root, make_timers(root, options.prefers_timers, findings), findings)
    namespace = Namespace(reserved=RESERVED.union(*_LIBRARY.items()))
    events = Events(tree, options.events, findings)
    payloads = Payloads(events, namespace)
    expressions = Expressions(tree, payloads, findings)
    if not expressions.is_cpp:
        split_scripts(root)
    data = Data(tree, expressions, namespace, findings)
    _infer_types(root, expressions, payloads, data)
    fields = data.fields()
    delays = Delays(root, events, namespace, findings)
    actions = Actions(expressions, data, events, payloads, delays, findings, options.prints_logs)

    chart = Chart(States(tree, actions).state(root), _settings(tree, delays), data=fields)
    chart.root.enter += data.start_code
    delays.declare(chart)
    chart.events = [
        Declaration(payloads.signature(name), events.places[event], event if event != name else "")
        for event, name in events.names.items()
    ]
    called = _LIBRARY.keys() & {name for c in _code(chart.root) for name in _CALLEE.findall(c)}
    expressions.host.library |= called | {_LIBRARY[name] for name in called}
    expressions.host.declare(chart, findings)
    return chart


def _infer_types(root: Element, expressions: Expressions, payloads: Payloads, data: Data) -> None:
    """Infers the types of variables and parameters, which writing a `raise` needs."""
    # The second round hands on what the first has learnt. A gap is reported where it is written.
    for _ in range(2 if "_event.data" in root.markup() else 0):
        data.infer_types()
        for element in root.all("transition", "if", "elseif", "assign", "call", "log", "send"):
            with suppress(GapError):
                if element.get("cond"):
                    expressions.test(element)
                elif element.tag == "assign":
                    data.assignment(element)
                elif element.tag == "call":
                    expressions.call(element.text, element)
                elif element.tag == "log":
                    expressions.pieces(element.get("expr"), element)
                for key, given in given_values(element).items():
                    payloads.widen(key, expressions.value(*given).type)
    data.infer_types()


def _settings(tree: StateTree, delays: Delays) -> dict[str, str]:
    """The queue has room for every raise, send and `done` of the chart at once."""
    room = len(tree.all("raise", "send")) + sum(map(can_finish, tree.states))
    room += SPARE_ROOM if delays.has_list else 0
    clock = {"clock": "ms"} if delays.sends or tree.timers else {}
    return clock | ({"queue": str(min(room, MAX_CAPACITY))} if room > DEFAULT_CAPACITY else {})


def _code(state: State) -> Iterator[str]:
    yield from (*state.enter, *state.exit, *(state.initial.actions if state.initial else ()))
    for transition in state.transitions:
        yield from (*transition.subjects, transition.branch.guard, *transition.branch.actions)
    for child in state.children:
        yield from _code(child)
