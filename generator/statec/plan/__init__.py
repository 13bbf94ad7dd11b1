"""A Machine to its C names, struct layout, timers and paths."""
