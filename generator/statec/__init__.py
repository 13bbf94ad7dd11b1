"""Compiles YAML state machines into switch-based C."""

__version__ = "0.2.0"
