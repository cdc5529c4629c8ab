"""Showing and editing weighted graphs."""
