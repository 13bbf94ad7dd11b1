"""The language server. Diagnostics come from `analyse`, and all else from an index of names."""
