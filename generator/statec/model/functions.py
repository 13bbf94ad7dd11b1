"""Reads the bodies of a spec's own functions, and refuses recursion."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from statec.model.c_types import is_void
from statec.model.machine import Actions, Signature, SpecFunction, function_calls
from statec.model.outline import Outline
from statec.model.snippets import SnippetReader
from statec.syntax import c_ast as c
from statec.syntax.cycles import cycle_text, depth_first_order
from statec.syntax.problems import Problems
from statec.syntax.yaml_nodes import Node


def read_functions(
    declared: Iterable[tuple[Signature, Node]], outline: Outline
) -> dict[str, SpecFunction]:
    problems, snippets = outline.tree.problems, SnippetReader(outline.tree, outline.names)
    functions = {}
    for signature, node in declared:
        parameters = {p.name: p for p in signature.parameters}
        scope = replace(outline.scope(outline.root), parameters=parameters, is_function=True)
        errors = len(problems.errors)
        body = snippets.actions(node, signature.name, scope)
        if len(problems.errors) == errors:
            body = _with_result(signature, body, problems)
        functions[signature.name] = SpecFunction(signature, body)
    _refuse_recursion(functions, problems)
    return functions


def _with_result(signature: Signature, body: Actions, problems: Problems) -> Actions:
    """A body that is one expression becomes the result. Each `return` must fit the prototype."""
    name, has_result = signature.name, signature.result and not is_void(signature.result)
    match [statement for statement in body if not isinstance(statement, c.Comment)]:
        case [c.Evaluate() as only] if has_result:
            return tuple(c.Return(s.span, only.expression) if s is only else s for s in body)
    returns = [
        node for statement in body for node in statement.walk() if isinstance(node, c.Return)
    ]
    for node in returns:
        if has_result and node.value is None:
            problems.error(node.span, f"`{name}` must return a value", "write `return VALUE;`")
        elif node.value and not has_result:
            help = "write `return;`, or give the function a result type"
            problems.error(node.span, f"`{name}` is `void`, so it returns no value", help)
    if has_result and _can_run_past(body):
        help = "end it with `return VALUE;`, or declare it `void`"
        problems.error(signature.span, f"`{name}` can end without a result", help)
    return body


def _can_run_past(body: Iterable[c.Stmt]) -> bool:
    """Whether the body can end without a `return`. If in doubt, the C compiler is left to say."""
    for statement in body:
        match statement:
            case c.Return():
                return False
            case c.If() if not _can_run_past(statement.then) and not _can_run_past(
                statement.otherwise
            ):
                return False
            case c.Block() if not _can_run_past(statement.body):
                return False
            case c.While() | c.For() | c.Switch() | c.MacroBlock():
                if any(isinstance(node, c.Return) for node in statement.walk()):
                    return False
    return True


def _refuse_recursion(functions: Mapping[str, SpecFunction], problems: Problems) -> None:
    def calls(name: str) -> list[tuple[c.Name, str]]:
        return [(call, call.text) for call in function_calls(functions[name].body)]

    def report(call: c.Name, cycle: list[str]) -> None:
        help = "write a loop, or move the recursion into a function under `calls`"
        problems.error(call.span, f"`{call.text}` calls itself: {cycle_text(cycle)}", help)

    depth_first_order(functions, calls, report)
