"""What can be done with a machine besides generating it."""
