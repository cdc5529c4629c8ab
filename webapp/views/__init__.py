"""Turns a moment of a search into words and drawable data."""
