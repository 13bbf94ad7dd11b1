"""Parses and resolves the C in a state's values."""

from __future__ import annotations

from statec.diagnostics import SpecError
from statec.model.machine import Actions
from statec.model.names import SymbolTable
from statec.model.resolver import Resolver, Scope
from statec.model.uses import check_condition
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_expression, parse_statements
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Node, Scalar


class SnippetReader:
    def __init__(self, tree: TreeReader, names: SymbolTable) -> None:
        self._tree = tree
        self._names = names

    def actions(self, node: Node | None, key: str, scope: Scope) -> Actions:
        """The items of a list share their locals."""
        if node is None:
            return ()
        statements: list[c.Stmt] = []
        for scalar in self._tree.scalars(node, f"an action of `{key}`"):
            try:
                statements += parse_statements(scalar, self._names.types, scope.is_function)
            except SpecError as error:
                self._tree.problems.add(*error.diagnostics)
                if len(self._tree.items(node)) > 1:  # it may have declared the others' locals
                    self._names.excuse(scalar.text)
        return Resolver(self._names, scope).body(statements)

    def expression(self, scalar: Scalar, scope: Scope, notes: list[str]) -> c.Expr | None:
        """Its comments are added to `notes`."""
        try:
            expression, comments = parse_expression(scalar, self._names.types)
        except SpecError as error:
            self._tree.problems.add(*error.diagnostics)
            return None
        notes.append(comments)
        if isinstance(expression, c.Binary) and expression.op == ",":
            help = "C would ignore what comes before the comma; join conditions with `&&` or `||`"
            self._tree.problems.error(expression.span, "a comma outside any brackets", help)
        return Resolver(self._names, scope).resolve(expression)

    def condition(
        self, node: Node | None, what: str, scope: Scope, notes: list[str]
    ) -> c.Expr | None:
        scalar = self._tree.scalar(node, what)
        condition = self.expression(scalar, scope, notes) if scalar else None
        if condition:
            check_condition(condition, self._tree.problems, is_whole_value=True)
        return condition
