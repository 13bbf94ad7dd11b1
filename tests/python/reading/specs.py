"""Reads specs from text, and shows what came of it."""

from statec.diagnostics import Source, SpecError
from statec.model.reader import read_machine


def read(text, path="m.yaml"):
    return read_machine(Source(path, text))


def diagnostics(text, path="m.yaml"):
    try:
        return read(text, path).warnings
    except SpecError as error:
        return error.diagnostics


def messages(text):
    return [diagnostic.message for diagnostic in diagnostics(text)]


def marked(span):
    """The text that a caret would underline."""
    line = span.source.text.split("\n")[span.line - 1]
    return line[span.column - 1 :][: span.length]
