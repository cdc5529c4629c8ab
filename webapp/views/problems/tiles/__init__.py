"""Showing and editing sliding puzzles."""
