"""Drives a machine's compiled C from a web page.

A run is a `history` of scenario steps. Nothing is ever restored: to stand at an earlier moment,
a new `take` replays them. The `player` owns both, and the `server` passes it the page's `orders`.
"""
