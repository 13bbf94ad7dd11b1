"""What changed between two versions of a machine, in the machine's own terms."""
