"""Searches a machine's compiled C for a story that breaks it, or that tells two versions apart.

`lab` compiles, `problem` decides what to try, `engine` runs the search that is in c/, and `inquiry`
replays what that finds. `verdict` puts it into words.
"""
