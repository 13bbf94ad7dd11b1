"""A Plan to the text of a header and a source file."""
