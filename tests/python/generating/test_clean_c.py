"""The output compiles without a warning, and keeps the user's text as text."""

import re

import pytest

from support import (
    GENERATED,
    RUNTIME,
    SPECS,
    STRICT_C,
    STRICT_CXX,
    build_program,
    generate,
    require_tool,
    run,
    run_cli,
    write_files,
)
from support.marks import slow

SPARSE = {
    "one_state": "states:\n  Only:\n",
    "never_left": "clock: ms\nstates:\n  A:\n    transitions: {after: 1s, to: B}\n  B:\n",
    "unused_parameter": "events: [hit(int damage), idle]\ncalls: void f(int)\nstates:\n  A:\n",
    "only_final": "events: e\nstates:\n  A: {final: true, transitions: {after: 1s, to: A}}\n",
    "only_pop": "events: e\nstates:\n  A:\n    transitions: {on: e, pop: true}\n",
    "one_region": "regions:\n  A:\n",
    "only_deferred": "events: e(int n)\nregions:\n  A: {defer: e}\n  B: {defer: e}\n",
    "shadowed": (
        "clock: us\ninputs: int x\ntransitions:\n"
        "  - {when: true, to: B}\n  - {every: 1s}\n  - {when: x, to: A}\n"
        "states:\n  A:\n  B: {final: true}\n"
    ),
    "in_parentheses": "inputs: int a\nstates:\n  A:\n    transitions: {when: (a == 1), to: A}\n",
    "opaque_tag": "calls: void f(struct Opaque *p)\nstates:\n  A: {enter: f(NULL)}\n",
    "own_type": "types: OwnType\ndata: OwnType *peer\nevents: e(OwnType *from)\nstates:\n  A:\n",
    "odd_fields": (
        "constants: static const int N = 2\n"
        "data:\n  - volatile int shared[N] = {1, 2}\nstates:\n  A:\n"
    ),
    "odd_parameters": (
        "events:\n  - e(const int a, const char *const b)\nstates:\n  A: {defer: e, show: [x, x]}\n"
    ),
}
COMPILERS = [("gcc", STRICT_C), ("clang", STRICT_C), ("g++", STRICT_CXX), ("clang++", STRICT_CXX)]


@pytest.mark.parametrize("defines", [[], slow(["-DNDEBUG", "-DSTATEC_TRACE", "-O2"])])
@pytest.mark.parametrize(("compiler", "flags"), COMPILERS)
def test_sparse_machines_and_the_samples_draw_no_warning(tmp_path, compiler, flags, defines):
    files = {name: text for stem, s in SPARSE.items() for name, text in generate(s, stem).items()}
    sources = [
        *(p for p in write_files(tmp_path, files) if p.suffix == ".c"),
        *GENERATED.glob("*.c"),
    ]
    [everything] = write_files(tmp_path, {"all.c": "".join(f'#include "{s}"\n' for s in sources)})
    includes = ["-I", RUNTIME, "-I", SPECS]
    run(require_tool(compiler), *flags, *defines, *includes, "-c", everything, cwd=tmp_path)


def test_a_header_stands_alone_twice_and_links_from_cpp(tmp_path):
    main = '#include "m.h"\n#include "m.h"\nint main() { M m; m_init(&m); return m_state(&m); }\n'
    write_files(tmp_path, {**generate(SPARSE["only_deferred"]), "main.cpp": main})
    run(require_tool("cc"), "-I", RUNTIME, "-c", "m.c", cwd=tmp_path)
    sources = [tmp_path / "main.cpp", "-x", "none", tmp_path / "m.o"]
    run(build_program(tmp_path, sources, compiler="g++", flags=STRICT_CXX))


HOSTILE = r"""
doc: "ends */ #error escaped /* ??/\n\\\n/ \u202e %s"
include: <stdio.h>
extern: puts
data: int half = 9 /* of it // all */
states:
  A:
    doc: "*\\\n/ #error escaped"
    enter: |
      // a line comment with */ and /* in it
      half = half / 2; /* division */
      puts("\"quoted\" /* no comment */ // nor this ??! {{ braces }}");
    transitions:
      - doc: "*/ #error escaped"
        when: |
          sizeof "*/ \\ ??/ \"" > 1 && half != '"'
        to: B
  B:
"""
TRACED_MAIN = """
#include "m.h"
int main(void)
{
    M m;
    statec_set_trace_handler(statec_trace_print, stdout);
    m_init(&m);
    m_start(&m);
    m_update(&m, 1);
    return m.data.half - 4;
}
"""


def test_text_from_the_spec_stays_text(tmp_path):
    files = generate(HOSTILE)
    write_files(tmp_path, {**files, "main.c": TRACED_MAIN})
    sources = [tmp_path / "m.c", tmp_path / "main.c"]
    output = run(build_program(tmp_path, sources, flags=[*STRICT_C, "-DSTATEC_TRACE"])).stdout
    assert output.splitlines() == [
        '"quoted" /* no comment */ // nor this ??! {{ braces }}',
        r"""A -> B (when sizeof "*/ \\ ??/ \"" > 1 && half != '"')""",
    ]
    assert "a line comment with" in files["m.c"]
    assert "self->data.half / 2; /* division */" in files["m.c"]


def test_long_lines_break_between_tokens_only(tmp_path):
    text = "a, b && c || d = " * 12
    spec = f"""
include: <stdio.h>
extern: printf
states:
  A:
    enter: printf("%s|%s|%d", "{text}", "{text}", {" + ".join(["1"] * 60)})
"""
    write_files(tmp_path, {**generate(spec), "main.c": PLAIN_MAIN})
    output = run(build_program(tmp_path, [tmp_path / "m.c", tmp_path / "main.c"])).stdout
    assert output == f"{text}|{text}|60"


PLAIN_MAIN = '#include "m.h"\nint main(void) { M m; m_init(&m); m_start(&m); return 0; }\n'
WRONG_TYPES = """\
data: int n
states:
  A:
    enter: |
      n = 1;
      n.first = 2;
    transitions:
      - when: n > 0
        if: n.second
        to: A
"""


def test_line_directives_point_the_compiler_into_the_spec(tmp_path):
    [spec] = write_files(tmp_path, {"my specs/m.yaml": WRONG_TYPES})
    run_cli("generate", spec, "-o", tmp_path)
    assert "#line" not in (tmp_path / "m.c").read_text()

    run_cli("generate", spec, "-o", tmp_path, "--line-directives")
    errors = run(require_tool("cc"), "-I", RUNTIME, "-c", "m.c", cwd=tmp_path, check=False).stderr
    assert re.findall(rf"{re.escape(str(spec))}:(\d+):\d+: error", errors) == ["6", "9"]
    lines = (tmp_path / "m.c").read_text().splitlines()
    back = f'"{(tmp_path / "m.c").as_posix()}"'  # a debugger cannot find a bare `m.c`
    returns = [(n, line) for n, line in enumerate(lines, 1) if line.endswith('m.c"')]
    assert returns
    assert all(line == f"#line {n + 1} {back}" for n, line in returns)
