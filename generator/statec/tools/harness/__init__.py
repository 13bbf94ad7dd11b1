"""Compiles a machine's real C and drives it, for every tool that runs a machine.

`build.build_program` links adapters (c/statec_harness.h) with a driver. With the standard driver,
a `session.Session` runs the machine in a process of its own.
"""
