"""Decides all about a Machine's C: its names, structs, functions, and what each move does."""
