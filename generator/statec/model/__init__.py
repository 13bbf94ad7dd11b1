"""The YAML tree to a checked Machine."""
