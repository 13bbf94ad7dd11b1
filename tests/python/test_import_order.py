"""Data flows one way: no part of the generator imports a later one."""

import ast

from support import GENERATOR

PACKAGE = GENERATOR / "statec"
ORDER = [
    {"__init__", "diagnostics"},
    {"report", "output", "resources", "streams"},
    {"syntax"},
    {"model"},
    {"plan"},
    {"emit"},
    {"pipeline"},
    {"tools"},
    {"commands"},
    {"cli"},
    {"__main__", "cmake"},
]
RANK = {part: rank for rank, parts in enumerate(ORDER) for part in parts}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for package, *rest in (name.split(".") for name in names):
            if package == "statec" and rest and not rest[0].startswith("__"):
                yield rest[0]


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
