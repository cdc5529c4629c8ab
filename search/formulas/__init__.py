"""A student's own h: reading it, and working it out without `eval`."""
