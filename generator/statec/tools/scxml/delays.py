"""Delayed sends that may outlive their states.

Each gets a named timer. If one can be made again while it waits, which would restart its timer,
they all wait in a list in `data`, and one timer runs for the earliest.
"""

from __future__ import annotations

from collections import defaultdict
from string import Template

from statec.plan.names import snake
from statec.syntax.problems import quoted
from statec.tools.importing.chart import Branch, Chart, Declaration, Transition
from statec.tools.importing.findings import Findings
from statec.tools.importing.naming import Namespace
from statec.tools.scxml.events import Events
from statec.tools.scxml.sends import delayed_sends, duration, required_literal
from statec.tools.scxml.waiting import never_overlap
from statec.tools.scxml.xml_tree import Element

SPARE_ROOM = 7  # for sends that are made again while they wait

_START = """\
if ($waiting < $MAX_WAITING) {
    $waiting_send[$waiting] = $kind;
    $waiting_ms[$waiting++] = $delay;
    $set_timer();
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
    $set_timer();
}"""
_SET_TIMER = """\
/* The timer only tells the host, through next_due, when to call update. */
stop $next_send;
for (int $i = 0; $i < $waiting; $i++) {
    if ($i == 0 || $waiting_ms[$i] < remaining($next_send)) start $next_send($waiting_ms[$i]);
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
for (int $i = 0; $i < $waiting; $i++) $waiting_ms[$i] -= dt;
$set_timer();"""
_FIELDS = """\
int $waiting = 0
int $waiting_send[$MAX_WAITING]
uint32_t $waiting_ms[$MAX_WAITING]"""
_WORDS = "waiting waiting_send waiting_ms MAX_WAITING i first kept next_send set_timer"


class Delays:
    def __init__(self, root: Element, events: Events, space: Namespace, findings: Findings) -> None:
        self._findings = findings
        self.sends = delayed_sends(root)
        self.has_list = not never_overlap(root, self.sends)
        self._by_id: dict[str, list[Element]] = defaultdict(list)
        self._words = {word: space.claim(word) for word in _WORDS.split() if self.has_list}
        self._names: dict[Element, str] = {}  # of each one's timer, or its constant in the list
        self._deliveries: dict[Element, str] = {}
        constants = Namespace(snake)
        for send in self.sends:
            self._by_id[send.get("id")].append(send)
            event = snake(events.names[required_literal(send, "event")])
            name = f"send_{event}".upper() if self.has_list else f"until_{event}"
            self._names[send] = space.claim(constants.claim(name))

    def start(self, send: Element, event: str) -> list[str]:
        self._deliveries[send] = f"send {event};"
        if self.has_list:
            return self._code(_START, kind=self._names[send], delay=str(self.sends[send]))
        return [f"start {self._names[send]}({duration(self.sends[send])});"]

    def cancel(self, cancel: Element) -> list[str]:
        id_ = required_literal(cancel, "sendid")
        names = [self._names[send] for send in self._by_id[id_]]
        if not names:
            message = f"no delayed send has the id {quoted(id_)}, so this cancels nothing"
            self._findings.warn("idle-cancel", cancel.span, message)
        if not (names and self.has_list):
            return [f"stop {name};" for name in names]
        test = " && ".join(f"$waiting_send[$i] != {name}" for name in names)
        return self._code(_CANCEL.replace("$test", test))

    def declare(self, chart: Chart) -> None:
        """Adds what the sends need to the machine, once all have been converted."""
        if self.has_list:
            self._declare_list(chart)
            return
        # Timeouts of one update are heard in this order.
        for send in sorted(self.sends, key=self.sends.__getitem__):
            chart.timers.append(self._names[send])
            if delivery := self._deliveries.get(send):
                branch = Branch(send.span, actions=[delivery])
                chart.root.transitions.append(Transition("timeout", [self._names[send]], branch))

    def _declare_list(self, chart: Chart) -> None:
        capacity = f"int $MAX_WAITING = {len(self.sends) + SPARE_ROOM}"
        kinds = [f"int {kind} = {number}" for number, kind in enumerate(self._names.values())]
        chart.constants += map(Declaration, [*self._code(capacity), *kinds])
        chart.data += map(Declaration, self._code(_FIELDS))
        chart.timers += self._code("$next_send")
        chart.functions[self._code("void $set_timer()")[0]] = self._code(_SET_TIMER)
        deliveries = "\n".join(
            f"    if ($waiting_send[$first] == {self._names[send]}) {delivery}"
            for send, delivery in self._deliveries.items()
        )
        chart.root.enter[:0] = self._code("$waiting = 0;")
        chart.root.update = self._code(_UPDATE.replace("$deliveries", deliveries))

    def _code(self, template: str, **more: str) -> list[str]:
        return Template(template).substitute(self._words, **more).split("\n")
