"""Drives a machine's compiled C from a web page.

A run is a `recording` of scenario steps. To go back, a new `live` machine replays them from the
start. The `player` owns both, and the `server` passes it the page's `requests`.
"""
