"""What can be checked of Windows without running on it."""

import ast
import re

import pytest

from support import GENERATED, GENERATOR, RUNTIME, SPECS, STRICT_C, require_tool, run

POSIX_MODULES = "crypt curses fcntl grp posix pty pwd readline resource syslog termios tty"
POSIX_NAMES = re.compile(
    r"os\.(fork\w*|killpg|[gs]et(e?[ug]id|pgid|pgrp|sid|loadavg)|[fl]?chown|mkfifo|nice|openpty"
    r"|pipe2|sched_\w+|sysconf|uname|wait[34]?|WNOHANG|O_NONBLOCK)"
    r"|signal\.(SIG(ALRM|BUS|CHLD|HUP|KILL|PIPE|QUIT|STOP|TRAP|USR\d)|alarm|pause|setitimer)"
    r"|select\.e?poll|socket\.AF_UNIX"
)
PLATFORM_TEST = re.compile(r"os\.name|sys\.platform|hasattr")


def posix_only(node):
    """The imports and names that Windows lacks, outside a test of the platform."""
    if isinstance(node, ast.If | ast.IfExp) and PLATFORM_TEST.search(ast.unparse(node.test)):
        return
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield from filter(POSIX_NAMES.fullmatch, [ast.unparse(node)])
    for name in names:
        if name.split(".")[0] in POSIX_MODULES.split() or POSIX_NAMES.fullmatch(name):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from posix_only(child)


def test_the_generator_uses_nothing_that_windows_lacks():
    found = {
        str(path): list(posix_only(ast.parse(path.read_bytes())))
        for path in GENERATOR.rglob("*.py")
    }
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("def f():\n    import fcntl", ["fcntl"]),
        ("from os import fork, getpid", ["os.fork"]),
        ("stop(signal.SIGKILL)", ["signal.SIGKILL"]),
        ("if os.name == 'posix':\n    os.setsid()", []),
    ],
)
def test_the_search_finds_what_it_should(source, names):
    assert list(posix_only(ast.parse(source))) == names


@pytest.mark.parametrize("flags", [("-O2", "-DNDEBUG"), ("-DSTATEC_TRACE",)], ids=" ".join)
@pytest.mark.slow
def test_mingw_compiles_the_generated_c_and_the_runtime(tmp_path, flags):
    compiler = require_tool("x86_64-w64-mingw32-gcc")
    sources = [*GENERATED.glob("*.c"), *RUNTIME.glob("*.c")]
    run(compiler, *STRICT_C, *flags, "-I", RUNTIME, "-I", SPECS, "-c", *sources, cwd=tmp_path)
    assert len(list(tmp_path.glob("*.o"))) == len(sources) > 1
