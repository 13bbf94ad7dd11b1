"""Tests of `statec verify` and `statec diff --run`."""
