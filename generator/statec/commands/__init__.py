"""One module for each subcommand, found by its file name.

A module's docstring is its help: the first line is the summary, the rest is shown under the
options. It defines `add_arguments(parser)` and `run(args)`, which returns the exit status.
The modules whose names start with `_` hold what several commands share.
"""
