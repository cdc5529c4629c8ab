"""Paths across a map of square cells."""
