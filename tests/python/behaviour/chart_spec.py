"""Writes a chart as a spec."""

import re

import yaml

from behaviour.chart import EVENTS_WITH_ARGUMENT
from behaviour.chart_names import spec_name, spell

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def spec_text(chart):
    return yaml.dump(spec_tree(chart), Dumper=_DUMPER, sort_keys=False, width=1000)


def spec_tree(chart):
    functions = {_prototype(function): _body(function) for function in chart.functions}
    spec = {
        "machine": chart.name,
        "clock": chart.clock,
        "inputs": ["int keys", "int level", "int budget"],
        "data": ["int count", "int spent"],
        "events": [_event(name) for name in chart.events],
        "internal": [_event(name) for name in chart.internal],
        "calls": ["void note(int id, int value)", "void call_back(char call, int value)"],
        "phases": [p.name + (f"(int {p.parameter})" if p.parameter else "") for p in chart.phases],
        "covered_phases": [phase.name for phase in chart.covered_phases],
        "functions": _spelled(functions, chart, chart.root),
        "crowd": chart.crowd,
        "save": chart.save,
        "migrate": chart.migrate,
        "queue": chart.queue,
        "stack": chart.stack if chart.has_stack() else None,
        **_node(chart.root, chart),
    }
    return _present(spec)


def _present(mapping):
    return {k: v for k, v in mapping.items() if v is not False and v not in (None, [], {})}


def _spelled(value, chart, where):
    """The value, with each `$NAME` as it must be written in the node `where`."""
    if isinstance(value, dict):
        return {key: _spelled(item, chart, where) for key, item in value.items()}
    if isinstance(value, list):
        return [_spelled(item, chart, where) for item in value]
    if isinstance(value, str) and "$" in value:
        nodes = {node.name: node for node in chart.nodes()}
        return re.sub(r"\$(\w+)", lambda name: spell(chart, nodes[name[1]], where), value)
    return value


def _texts(codes):
    return [code.text for code in codes]


def _one_or_list(items):
    return items[0] if len(items) == 1 else items


def _references(nodes):
    return _one_or_list([f"${node.name}" for node in nodes])


def _event(name):
    return f"{name}(int n)" if name in EVENTS_WITH_ARGUMENT else name


def _prototype(function):
    parameters = ", ".join(f"int {name}" for name in function.parameters)
    return f"{function.result} {function.name}({parameters})"


def _body(function):
    if not function.actions:
        return function.value.text
    result = [f"return {function.value.text}"] if function.value else []
    return _one_or_list(_texts(function.actions) + result)


def _declaration(field):
    return f"{field.type} {field.name}" + (f" = {field.initial.text}" if field.initial else "")


def _node(node, chart):
    initial = _references(node.initial)
    if node.initial_actions:
        initial = {"to": initial, "do": _texts(node.initial_actions)}
    keys = {
        "history": node.history,
        "final": node.final,
        "initial": initial,
        "data": [_declaration(field) for field in node.data],
        "timers": [timer.name for timer in node.timers],
        "show": list(node.show),
        "enter": _texts(node.enter),
        "update": _texts(node.update),
        "exit": _texts(node.exit),
        "phase": {name: _texts(actions) for name, actions in node.phase.items()},
        "defer": list(node.defer),
        "transitions": [_transition(t) for t in node.transitions],
    }
    # A history stands before the first child or after the last, as its depth happens to be.
    before = [h for h in node.histories if h.history == "deep"]
    after = [h for h in node.histories if h.history != "deep"]
    inner = {spec_name(child): _node(child, chart) for child in before + node.children + after}
    kind = "regions" if node.parallel else "states"
    return _present({**_spelled(keys, chart, node), kind: inner})


def _transition(t):
    otherwise = _one_or_list([_branch(branch) for branch in t.otherwise])
    if isinstance(otherwise, dict) and list(otherwise) == ["to"]:
        otherwise = otherwise["to"] if isinstance(otherwise["to"], str) else otherwise
    trigger = t.value.text if t.value else _one_or_list([_subject(t, s) for s in t.subjects])
    keys = {t.trigger: trigger, "timer": t.timer, "carry": t.carry, **_branch(t), "else": otherwise}
    return _present(keys)


def _subject(t, subject):
    if t.trigger == "timeout":
        return subject.name
    return f"${subject}" if t.trigger == "done" else subject


def _branch(t):
    keys = {
        "if": t.guard and t.guard.text,
        "do": _texts(t.actions),
        t.effect: t.effect == "pop" or _references(t.targets),
        "reenter": t.reenter,
        "suspend": t.suspend,
        "clear": t.clear,
    }
    return _present(keys)
