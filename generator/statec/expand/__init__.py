"""Writes out templates, `extends` and sequences: a YAML tree to one that has none of them."""
