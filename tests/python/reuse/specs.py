"""Specs of several files, held in memory. The one that is read is `m.yaml`."""

from textwrap import dedent

from statec.diagnostics import Source, UsageError
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.expand.writer import yaml_text
from statec.pipeline import analyse
from statec.report import render_diagnostic


def analysed(spec, **others):
    def read(path):
        if (stem := path.removesuffix(".yaml")) not in others:
            raise UsageError(f"cannot read {path}: No such file or directory")
        return Source(path, dedent(others[stem]))

    return analyse(Source("m.yaml", dedent(spec)), read)


def machine(spec, **others):
    return analysed(spec, **others).checked_plan().machine


def c_of(spec, **others):
    return emit_files(analysed(spec, **others).checked_plan(), Options())


def assert_same(spec, written_out, **others):
    """The spec, what `expand` makes of it, and `written_out` all give the same C."""
    assert c_of(spec, **others) == c_of(written_out)
    assert c_of(yaml_text(machine(spec, **others).tree)) == c_of(written_out)


def shown(spec, **others):
    return "\n".join(map(render_diagnostic, analysed(spec, **others).diagnostics))


def warnings(spec, **others):
    found = machine(spec, **others).warnings
    return [(each.name, each.span.source.path, each.span.line) for each in found]


def the_error(spec, **others):
    """The message of the one error, which is on a line that ends in `# here`."""
    (error,) = [each for each in analysed(spec, **others).diagnostics if each.severity == "error"]
    assert error.span.source.text.split("\n")[error.span.line - 1].endswith("# here"), error
    return error.message
