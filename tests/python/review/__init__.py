"""Tests of what a reviewer sees: diagrams, `statec diff`, and the diff of the generated C."""
