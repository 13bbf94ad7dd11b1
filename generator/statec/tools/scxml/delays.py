"""Delayed sends that are not timers. They wait in a list in `data`, which `update` counts down."""

from __future__ import annotations

from collections import defaultdict
from string import Template

from statec.plan.names import snake
from statec.syntax.problems import quoted
from statec.tools.scxml.chart import Chart
from statec.tools.scxml.events import Events
from statec.tools.scxml.findings import Findings
from statec.tools.scxml.naming import Namespace
from statec.tools.scxml.sends import delayed_sends, required_literal
from statec.tools.scxml.xml_tree import Element

SPARE_ROOM = 7  # for sends that are made again while they wait

_START = """\
if ($waiting < $MAX_WAITING) {
    $waiting_send[$waiting] = $kind;
    $waiting_ms[$waiting++] = $delay;
} else {
    statec_fault(STATEC_FAULT_QUEUE_FULL, self);
}"""
_CANCEL = """\
{
    int $kept = 0;
    for (int $i = 0; $i < $waiting; $i++) {
        if ($test) {
            $waiting_send[$kept] = $waiting_send[$i];
            $waiting_ms[$kept++] = $waiting_ms[$i];
        }
    }
    $waiting = $kept;
}"""
_UPDATE = """\
/* Send what is due, earliest first. Of two with one deadline, the older goes first. */
while ($waiting > 0) {
    int $first = 0;
    for (int $i = 1; $i < $waiting; $i++) {
        if ($waiting_ms[$i] < $waiting_ms[$first]) $first = $i;
    }
    if ($waiting_ms[$first] > dt) break;
$deliveries
    $waiting--;
    for (int $i = $first; $i < $waiting; $i++) {
        $waiting_send[$i] = $waiting_send[$i + 1];
        $waiting_ms[$i] = $waiting_ms[$i + 1];
    }
}
for (int $i = 0; $i < $waiting; $i++) $waiting_ms[$i] -= dt;"""
_WORDS = ("waiting", "waiting_send", "waiting_ms", "MAX_WAITING", "i", "first", "kept")


class Delays:
    def __init__(self, chart: Chart, events: Events, space: Namespace, findings: Findings) -> None:
        self._events = events
        self._findings = findings
        self.sends = delayed_sends(chart.root)
        self._by_id: dict[str, list[Element]] = defaultdict(list)
        for send in self.sends:
            self._by_id[send.get("id")].append(send)
        self._words = {word: space.claim(word) for word in _WORDS}
        labels = dict.fromkeys(map(self._label, self.sends))
        constants = Namespace(snake)
        self._kinds = {
            label: space.claim(constants.claim(f"SEND_{snake(label[0]).upper()}"))
            for label in labels
        }

    def start(self, send: Element) -> list[str]:
        kind = self._kinds[self._label(send)]
        return self._code(_START, kind=kind, delay=str(self.sends[send]))

    def cancel(self, cancel: Element) -> list[str]:
        id_ = required_literal(cancel, "sendid")
        kinds = dict.fromkeys(self._kinds[self._label(send)] for send in self._by_id[id_])
        if not kinds:
            message = f"no delayed send has the id {quoted(id_)}, so this cancels nothing"
            self._findings.warn("idle-cancel", cancel.span, message)
            return []
        test = " && ".join(f"$waiting_send[$i] != {kind}" for kind in kinds)
        return self._code(_CANCEL.replace("$test", test))

    def constants(self) -> list[str]:
        kinds = [f"int {kind} = {number}" for number, kind in enumerate(self._kinds.values())]
        capacity = len(self.sends) + SPARE_ROOM
        return self._code("\n".join([f"int $MAX_WAITING = {capacity}", *kinds]))

    def fields(self) -> list[str]:
        arrays = "int $waiting_send[$MAX_WAITING]\nuint32_t $waiting_ms[$MAX_WAITING]"
        return self._code(f"int $waiting = 0\n{arrays}")

    def reset(self) -> list[str]:
        return self._code("$waiting = 0;")

    def update(self) -> list[str]:
        deliveries = "\n".join(
            f"    if ($waiting_send[$first] == {kind}) send {event};"
            for (event, _), kind in self._kinds.items()
        )
        return self._code(_UPDATE.replace("$deliveries", deliveries))

    def _code(self, template: str, **more: str) -> list[str]:
        """Nothing, unless the chart needs the list."""
        return Template(template).substitute(self._words, **more).split("\n") * bool(self.sends)

    def _label(self, send: Element) -> tuple[str, str]:
        """Sends with the same event and id need not be told apart."""
        return self._events.names[required_literal(send, "event")], send.get("id")
