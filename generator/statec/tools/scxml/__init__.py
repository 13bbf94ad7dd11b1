"""Converts an SCXML chart into a spec. `importer.import_chart` is the way in."""
