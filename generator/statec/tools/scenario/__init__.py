"""Scenarios: lists of steps in STEM.test.yaml that run against a machine's compiled C."""
