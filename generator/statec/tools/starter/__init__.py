"""The project that `statec new` makes."""
