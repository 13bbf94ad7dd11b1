"""Searches a machine's compiled C for a story that breaks it, or that tells two versions apart.

`lab` compiles, `problem` decides what to try, `engine` runs the search that is in c/, and `inquiry`
replays what that finds. `findings` puts a finding into words, and `verdict` the lack of one.
"""
