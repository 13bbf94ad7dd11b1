"""Text to a YAML tree and C snippets, all with positions."""
