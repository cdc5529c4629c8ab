"""A student's own h: parsing it, and evaluating it without `eval`."""
