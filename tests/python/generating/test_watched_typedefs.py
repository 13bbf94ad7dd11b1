"""`changed` on a type that only the C compiler knows."""

import pytest

from support import RUNTIME, STRICT_C, STRICT_CXX, generate, require_tool, run, write_files

SPEC = """\
include: t.h
types: T
inputs: T pos
states:
  A:
    transitions: {changed: pos}
"""


def compiled(folder, typedef, compiler="cc", flags=STRICT_C):
    write_files(folder, {**generate(SPEC), "t.h": f"typedef {typedef};\n"})
    command = (require_tool(compiler), *flags, "-I", RUNTIME, "-c", "m.c")
    return run(*command, cwd=folder, check=False)


@pytest.mark.parametrize("typedef", ["struct { int x; } T", "union { int x; } T", "int T[2]"])
def test_the_compilers_first_error_names_the_line_and_the_field(tmp_path, typedef):
    first = compiled(tmp_path, typedef).stderr.split("error:")[1]
    assert "m.yaml:6: `changed: pos` needs a scalar" in first


@pytest.mark.parametrize(("compiler", "flags"), [("cc", STRICT_C), ("c++", STRICT_CXX)])
@pytest.mark.parametrize("typedef", ["float T", "enum { X } T", "char *T", "void (*T)(void)"])
def test_a_scalar_compiles(tmp_path, typedef, compiler, flags):
    result = compiled(tmp_path, typedef, compiler, flags)
    assert (result.returncode, result.stderr) == (0, "")
