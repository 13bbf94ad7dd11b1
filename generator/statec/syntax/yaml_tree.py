"""Text to a YAML tree, built from events so that tags, anchors and repeated keys show."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NoReturn

import yaml

from statec.diagnostics import Diagnostic, Source, SpecError, refuse
from statec.syntax import yaml_traps as traps
from statec.syntax.problems import Problems, quoted
from statec.syntax.yaml_errors import error_indexes, explain, pasting_mistake
from statec.syntax.yaml_flow import hide_c_brackets, reveal
from statec.syntax.yaml_folding import folded_items
from statec.syntax.yaml_loader import Loader, libyaml_agrees, skim_keys
from statec.syntax.yaml_nodes import Broken, Entry, Lines, Mapping, Node, Scalar, Sequence

MAX_NESTING = 100
_REREAD_BUDGET = 150_000  # characters
_SKIMMED_FROM = 20_000  # characters; a shorter file is read quickly enough in full

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f]")
_C_IN_KEY = re.compile(r'\?|"|\([^()]*$')
_CUT_SHORT = re.compile(r"[ \t]*[,:?#\[\]{}]")
_WHOLE_ITEM = re.compile(r"[\w.+-]+(?: [\w.+=-]+)*[,\]}]")  # the usual case, in brackets

# Sees the path of keys down to each key as it is read, perhaps more than once. A list's item is "".
# It returns an error's message if the file has passed a limit.
KeyWatcher = Callable[[list[str]], str | None]


class _MisreadError(Exception):
    """YAML took a value for something else, so what follows cannot be trusted."""

    def __init__(self, trap: traps.Trap, keeps_value: bool = False) -> None:
        self.trap = trap
        self.keeps_value = keeps_value  # only a tag or an anchor in front of the value is wrong


def read_tree(source: Source, problems: Problems, watch: KeyWatcher | None = None) -> Node:
    """Adds the mistakes that leave a usable tree to `problems`, and raises SpecError for others.

    A misread value is masked and the file is read again, so that one run finds them all.
    """
    lines, text = Lines(source), hide_c_brackets(source.text)
    if watch and len(text) > _SKIMMED_FROM:
        for path, index in skim_keys(text, MAX_NESTING):
            if message := watch(path):
                refuse(lines.span(index, len(path[-1])), message)
    masked: dict[int, str] = {}
    budget = _REREAD_BUDGET
    while True:
        try:
            return _TreeBuilder(lines, masked, problems, watch).build(text)
        except _MisreadError as misread:
            diagnostic, start, end = misread.trap
            budget -= end
            if start not in masked:
                problems.add(diagnostic)
            if start in masked or budget < 0:
                raise SpecError(problems.errors) from None
            masked[start] = source.text[start:end]
            text = text[:start] + (" " if misread.keeps_value else "_") * (end - start) + text[end:]


class _TreeBuilder:
    def __init__(
        self, lines: Lines, masked: dict[int, str], problems: Problems, watch: KeyWatcher | None
    ) -> None:
        self._lines = lines
        self._masked = masked
        self._problems = problems
        self._watch = watch
        self._documents = Sequence(lines.span(0), [])
        self._open: list[tuple[Sequence | Mapping, str]] = [(self._documents, "")]  # with its key
        self._key: Node | None = None  # read, and waiting for its value

    def build(self, text: str) -> Node:
        self._read_events(text)
        documents = [d for d in self._documents.items if not isinstance(d, Scalar) or d.text]
        if not documents:
            self._stop(Diagnostic(self._lines.span(0), "the file is empty"))
        if len(documents) > 1:
            help = "remove the `---` above it, or give it a file of its own"
            self._problems.error(documents[1].span, "a second YAML document starts here", help)
        return documents[0]

    def _stop(self, diagnostic: Diagnostic) -> NoReturn:
        self._problems.add(diagnostic)
        raise SpecError(self._problems.errors) from None

    def _read_events(self, text: str) -> None:
        events: Iterator[yaml.Event]
        if len(text) > _SKIMMED_FROM and libyaml_agrees(text, MAX_NESTING):
            events = iter(yaml.CBaseLoader(text).get_event, None)
        else:
            events = self._events(text)
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                self._add(self._node(event))
            elif isinstance(event, yaml.CollectionEndEvent):
                self._open.pop()

    def _events(self, text: str) -> Iterator[yaml.Event]:
        try:
            loader = Loader(text)
        except yaml.reader.ReaderError as error:
            message = f"the character U+{ord(text[error.position]):04X} is not allowed in YAML"
            self._stop(Diagnostic(self._lines.span(error.position), message))
        while event := self._next_event(loader):
            yield event

    def _next_event(self, loader: Loader) -> yaml.Event | None:
        try:
            event: yaml.Event | None = loader.get_event()  # type: ignore[no-untyped-call]
        except yaml.MarkedYAMLError as error:
            index, opening = error_indexes(error)
            if pasted := pasting_mistake(self._lines, index):
                self._stop(pasted)
            is_scanning = isinstance(error, yaml.scanner.ScannerError)
            if trap := traps.trap_on_line(self._lines, opening if is_scanning else index):
                raise _MisreadError(trap) from None
            self._stop(explain(error, self._lines))
        except (ValueError, OverflowError):  # from an escape such as \UFFFFFFFF
            self._stop(Diagnostic(self._lines.span(loader.index), "this number is out of range"))
        return event

    def _node(self, event: yaml.NodeEvent) -> Node:
        assert event.start_mark and event.end_mark
        start, end = event.start_mark.index, event.end_mark.index
        if event.anchor or getattr(event, "tag", None):
            self._refuse_property(event, start)
        span = self._lines.span(start, end - start)
        if isinstance(event, yaml.SequenceStartEvent):
            return Sequence(span, [], bool(event.flow_style))
        if isinstance(event, yaml.MappingStartEvent):
            return Mapping(span, {}, bool(event.flow_style))
        assert isinstance(event, yaml.ScalarEvent)
        if start in self._masked:
            return Broken(span, self._masked[start])
        scalar = Scalar(span, reveal(event.value), event.style or "", self._lines, start, end)
        if event.style == '"':
            return self._unescaped(scalar)
        if scalar.text and not scalar.style:
            self._check_whole(scalar)
            for folded in self._folded_items(scalar):
                if folded.severity == "error":
                    self._problems.add(folded)
                    return Broken(span, scalar.text)
                self._problems.warnings.append(folded)
        return scalar

    def _refuse_property(self, event: yaml.NodeEvent, start: int) -> NoReturn:
        trap = traps.trap_at(self._lines, start, self._open[-1][0].in_brackets)
        if trap and not isinstance(event, yaml.CollectionStartEvent):
            raise _MisreadError(trap)
        length = len(self._lines.source.text[start : self._lines.bounds(start)[1]].split(" ")[0])
        span = self._lines.span(start, length)
        if event.anchor:
            diagnostic = Diagnostic(span, traps.NO_SHARING, traps.SHARING_HELP)
        else:
            help = "in C, write `not` or put the value in quotes"
            diagnostic = Diagnostic(span, traps.NO_TAGS, help)
        raise _MisreadError(traps.Trap(diagnostic, start, start + length), keeps_value=True)

    def _unescaped(self, scalar: Scalar) -> Node:
        """JSON writes some characters as two escapes, and may hold CRLF inside a string."""
        text = scalar.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        scalar.text = text.replace("\r\n", "\n")
        if match := _CONTROL.search(scalar.text):
            message = f"YAML turns this escape into the control character U+{ord(match[0]):04X}"
            help = "inside single quotes or a `|` block, a backslash is left for C"
            self._problems.error(scalar.span_at(match.start()), message, help)
            return Broken(scalar.span, scalar.text)
        return scalar

    def _check_whole(self, scalar: Scalar) -> None:
        parent = self._open[-1][0]
        if isinstance(parent, Mapping) and self._key is None:
            is_suspect = _C_IN_KEY.search(scalar.text)
        else:
            text = self._lines.source.text
            if parent.in_brackets and _WHOLE_ITEM.match(text, scalar.start):
                return
            is_suspect = _CUT_SHORT.match(text, scalar.end)
        if is_suspect:
            trap = traps.trap_at(self._lines, scalar.start, parent.in_brackets)
            if trap and trap.end > scalar.end:
                raise _MisreadError(trap)

    def _folded_items(self, scalar: Scalar) -> list[Diagnostic]:
        parent = self._open[-1][0]
        is_prose = isinstance(self._key, Scalar) and self._key.text == "doc"
        if parent.in_brackets or is_prose or parent is self._documents:
            return []
        return list(folded_items(scalar, in_list=isinstance(parent, Sequence)))

    def _add(self, node: Node) -> None:
        parent, key = self._open[-1][0], self._key
        if isinstance(parent, Sequence):
            parent.items.append(node)
        elif key is None:
            if isinstance(node, Mapping | Sequence):
                help = "if this is C, put the value in quotes"
                self._stop(Diagnostic(node.span, "a key must be text", help))
            self._key = node
        else:
            self._key = None
            if isinstance(key, Scalar) and self._is_sound_key(key, node, parent):
                parent.entries[key.text] = Entry(key, node)
                path = [*(name for _, name in self._open[2:]), key.text]
                if self._watch and (message := self._watch(path)):
                    self._stop(Diagnostic(key.span, message))
            else:
                parent.is_complete = False
        if isinstance(node, Mapping | Sequence):
            self._open.append((node, key.text if isinstance(key, Scalar) else ""))
            if len(self._open) > MAX_NESTING + 1:
                self._stop(Diagnostic(node.span, f"the YAML nests more than {MAX_NESTING} deep"))

    def _is_sound_key(self, key: Scalar, value: Node, parent: Mapping) -> bool:
        if key.text == "<<":
            if not isinstance(value, Broken):
                self._problems.error(key.span, traps.NO_SHARING, traps.SHARING_HELP)
        elif key.text in parent.entries:
            first = (parent.entries[key.text].key.span, "first given here")
            message = f"the key {quoted(key.text)} is given twice"
            self._problems.error(key.span, message, None, first)
        elif ":" in key.text and (tight := traps.missing_space(self._lines, key.start)):
            self._problems.add(tight)
        else:
            return True
        return False
