"""Where things are in the repository."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
GENERATED = ROOT / "generated"
GENERATOR = ROOT / "generator"
RUNTIME = ROOT / "runtime"
SPECS = ROOT / "specs"
