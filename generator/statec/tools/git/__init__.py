"""Reads specs and other files from git, for arguments of the form `REV:path`."""
