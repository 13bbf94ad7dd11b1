"""The C of `save` and `load`."""
