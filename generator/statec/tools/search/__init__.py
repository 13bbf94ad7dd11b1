"""Searches a machine's compiled C for a counterexample: steps to a failure or to a difference.

`build` compiles, `problem` decides what to try, `engine` runs the search in c/, and `checker`
replays what it finds. `counterexample`, `traps` and `verdict` put the result into words, and
`cover` into scenarios.
"""
