"""Data flows one way: no part of the generator imports a later one."""

import ast

from support import GENERATOR

PACKAGE = GENERATOR / "statec"
ORDER = [
    {"__init__", "diagnostics", "records"},
    {"report", "output", "resources", "streams", "templating"},
    {"syntax", "cgen"},
    {"expand"},
    {"model"},
    {"plan"},
    {"emit"},
    {"pipeline"},
    {"tools"},
    {"commands"},
    {"cli"},
    {"__main__", "cmake"},
]
TOOLS_USED = {  # besides the single modules at the top of tools/, which use no tool
    "starter": set(),
    "importing": set(),
    "scxml": {"importing"},
    "uml": {"importing"},
    "diagram": set(),
    "harness": set(),
    "saves": set(),
    "git": set(),
    "diff": {"diagram", "saves"},
    "scenario": {"harness", "saves"},
    "search": {"harness", "git", "scenario", "diff"},
    "play": {"harness", "scenario", "diagram"},
    "lsp": {"harness", "scenario", "diagram"},
}
RANK = {part: rank for rank, parts in enumerate(ORDER) for part in parts}


def imported_parts(path, package="statec"):
    """The names just below `package` that a file imports."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in names:
            if name.startswith(f"{package}.") and not name.startswith(f"{package}.__"):
                yield name.removeprefix(f"{package}.").partition(".")[0]


def test_no_stage_imports_a_later_one():
    imports = {
        (path.relative_to(PACKAGE), part)
        for path in PACKAGE.rglob("*.py")
        for part in imported_parts(path)
    }
    assert {part for _, part in imports} >= {"syntax", "model", "plan", "emit", "tools"}
    backwards = [
        f"{path} imports {part}"
        for path, part in imports
        if RANK[part] > RANK[path.parts[0].removesuffix(".py")]
    ]
    assert backwards == []


def test_tools_use_each_other_in_one_direction():
    folder = PACKAGE / "tools"
    used = {}
    for path in folder.rglob("*.py"):
        user = path.relative_to(folder).parts[0]
        tools = set(imported_parts(path, "statec.tools")) & set(TOOLS_USED)
        used.setdefault(user, set()).update(tools - {user})
    assert used == {path.name: set() for path in folder.glob("*.py")} | TOOLS_USED
    order = list(TOOLS_USED)
    assert all(TOOLS_USED[tool] <= set(order[:place]) for place, tool in enumerate(order))


def test_no_tool_imports_the_emitter_beyond_its_entry_points():
    paths = (PACKAGE / "tools").rglob("*.py")
    used = {part for path in paths for part in imported_parts(path, "statec.emit")}
    assert used == {"expressions", "files", "options"}


def test_cgen_knows_nothing_of_machines():
    used = {part for path in (PACKAGE / "cgen").glob("*.py") for part in imported_parts(path)}
    assert used == {"cgen", "diagnostics"}
