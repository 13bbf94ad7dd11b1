"""What the tests share: the project's paths, the generator, and a C toolchain."""

from support.generating import CliResult, generate, run_cli, sample_specs, write_files
from support.paths import GENERATED, GENERATOR, ROOT, RUNTIME, SPECS
from support.toolchain import (
    STRICT_C,
    STRICT_CXX,
    WARNINGS,
    build_program,
    require_tool,
    run,
    runtime_objects,
    skip_or_fail,
)

__all__ = [
    "GENERATED",
    "GENERATOR",
    "ROOT",
    "RUNTIME",
    "SPECS",
    "STRICT_C",
    "STRICT_CXX",
    "WARNINGS",
    "CliResult",
    "build_program",
    "generate",
    "require_tool",
    "run",
    "run_cli",
    "runtime_objects",
    "sample_specs",
    "skip_or_fail",
    "write_files",
]
