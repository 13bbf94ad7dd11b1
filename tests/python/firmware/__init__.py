"""The firmware sample, and the machines on small chips."""
