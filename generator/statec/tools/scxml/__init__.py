"""Reads an SCXML chart. `machine.read_scxml` is the way in."""
