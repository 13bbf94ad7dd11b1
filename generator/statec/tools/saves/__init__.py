"""What can be told about saves without running a machine: for `inspect` and `diff`."""
