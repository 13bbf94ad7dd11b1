"""Builds small charts for the tests."""

from xml.sax.saxutils import quoteattr

from support import run_cli


def chart(body, attributes=""):
    """The body starts on line 2."""
    return f'<scxml xmlns="http://www.w3.org/2005/07/scxml" {attributes}>\n{body}\n</scxml>\n'


def log(expression):
    return f"<log expr={quoteattr(expression)}/>"


def say(text):
    return log(f"'{text}'")


def data(**values):
    fields = "".join(f'<data id="{name}" expr={quoteattr(v)}/>' for name, v in values.items())
    return f"<datamodel>{fields}</datamodel>"


def import_text(folder, text, *options, name="chart.scxml"):
    """The command's result, and the spec if it wrote one."""
    source, spec = folder / name, folder / "chart.yaml"
    source.write_bytes(text if isinstance(text, bytes) else text.encode())
    spec.unlink(missing_ok=True)
    result = run_cli("import", source, "-o", spec, *options)
    return result, spec.read_text("utf-8") if spec.exists() else None
