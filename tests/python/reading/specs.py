"""Reads specs from text, and shows what came of it."""

from statec.diagnostics import Source
from statec.pipeline import analyse


def read(text, path="m.yaml"):
    return analyse(Source(path, text)).checked_plan().machine


def diagnostics(text, path="m.yaml"):
    return analyse(Source(path, text)).diagnostics


def messages(text):
    return [diagnostic.message for diagnostic in diagnostics(text)]


def marked(span):
    """The text that a caret would underline."""
    line = span.source.text.split("\n")[span.line - 1]
    return line[span.column - 1 :][: span.length]
