"""Scenarios: stories in STEM.test.yaml that run against a machine's compiled C."""
