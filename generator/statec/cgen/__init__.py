"""A small tree of C statements, and its printer. Nothing here knows about state machines."""
