"""Algorithms that need more than one run of the loop. Each writes a Trace, so every panel works."""
