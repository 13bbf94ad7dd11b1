"""Text to a tree of YAML nodes."""

from __future__ import annotations

import yaml

from statec.diagnostics import Source
from statec.syntax.problems import Problems
from statec.syntax.yaml_nodes import Broken, Entry, Lines, Mapping, Node, Scalar, Sequence


def read_tree(source: Source, problems: Problems) -> Node:
    lines = Lines(source)
    top = Sequence(lines.span(0), [])
    stack: list[Sequence | Mapping] = [top]
    key = None
    try:
        for event in yaml.parse(source.text, yaml.BaseLoader):
            start, end = event.start_mark.index, event.end_mark.index
            span = lines.span(start, end - start)
            if isinstance(event, yaml.ScalarEvent):
                node = Scalar(span, event.value, event.style or "", lines, start, end)
                if event.tag or event.anchor:
                    problems.error(span, "YAML reads this as a tag", "write `not`, or quotes")
                    node = Broken(span)
            elif isinstance(event, yaml.MappingStartEvent):
                node = Mapping(span, {})
            elif isinstance(event, yaml.SequenceStartEvent):
                node = Sequence(span, [])
            else:
                if isinstance(event, yaml.CollectionEndEvent):
                    stack.pop()
                continue
            if isinstance(stack[-1], Sequence):
                stack[-1].items.append(node)
            elif key is None:
                key = node
            else:
                stack[-1].entries[key.text] = Entry(key, node)
                key = None
            if isinstance(node, Mapping | Sequence):
                stack.append(node)
    except yaml.MarkedYAMLError as error:
        problems.error(lines.span(error.problem_mark.index), error.problem)
    problems.raise_errors()
    return top.items[0]
