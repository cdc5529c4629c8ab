"""Algorithms that are more than one run of the loop. Each writes the same trace, so every panel works."""
