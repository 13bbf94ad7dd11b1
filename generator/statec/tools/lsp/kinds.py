"""How an editor shows each kind of name."""

from __future__ import annotations

from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Outline

from statec.tools.lsp.symbols import Kind


class Appearance(NamedTuple):
    completion: Item
    outline: Outline
    token: str  # a standard type of semantic token, or "" to leave it to YAML's colours


APPEARANCES = {
    Kind.STATE: Appearance(Item.Class, Outline.Class, "class"),
    Kind.EVENT: Appearance(Item.Event, Outline.Event, "event"),
    Kind.INTERNAL: Appearance(Item.Event, Outline.Event, "event"),
    Kind.CONSTANT: Appearance(Item.Constant, Outline.Constant, "enumMember"),
    Kind.INPUT: Appearance(Item.Field, Outline.Field, "property"),
    Kind.DATA: Appearance(Item.Field, Outline.Field, "property"),
    Kind.TIMER: Appearance(Item.Variable, Outline.Variable, "variable"),
    Kind.CALL: Appearance(Item.Function, Outline.Function, "function"),
    Kind.FUNCTION: Appearance(Item.Function, Outline.Function, "function"),
    Kind.EXTERN: Appearance(Item.Reference, Outline.Variable, "macro"),
    Kind.TYPE: Appearance(Item.Struct, Outline.Struct, "type"),
    Kind.FLAG: Appearance(Item.Property, Outline.Boolean, "property"),
    Kind.PHASE: Appearance(Item.Method, Outline.Method, "method"),
    Kind.CHILD: Appearance(Item.Module, Outline.Module, "namespace"),
    Kind.TEMPLATE: Appearance(Item.Interface, Outline.Interface, "interface"),
    Kind.PARAMETER: Appearance(Item.Variable, Outline.Variable, "parameter"),
    Kind.LOCAL: Appearance(Item.Variable, Outline.Variable, "variable"),
    Kind.FILE: Appearance(Item.File, Outline.File, ""),
    Kind.KEY: Appearance(Item.Property, Outline.Key, ""),
    Kind.WORD: Appearance(Item.Keyword, Outline.Key, "keyword"),
}
