"""The Heuristics page."""
